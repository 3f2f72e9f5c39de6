# When a pilot sets off for an edge of a level that moves. It goes by the windows of phases alone.

const Chart = preload("chart.gd")
const Edge = preload("edge.gd")
const Scalar = preload("scalar.gd")
const Sight = preload("sight.gd")

# It means to take off this many seconds inside a window, or a third of a short one.
const MARGIN: float = 0.12
# Of the time that a crumbling node lasts, a pilot may spend this share waiting on it.
const LINGER: float = 0.25

var _chart: Chart
var _sight: Sight


func _init(chart: Chart, sight: Sight) -> void:
	_chart = chart
	_sight = sight


# The column to wait at for `edge`: where its run-up starts.
func waiting_place(edge: Edge) -> float:
	var back: float = Scalar.side_of(edge.start_speed) * _chart.handling_on(edge.from.node).radius
	return edge.aim - edge.run_up_side * edge.run_up_length - back


# Whether a body that makes for the last edge of `route` now gets there in a window, and from there
# on to a safe node. Once it `is_under_way`, it asks for no margin.
func is_right(route: Array, is_under_way: bool) -> bool:
	var level = _sight.level
	var margin: int = 0 if is_under_way else int(_chart.handling.ticks(MARGIN))
	var clock: int = level.clock
	var x: float = _sight.x
	var speed: float = _sight.speed
	for index in range(route.size()):
		var edge: Edge = route[-1 - index]
		var from = _chart.terrain.nodes[edge.from.node]
		var to = _chart.terrain.nodes[edge.to.node]
		var ready: int = clock + _ticks_to_take_off(edge, x, speed)
		var wait: int = 0 if edge.timing == null else _wait_with_margin(edge.timing, ready, margin)
		var holds: bool = wait <= LINGER * level._holds_for(from.exported)
		if index == 0 and wait > 0:
			return false
		if index > 0 and not (holds and level._stays_on(from.exported, clock, ready + wait)):
			return false
		# With no safe place to wait in, it goes as soon as it can.
		if to.is_safe or (index == 0 and not from.is_safe):
			break
		if level._is_broken(to.exported, true):
			return false
		clock = ready + wait + edge.inputs.size()
		x = edge.to.x
		speed = edge.start_speed
	return true


func _ticks_to_take_off(edge: Edge, x: float, speed: float) -> int:
	var handling = _chart.handling_on(edge.from.node)
	var top_speed: float = handling.gait.top_speed
	var belt: float = _chart.terrain.nodes[edge.from.node].belt
	var stride: float = (top_speed + (-belt if edge.aim < x else belt)) * handling.dt
	var walk: float = abs(edge.aim - x) / stride
	# Speeding up loses half of the time that it takes.
	var shortfall: float = Scalar.most(top_speed - speed * Scalar.side_of(edge.aim - x), 0.0)
	var speeding_up: float = shortfall * shortfall / (2.0 * top_speed * handling.gait.first_gain)
	return int(walk + Scalar.least(speeding_up, 2.0 * walk))


# The ticks from `clock` until a take-off is `wanted` ticks inside a window at both ends.
func _wait_with_margin(timing: Dictionary, clock: int, wanted: int) -> int:
	if timing.get("is_sample", false):
		return 0
	var longest: float = 0.0
	for window in timing["windows"]:
		longest = max(longest, _time_left(timing, int(window[0])))
	var margin: int = int(min(wanted, longest / 3.0))
	var earliest: int = clock + int(timing["period"]) - margin
	var wait: int = 0
	while _time_left(timing, earliest + wait) <= 2 * margin:
		wait += int(max(_sight.level._wait(timing, earliest + wait), 1))
	return wait


# For how many ticks from `clock` every take-off works.
func _time_left(timing: Dictionary, clock: int) -> int:
	var phase: int = clock % int(timing["period"])
	var first: Array = timing["windows"][0]
	for window in timing["windows"]:
		if window[0] <= phase and phase < window[1]:
			var carries_over: bool = window[1] == timing["period"] and first[0] == 0
			return int(window[1] + (first[1] if carries_over else 0)) - phase
	return 0
