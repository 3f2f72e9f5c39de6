extends RefCounted
## Has the body of a bake work a level's switches.

const Roles := preload("roles.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## An area takes this many ticks to notice that a body has left.
const LEAVING := 2


## The switch that keeps `gate` open for longest; null if it has none.
static func longest(survey: Survey, gate: String) -> Survey.Thing:
	var best: Survey.Thing = null
	var time := func(it: Survey.Thing) -> float: return it.mark["open_time"] if it.mark["open_time"] > 0.0 else INF
	for thing in survey.things:
		if thing.meaning == "Switch" and thing.mark["gate"] == gate and (best == null or time.call(thing) > time.call(best)):
			best = thing
	return best


## A switch with a time is left and touched again well before that runs out. Another is touched once, since it may toggle.
static func work(stage: Stage, switch: Survey.Thing, tick: int, kind: Stage.Kind) -> void:
	var lever := HopgraphBaker.find(stage.level, switch.address) as Node2D if stage.has_body() else null
	if lever == null:
		return
	var lap := stage.ticks(switch.mark["open_time"] as float / 2.0)
	var step := tick % lap if lap > 0 else tick
	var box := Rect2(switch.box.position + lever.global_position - stage.origin, switch.box.size)
	var feet := Vector2(box.get_center().x, box.end.y - 1.0 if switch.is_area else box.position.y)
	if step == 0:
		Roles.mark_of(lever).touched.emit(stage.body)
	stage.place(kind.home if lap > 2 * LEAVING and step >= lap - LEAVING else feet)
