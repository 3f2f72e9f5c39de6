# Getting a body into an edge: to the right place at the right speed, by what is seen of it.

const Buttons = preload("buttons.gd")
const Edge = preload("edge.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const RunUp = preload("run_up.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# Below this share of its top speed, a body is slow enough for an edge that starts at rest.
const STANDING_START: float = 0.15
# Where the tries at an edge take off, from the first place toward an end of the window. Null is the
# very place that was proven.
const TRIES: Array = [0.0, null, 0.6, -0.6, null]

var edge: Edge
# How many times the pilot has missed it.
var misses: int
# The column where it means to start the edge.
var at: float
# As of the latest `approach`: whether the run-up is under way, and whether the edge starts now.
var is_running_up: bool = false
var goes: bool = false

var _handling: Handling
var _sight: Sight
# The leftmost and rightmost column that will do.
var _left: float
var _right: float
# Null for a take-off at rest.
var _run_up: RunUp = null


func _init(handling: Handling, sight: Sight, node: LevelNode, to_take: Edge, missed: int) -> void:
	edge = to_take
	misses = missed
	_handling = handling
	_sight = sight
	_choose_place(node)
	var side: int = Scalar.side_of(edge.start_speed)
	if side == 0 and edge.starts_on_foot:
		# A fall from rest is made on the move, which saves stopping on the very brink.
		side = Buttons.side(edge.inputs[0])
	if side != 0:
		_run_up = RunUp.new(handling, node, edge, side, at, [_left, _right])


# The side to hold in this tick. `slack` is by how many px a standing take-off may miss its place,
# since the body will not settle.
func approach(was_running_up: bool, slack: float) -> int:
	if _run_up == null:
		return _stand(slack)
	var side: int = _run_up.approach(_sight, was_running_up)
	is_running_up = _run_up.is_under_way
	goes = _run_up.goes and not _sight.is_pressing
	return side


# Well inside the window, since the profile is never exact.
func _choose_place(node: LevelNode) -> void:
	# A press past the footing does nothing, however well it would land.
	var firm: Array = node.safe_span(_handling.footing)
	var left: float = Scalar.within(edge.window_left, firm[0], firm[1])
	var right: float = Scalar.within(edge.window_right, firm[0], firm[1])
	var wanted: float = _handling.inset / 2.0 + _handling.gait.stride / 2.0
	var spare: float = Scalar.least(wanted, (right - left) / 2.0)
	var first: float = Scalar.least(Scalar.most(edge.aim, left + spare), right - spare)
	var shift = TRIES[misses % TRIES.size()]
	if shift == null:
		at = Scalar.within(edge.aim, left, right)
	else:
		var room: float = right - first if shift > 0.0 else first - left
		at = first + Scalar.least(room, _handling.size) * shift
	_left = Scalar.least(left + spare / 3.0, at)
	_right = Scalar.most(right - spare / 3.0, at)


func _stand(slack: float) -> int:
	goes = (
		not _sight.is_pressing
		and _sight.stance != Sight.Stance.AIR
		and abs(_sight.speed) <= STANDING_START * _handling.gait.top_speed + abs(_handling.belt)
		and _fits(_sight.x, slack)
		and _fits(_handling.coasting_point(_sight.x, _sight.speed), slack)
	)
	var room: float = Scalar.least(at - _left, _right - at)
	var radius: float = Scalar.within(room, _handling.radius / 2.0, _handling.radius)
	return _handling.steer(_sight.x, _sight.speed, at, radius)


func _fits(x: float, slack: float) -> bool:
	var is_inside: bool = x >= _left - slack and x <= _right + slack
	return is_inside and abs(x - at) <= 2.0 * _handling.radius + slack
