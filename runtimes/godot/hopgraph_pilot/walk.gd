# A pilot on a node: it walks, stops, and lines up for an edge by what it sees.

# NEAR is lining up. With GO the edge starts on this tick. THERE is at rest where it should be.
enum Outcome { GOING, NEAR, GO, THERE, BLOCKED }

const Buttons = preload("buttons.gd")
const Edge = preload("edge.gd")
const Gait = preload("gait.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# Below this share of its top speed, a body is at rest.
const AT_REST: float = 0.05
# Below this share, it is slow enough for an edge that starts at rest.
const STANDING_START: float = 0.15
# By this share of the top speed a running take-off may be slower, and faster, than the edge's.
const SLOWER: float = 0.03
const FASTER: float = 0.25
# A body that cannot settle is allowed its radius again after each this many seconds, up to WIDEST.
const SETTLING: float = 1.0
const WIDEST: float = 3.0
# A body that has pushed for this many seconds and not moved hops: a seam or a step may hold it.
const STALL: float = 0.5
const HOP: float = 0.15
const MOST_HOPS: int = 3
# Lining up is given up after this many seconds near the take-off.
const LINE_UP_PATIENCE: float = 8.0
# Where each further try at an edge takes off, from the first place toward an end of the window.
const RETRY_SHIFTS: Array = [0.0, 0.6, -0.6, 0.3, -0.3]

var node: LevelNode
# Of the latest `halt`, `stand` or `line_up`, each of which returns the tick's buttons.
var outcome: int = Outcome.GOING

var _handling: Handling
var _gait: Gait
var _sight: Sight
# The edge whose run-up is under way.
var _running_up: Edge = null
# The column that it is making for, and for how many ticks it has been near it.
var _goal: float = INF
var _ticks_near: int = 0
var _is_there: bool = false
# Where it last got anywhere, and for how many ticks it has pushed since.
var _mark: float = INF
var _ticks_pushing: int = 0
# Where it means to start an edge, and the leftmost and rightmost that will do.
var _take_off: float
var _take_off_left: float
var _take_off_right: float


func _init(handling: Handling, sight: Sight, on_node: LevelNode) -> void:
	node = on_node
	_handling = handling
	_gait = handling.gait
	_sight = sight


# The edge that it is running up for, if it could no longer stop short of the brink; else null.
func point_of_no_return() -> Edge:
	if _running_up == null or _sight.speed == 0.0 or node.has_wall(Scalar.side_of(_sight.speed)):
		return null
	var rest: float = _handling.braking_point(_sight.x, _sight.speed)
	var span: Array = node.safe_span(_handling.inset)
	var overruns: bool = rest < span[0] if _sight.speed < 0.0 else rest > span[1]
	return _running_up if overruns else null


func halt() -> int:
	return stand(_handling.coasting_point(_sight.x, _sight.speed))


func stand(column: float) -> int:
	_running_up = null
	var span: Array = node.safe_span(_handling.inset)
	var goal: float = Scalar.within(column, span[0], span[1])
	var seconds: float = _linger(goal, 2.0 * WIDEST * _handling.radius)
	var radius: float = _handling.radius * Scalar.least(1.0 + floor(seconds / SETTLING), WIDEST)
	# Once there, it takes a clear push to set it walking again.
	var allowed: float = 1.5 * radius if _is_there else radius
	var is_settling: bool = (
		abs(_sight.x - goal) <= allowed
		and abs(_handling.coasting_point(_sight.x, _sight.speed) - goal) <= allowed
	)
	if not is_settling:
		_is_there = false
	elif not _is_there and _sight.stance != Sight.Stance.AIR:
		var speed: float = Scalar.most(abs(_sight.speed), abs(_sight.velocity_x))
		_is_there = speed <= AT_REST * _gait.top_speed or seconds > WIDEST * SETTLING
	outcome = Outcome.THERE if _is_there else Outcome.GOING
	return _push(0 if is_settling else _handling.steer(_sight.x, _sight.speed, goal, radius))


# `misses` is how many times it has missed the edge.
func line_up(edge: Edge, misses: int) -> int:
	var is_running_up: bool = _running_up == edge
	_running_up = null
	_is_there = false
	var lead: float = _gait.stride * (2 + _handling.profile.late_jump_ticks)
	var width: float = edge.window_right - edge.window_left
	var near: float = edge.run_up_length + width + 2.0 * _handling.stopping + _handling.size + lead
	var seconds: float = _linger(edge.aim, near)
	if abs(edge.aim - _sight.x) > near:
		outcome = Outcome.GOING
		return _push(Scalar.side_of(edge.aim - _sight.x))
	if seconds > LINE_UP_PATIENCE and not is_running_up:
		outcome = Outcome.BLOCKED
		return _push(_gait.brake(_sight.speed))
	_choose_take_off(edge, misses)
	if edge.start_speed == 0.0:
		return _push(_stand_up(edge, seconds))
	return _push(_run_up(edge, is_running_up))


# The buttons that hold `side`, with a hop if that has been getting nowhere.
func _push(side: int) -> int:
	var input: int = Buttons.toward(side)
	var is_done: bool = outcome == Outcome.THERE or outcome == Outcome.GO
	if is_done or abs(_sight.feet_x - _mark) > _handling.radius:
		_mark = _sight.feet_x
		_ticks_pushing = 0
	elif side != 0:
		_ticks_pushing += 1
		var stalls: float = _ticks_pushing / _handling.ticks(STALL)
		if stalls >= MOST_HOPS + 1:
			outcome = Outcome.BLOCKED
		elif stalls >= 1.0 and Scalar.fraction(stalls) < HOP / STALL:
			input |= Buttons.JUMP
	return input


# Counts the ticks for which the body has been within `near` px of `goal`, and returns seconds.
func _linger(goal: float, near: float) -> float:
	if abs(goal - _goal) > _handling.radius or abs(goal - _sight.feet_x) > near:
		_goal = goal
		_ticks_near = 0
	elif not _is_there:
		_ticks_near += 1
	return _ticks_near * _handling.dt


# Well inside the window, since the profile is never exact.
func _choose_take_off(edge: Edge, misses: int) -> void:
	var left: float = edge.window_left
	var right: float = edge.window_right
	var spare: float = Scalar.least(_handling.inset + _gait.stride / 2.0, (right - left) / 2.0)
	var first: float = Scalar.least(Scalar.most(edge.aim, left + spare), right - spare)
	var shift: float = RETRY_SHIFTS[misses % RETRY_SHIFTS.size()]
	var end: float = Scalar.within(first + Scalar.side_of(shift) * _handling.size, left, right)
	_take_off = first + (end - first) * abs(shift)
	_take_off_left = Scalar.least(left + spare / 3.0, _take_off)
	_take_off_right = Scalar.most(right - spare / 3.0, _take_off)


# The side to hold for an edge that starts at rest. The body has been near it for `seconds`.
func _stand_up(edge: Edge, seconds: float) -> int:
	var slack: float = _handling.radius * Scalar.most(seconds / SETTLING - 1.0, 0.0)
	var is_in_air: bool = _sight.stance == Sight.Stance.AIR
	var is_ready: bool = (
		not is_in_air
		and abs(_sight.speed) <= STANDING_START * _gait.top_speed
		and _fits(_sight.x, slack)
		and _fits(_handling.coasting_point(_sight.x, _sight.speed), slack)
	)
	var slips_its_way: bool = (
		is_in_air and _sight.fall_speed > 0.0 and abs(_sight.x - edge.aim) <= _handling.reach
	)
	var goes: bool = (is_ready or slips_its_way) and not _sight.is_pressing
	outcome = Outcome.GO if goes else Outcome.NEAR
	var room: float = Scalar.least(_take_off - _take_off_left, _take_off_right - _take_off)
	var radius: float = Scalar.within(room, _handling.radius / 2.0, _handling.radius)
	return _handling.steer(_sight.x, _sight.speed, _take_off, radius)


func _fits(x: float, slack: float) -> bool:
	var is_inside: bool = x >= _take_off_left - slack and x <= _take_off_right + slack
	return is_inside and abs(x - _take_off) <= 2.0 * _handling.radius + slack


# The side to hold for an edge that starts on the run. Columns and speeds here are mirrored, so that
# the run-up goes rightward.
func _run_up(edge: Edge, is_running_up: bool) -> int:
	var side: int = Scalar.side_of(edge.start_speed)
	var wanted: float = abs(edge.start_speed)
	var last: float = _take_off_right if side > 0 else -_take_off_left
	var x: float = _sight.x * side
	var speed: float = _sight.speed * side
	outcome = Outcome.NEAR
	if not is_running_up:
		var span: Array = node.safe_span(_handling.inset / 2.0)
		var back: float = span[0] if side > 0 else -span[1]
		var radius: float = _handling.radius
		var start: float = Scalar.most(_take_off * side - edge.run_up_length - radius, back)
		var is_at_start: bool = x <= start + radius and speed >= -AT_REST * _gait.top_speed
		if not is_at_start and not _has_room(x, speed, wanted, back, last):
			return _handling.steer(_sight.x, _sight.speed, start * side, radius)
	_running_up = edge
	var held: int = _hold(speed, wanted) * side
	for _tick in range(_handling.profile.late_jump_ticks if edge.starts_with_jump() else 0):
		speed = _gait.next_speed(speed, _hold(speed, wanted))
		x += speed * _handling.dt
	var step: float = (x + _gait.next_speed(speed, _hold(speed, wanted)) * _handling.dt) - x
	var is_due: bool = x + step / 2.0 >= _take_off * side and speed >= _slowest(wanted)
	# A round foot leaves a corner sooner than a box.
	var has_slipped: bool = (
		_sight.stance == Sight.Stance.AIR
		and _sight.fall_speed > 0.0
		and x + 2.0 * _handling.inset >= last
	)
	if (is_due or x + step > last or has_slipped) and not _sight.is_pressing:
		outcome = Outcome.GO
	return held


# Whether a rightward run-up from here gets to speed between the columns `back` and `last`.
func _has_room(from: float, from_speed: float, wanted: float, back: float, last: float) -> bool:
	var x: float = from
	var speed: float = from_speed
	var furthest_back: float = x
	var slowest: float = _slowest(wanted)
	var fastest: float = wanted + FASTER * _gait.top_speed
	while x <= last and (speed < slowest or speed > fastest):
		speed = _gait.next_speed(speed, _hold(speed, wanted))
		x += speed * _handling.dt
		furthest_back = Scalar.least(furthest_back, x)
	return x <= last and furthest_back >= Scalar.least(back, from)


# 1 to push on with a rightward run-up, or 0 to let go.
func _hold(speed: float, wanted: float) -> int:
	if wanted >= _gait.top_speed or speed < _slowest(wanted):
		return 1
	return 0 if _gait.next_speed(speed, 1) > wanted + _gait.first_gain / 2.0 else 1


func _slowest(wanted: float) -> float:
	return wanted - SLOWER * _gait.top_speed
