# A pilot at a link that has no buttons: it waits to be seen at the far end.

# WAITING is still at the near end. MISSED is when the game has not carried it there.
enum Carriage { WAITING, UNDER_WAY, OVER, MISSED }

const Chart = preload("chart.gd")
const Edge = preload("edge.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# For how many seconds beyond twice a link's own time a pilot waits to be carried.
const PATIENCE: float = 10.0

var edge: Edge

var _chart: Chart
var _sight: Sight
var _ticks: int = 0


func _init(chart: Chart, sight: Sight, link: Edge) -> void:
	edge = link
	_chart = chart
	_sight = sight


func advance() -> int:
	_ticks += 1
	var handling = _chart.handling
	var from_start: float = _distance_to(edge.from)
	var from_end: float = _distance_to(edge.to)
	var has_left: bool = from_start > handling.size
	var from_far_node: float = _sight.distance_to(_chart.terrain.nodes[edge.to.node])
	var is_there: bool = from_end < from_start or (has_left and edge.from.node != edge.to.node)
	if _sight.stands and from_far_node <= handling.reach and is_there:
		return Carriage.OVER
	if _ticks > 2.0 * edge.inputs.size() + handling.ticks(PATIENCE):
		return Carriage.MISSED
	return Carriage.UNDER_WAY if has_left else Carriage.WAITING


func _distance_to(place) -> float:
	var at: Array = _chart.terrain.position(place, _sight.level, _sight.level.clock)
	return Scalar.distance(at[0] - _sight.level_x, at[1] - _sight.level_y)
