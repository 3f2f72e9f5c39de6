# A virtual gamepad: it sees a body that the game moves, and chooses its buttons. Godot 3 and 4.
#
#   var pilot = preload("hopgraph_pilot.gd").new(graph)  # a Graph from hopgraph.gd
#   pilot.set_target(point)
#   var buttons = pilot.step(feet, velocity, is_on_floor(), false)  # graph.tick_rate times a second
#
# This and the folder hopgraph_pilot are a frozen port of hopgraph's pilot.

const Buttons = preload("hopgraph_pilot/buttons.gd")
const Chart = preload("hopgraph_pilot/chart.gd")
const Drift = preload("hopgraph_pilot/drift.gd")
const Edge = preload("hopgraph_pilot/edge.gd")
const Flight = preload("hopgraph_pilot/flight.gd")
const Flyer = preload("hopgraph_pilot/air/flyer.gd")
const Handling = preload("hopgraph_pilot/handling.gd")
const Journey = preload("hopgraph_pilot/journey.gd")
const LevelNode = preload("hopgraph_pilot/level_node.gd")
const Moment = preload("hopgraph_pilot/moment.gd")
const Ride = preload("hopgraph_pilot/ride.gd")
const Scalar = preload("hopgraph_pilot/scalar.gd")
const Sight = preload("hopgraph_pilot/sight.gd")
const Walk = preload("hopgraph_pilot/walk.gd")

# What an edge costs a pilot more after one miss, in seconds. Each further miss doubles it.
const _MISS_SECONDS: float = 1.0
# After this many misses in a row a pilot gives an edge up.
const _MOST_MISSES: int = 5
# An edge has been made once the body has kept its footing for this many seconds.
const _FOOTING_SECONDS: float = 0.4
# An edge counts as missed once it has been waited for this many seconds longer than its period.
const _WAIT_SECONDS: float = 60.0
# A position or a velocity beyond this is taken for a body that is gone.
const _LARGEST: float = 1000000000.0
# The name under which a graph keeps what its pilots share.
const _CHART: String = "hopgraph_chart"

# "idle", "walking", "waiting", "forcing a gate", "lining up", "on an edge", "at a link",
# "flying", "recovering", "arrived", "no route", "stuck" or "dead".
var state: String = "idle"
# Of the edge that it is lining up for, is on, or waits at; else 0.
var edge_id: int = 0
# While it is "at a link", that edge as the export has it; else null.
var link = null
# While it is "forcing a gate", the name of that; else "".
var gate: String = ""
# The same on the tick when it has worked for long enough. It is for the game to open the gate; if
# that does not, the pilot starts again.
var forced: String = ""

var _graph
var _moment: Moment
var _chart: Chart
var _handling: Handling
var _sight: Sight
var _journey: Journey
# A Walk, a Flight, a Ride or a Drift.
var _phase
# How many times in a row it has missed an edge, by id.
var _misses: Dictionary = {}
# The edge that it has landed from and may yet slide off, and how many ticks ago.
var _landed: Edge = null
var _ticks_landed: int = 0
# For how many ticks it has been waiting for an edge, or working on a gate.
var _held_up: int = 0
# Null unless the body flies.
var _flyer: Flyer = null


func _init(graph) -> void:
	assert(graph.error == "", "a pilot needs a graph with no error")
	if not graph.has_meta(_CHART):
		graph.set_meta(_CHART, Chart.new(graph.data, graph.tick_rate, graph.level))
	_chart = graph.get_meta(_CHART)
	_handling = _chart.handling
	_graph = graph
	_sight = Sight.new(_handling, _chart.terrain)
	_moment = Moment.new(_chart, _sight)
	_journey = Journey.new(graph, _chart)
	if _chart.airspace != null:
		_flyer = Flyer.new(graph, _chart)
	_phase = Drift.new(_chart, _sight)


# Heads for the standing position nearest to `point`, or if it flies, the nearest place where it
# fits. It is cheap to call on every tick.
func set_target(point: Vector2) -> void:
	_journey.set_target(point)


# Comes to rest, after finishing any edge that it is on.
func clear_target() -> void:
	_journey.clear_target()


# The buttons to hold in the game's next tick: left 1, right 2, up 4, down 8, jump 16 and dash 32.
# `feet` is the centre of the feet, and `velocity` is in px/s. In a level that moves, the clock of
# the graph's `level` is the tick at which the game has its movers now. `climbing` is for a ladder,
# a wall, a ceiling or a ledge.
func step(feet: Vector2, velocity: Vector2, on_ground: bool, climbing: bool = false) -> int:
	var input: int = Buttons.NONE
	forced = ""
	if not (_is_real(feet) and _is_real(velocity)):
		_be_displaced()
		_sight.forget()
		_become("dead")
	elif _flyer != null:
		input = _fly(feet, velocity)
	else:
		if on_ground and not climbing:
			_graph.tread(feet)
		_journey.watch_graph()
		_sight.level = _graph.level
		var stance: int = Sight.Stance.GROUND if on_ground else Sight.Stance.AIR
		_sight.see(feet, velocity, Sight.Stance.LADDER if climbing else stance)
		if _sight.has_teleported() and not (_phase is Ride):
			_be_displaced()
		_journey.watch_target(feet)
		input = _choose()
		_judge_landing()
	_sight.note_buttons(input)
	return input


func _is_real(vector: Vector2) -> bool:
	return abs(vector.x) < _LARGEST and abs(vector.y) < _LARGEST


func _become(new_state: String, edge: Edge = null) -> void:
	state = new_state
	gate = ""
	edge_id = 0 if edge == null else edge.id
	link = edge.entry if new_state == "at a link" else null


func _fly(feet: Vector2, velocity: Vector2) -> int:
	_journey.watch_target(feet)
	var input: int = _flyer.steer(feet, velocity, _sight.pressed, _journey.aim())
	_become(_flyer.state)
	gate = _flyer.gate
	forced = _flyer.forced
	return input


func _choose() -> int:
	if _phase is Flight and _flies_on(_phase):
		return _phase.buttons()
	if _phase is Ride and _rides_on(_phase):
		return Buttons.NONE
	var node: LevelNode = _locate()
	if node != null:
		return _walk(node)
	# On a ride, a lift has begun to move.
	return Buttons.NONE if _phase is Ride else _drift()


# The game has killed the body or put it elsewhere. On an edge, that is the edge's doing.
func _be_displaced() -> void:
	if _phase is Flight:
		_note_miss(_phase.edge)
	_phase = Drift.new(_chart, _sight)
	_landed = null
	_journey.lose_way()


func _judge_landing() -> void:
	if _landed == null:
		return
	if _phase is Walk and _ticks_landed < _handling.ticks(_FOOTING_SECONDS):
		_ticks_landed += 1
		return
	if _phase is Drift:
		_note_miss(_landed)
	else:
		_note_success(_landed)
	_landed = null


# False if the edge has just ended.
func _flies_on(flight: Flight) -> bool:
	var progress: int = flight.advance()
	if progress == Flight.Progress.FLYING:
		return true
	if progress == Flight.Progress.LANDED:
		_landed = flight.edge
		_ticks_landed = 0
		_phase = _walk_on(_chart.terrain.nodes[flight.edge.to.node])
		return false
	_phase = Drift.new(_chart, _sight)
	if progress == Flight.Progress.MISSED:
		_note_miss(flight.edge)
		_phase.air_jumps = flight.spare_air_jumps()
		_phase.must_jump = true
	return false


# Whether the game is carrying the body. Until it sets off, the route may still change.
func _rides_on(ride: Ride) -> bool:
	var carriage: int = ride.advance()
	if carriage == Ride.Carriage.WAITING or carriage == Ride.Carriage.UNDER_WAY:
		return carriage == Ride.Carriage.UNDER_WAY
	if carriage == Ride.Carriage.OVER:
		_note_success(ride.edge)
	else:
		_note_miss(ride.edge)
	_phase = Drift.new(_chart, _sight)
	_journey.lose_way()
	return false


func _note_success(edge: Edge) -> void:
	_misses.erase(edge.id)
	_journey.waive(edge.id)


func _note_miss(edge: Edge) -> void:
	var misses: int = int(min(_misses.get(edge.id, 0) + 1, _MOST_MISSES))
	_misses[edge.id] = misses
	var seconds: float = INF if misses == _MOST_MISSES else _MISS_SECONDS * (1 << (misses - 1))
	_journey.charge(edge.id, _handling.ticks(seconds))


# The node that the body is on, or null. One that was on it stays so through a hover or a bounce.
func _locate() -> LevelNode:
	var was_on: LevelNode = _phase.node if _phase is Walk else null
	if was_on != null and _sight.distance_to(was_on) <= _handling.hover:
		if _graph.level._is_there(was_on.exported):
			return was_on
	var node: LevelNode = _sight.nearest_node()
	if node == null or _sight.stands or node == was_on:
		return node
	var is_on_ladder: bool = _sight.stance == Sight.Stance.LADDER
	return node if is_on_ladder and _sight.distance_to(node) <= _handling.hover else null


func _walk_on(node: LevelNode) -> Walk:
	return Walk.new(_chart.handling_on(node.id), _sight, node)


func _walk(node: LevelNode) -> int:
	_sight.look_on(node)
	var is_walking: bool = _phase is Walk and _phase.node == node
	var walk: Walk = _phase if is_walking else _walk_on(node)
	var edge: Edge = walk.point_of_no_return()
	if edge == null:
		_journey.keep_planned(node.id, _sight.x)
		edge = _journey.next_edge(node.id)
		if edge != null and not _may_go(edge):
			return _hold_back(edge, walk)
	_held_up = 0
	if _phase is Ride and _phase.edge == edge:
		return Buttons.NONE
	_phase = walk
	return _walk_to_the_end(walk) if edge == null else _walk_to(edge, walk)


func _may_go(edge: Edge) -> bool:
	if edge.terms.size() == 0:
		return true
	var is_open: bool = _graph.level._first_shut(edge.terms) == ""
	var is_lining_up: bool = state == "lining up" and edge_id == edge.id
	return is_open and _moment.is_right(_journey.route, is_lining_up)


# The buttons with which it waits for `edge`, or works on a gate that is in its way.
func _hold_back(edge: Edge, walk: Walk) -> int:
	var in_the_way: String = _graph.level._first_shut(edge.terms)
	var input: int = walk.stand(_moment.waiting_place(edge) if in_the_way == "" else edge.from.x)
	_phase = walk
	if walk.outcome != Walk.Outcome.THERE:
		_become("walking")
	elif in_the_way == "":
		_become("waiting", edge)
	else:
		_become("forcing a gate")
		gate = in_the_way
	_held_up += int(walk.outcome == Walk.Outcome.THERE)
	var period: float = 0.0 if edge.timing == null else edge.timing["period"]
	var is_overdue: bool = in_the_way == "" and _held_up > period + _handling.ticks(_WAIT_SECONDS)
	if in_the_way != "" and _held_up >= _graph.level._force_ticks(in_the_way):
		forced = in_the_way
		_held_up = 0
	if walk.outcome == Walk.Outcome.BLOCKED or is_overdue:
		_note_miss(edge)
		_phase = _walk_on(walk.node)
		_held_up = 0
	return input


func _walk_to(edge: Edge, walk: Walk) -> int:
	var misses: int = _misses.get(edge.id, 0)
	var input: int = walk.stand(edge.from.x) if edge.is_ride else walk.line_up(edge, misses)
	match walk.outcome:
		Walk.Outcome.GOING:
			_become("walking")
		Walk.Outcome.NEAR:
			_become("lining up", edge)
		Walk.Outcome.GO:
			_become("on an edge", edge)
			_journey.set_off(edge)
			_phase = Flight.new(_chart, _sight, edge)
			input = _phase.buttons()
		Walk.Outcome.THERE:
			_become("at a link", edge)
			_phase = Ride.new(_chart, _sight, edge)
		Walk.Outcome.BLOCKED:
			_become("walking")
			_note_miss(edge)
			_phase = _walk_on(walk.node)
	return input


func _walk_to_the_end(walk: Walk) -> int:
	var end = _journey.goal if _journey.substitute == null else _journey.substitute
	var input: int = walk.halt() if _journey.goal == null else walk.stand(end.x)
	var is_there: bool = walk.outcome == Walk.Outcome.THERE
	if _journey.goal == null:
		_become("idle" if is_there else "walking")
	elif is_there and _journey.substitute == null:
		_become("arrived")
	elif is_there and not _journey.has_closed_an_edge():
		_become("no route")
	else:
		_become("stuck" if is_there or walk.outcome == Walk.Outcome.BLOCKED else "walking")
	return input


func _drift() -> int:
	if not (_phase is Drift):
		var has_left_a_node: bool = _phase is Walk
		_phase = Drift.new(_chart, _sight)
		if has_left_a_node:
			var side: int = Scalar.side_of(_sight.velocity_x)
			_phase.air_jumps = _handling.profile.air_jumps
			_phase.heading = side if Buttons.side(_sight.pressed[0]) == side else 0
	var input: int = _phase.advance()
	_become("stuck" if _phase.is_stuck else "recovering")
	return input
