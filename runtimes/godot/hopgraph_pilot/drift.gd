# A pilot off the nodes, after a miss, a knock or a spawn. It makes for the first ground that it can
# reach.

const Buttons = preload("buttons.gd")
const Chart = preload("chart.gd")
const Handling = preload("handling.gd")
const LevelNode = preload("level_node.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# A landing is chosen again every this many ticks.
const LOOK_AGAIN: int = 4
# How many jumps' height below the body a landing is looked for.
const DEPTH: float = 6.0
# The share of its reach in the air that a body is trusted with.
const TRUST: float = 0.85
# A body that is held up off the nodes hops every this many seconds, and is stuck after PATIENCE.
const HOP: float = 0.7
const PATIENCE: float = 5.0

# The side that it keeps going toward while that is safe.
var heading: int = 0
var air_jumps: int = 0
# Whether the next air jump is wanted even if lower ground is in reach.
var must_jump: bool = false
# As of the latest tick.
var is_stuck: bool = false

var _chart: Chart
var _handling: Handling
var _sight: Sight
var _landing: LevelNode = null
var _ticks: int = 0
# For how many ticks it has been held up by something that is no node.
var _ticks_held: int = 0


func _init(chart: Chart, sight: Sight) -> void:
	_chart = chart
	_handling = chart.handling
	_sight = sight


# The buttons of this tick.
func advance() -> int:
	_ticks += 1
	is_stuck = false
	var is_still: bool = _sight.moved_x == 0.0 and _sight.moved_y == 0.0 and _ticks > 1
	if _sight.stance != Sight.Stance.AIR or is_still:
		_ticks_held += 1
		is_stuck = _ticks_held >= _handling.ticks(PATIENCE)
		return Buttons.NONE if is_stuck else _clamber()
	if _sight.fall_speed * _handling.dt > _handling.size / 4.0 and _ticks_held > 0:
		_ticks_held -= 1
	var jumps: bool = _sight.pressed[0] & Buttons.JUMP != 0 and _sight.fall_speed < 0.0
	if _ticks % LOOK_AGAIN == 1:
		var is_in_reach: bool = _choose_landing()
		var can_jump: bool = air_jumps > 0 and _sight.fall_speed > 0.0 and not _sight.is_pressing
		if can_jump and (must_jump or not is_in_reach):
			air_jumps -= 1
			must_jump = false
			jumps = true
	var side: int = 0
	if _landing != null:
		_sight.look_on(_landing)
		var height: float = Scalar.most(_height_above(_landing), 0.0)
		var seconds: float = _handling.seconds_to_fall(_sight.fall_speed, height)
		side = _handling.steer_onto(_landing, _sight.x, _sight.speed, seconds)
	return Buttons.with(Buttons.toward(heading if side == 0 else side), Buttons.JUMP, jumps)


# Off a ladder, or off whatever the body stands on, toward the nearest node.
func _clamber() -> int:
	var place = _chart.terrain.nearest(_sight.level_x, _sight.level_y, _sight.level, true)
	if place == null:
		return Buttons.NONE
	_sight.look_on(_chart.terrain.nodes[place.node])
	var below: float = (place.y - _sight.feet_y) * _handling.down
	var rounds: float = _ticks_held / _handling.ticks(HOP)
	var climbs_on: bool = _sight.moved_y != 0.0 or Scalar.fraction(rounds) < 0.5
	if _sight.stance == Sight.Stance.LADDER and abs(below) > _handling.hover and climbs_on:
		return Buttons.DOWN if below > 0.0 else Buttons.UP
	var span: Array = _handling.landing_span(_chart.terrain.nodes[place.node])
	var side: int = Scalar.side_of(Scalar.within(_sight.feet_x, span[0], span[1]) - _sight.feet_x)
	if side == 0:
		# With the node straight below, either way leads off the obstacle.
		side = 1 if fmod(rounds, 4.0) < 2.0 else -1
	var hops: bool = rounds >= 1.0 and Scalar.fraction(rounds) < 0.25
	return Buttons.with(Buttons.toward(side), Buttons.JUMP, hops)


# How far the feet are above the nearest part of `node`, in px.
func _height_above(node: LevelNode) -> float:
	return (node.y_at(_sight.feet_x) - _sight.feet_y) * _handling.down


# Chooses the node that the body can be on soonest, or else the one that it misses by least. Returns
# whether that is in reach.
func _choose_landing() -> bool:
	var soonest: float = INF
	var least_shortfall: float = INF
	_landing = null
	for node in _nodes_around():
		if _sight.level._is_broken(node.exported):
			continue
		_sight.look_on(node)
		var height: float = _height_above(node)
		if height > -_handling.hover:
			height = Scalar.most(height, 0.0)
		var seconds = _handling.seconds_to_fall(_sight.fall_speed, height)
		if seconds == null:
			continue
		var gap: float = Scalar.within(_sight.x, node.left, node.right) - _sight.x
		var shortfall: float = _shortfall(node, gap, seconds)
		var time: float = seconds + abs(gap) / _handling.gait.top_speed
		if shortfall <= 0.0 and time < soonest:
			soonest = time
			_landing = node
		elif soonest == INF and shortfall < least_shortfall:
			least_shortfall = shortfall
			_landing = node
	return soonest < INF


func _nodes_around() -> Array:
	var above: float = _sight.level_y - _handling.rise * _handling.down
	var below: float = _sight.level_y + DEPTH * _handling.rise * _handling.down
	var left: float = _sight.level_x - 2.0 * _handling.jump_range
	var right: float = _sight.level_x + 2.0 * _handling.jump_range
	var top: float = Scalar.least(above, below)
	return _chart.terrain.nodes_in(left, top, right, Scalar.most(above, below), _sight.level)


# By how many px the body misses `node`, which is `gap` px to its right, after `seconds`.
func _shortfall(node: LevelNode, gap: float, seconds: float) -> float:
	var gait = _handling.gait
	var side: int = Scalar.side_of(gap)
	var room: float = 0.0
	if side == 0:
		# Over the node and drifting away, it has the rest of the node to turn in.
		side = -1 if _sight.speed > 0.0 else 1
		room = node.right - _sight.x if side < 0 else _sight.x - node.left
	var speed: float = _sight.speed * side
	var gain: float = Scalar.most(gait.next_air_speed(speed, 1) - speed, 0.0) / _handling.dt
	var mean: float = Scalar.least(speed + gain * seconds / 2.0, Scalar.most(gait.top_speed, speed))
	return abs(gap) - TRUST * seconds * mean - room
