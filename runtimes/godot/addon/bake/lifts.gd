extends RefCounted
## Learns the ways of the lifts that stand still when they are left alone, by starting them as the game would.

const Levers := preload("levers.gd")
const Roles := preload("roles.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## A lift that has not moved after this many seconds has not been started.
const LONGEST_START := 5.0
## A rider gets off a lift that has stood for this many seconds away from home, since it may be waiting for that.
const LONGEST_STOP := 3.0
## A lift that has been back for this many seconds has ended its run, which may take this many.
const REST := 0.5
const LONGEST_RUN := 60.0
## A lift with power is watched until each of these times in turn, in seconds, to see whether it has repeated itself.
const WATCHES: Array[float] = [12.0, 24.0, 48.0, 96.0]
## A lift that is this near to a place is there, in px.
const NEAR := 0.01

var _stage: Stage
var _baker: HopgraphBaker
var _survey: Survey
## What is wrong with each lift that has been tried, by its address. It is empty for one whose way is known.
var _faults := {}


func _init(stage: Stage, baker: HopgraphBaker, survey: Survey) -> void:
	_stage = stage
	_baker = baker
	_survey = survey


## Tries each lift whose way is not known with a body of this kind: those that are marked, and those that moved under it.
func learn(kind: Stage.Kind) -> void:
	for thing in _survey.things:
		var may_be_lift := thing.meaning == "Lift" or (not thing.meaning and kind.stirred.has(thing.key))
		if may_be_lift and thing.stops(kind) and _faults.get(thing.address) != "":
			var fault := await _learn(thing, kind)
			# One with no mark that is no lift stays what its try has found, such as ground that gives way.
			if fault.is_empty() or thing.meaning:
				_faults[thing.address] = fault
				thing.key = ""
	for thing in _survey.things:
		# A body that is held in a lift's sensor rises with the lift, as it would on a ladder.
		if (kind.effects.get(thing.key, {}) as Dictionary).get("kind") == "Ladder" and _faults.keys().any(_is_part_of.bind(thing)):
			kind.effects.erase(thing.key)


func warnings() -> PackedStringArray:
	var faulty := _faults.keys().filter(func(address: String) -> bool: return _faults[address] != "")
	return faulty.map(func(address: String) -> String: return "%s %s" % [address, _faults[address]])


func _is_part_of(lift: String, thing: Survey.Thing) -> bool:
	return thing.address.begins_with(lift + "/") or (lift + "/").begins_with(thing.whole_address + "/")


## Returns what is wrong with it, or nothing.
func _learn(thing: Survey.Thing, kind: Stage.Kind) -> String:
	var gate: String = thing.mark.get("gate", "")
	var watches := thing.pieces.map(func(piece: Dictionary) -> int: return piece["watch"])
	if not _baker.is_still(watches[0] as int):
		if gate.is_empty():
			return "moves with nobody on it, so it is taken to run always. Give its mark a Gate, or remove the mark"
	else:
		var node := HopgraphBaker.find(_stage.level, thing.address) as Node2D if await _stage.restart(kind) else null
		if node == null:
			return "is not there each time that the level starts, so it is taken for still ground"
		_stage.set_awake(_stage.level, true)
		var mark := Roles.mark_of(node)
		if mark != null:
			mark.run_requested.emit()
		var way := await _power(node, gate, watches[0] as int, kind) if gate else await _ride(node, thing.box, kind)
		if not watches.all(_baker.set_way.bind(way)):
			return _fault(way, gate) + ", so it is taken for still ground"
	for watch: int in watches:
		_baker.note_lift(watch, gate)
	return ""


func _fault(way: PackedVector2Array, gate: String) -> String:
	if way.count(Vector2.ZERO) < way.size():
		return "does not repeat its moves while it has power" if gate else "does not come back to rest after a ride"
	return "did not start when a switch of \"%s\" was touched" % gate if gate else "did not start when it was stood on"


## Its offset on each tick of several runs in a row. If it does not come back, that is of the one run.
func _ride(node: Node2D, box: Rect2, kind: Stage.Kind) -> PackedVector2Array:
	var home := node.global_position
	var way := PackedVector2Array([Vector2.ZERO])
	var farthest := 0.0
	var still := 0
	var is_aboard := true
	_stage.place(home - _stage.origin + Vector2(box.get_center().x, box.position.y - 0.5))
	while way.size() < _stage.ticks(LONGEST_RUN if farthest > NEAR else LONGEST_START):
		await _stage.ticked
		if not is_instance_valid(node):
			break
		var offset := node.global_position - home
		still = still + 1 if offset == way[-1] else 0
		way.append(offset)
		farthest = maxf(farthest, offset.length())
		if farthest > kind.size.y / 4.0 and offset.length() <= NEAR and still >= _stage.ticks(REST):
			var run := way.slice(0, -still - 1)
			return run + run + run + run
		# A rider who stayed on would start it again.
		var is_over := offset.length() < farthest / 2.0 or still > _stage.ticks(LONGEST_STOP)
		if is_aboard and farthest > kind.size.y / 4.0 and is_over:
			is_aboard = false
			_stage.place(kind.home)
	return way


## Its offset on each tick while the body works a switch of `gate`.
func _power(node: Node2D, gate: String, watch: int, kind: Stage.Kind) -> PackedVector2Array:
	var home := node.global_position
	var way := PackedVector2Array()
	var switch := Levers.longest(_survey, gate)
	for seconds in WATCHES:
		while way.size() < _stage.ticks(seconds) and is_instance_valid(node):
			way.append(node.global_position - home)
			if switch != null:
				Levers.work(_stage, switch, way.size() - 1, kind)
			await _stage.ticked
		if way.count(Vector2.ZERO) == way.size() or _baker.set_way(watch, way):
			break
	return way
