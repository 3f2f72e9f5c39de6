extends "playing.gd"
## Plays the doors and the lifts of the works, as the editor has baked them and as a game does.

const Mine := preload("mine.gd")
const Works := preload("works.gd")

const BEYOND := Vector2(450, 320)
const LOFT := Vector2(600, 160)

## Whether agents took the watched gate to be open, each time that this changed.
var _changes := []
var _watched := ""
var _has_bumped := false


func _initialize() -> void:
	await physics_frame
	physics_frame.connect(_watch)
	await _start()
	await _doors()
	await _lifts()
	await _lingering()
	await _players_lever()
	await _guard()
	await _generated()
	await _other_timings()
	printerr("mistakes follow")
	await _deaf()
	_warnings()
	quit()


func _start() -> void:
	_open((load("res://works.tscn") as PackedScene).instantiate() as Node2D)
	_choose("Light")
	await _catch_up()


func _watch() -> void:
	if _watched and _region.is_gate_open(_watched) != (_changes.size() % 2 == 1):
		_changes.append(_region.is_gate_open(_watched))
	_has_bumped = _has_bumped or (_body != null and _body.is_on_wall())


func _trip(room: int, to: Vector2, gate := "") -> String:
	await _put(Vector2(room + 180, 320))
	_watched = gate
	_changes = []
	_has_bumped = false
	return await _go(to + Vector2(room, 0))


func _doors() -> void:
	_say("late door", [await _trip(Works.Room.LEVER, BEYOND, "late"), _changes, _has_bumped])
	_say("lever overhead", [await _trip(Works.Room.HIGH, BEYOND, "high"), _changes])
	var end := await _trip(Works.Room.TIMED, BEYOND, "timed")
	await _wait(300)
	_say("sliding door", [end, _changes, _has_bumped, await _go(Vector2(Works.Room.TIMED + 180, 320))])


func _lifts() -> void:
	for room: String in ["TWEENED", "SCRIPTED"]:
		var ends := [await _trip(Works.Room[room] as int, LOFT)]
		var is_away := (_level.get_node(room.capitalize()) as Node2D).position.y < 300.0
		_say(room.to_lower(), ends + [is_away, await _trip(Works.Room[room] as int, LOFT)])
	var end := await _trip(Works.Room.POWERED, LOFT, "power")
	await _wait(900)
	_say("powered", [end, _changes.duplicate(), await _trip(Works.Room.POWERED, LOFT, "power")])
	end = await _trip(Works.Room.KEYED, LOFT)
	(_level as Works).has_key = true
	_say("keyed", [end, await _trip(Works.Room.KEYED, LOFT)])


## Stands on the lever of the timed door for `seconds`, and then goes through. Returns how long the door was thought to have
## left, how the trip ended, how the gate changed on the way, and whether the body ran into the door.
func _linger(seconds: float) -> Array:
	await _put(Vector2(Works.Room.TIMED + 180, 320))
	await _wait(360)
	await _put(Vector2(Works.Room.TIMED + 120, 320))
	await _wait(roundi(seconds * 60.0))
	var left := roundf(_region.get_gate_time_left("timed"))
	_watched = "timed"
	_changes = []
	_has_bumped = false
	return [left, await _go(BEYOND + Vector2(Works.Room.TIMED, 0)), _changes.duplicate(), _has_bumped]


## These levers notice only a body that enters, so one that has stood on them has to step off and on again.
func _lingering() -> void:
	_say("lingers", await _linger(3.5))
	_say("outstays", await _linger(6.0))
	await _put(Vector2(Works.Room.POWERED + 60, 320))
	await _wait(900)
	_say("outstays the power", await _go(LOFT + Vector2(Works.Room.POWERED, 0)))


## The region learns of each from the first time that the door surprises it.
func _other_timings() -> void:
	for timing: String in ["LEAVING", "OPENING"]:
		_watched = ""
		await _start()
		(_level as Works).timing = Works.Timing[timing]
		var first := await _linger(6.0 if timing == "LEAVING" else 3.2)
		_say(timing.to_lower(), [first[1], await _linger(3.2), await _linger(1.0)])
	_watched = ""
	await _start()
	(_level as Works).timing = Works.Timing.OPENING
	_say("shuts on the lever", await _shut_on_lever())


## The body steps back on while the door is open, which the lever ignores, and the door shuts before it has left again.
func _shut_on_lever() -> String:
	var door: Node2D = _level.get_node("timed")
	await _put(Vector2(Works.Room.TIMED + 120, 320))
	await _wait(210)
	var shut := func(_entrant: Node) -> void:
		(_level as Works).power["timed"] = 0.0
		door.position.y = 200.0
	(_level.get_node("TimedLever") as Area2D).body_entered.connect(shut, CONNECT_ONE_SHOT)
	return await _go(BEYOND + Vector2(Works.Room.TIMED, 0))


## A body with no agent pulls the lever. Then a script holds the door open for longer than any lever does.
func _players_lever() -> void:
	var player := Mine.add_box(_level, CharacterBody2D.new(), Rect2(Works.Room.TIMED + 112, 294, 16, 26))
	player.collision_layer = 2
	await _wait(5)
	player.free()
	await _wait(115)
	var left := [_region.get_gate_time_left("timed")]
	await _wait(240)
	left.append(_region.get_gate_time_left("timed"))
	(_level as Works).power["timed"] = INF
	await _wait(400)
	_say("player's lever", [absf(left[0] - (Works.OPEN_TIME - 2.0)) < 0.6, left[1], is_inf(_region.get_gate_time_left("timed"))])


## A guard has a wall between it and the player, which is dug through while it is on duty.
func _guard() -> void:
	var wall := _region.add_rect(Rect2(ORIGIN + Vector2(Works.Room.HIGH + 400, 120), Vector2(32, 200)))
	var rock := Mine.add_box(_level, StaticBody2D.new(), Rect2(Works.Room.HIGH + 400, 120, 32, 200))
	await _put(Vector2(Works.Room.HIGH + 180, 320))
	await _catch_up()
	var encounter := HopgraphEncounter2D.new()
	encounter.player = _body
	encounter.random_seed = 1
	var spawner := {"enemy_scene": load("res://soldier.tscn"), "interval": 0.1, "position": Vector2(560, 320)}
	var island := {"kind": 1, "size": Vector2(580, 60), "position": Vector2(300, 310)}
	var stops := [520, 560].map(func(x: float) -> Dictionary: return {"kind": 2, "position": Vector2(x, 320)})
	for settings: Dictionary in [spawner, island] + stops:
		var marker := HopgraphEncounterMarker2D.new()
		for key: String in settings:
			marker.set(key, settings[key])
		encounter.add_child(marker)
	encounter.position.x = Works.Room.HIGH
	_level.add_child(encounter)
	var hits := []
	encounter.hit.connect(func(by: Node2D, _victim: Node2D) -> void: hits.append(by))
	await _wait(240)
	var before := [encounter.get_bodies().size(), hits.size()]
	var guard := encounter.get_bodies()[0]
	rock.free()
	_region.remove_shape(wall)
	await _wait(300)
	_say("guard", before + [hits.has(guard)])
	encounter.free()


func _generated() -> void:
	_watched = ""
	var level := Works.new()
	# That is too short for a ride, unless the lever is kept going until the lift has come round.
	level.power_time = 7.0
	var region := HopgraphRegion2D.new()
	region.name = "Region"
	region.measured_in = "res://works.tscn"
	region.bake_slice = 1_000_000
	level.add_child(region)
	_open(level)
	_choose("Light")
	_level.get_node("Tweened").free()
	_level.get_node("Rusty").free()
	(_level.get_node("Keyed/Mark") as HopgraphMark2D).meaning = "Ground"
	var home := (_level.get_node("Scripted") as Node2D).position
	_region.add_mover(_level.get_node("Scripted") as Node2D, {0: home, 2: home + Works.RISE, 3: home + Works.RISE, 5: home})
	home = (_level.get_node("Powered") as Node2D).position
	var keys := {0: home, 0.5: home, 2.5: home + Works.RISE, 3: home + Works.RISE, 5: home}
	_region.add_mover(_level.get_node("Powered") as Node2D, keys)
	await _catch_up()
	var ends := [await _trip(Works.Room.TIMED, BEYOND), await _trip(Works.Room.SCRIPTED, LOFT)]
	_say("generated", ends + [await _trip(Works.Room.POWERED, LOFT, "power"), _changes])


func _deaf() -> void:
	_watched = ""
	await _start()
	var ends := [await _trip(Works.Room.DEAF, BEYOND, "deaf"), _changes.duplicate()]
	var heard := []
	(_level.get_node("DeafLever/Mark") as HopgraphMark2D).touched.connect(func(body: Node2D) -> void:
		heard.append(body.name)
		(_level as Works).open("deaf"))
	_say("deaf lever", ends + [await _trip(Works.Room.DEAF, BEYOND), heard])
	(_level as Works).is_lift_alert = false
	var end := await _trip(Works.Room.SCRIPTED, LOFT)
	await _put(Vector2(Works.Room.SCRIPTED + 180, 320))
	(_level as Works).is_lift_alert = true
	await _wait(660)
	_say("deaf lift", [end, await _trip(Works.Room.SCRIPTED, LOFT)])


func _warnings() -> void:
	var switch: HopgraphMark2D = _level.get_node("PowerLever/Mark")
	var lift: HopgraphMark2D = _level.get_node("Powered/Mark")
	var problems := switch.get_problems() + lift.get_problems()
	(switch.get_parent() as Area2D).collision_mask = 8
	for gate: String in ["power", "pwoer", ""]:
		switch.gate = gate
		problems += switch.get_problems()
	problems += lift.get_problems()
	switch.meaning = "Lift"
	problems += switch.get_problems()
	switch.meaning = "Switch"
	switch.reparent(_level)
	_say("warnings", problems + switch.get_problems())
