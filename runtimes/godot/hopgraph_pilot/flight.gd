# A pilot on an edge. It plays the edge's presses, keeps time by what it sees, and steers first
# toward the path and then toward safe ground.

# KNOCKED is far from the path, which is no fault of the edge.
enum Progress { FLYING, LANDED, MISSED, KNOCKED }

const Buttons = preload("buttons.gd")
const Chart = preload("chart.gd")
const Course = preload("course.gd")
const Edge = preload("edge.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const Profile = preload("profile.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# How long a press may take to get a body off its node, and a jump may wait for its foothold, in s.
const PRESS_PATIENCE: float = 0.15
# How long a climb may get nowhere before the rest of the edge is played regardless, in seconds.
const CLIMB_PATIENCE: float = 0.25
# An edge is missed when it has taken this many times its own time, and this many seconds besides.
const SLOWEST: float = 4.0
const OVERTIME: float = 1.5
# A body that walks off a ledge goes at this share of its top speed at least.
const CREEP: float = 0.35
# How many ticks from the path's own a touch of the ground may come.
const TOUCH_TICKS: int = 6
# How many ticks of a climb are looked through for the line of its ladder.
const LADDER_TICKS: int = 32
# In place of buttons to wait with: the body is where the next step begins.
const READY: int = -1

var edge: Edge

var _chart: Chart
var _handling: Handling
var _profile: Profile
var _sight: Sight
var _course: Course
var _landing: LevelNode
# The step to play next. It is negative while a late jump winds up.
var _tick: int
# How many ticks the flight has really lasted.
var _age: int = 0
# For how many ticks the next step has been put off.
var _waited: int = 0
# How far to the right of the path it took off, in px.
var _offset: float = 0.0
var _has_left: bool = false


func _init(chart: Chart, sight: Sight, to_take: Edge) -> void:
	edge = to_take
	_chart = chart
	_handling = chart.handling
	_profile = _handling.profile
	_sight = sight
	_course = chart.course(edge)
	_landing = chart.terrain.nodes[edge.to.node]
	var wind_up: int = _profile.late_jump_ticks if edge.starts_with_jump() else 0
	_tick = -wind_up
	if _course.walk_off == 0:
		var take_off: float = sight.x + _course.start_step * wind_up
		_offset = Scalar.within(take_off, edge.window_left, edge.window_right) - edge.from.x


func spare_air_jumps() -> int:
	return int(max(_profile.air_jumps - _course.air_jumps, 0))


# Call it once a tick, and then `buttons` if it is still flying.
func advance() -> int:
	_age += 1
	if not _has_left and _sight.stance != Sight.Stance.GROUND:
		_has_left = true
		if _course.walk_off > 0:
			_skip_the_walk()
	return _outcome()


# The buttons of this tick. It moves the clock on.
func buttons() -> int:
	if _tick < 0:
		_tick += 1
		var side: int = Scalar.side_of(_course.start_step)
		return (edge.inputs[0] & ~Buttons.SIDEWAYS) | Buttons.toward(side)
	var input: int = _wait()
	if input != READY:
		_waited += 1
		return input
	_waited = 0
	_catch_up()
	# Some controllers jump again when they land with Jump held, and on the way down it does nothing.
	var is_spent: bool = (
		_has_left
		and _tick > _course.last_press + _profile.late_ticks + 1
		and _sight.fall_speed > _profile.apex_speed
	)
	input = _course.at(_tick).input & ~(Buttons.SIDEWAYS | Buttons.JUMP)
	if not is_spent:
		input |= _course.at(_tick + _profile.late_jump_ticks).input & Buttons.JUMP
	if _is_dropping():
		input |= Buttons.DOWN
	input |= Buttons.toward(_direction())
	_tick += 1
	return input


# To where the path leaves its node, but not past a press.
func _skip_the_walk() -> void:
	_tick = int(max(_tick, _course.walk_off + _profile.late_ticks))
	for tick in range(int(min(_tick, _course.steps.size()))):
		if _course.steps[tick].presses:
			_tick = int(max(tick, 1))
			return


# A platform may have thickness, and carry a body again unless Down stays held.
func _is_dropping() -> bool:
	return (
		edge.inputs[0] & Buttons.DOWN != 0
		and edge.starts_with_jump()
		and _tick <= _course.first_contact
		and (_sight.feet_y - edge.from.y) * _handling.down < _handling.hover
		and _sight.fall_speed >= 0.0
	)


func _outcome() -> int:
	var length: int = _course.steps.size()
	# The step whose outcome is seen now.
	var shown: int = _tick - _profile.late_ticks - 1
	var is_played: bool = shown >= _course.last_press
	var hangs_at_the_end: bool = (
		_sight.stance == Sight.Stance.LADDER and shown >= length + TOUCH_TICKS
	)
	if (_sight.stands or hangs_at_the_end) and _has_landed(shown):
		return Progress.LANDED
	if _sight.stands and _stands_amiss(shown, is_played):
		return Progress.MISSED
	if (is_played and _has_fallen_past()) or _age > SLOWEST * length + _handling.ticks(OVERTIME):
		return Progress.MISSED
	var astray: float = abs(_sight.feet_x - _course.at(shown).x - _offset)
	if _has_left and astray > _handling.jump_range / 2.0 + _handling.size:
		return Progress.KNOCKED
	return Progress.FLYING


func _has_landed(shown: int) -> bool:
	var x: float = _sight.feet_x
	var y: float = _sight.feet_y
	var from: float = _chart.terrain.nodes[edge.from.node].distance_from(x, y)
	var to: float = _landing.distance_from(x, y)
	var has_moved_on: bool = to < from or (to == from and shown >= _course.steps.size())
	if edge.from.node == edge.to.node:
		has_moved_on = _has_left and shown > 0
	if not has_moved_on or to > _handling.reach:
		return false
	return to <= _handling.hover or _chart.terrain.node_near(x, y, _handling.reach) == _landing


# Whether the body is on the ground where the path is not.
func _stands_amiss(shown: int, is_played: bool) -> bool:
	for tick in range(shown - TOUCH_TICKS, shown + TOUCH_TICKS + 1):
		if tick >= 0 and tick < _course.steps.size() - 1 and _course.steps[tick].stands:
			return false
	if not _has_left:
		var late: int = _profile.late_ticks + _profile.late_jump_ticks
		return _course.walk_off == 0 and _age > _handling.ticks(PRESS_PATIENCE) + late
	var is_climbing_on: bool = Buttons.vertical(_course.at(_tick).input) != 0 and not is_played
	return not is_climbing_on and shown > 1


func _has_fallen_past() -> bool:
	return (
		_has_left
		and _sight.stance == Sight.Stance.AIR
		and _sight.fall_speed > 0.0
		and (_sight.feet_y - _course.steps[-1].y) * _handling.down > _handling.reach
		and (_sight.feet_y - _landing.y_at(_sight.feet_x)) * _handling.down > _handling.reach
	)


# The buttons to hold if the body is not yet where the next step begins, or READY.
func _wait() -> int:
	if _course.walk_off > 0 and not _has_left:
		return _wait_to_leave()
	if _tick == 0 or _tick >= _course.steps.size():
		return READY
	var step = _course.steps[_tick]
	var last = _course.steps[_tick - 1]
	var held: int = last.input & ~Buttons.PRESSES
	if _waited * _handling.dt < PRESS_PATIENCE and _profile.late_jump_ticks == 0:
		if step.needs_ground and not _sight.stands:
			return held
		if step.needs_wall != 0:
			return _wait_for_wall(step.needs_wall, last.x)
	held &= ~Buttons.SIDEWAYS
	return _wait_on_ladder(last, held) if last.climbs else _wait_in_fall(last, held)


func _wait_to_leave() -> int:
	var side: int = _course.at(_course.walk_off - 1).side
	if side == 0:
		side = Scalar.side_of(_course.start_step)
	if side == 0:
		return READY
	var gait = _handling.gait
	var begins: float = edge.from.x if _tick == 0 else _course.at(_tick - 1).x
	var is_behind: bool = (begins - _sight.x) * side > gait.stride / 2.0
	var is_late: bool = (
		_tick >= _course.walk_off + _profile.late_ticks and not _course.at(_tick).presses
	)
	if not (is_behind or is_late):
		return READY
	var fastest: float = Scalar.most(abs(_course.start_step) / _handling.dt, CREEP * gait.top_speed)
	var pushes: bool = _sight.speed * side < fastest or fastest >= gait.top_speed
	return Buttons.toward(side if pushes else 0)


# The path meets the wall on `side` in the column `x`.
func _wait_for_wall(side: int, x: float) -> int:
	var has_stopped: bool = (
		_sight.velocity_x * side < 0.1 * _handling.gait.top_speed or _sight.moved_x == 0.0
	)
	var is_pressed_in: bool = (_sight.x - x) * side > _handling.hover
	var touches: bool = (
		is_pressed_in or (has_stopped and (x - _sight.feet_x) * side < _handling.hover)
	)
	return READY if touches else Buttons.toward(side)


func _wait_on_ladder(last, held: int) -> int:
	var ahead: float = last.y - _sight.feet_y - _profile.late_ticks * _sight.moved_y
	var to_go: float = -ahead if last.moved_y < 0.0 else ahead
	var is_moving: bool = _sight.moved_y * last.moved_y > 0.0
	if to_go > abs(last.moved_y) / 2.0 and (is_moving or _waited * _handling.dt < CLIMB_PATIENCE):
		return held | Buttons.toward(_way_to_ladder())
	return READY


# A fall is timed by its height, so that a turn under a ledge comes where it should.
func _wait_in_fall(last, held: int) -> int:
	if _tick <= _course.last_press or _tick > _course.last_change:
		return READY
	var sinks: float = last.moved_y * _handling.down
	var is_falling: bool = (
		_has_left
		and sinks > 0.0
		and not last.stands
		and _sight.fall_speed > 0.0
		and _sight.stance == Sight.Stance.AIR
	)
	var unseen: float = _profile.late_ticks * _sight.fall_speed * _handling.dt
	var above: float = (last.y - _sight.feet_y) * _handling.down - unseen
	if is_falling and above > Scalar.most(sinks, _handling.hover):
		return held | Buttons.toward(_direction())
	return READY


# Skips the steps of a climb or a fall that the body has already passed.
func _catch_up() -> void:
	var y: float = _sight.feet_y + _profile.late_ticks * _sight.moved_y
	while _tick > 0 and _tick + 1 < _course.steps.size():
		var step = _course.steps[_tick]
		var falls: bool = (
			_tick > _course.last_press
			and step.moved_y * _handling.down > 0.0
			and not step.stands
			and _sight.fall_speed > 0.0
		)
		var climbs: bool = step.climbs and _sight.moved_y * step.moved_y > 0.0
		var past: float = step.y - y if step.moved_y < 0.0 else y - step.y
		if not (falls or climbs) or past < (0.0 if climbs else _handling.hover):
			break
		_tick += 1


# While the path climbs: its own side, or toward the ladder if the body has not got hold of it or is
# caught.
func _way_to_ladder() -> int:
	var step = _course.at(_tick)
	if step.side != 0:
		return step.side
	var line: float = step.x
	for tick in range(_tick, _tick + LADDER_TICKS):
		if tick >= _course.steps.size() or not _course.steps[tick].climbs:
			break
		line = _course.steps[tick].x
	# Not every game says when its body holds a ladder.
	var is_about_climbing: bool = (
		abs(abs(_sight.fall_speed) - _profile.climb_speed) < _profile.climb_speed / 4.0
	)
	var is_free: bool = (
		_sight.moved_y != 0.0 and (_sight.stance == Sight.Stance.LADDER or is_about_climbing)
	)
	var off: float = line - _sight.x - _sight.speed * _handling.dt * _handling.look_ahead
	return Scalar.side_of(off) if not is_free and abs(off) > _handling.radius else 0


func _direction() -> int:
	var step = _course.at(_tick)
	if step.climbs and _tick > 0:
		return _way_to_ladder()
	# These take their direction from the buttons.
	var dashes: bool = step.presses and step.input & Buttons.DASH != 0
	if _tick == 0 or dashes or step.needs_foothold() or _sight.stance == Sight.Stance.LADDER:
		return step.side
	var has_settled: bool = _tick > _course.last_change
	var height: float = (_course.steps[-1].y - _sight.feet_y) * _handling.down
	var side: int = 0
	if has_settled and _has_left and _sight.fall_speed > 0.0 and height <= _handling.rise:
		var seconds: float = _handling.seconds_to_fall(_sight.fall_speed, Scalar.most(height, 0.0))
		seconds = Scalar.most(seconds - _profile.late_ticks * _handling.dt, 0.0)
		side = _handling.steer_onto(_landing, _sight.x, _sight.speed, seconds)
	else:
		side = _way_to_path(step, has_settled)
	return step.side if side == 0 else side


# 0 if the edge's own buttons will do.
func _way_to_path(step, has_settled: bool) -> int:
	var last = _course.at(_tick - 1)
	if step.side != 0 and (abs(last.moved_x) < Course.STILL or abs(step.moved_x) < Course.STILL):
		# The path is against a wall.
		return 0
	var drift: float = _handling.look_ahead * (_sight.speed * _handling.dt - last.moved_x)
	var error: float = _sight.x - last.x + drift
	var offset: float = _offset if _tick < _course.first_contact else 0.0
	var safer: float = offset
	if has_settled:
		# Once the path has nothing more to go round, being nearer to safe ground is no error.
		var span: Array = _handling.landing_span(_landing)
		var end: float = _course.steps[-1].x
		safer = Scalar.within(end, span[0], span[1]) - end
	var slack: float = Scalar.most(_handling.inset / 4.0, 0.6 * _handling.gait.stride)
	if error < Scalar.least(offset, safer) - slack:
		return 1
	return -1 if error > Scalar.most(offset, safer) + slack else 0
