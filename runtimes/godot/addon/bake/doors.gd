extends RefCounted
## Shows the baker what each switch does to its doors, by working it as an agent would.

const Levers := preload("levers.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## A door that has not stirred this many seconds after a touch is not going to.
const LONGEST_START := 2.0
## A door that has been still for this many seconds has ended its move, which may take this many.
const REST := 0.5
const LONGEST_MOVE := 20.0

var _stage: Stage
var _baker: HopgraphBaker
## The gates whose doors have answered a switch.
var _known := PackedStringArray()


func _init(stage: Stage, baker: HopgraphBaker) -> void:
	_stage = stage
	_baker = baker
	stage.began.connect(baker.note_drawn_doors)


## Tries each gate that has not answered yet with a body of this kind, in a level that has run for `seconds`.
func learn(kind: Stage.Kind, survey: Survey, seconds: float) -> void:
	var gates := {}
	for thing in survey.sorts:
		if thing.meaning in Survey.DOORS and not _known.has(thing.mark["label"] as String):
			gates[thing.mark["label"]] = true
	for gate: String in gates:
		var switch := Levers.longest(survey, gate)
		if switch == null or not await _stage.restart(kind):
			continue
		while _stage.clock < _stage.ticks(seconds):
			await _stage.ticked
		if _stage.has_body():
			_stage.set_awake(_stage.level, true)
		if not await _touch(switch, kind, false):
			continue
		_known.append(gate)
		# A second touch tells whether it toggles.
		if switch.mark["open_time"] == 0.0:
			for _tick in Levers.LEAVING + 1:
				_stage.place(kind.home)
				await _stage.ticked
			await _touch(switch, kind, true)


## Works the switch until its doors have come to rest, and returns whether any has stirred.
func _touch(switch: Survey.Thing, kind: Stage.Kind, is_second: bool) -> bool:
	var has_stirred := false
	var still := 0
	for tick in _stage.ticks(LONGEST_MOVE):
		Levers.work(_stage, switch, tick, kind)
		await _stage.ticked
		if not _stage.is_running() or still > _stage.ticks(REST if has_stirred else LONGEST_START):
			break
		var stirs := _baker.note_touched_doors(_stage.level, switch.mark["gate"] as String, is_second)
		has_stirred = has_stirred or stirs
		still = 0 if stirs else still + 1
	return has_stirred
