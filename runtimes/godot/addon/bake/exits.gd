extends RefCounted
## Settles which of a surveyed level's areas are its exits. What an area does to the player outweighs its names.

const Roles := preload("roles.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## In a level with no other exit, an area with such a name is one if a touch of it leads on to another level.
const WAYS_OUT: Array[String] = ["door", "portal", "warp", "teleporter", "next", "transition", "flag", "end"]
const ADVICE := "Give it a HopgraphItem2D of the kind Exit if it is one, and of the kind Nothing if it is not"

var warnings := PackedStringArray()
## Its keys are the addresses of the ways out that put the player out of play, and lead to no next level.
var dead_ends := {}

var _survey: Survey
var _kind: Stage.Kind
## Its keys are the scenes that follow a death. A game may send a dead player to another level, such as its hub.
var _after_death := {}
## Its keys are the addresses that there is a warning for.
var _warned := {}


## Changes the meanings of the survey's things. Call it once the player has tried them.
func _init(survey: Survey, kind: Stage.Kind) -> void:
	_survey = survey
	_kind = kind
	for thing in survey.things:
		if not _is_way_out(thing) and not thing.is_called_exit() and kind.sequels.has(thing.key):
			_after_death[kind.sequels[thing.key]] = true
	# The exit of a game's only level may start that again, just as a pit does. Such an area is the exit for want of another.
	var doubtful := {}
	for thing in survey.things:
		if thing.is_called_exit() and _ends_play(thing) and not _leads_on(thing):
			if kind.killers.has(thing.key):
				_take_as_deadly(thing)
			else:
				doubtful[thing.whole_address] = thing
	var is_sure := func(thing: Survey.Thing) -> bool:
		return thing.item.get("kind") == "Exit" and not doubtful.has(thing.whole_address)
	if not survey.things.any(is_sure):
		_try_ways_out()
	if survey.things.any(is_sure):
		for thing: Survey.Thing in doubtful.values():
			_take_as_deadly(thing)
	for thing in survey.things:
		if thing.is_called_exit() and _ends_play(thing) and (kind.killers.has(thing.key) or not _leads_on(thing)):
			_warn(thing, "is taken for an exit, but may be deadly")


func _try_ways_out() -> void:
	for thing in _survey.things:
		if not _is_way_out(thing) or thing.is_called_exit() or thing.is_no_item or _warned.has(thing.whole_address):
			continue
		if _leads_on(thing):
			thing.meaning = "Item"
			thing.item = {"kind": "Exit"}
		elif _ends_play(thing):
			dead_ends[thing.whole_address] = true


func _is_way_out(thing: Survey.Thing) -> bool:
	return thing.is_area and Roles.mentions(thing.names, WAYS_OUT)


func _ends_play(thing: Survey.Thing) -> bool:
	return (_kind.effects.get(thing.key, {}) as Dictionary).get("kind") == "Hazard"


func _leads_on(thing: Survey.Thing) -> bool:
	return _kind.sequels.has(thing.key) and not _after_death.has(_kind.sequels[thing.key])


## The other areas of the thing's scene were exits by the same names, so they are none either.
func _take_as_deadly(thing: Survey.Thing) -> void:
	_warn(thing, "is named like an exit, but is taken as deadly")
	for part in _survey.sorts:
		if part.whole_address == thing.whole_address and part.is_called_exit():
			part.meaning = ""
			part.item = {}


func _warn(thing: Survey.Thing, what: String) -> void:
	if not _warned.has(thing.whole_address):
		_warned[thing.whole_address] = true
		# A try that has ended the bake's own Godot has left no word of what it saw.
		var seen: String = _kind.endings.get(thing.key, "quits the game")
		warnings.append("%s %s: a touch of it %s. %s" % [thing.whole_address, what, seen, ADVICE])
