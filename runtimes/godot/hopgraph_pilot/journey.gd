# Where a pilot is going, and by which edges. It knows nothing of buttons.

const Chart = preload("chart.gd")
const Edge = preload("edge.gd")
const Target = preload("target.gd")

# A target that moves along its node gets a new route every this many strides.
const REPLAN_STRIDES: float = 16.0

# The place nearest to the target; null with no target, or until `keep_planned` looks it up.
var goal = null
# The place where the route ends instead, if the goal cannot be reached; else null.
var substitute = null

var _graph
var _chart: Chart
var _target: Target = null
# The goal as it was when the route was planned; null if there is no plan.
var _planned_goal = null
# The node on which the rest of the route begins.
var _start: int
# The edges still to take, last first.
var _route: Array = []
# Further ticks for edges that have given trouble, by id.
var _surcharges: Dictionary = {}
# Of the graph's disabled edges, when it last looked.
var _disabled_hash: int = 0


func _init(graph, chart: Chart) -> void:
	_graph = graph
	_chart = chart


# A target that is no point clears it.
func set_target(point: Vector2) -> void:
	if not (abs(point.x) < INF and abs(point.y) < INF):
		clear_target()
	elif _target == null:
		_target = Target.new(point)
	else:
		_target.latest = point


func clear_target() -> void:
	_target = null
	goal = null
	lose_way()


# Drops the route, since the body is not where it leads from.
func lose_way() -> void:
	_planned_goal = null
	_route.clear()


# Once a tick, for a body at `feet`: notices a target that has moved, and edges that were switched.
func watch(feet: Vector2) -> void:
	if _disabled_hash != _graph.disabled.hash():
		_disabled_hash = _graph.disabled.hash()
		lose_way()
	if _target != null and _target.tick(feet, _chart.handling.gait.stride, _graph.tick_rate):
		goal = null


# Plans afresh if the goal has moved far, or a body on `node` is not where it should be.
func keep_planned(node: int, x: float) -> void:
	if goal == null and _target != null:
		goal = _chart.terrain.nearest(_target.aim.x, _target.aim.y)
	if goal == null:
		return
	if _planned_goal != null:
		var drift: float = REPLAN_STRIDES * _chart.handling.gait.stride
		if _planned_goal.node != goal.node:
			_reopen_edges()
		elif _start == node and abs(_planned_goal.x - goal.x) <= drift:
			return
	_plan(node, x)


# The edge to take from `node`; null if what is left is a walk.
func next_edge(node: int) -> Edge:
	if _route.size() > 0 and _route[-1].from.node == node:
		return _route[-1]
	return null


# Moves the plan past `edge`, which the body now takes, if it is the plan's.
func set_off(edge: Edge) -> void:
	if _route.size() > 0 and _route[-1] == edge:
		_route.pop_back()
		_start = edge.to.node


# Makes an edge cost `ticks` more from now on, and plans again. An endless cost closes it until the
# goal moves to another node.
func charge(id: int, ticks: float) -> void:
	_surcharges[id] = ticks
	_planned_goal = null


func waive(id: int) -> void:
	_surcharges.erase(id)


func has_closed_an_edge() -> bool:
	return _surcharges.values().has(INF)


func _reopen_edges() -> void:
	for id in _surcharges.keys():
		if _surcharges[id] == INF:
			_surcharges.erase(id)


func _plan(node: int, x: float) -> void:
	var here: Dictionary = _as_exported(node, x)
	var route: Dictionary = _graph.route(here, _as_exported(goal.node, goal.x), _surcharges)
	substitute = null
	if route["cost"] == INF:
		var reached: Array = []
		route["nodes"].sort()
		for id in route["nodes"]:
			reached.append(_chart.terrain.nodes[id])
		substitute = _chart.terrain.nearest_on(reached, goal.x, goal.y)
		route = _graph.route(here, _as_exported(substitute.node, substitute.x), _surcharges)
	_route.clear()
	for entry in route["edges"]:
		_route.push_front(_chart.edge(entry))
	_planned_goal = goal
	_start = node


func _as_exported(node: int, x: float) -> Dictionary:
	return {"node": node, "offset": x - _chart.terrain.nodes[node].left}
