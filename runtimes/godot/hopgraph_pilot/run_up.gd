# A take-off on the run. Its columns and speeds are mirrored, so that the run goes rightward.

const Edge = preload("edge.gd")
const Gait = preload("gait.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# By this share of the top speed a running take-off may be slower, and faster, than the edge's.
const SLOWER: float = 0.03
const FASTER: float = 0.25

# As of the latest `approach`: whether the run is under way, and whether the edge starts now.
var is_under_way: bool
var goes: bool

var _handling: Handling
var _gait: Gait
var _node: LevelNode
var _edge: Edge
var _side: int
# The column to take off at, and the last that will do.
var _at: float
var _last: float
# The least speed that will do, in px/s.
var _least: float


# `at`, and the leftmost and rightmost column in `span`, are not mirrored.
func _init(
	handling: Handling, node: LevelNode, edge: Edge, side: int, at: float, span: Array
) -> void:
	_handling = handling
	_gait = handling.gait
	_node = node
	_edge = edge
	_side = side
	_at = at * side
	_last = _mirrored(span)[1]
	_least = abs(edge.start_speed) - SLOWER * _gait.top_speed
	# It only steps onto the next piece of a floor, at any time.
	if edge.entry["kind"] == "walk" and edge.terms.size() > 0 and edge.timing == null:
		_least = 0.0


# The side to hold in this tick.
func approach(sight: Sight, was_under_way: bool) -> int:
	var x: float = sight.x * _side
	var speed: float = sight.speed * _side
	# Where the body would be when a press now took effect.
	var then_x: float = x
	var then_speed: float = speed
	for _tick in range(_edge.wind_up):
		then_speed = _next_speed(then_x, then_speed)
		then_x += then_speed * _handling.dt
	if not was_under_way:
		var radius: float = _handling.radius
		var back: float = _mirrored(_node.safe_span(_handling.footing + radius))[0]
		var start: float = Scalar.most(_at - _edge.run_up_length - radius, back)
		var is_at_start: bool = x <= start + radius and speed >= -Handling.AT_REST * _gait.top_speed
		if not is_at_start and (then_x > _last or not _has_room(x, speed, back)):
			is_under_way = false
			goes = false
			return _handling.steer(sight.x, sight.speed, start * _side, radius)
	var step: float = (then_x + _next_speed(then_x, then_speed) * _handling.dt) - then_x
	var is_due: bool = then_x + step / 2.0 >= _at and then_speed >= _least
	if sight.stance == Sight.Stance.AIR:
		# A press in a bounce may do nothing, but at a brink there is no better chance.
		var is_near_end: bool = then_x + 2.0 * _handling.inset >= _last
		goes = (is_due or is_near_end) and _is_at_brink(then_x, then_speed)
	else:
		goes = is_due or then_x + step > _last
	is_under_way = then_x <= _last or _is_at_brink(then_x, then_speed)
	return _side if _pushes(x, speed) else 0


func _is_at_brink(x: float, speed: float) -> bool:
	var brink: float = _mirrored(_node.safe_span(_handling.inset))[1]
	var rest: float = _side * _handling.braking_point(x * _side, speed * _side)
	return not _node.has_wall(_side) and rest > brink


# Whether a run from here is up to speed in time, and turns round no further back than `back`.
func _has_room(from: float, from_speed: float, back: float) -> bool:
	var x: float = from
	var speed: float = from_speed
	var furthest_back: float = x
	var fastest: float = _edge.take_off_speed + FASTER * _gait.top_speed
	var latest: float = (_at + _last) / 2.0
	while x <= latest and (speed < _least or speed > fastest):
		speed = _next_speed(x, speed)
		x += speed * _handling.dt
		furthest_back = Scalar.least(furthest_back, x)
	return x <= latest and furthest_back >= Scalar.least(back, from)


# Whether to hold the direction, and not coast.
func _pushes(x: float, speed: float) -> bool:
	var wanted: float = _edge.take_off_speed
	if wanted >= _gait.top_speed or speed < _least or speed < wanted / 2.0:
		return true
	var pushed: float = _gait.next_speed(speed, 1)
	var is_too_fast: bool = pushed > wanted + _gait.first_gain / 2.0
	var rest: float = _handling.coasting_point((x + pushed * _handling.dt) * _side, pushed * _side)
	return not is_too_fast or _side * rest < _at


func _next_speed(x: float, speed: float) -> float:
	return _gait.next_speed(speed, 1 if _pushes(x, speed) else 0)


func _mirrored(span: Array) -> Array:
	return span if _side > 0 else [-span[1], -span[0]]
