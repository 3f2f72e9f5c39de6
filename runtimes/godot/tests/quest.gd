extends Node2D
## A level for the player alone: a key on a step, its door, and an exit on a ledge that takes the boots.

## How high above the floor the key's step is. A jump rises by about 64 px.
@export var step_height := 40.0
## The scene that the portal leads to.
@export var next := "res://mine.tscn"
## How many more keys lie on the floor, each with a door that is out of the way.
@export var spare_keys := 0
## Whether it has an area that frees the player, and one that starts the level again. Both are named like exits.
@export var has_pit := false
@export var has_restart := false


func _ready() -> void:
	_add(StaticBody2D.new(), "Floor", Rect2(-20, 300, 940, 20))
	_add(StaticBody2D.new(), "Roof", Rect2(-20, -20, 940, 20))
	_add(StaticBody2D.new(), "Left", Rect2(-20, 0, 20, 300))
	_add(StaticBody2D.new(), "Right", Rect2(900, 0, 20, 300))
	_add(StaticBody2D.new(), "Step", Rect2(0, 300 - step_height, 80, step_height))
	_add(StaticBody2D.new(), "Ledge", Rect2(780, 200, 120, 100))
	var mark := HopgraphMark2D.new()
	mark.meaning = "Gate"
	_add(StaticBody2D.new(), "RedDoor", Rect2(500, 0, 20, 300)).add_child(mark)
	_add(Area2D.new(), "RedKey", Rect2(10, 284 - step_height, 12, 12))
	for index in spare_keys:
		_add_spare_key(index)
	_add(Area2D.new(), "Coin", Rect2(300, 230, 12, 12))
	var gem := _add(Area2D.new(), "Gem", Rect2(340, 230, 12, 12))
	gem.set("monitoring", false)
	create_tween().tween_callback(gem.set.bind("monitoring", true)).set_delay(3.0)
	var item := HopgraphItem2D.new()
	item.kind = "Ability"
	item.grants = {"air_jumps": 1}
	item.comes_on_later = true
	var shoes := _add(Area2D.new(), "Shoes", Rect2(600, 284, 12, 12))
	shoes.set("monitoring", false)
	shoes.add_child(item)
	# Only what it does says that this is the exit.
	var portal := _add(Area2D.new(), "Portal", Rect2(860, 160, 24, 40)) as Area2D
	portal.body_entered.connect(_leave)
	# This one is called like an exit too.
	(_add(Area2D.new(), "WorldEnd", Rect2(130, 100, 12, 12)) as Area2D).body_entered.connect(_kill)
	if has_pit:
		(_add(Area2D.new(), "FakeExit", Rect2(400, 220, 12, 12)) as Area2D).body_entered.connect(_kill)
	if has_restart:
		(_add(Area2D.new(), "EndZone", Rect2(440, 220, 12, 12)) as Area2D).body_entered.connect(_restart)
	var hero := CharacterBody2D.new()
	hero.set_script(load("res://hero.gd"))
	_add(hero, "Hero", Rect2(200, 276, 14, 24))


func _add_spare_key(index: int) -> void:
	var mark := HopgraphMark2D.new()
	mark.meaning = "Gate"
	_add(StaticBody2D.new(), "Hatch%d" % index, Rect2(100 + 30 * index, 0, 10, 10)).add_child(mark)
	var item := HopgraphItem2D.new()
	item.kind = "Key"
	item.gate = "Hatch%d" % index
	_add(Area2D.new(), "Spare%d" % index, Rect2(260 + 30 * index, 284, 12, 12)).add_child(item)


func _leave(body: Node) -> void:
	if body is CharacterBody2D:
		get_tree().change_scene_to_file.call_deferred(next)


func _restart(body: Node) -> void:
	if body is CharacterBody2D:
		get_tree().reload_current_scene.call_deferred()


func _kill(body: Node) -> void:
	if body is CharacterBody2D:
		body.queue_free()


func _add(object: CollisionObject2D, title: String, box: Rect2) -> CollisionObject2D:
	var holder := CollisionShape2D.new()
	var shape := RectangleShape2D.new()
	shape.size = box.size
	holder.shape = shape
	object.name = title
	object.position = box.get_center()
	object.add_child(holder)
	add_child(object)
	return object
