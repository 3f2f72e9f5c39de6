# A pilot on a node: it walks, stops, and notices when it gets nowhere.

# NEAR is lining up. With GO the edge starts on this tick. THERE is at rest where it should be.
enum Outcome { GOING, NEAR, GO, THERE, BLOCKED }

const Buttons = preload("buttons.gd")
const Edge = preload("edge.gd")
const Gait = preload("gait.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")
const TakeOff = preload("take_off.gd")

# A body that cannot settle is allowed its radius again after each this many seconds, up to WIDEST.
const SETTLING: float = 0.6
const WIDEST: float = 3.0
# A body that has pushed for this many seconds and not moved hops: a seam or a step may hold it.
const STALL: float = 0.5
const HOP: float = 0.15
const MOST_HOPS: int = 3
# Lining up is given up after this many seconds near the take-off, or a few more in a run-up.
const LINE_UP_PATIENCE: float = 8.0
const RUN_UP_PATIENCE: float = 4.0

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
var _take_off: TakeOff = null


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
		_is_there = speed <= Handling.AT_REST * _gait.top_speed or seconds > WIDEST * SETTLING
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
	if seconds > LINE_UP_PATIENCE + (RUN_UP_PATIENCE if is_running_up else 0.0):
		outcome = Outcome.BLOCKED
		return _push(_gait.brake(_sight.speed))
	if _take_off == null or _take_off.edge != edge or _take_off.misses != misses:
		_take_off = TakeOff.new(_handling, _sight, node, edge, misses)
	var slack: float = _handling.radius * Scalar.most(seconds / SETTLING - 1.0, 0.0)
	var side: int = _take_off.approach(is_running_up, slack)
	_running_up = edge if _take_off.is_running_up else null
	outcome = Outcome.GO if _take_off.goes else Outcome.NEAR
	return _push(side)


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
