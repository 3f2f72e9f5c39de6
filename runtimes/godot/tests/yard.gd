extends Node2D
## A level that only its script builds. With `has_things`, no name says what any of its parts does.

const Tumbler := preload("tumbler.gd")
const Walker := preload("walker.gd")

## Each is a `Walker.Style`, or Rigid, or for a body with no script Bare, BareRigid or BareFlyer.
@export var bodies := PackedStringArray()
@export var has_things := false
## Whether there is a tower that is too high to jump onto.
@export var has_tower := false

## The ferry's own time, in seconds, and whether that runs.
var ferry_time := 0.0
var is_ferry_running := true
## How fast the blinking hazard runs, as a multiple of its usual pace.
var blink_speed := 1.0

var _time := 0.0


func _ready() -> void:
	for box: Rect2 in [Rect2(0, 400, 400, 40), Rect2(470, 400, 330, 40), Rect2(150, 335, 90, 12), Rect2(290, 275, 90, 12)]:
		_add(StaticBody2D.new(), "", box)
	for kind in bodies:
		_add_character(kind)
	if has_tower:
		_add(StaticBody2D.new(), "", Rect2(620, 140, 80, 260))
	if has_things:
		_add_things()


func _physics_process(delta: float) -> void:
	_time += delta * blink_speed
	ferry_time += delta * float(is_ferry_running)
	if has_things:
		($A as Node2D).position.x = 1000.0 - 165.0 * cos(ferry_time * 1.1)
		($B.get_child(0) as CollisionShape2D).disabled = fmod(_time + 0.001, 3.0) > 1.0


func _add(object: CollisionObject2D, label: String, box: Rect2) -> CollisionObject2D:
	var shape := CollisionShape2D.new()
	var rectangle := RectangleShape2D.new()
	rectangle.size = box.size
	shape.shape = rectangle
	object.add_child(shape)
	object.position = box.get_center()
	object.collision_mask = 2 if object is Area2D else 1
	if label:
		object.name = label
	add_child(object)
	return object


func _add_character(kind: String) -> void:
	var body: PhysicsBody2D = CharacterBody2D.new()
	if kind.ends_with("Rigid"):
		body.free()
		body = Tumbler.new() if kind == "Rigid" else RigidBody2D.new()
		var slippery := PhysicsMaterial.new()
		slippery.friction = 0.0
		var settings := {"lock_rotation": true, "max_contacts_reported": 4, "can_sleep": false, "physics_material_override": slippery}
		for key: String in settings:
			body.set(key, settings[key])
	elif kind == "BareFlyer":
		body.set("motion_mode", CharacterBody2D.MOTION_MODE_FLOATING)
	elif kind != "Bare":
		body.set_script(Walker)
		body.set("move_style", Walker.Style[kind.to_upper()])
	var agent := HopgraphAgent2D.new()
	agent.name = "Agent"
	body.add_child(agent)
	body.collision_layer = 2
	_add(body, kind, Rect2(40, 360, 16, 26))


func _add_things() -> void:
	_add(AnimatableBody2D.new(), "A", Rect2(800, 400, 70, 12))
	_add(Area2D.new(), "B", Rect2(620, 250, 10, 150)).connect("body_entered", _send_back)
	_add(Area2D.new(), "C", Rect2(-200, 600, 2000, 40)).connect("body_entered", _send_back)
	_add(Area2D.new(), "D", Rect2(740, 392, 20, 8)).connect("body_entered", _throw)
	var rungs := _add(Area2D.new(), "E", Rect2(6, 200, 12, 200))
	rungs.connect("body_entered", func(body: Node) -> void: body.set("can_climb", true))
	rungs.connect("body_exited", func(body: Node) -> void: body.set("can_climb", false))
	_add(Area2D.new(), "F", Rect2(100, 380, 10, 10)).connect("body_entered", func(_body: Node) -> void: $F.queue_free())
	_add(Area2D.new(), "K", Rect2(350, 100, 20, 20)).connect("body_entered", _stun)
	_add(StaticBody2D.new(), "", Rect2(1200, 400, 400, 40))
	_add_plank()
	_add(StaticBody2D.new(), "", Rect2(1800, 100, 200, 40))
	_mark(_add(StaticBody2D.new(), "G", Rect2(1400, 200, 16, 200)), {"meaning": "Gate", "label": "red", "force_time": 0.5})
	_mark(_add(Area2D.new(), "H", Rect2(1250, 380, 60, 20)), {"meaning": "Area", "label": "mud", "cost": 3.0})
	_mark(_add(StaticBody2D.new(), "I", Rect2(0, -200, 60, 20)), {"meaning": "Ignored"})
	var link := HopgraphLink2D.new()
	link.name = "J"
	link.position = Vector2(1550, 400)
	link.end = Marker2D.new()
	link.end.position = Vector2(300, -300)
	link.add_child(link.end)
	add_child(link)


## It gives way half a second after it is stood on, and is back two seconds later.
func _add_plank() -> void:
	var plank := _add(StaticBody2D.new(), "L", Rect2(2200, 100, 40, 8))
	plank.add_to_group("planks")
	var sensor := _add(Area2D.new(), "", Rect2(2200, 96, 40, 4))
	sensor.reparent(plank)
	sensor.connect("body_entered", func(_body: Node) -> void:
		var tween := plank.create_tween()
		tween.tween_callback(plank.set_collision_layer.bind(0)).set_delay(0.5)
		tween.tween_callback(plank.set_collision_layer.bind(1)).set_delay(2.0))


func _mark(node: Node, settings: Dictionary) -> void:
	var mark := HopgraphMark2D.new()
	for key: String in settings:
		mark.set(key, settings[key])
	node.add_child(mark)


func _send_back(body: Node) -> void:
	body.set_deferred("position", Vector2(48, 380))


func _throw(body: Node) -> void:
	body.set("velocity", Vector2(0, -650))


func _stun(body: Node) -> void:
	body.set_physics_process(false)
