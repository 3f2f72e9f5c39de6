# An export's edge, with its offsets turned into columns.

const Buttons = preload("buttons.gd")
const Gait = preload("gait.gd")
const Handling = preload("handling.gd")
const Scalar = preload("scalar.gd")
const Terrain = preload("terrain.gd")

# A body that walks off a ledge goes at this share of its top speed at least.
const CREEP: float = 0.15

var id: int
# As the export has it.
var entry: Dictionary
# As the export has them: empty in a level that stands still, and null if any clock will do.
var terms: Dictionary
var timing
var is_link: bool
# Whether it is a link that the game has to move a body along.
var is_ride: bool
# Places.
var from
var to
# In px/s; negative is leftward.
var start_speed: float
# The buttons of each tick.
var inputs: Array
# A take-off that is proven to work, and the leftmost and rightmost that do.
var aim: float
var window_left: float
var window_right: float
# The way that its run-up goes, and how far from rest to the take-off, in px.
var run_up_side: int
var run_up_length: float
# Whether its first tick holds nothing but a direction.
var starts_on_foot: bool
# How many ticks before it starts its first buttons are pressed.
var wind_up: int
# How fast to go into it, in px/s.
var take_off_speed: float


# `gait` is that on its first node.
func _init(exported: Dictionary, terrain: Terrain, handling: Handling, gait: Gait) -> void:
	entry = exported
	id = int(entry["id"])
	terms = entry.get("terms", {})
	timing = terms.get("timing")
	inputs = Buttons.parse(entry["inputs"])
	is_link = entry["kind"] == "link"
	is_ride = is_link and inputs.count(Buttons.NONE) == inputs.size()
	var start = terrain.nodes[int(entry["from"]["node"])]
	var end = terrain.nodes[int(entry["to"]["node"])]
	var landing: float = entry["to"]["offset"]
	from = start.place_at(start.take_off(entry["from"]["offset"]))
	to = end.place_at(end.take_off(landing) if is_link else end.left + landing)
	start_speed = entry["start_velocity"][0]
	window_left = start.take_off(entry["window"][0])
	aim = start.take_off(entry["window"][1])
	window_right = start.take_off(entry["window"][2])
	run_up_side = -1 if start_speed < 0.0 else 1
	var run_up: Array = entry["run_up"]
	run_up_length = gait.run_up_length(int(run_up[0]), int(run_up[1]), start.belt * run_up_side)
	starts_on_foot = inputs[0] & ~Buttons.SIDEWAYS == 0
	wind_up = handling.profile.late_jump_ticks if inputs[0] & Buttons.JUMP != 0 else 0
	take_off_speed = _safe_speed(handling.gait, handling.dt)


# The window of a slow fall shows from how far back it still lands, so if it holds one direction
# throughout, the speed from half as far is safe.
func _safe_speed(gait: Gait, dt: float) -> float:
	var speed: float = abs(start_speed)
	if not starts_on_foot or speed >= gait.top_speed:
		return speed
	if inputs.count(inputs[0]) == inputs.size():
		var room: float = window_right - aim if inputs[0] & Buttons.LEFT != 0 else aim - window_left
		var x: float = 0.0
		while x < room / 2.0 and speed < gait.top_speed:
			speed = gait.next_speed(speed, 1)
			x += speed * dt
	return Scalar.most(speed, CREEP * gait.top_speed)
