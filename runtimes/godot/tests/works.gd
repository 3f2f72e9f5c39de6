extends Node2D
## Rooms that are far apart, each with a door or a lift that the game's own scripts work. Every floor is at a height of 320.

## The left end of each room.
enum Room { LEVER = 0, TIMED = 1500, DEAF = 3000, TWEENED = 4500, SCRIPTED = 6000, POWERED = 7500, HIGH = 9000, KEYED = 10500 }
## What starts a timed lever's countdown: each body that enters, only one that finds it run out, or the last one's leaving.
enum Timing { ENTRY, OPENING, LEAVING }

const Mine := preload("mine.gd")

const RISE := Vector2(0, -160)
const OPEN_TIME := 4.0

## For how many more seconds each gate has power.
var power := {"timed": 0.0, "power": 0.0}
## For how many seconds the lever of the room POWERED gives that.
var power_time := 12.0
var timing := Timing.ENTRY
## Whether the lift of the room SCRIPTED notices a rider.
var is_lift_alert := true
## Whether the lift of the room KEYED runs. No switch starts that.
var has_key := false

var _run := -1.0
var _swing := 0.0
var _tween: Tween
var _player := AnimationPlayer.new()


func _ready() -> void:
	for room: int in Room.values():
		var has_lift := room in [Room.TWEENED, Room.SCRIPTED, Room.POWERED, Room.KEYED]
		Mine.add_box(self, StaticBody2D.new(), Rect2(room, 320, 400 if has_lift else 600, 32))
	_add_doors()
	_add_lifts()
	Mine.add_walker(self, "Light", Vector2(200, 320))


## The timed door slides, and the lift of the room SCRIPTED goes up, waits and comes down in 5 s.
func _physics_process(delta: float) -> void:
	for gate: String in power:
		power[gate] -= delta
	if timing == Timing.LEAVING and ($TimedLever as Area2D).has_overlapping_bodies():
		power["timed"] = OPEN_TIME
	var door: Node2D = $timed
	door.position.y = move_toward(door.position.y, 20.0 if power["timed"] > 0.0 else 220.0, 200.0 * delta)
	_player.speed_scale = float(power["power"] > 0.0)
	_swing += delta * float(has_key)
	($Keyed as Node2D).position.y = 326.0 + RISE.y * (1.0 - cos(_swing * TAU / 5.0)) / 2.0
	var is_ridden := ($Scripted/Sensor as Area2D).has_overlapping_bodies() and is_lift_alert
	_run = _run + delta if _run >= 0.0 and _run < 5.0 else 0.0 if is_ridden else -1.0
	($Scripted as Node2D).position = Vector2(Room.SCRIPTED + 442, 326) + RISE * clampf(1.25 - absf(_run - 2.5) / 2.0, 0.0, 1.0)


func open(gate: String) -> void:
	get_node(gate).get_child(0).set_deferred("disabled", true)


func _add_doors() -> void:
	var doors := {"late": Room.LEVER, "timed": Room.TIMED, "deaf": Room.DEAF, "high": Room.HIGH}
	for gate: String in doors:
		Mine.add_box(self, StaticBody2D.new(), Rect2(doors[gate] + 300, 120, 16, 200), {"meaning": "Gate", "label": gate}).name = gate
	var open_late := func(_body: Node) -> void: create_tween().tween_callback(open.bind("late")).set_delay(0.7)
	_add_lever("late", Vector2(Room.LEVER + 230, 310)).body_entered.connect(open_late)
	_add_lever("timed", Vector2(Room.TIMED + 120, 310), OPEN_TIME).body_entered.connect(_charge.bind("timed", OPEN_TIME))
	_add_lever("deaf", Vector2(Room.DEAF + 60, 310))
	_add_lever("high", Vector2(Room.HIGH + 100, 240)).body_entered.connect(open.bind("high").unbind(1))


func _add_lever(gate: String, at: Vector2, open_time := 0.0) -> Area2D:
	var mark := {"name": "Mark", "meaning": "Switch", "gate": gate, "open_time": open_time}
	var lever: Area2D = Mine.add_box(self, Area2D.new(), Rect2(at, Vector2.ZERO), mark)
	(lever.get_child(0) as CollisionShape2D).shape = CircleShape2D.new()
	lever.name = gate.capitalize() + "Lever"
	lever.collision_mask = 2
	return lever


func _charge(_body: Node, gate: String, seconds: float) -> void:
	if timing != Timing.OPENING or power[gate] <= 0.0:
		power[gate] = seconds


func _add_lifts() -> void:
	# It has no mark, and a group in place of a script of its own.
	var tweened := _add_lift("Tweened", Room.TWEENED, {})
	tweened.add_to_group("machines")
	(tweened.get_node("Sensor") as Area2D).body_entered.connect(_start_tween.bind(tweened).unbind(1))
	_add_lift("Scripted", Room.SCRIPTED, {"meaning": "Lift"})
	var keyed := _add_lift("Keyed", Room.KEYED, {"name": "Mark", "meaning": "Lift", "gate": "key"})
	(keyed.get_node("Mark") as HopgraphMark2D).run_requested.connect(func() -> void: has_key = true)
	Mine.add_box(self, AnimatableBody2D.new(), Rect2(-1000, 320, 80, 12), {"meaning": "Lift"}).name = "Rusty"
	var home := _add_lift("Powered", Room.POWERED, {"name": "Mark", "meaning": "Lift", "gate": "power"}).position
	_add_lever("power", Vector2(Room.POWERED + 60, 310), power_time).body_entered.connect(_charge.bind("power", power_time))
	var animation := Animation.new()
	animation.length = 5.0
	animation.loop_mode = Animation.LOOP_LINEAR
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Powered:position")
	var keys := {0.0: home, 0.5: home, 2.5: home + RISE, 3.0: home + RISE, 5.0: home}
	for time: float in keys:
		animation.track_insert_key(0, time, keys[time])
	var library := AnimationLibrary.new()
	library.add_animation("run", animation)
	_player.add_animation_library("", library)
	_player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	_player.speed_scale = 0.0
	add_child(_player)
	_player.play("run")


func _add_lift(label: String, room: int, mark: Dictionary) -> Node2D:
	var lift := Mine.add_box(self, AnimatableBody2D.new(), Rect2(room + 402, 320, 80, 12), mark)
	lift.name = label
	var sensor := Mine.add_box(lift, Area2D.new(), Rect2(-32, -10, 64, 4))
	sensor.name = "Sensor"
	sensor.collision_mask = 2
	Mine.add_box(self, StaticBody2D.new(), Rect2(room + 490, 160, 200, 16))
	return lift


func _start_tween(lift: Node2D) -> void:
	if _tween == null or not _tween.is_running():
		_tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_trans(Tween.TRANS_SINE)
		_tween.tween_property(lift, "position", lift.position + RISE, 2.0).set_delay(0.3)
		_tween.tween_property(lift, "position", lift.position, 2.0).set_delay(1.0)
