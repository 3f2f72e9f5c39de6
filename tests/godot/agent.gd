# For Godot 3: uses the example's character in export.json as a game would, and prints what happens.
extends SceneTree

const Character = preload("res://example/character.tscn")
const Files = preload("res://hopgraph_files.gd")
const Level = preload("res://example/level.gd")

const NEAR_FLOOR: Vector2 = Vector2(40, 320)
const FAR_FLOOR: Vector2 = Vector2(940, 320)
# What happens on which tick.
const STEPS: Dictionary = {
	1: "_press_jump", 3: "_let_go", 5: "_chase", 400: "_turn_back", 700: "_lose_target", 760: "_end"
}

var _character: KinematicBody2D = Character.instance()
var _agent: Node2D = _character.get_node("Agent")
var _marker: Node2D = Node2D.new()
var _tick: int = 0


func _initialize() -> void:
	root.add_child(Level.new(Files.read_json("res://export.json")["data"]["shapes"]))
	root.add_child(_character)
	root.add_child(_marker)
	_say(_agent.load_export("res://none.json", "runner"))
	_say(_agent.load_export("res://linked.ron", "runner"))
	_say(_agent.load_export("res://export.json", "ogre"))
	_say(_agent.log_trace("res://none/trace.csv"))
	_agent.log_trace("res://trace.csv")
	_agent.trace.log_tick(_agent.LEFT | _agent.JUMP, Vector2(-0.25, -20.125), false, true)
	_agent.connect("arrived", self, "_say", ["arrived"])
	_agent.connect("gave_up", self, "_say")
	_agent.connect("link_reached", self, "_carry")
	connect("physics_frame", self, "_before_tick")


func _before_tick() -> void:
	_tick += 1
	if STEPS.has(_tick):
		call(STEPS[_tick])
	if _tick < 5:
		var jump: String = "held" if _agent.is_pressed(_agent.JUMP) else "up"
		if _agent.is_just_pressed(_agent.JUMP):
			jump = "pressed"
		if _agent.is_just_released(_agent.JUMP):
			jump = "released"
		_say("axis %d, %s" % [_agent.axis(), jump])


func _press_jump() -> void:
	_character.spawn(NEAR_FLOOR)
	_agent.actions = ["ui_left", "ui_right", "", "", "ui_select"]
	Input.action_press("ui_left")
	Input.action_press("ui_select")


func _let_go() -> void:
	Input.action_release("ui_left")
	Input.action_release("ui_select")


func _chase() -> void:
	_agent.load_export("res://export.json", "runner")
	_marker.position = FAR_FLOOR
	_agent.target = _marker


func _carry(link: Dictionary) -> void:
	_say("link " + link["name"])
	# A tick late, so that the wait is logged.
	create_timer(0.05).connect(
		"timeout", _character, "spawn", [_agent.graph.position_of(link["to"])]
	)


func _turn_back() -> void:
	_marker.position = NEAR_FLOOR


func _lose_target() -> void:
	_marker.free()


func _end() -> void:
	_say(_agent.pilot.state)
	quit()


func _say(event: String) -> void:
	print("event ", to_json(event))
