extends RefCounted
## The exits, coins, keys and abilities of a surveyed level, in the form that hopgraph reads.

const Exits := preload("exits.gd")
const Outlines := preload("outlines.gd")
const Roles := preload("roles.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

const COLOURS: Array[String] = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "gold", "silver", "bronze"]
## How many of the last characters of its address an item's name has.
const NAME_KEPT := 60
## How many names one list of the report has.
const LISTED := 12

var entries: Array[Dictionary] = []
## What was taken for what, and what may be wrong with that.
var report := PackedStringArray()
var warnings := PackedStringArray()
## Why the level cannot be signed off whatever the solver finds, or nothing.
var fault := ""

var _survey: Survey


## Call it once the player has tried the things.
func _init(survey: Survey, kind: Stage.Kind) -> void:
	_survey = survey
	var exits := Exits.new(survey, kind)
	warnings = exits.warnings
	if exits.dead_ends:
		var advice := "If one is an exit, give it a HopgraphItem2D"
		report.append("these are taken as deadly, since they lead to no next level: %s. %s" % [listed(exits.dead_ends.keys()), advice])
	var wholes := {}
	var by_kind := {}
	var others := {}
	for thing in survey.things:
		if thing.meaning == "Item" and not wholes.has(thing.whole_address):
			wholes[thing.whole_address] = true
			entries.append(_entry(thing))
			(by_kind.get_or_add(thing.item["kind"], []) as Array).append(thing.whole_address)
		elif thing.is_area and not thing.meaning and thing.touches(kind) and not kind.effects.get(thing.key):
			others[thing.whole_address.get_file().rstrip("0123456789")] = true
	_note_dormant()
	var untouchable := []
	for thing in survey.sorts:
		if thing.meaning == "Item" and not wholes.has(thing.whole_address):
			wholes[thing.whole_address] = true
			untouchable.append(thing.whole_address)
	if untouchable:
		fault = "the player cannot touch " + listed(untouchable)
		var advice := "Check each one's shape and collision mask, or give it a HopgraphItem2D of the kind Nothing"
		report.append("no shape of these can touch the player: %s. %s" % [listed(untouchable), advice])
	report.append("the player is %s, and %s" % [kind.name, "the items are:" if by_kind else "there are no items"])
	for title: String in by_kind:
		report.append("  %s: %s" % [title.to_lower(), listed(by_kind[title] as Array)])
	if not others.is_empty():
		report.append("it can touch these areas too, which are taken to do nothing: %s" % listed(others.keys()))


## Whether anything in `level` is an exit, or may turn out to be one.
static func may_have_exit(level: Node) -> bool:
	for area in level.find_children("*", "Area2D", true, false):
		var names := Roles.names_of(area) + Roles.names_of(Roles.whole_of(area, level))
		if Roles.item_kind(area, level) == "Exit" or (Roles.mark_of(area) == null and Roles.mentions(names, Exits.WAYS_OUT)):
			return true
	return false


static func listed(names: Array) -> String:
	return ", ".join(names.slice(0, LISTED)) + (" and %d more" % (names.size() - LISTED) if names.size() > LISTED else "")


func has_exit() -> bool:
	return entries.any(func(entry: Dictionary) -> bool: return entry["exit"])


func _note_dormant() -> void:
	for address: String in _survey.dormant.addresses(true):
		warnings.append("%s is switched off as the level starts, so the verdict holds only if the game switches it on" % address)
	var off := _survey.dormant.addresses(false)
	if off:
		fault = "nothing is seen to switch on " + listed(off)
		var advice := "If the game switches one on in time, give it a HopgraphItem2D with Comes On Later"
		report.append("these stay switched off while the level is watched: %s. %s" % [listed(off), advice])


func _entry(thing: Survey.Thing) -> Dictionary:
	var points := PackedVector2Array()
	for piece in thing.pieces:
		points += piece["points"] as PackedVector2Array
	var box := Outlines.around(points)
	var size := box.size.max(Vector2.ONE)
	var entry := {"name": thing.whole_address.right(NAME_KEPT), "exit": thing.item["kind"] == "Exit"}
	entry.merge({"at": [box.get_center().x, box.get_center().y], "size": [size.x, size.y]})
	if thing.item["kind"] == "Key":
		entry["opens"] = thing.item["gate"] if thing.item.get("gate") else _likely_gate(thing)
	elif thing.item["kind"] == "Ability":
		entry["grants"] = thing.item.get("grants", {"air_jumps": 1} if Roles.mentions(thing.names, ["double"]) else {})
	var doors := _survey.sorts.filter(func(it: Survey.Thing) -> bool: return it.meaning in Survey.DOORS)
	var fits := doors.any(func(door: Survey.Thing) -> bool: return door.mark["label"] == entry.get("opens"))
	if thing.item["kind"] == "Key" and not fits:
		var advice := "Give its door a HopgraphMark2D that is a Gate, and it a HopgraphItem2D with that label"
		if thing.item.get("gate") and doors:
			var labels := doors.map(func(door: Survey.Thing) -> String: return '"%s"' % door.mark["label"])
			advice = 'Its Gate is "%s", and the doors have the labels %s' % [thing.item["gate"], listed(labels)]
		report.append("%s opens no door. %s" % [thing.whole_address, advice])
	elif thing.item["kind"] == "Ability" and not thing.item.has("grants") and not entry["grants"]:
		report.append("%s is taken for a coin. Give it a HopgraphItem2D that says what it grants" % thing.whole_address)
	return entry


## Among the gates that no switch opens, the one of the key's colour, or else the only one; null if there is none.
func _likely_gate(key: Survey.Thing) -> Variant:
	var gates := {}
	for thing: Survey.Thing in _survey.sorts.filter(func(it: Survey.Thing) -> bool: return it.meaning in Survey.DOORS):
		gates[thing.mark["label"]] = true
	for thing: Survey.Thing in _survey.sorts.filter(func(it: Survey.Thing) -> bool: return it.meaning == "Switch"):
		gates.erase(thing.mark["gate"])
	var colours := COLOURS.filter(func(colour: String) -> bool: return Roles.mentions(key.names, [colour]))
	for gate: String in gates:
		if Roles.mentions([gate], colours):
			return gate
	return gates.keys()[0] if gates.size() == 1 else null
