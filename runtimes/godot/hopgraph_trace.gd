# Writes a trace of a character, for `hopgraph fit`, `record` and `check`. Godot 3 and 4.
#
#   var trace = preload("hopgraph_trace.gd").new("user://trace.csv")
#   trace.log_tick(buttons, feet, is_on_floor())  # once a tick, after the body has moved

const Files = preload("hopgraph_files.gd")

# One for each button, from the lowest bit up.
const _LETTERS: Array = ["L", "R", "U", "D", "J", "X"]
# Few enough rows to fit the system's buffer, so that a game that is killed leaves no half row.
const _ROWS_PER_FLUSH: int = 30

# Why nothing is being written; empty if all is well.
var error: String = ""

var _file = null
var _tick: int = 0
var _rows: int = 0


func _init(path: String) -> void:
	_file = Files.create(path)
	if _file == null:
		error = "%s cannot be written" % path
	else:
		_file.store_line("tick,buttons,x,y,on_ground,climbing,edge,time")


# `buttons` were held during the tick, and `feet` is where it left them. `edge_id` is the pilot's.
func log_tick(
	buttons: int, feet: Vector2, on_ground: bool, climbing: bool = false, edge_id: int = 0
) -> void:
	if _file == null:
		return
	var edge: String = "" if edge_id == 0 else str(edge_id)
	var row: Array = [_tick, _letters(buttons), feet.x, feet.y, int(on_ground), int(climbing), edge]
	_file.store_line("%d,%s,%.3f,%.3f,%d,%d,%s,%.4f" % (row + [_tick / _tick_rate()]))
	_tick += 1
	_rows += 1
	if _rows % _ROWS_PER_FLUSH == 0:
		# Godot 3.2 has no flush(), and a seek does the same.
		_file.seek_end()


# Call it when something other than the buttons has moved the body: a respawn, or a knock.
func new_take() -> void:
	_tick += 1


# Writes the last rows. So does dropping the last reference to the trace.
func close() -> void:
	_file = null


func _tick_rate() -> float:
	var in_godot_4 = Engine.get("physics_ticks_per_second")
	return float(Engine.get("iterations_per_second") if in_godot_4 == null else in_godot_4)


func _letters(buttons: int) -> String:
	var letters: String = ""
	var bit: int = 1
	for letter in _LETTERS:
		if buttons & bit != 0:
			letters += letter
		bit <<= 1
	return "-" if letters == "" else letters
