# An export's edge, with its offsets turned into columns.

const Buttons = preload("buttons.gd")
const Gait = preload("gait.gd")
const Terrain = preload("terrain.gd")

var id: int
# As the export has it.
var entry: Dictionary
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
# From rest to the take-off, in px.
var run_up_length: float


func _init(exported: Dictionary, terrain: Terrain, gait: Gait) -> void:
	entry = exported
	id = int(entry["id"])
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
	run_up_length = gait.run_up_length(int(entry["run_up"][0]), int(entry["run_up"][1]))


func starts_with_jump() -> bool:
	return inputs[0] & Buttons.JUMP != 0
