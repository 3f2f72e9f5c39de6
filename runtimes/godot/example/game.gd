# An enemy chases the player, whose play is logged as a trace.
extends Node2D

const Character = preload("character.tscn")
const Figure = preload("figure.gd")
const Files = preload("../hopgraph_files.gd")
const Level = preload("level.gd")

const EXPORT: String = "res://example/level.json"
const TRACE: String = "user://trace.csv"
const ENEMY_START: Vector2 = Vector2(900, 432)
const DOOR: String = "door"
const DOOR_FOOT: Vector2 = Vector2(746, 464)
# The door opens for a player this near, in px, and shuts this many ticks after anyone has been.
const DOOR_REACH: float = 24.0
const DOOR_TICKS: int = 120
const PLAYER_COLOR: Color = Color("6ec6ff")
const ENEMY_COLOR: Color = Color("ff9d5c")

var player: KinematicBody2D
var enemy: KinematicBody2D

var _level: Node2D
# For how many more ticks the door stays open.
var _door_ticks: int = 0
var _player_start: Vector2
var _caption: Label = Label.new()


func _ready() -> void:
	var level: Dictionary = Files.read_json(EXPORT)["data"]
	_level = Level.new(level["shapes"])
	add_child(_level)
	_caption.rect_position = Vector2(16, 12)
	add_child(_caption)

	_player_start = Vector2(level["start"][0], level["start"][1])
	player = _add_character(_player_start, PLAYER_COLOR)
	player.agent.actions = ["ui_left", "ui_right", "ui_up", "ui_down", "ui_select"]
	player.agent.log_trace(TRACE)
	print("The trace goes to ", ProjectSettings.globalize_path(TRACE))

	enemy = _add_character(ENEMY_START, ENEMY_COLOR)
	enemy.agent.load_export(EXPORT, "enemy")
	enemy.agent.target = player.agent
	enemy.agent.connect("gate_forced", self, "_open")


func _physics_process(_delta: float) -> void:
	_level.set_clock(_level.clock + 1)
	enemy.agent.graph.level.set_clock(_level.clock)
	_work_the_door()
	if player.dead:
		player.spawn(_player_start)
	if enemy.dead:
		enemy.spawn(ENEMY_START)
	_caption.text = "Arrows run, Space jumps, Down + Space drops."
	if enemy.agent.pilot != null:
		_caption.text += "\nEnemy: " + enemy.agent.pilot.state


func _open(_gate: String) -> void:
	_door_ticks = DOOR_TICKS


func _work_the_door() -> void:
	_door_ticks -= 1
	for character in [player, enemy] if _door_ticks > 0 else [player]:
		if character.agent.global_position.distance_to(DOOR_FOOT) < DOOR_REACH:
			_open(DOOR)
	_level.set_door(DOOR, _door_ticks > 0)
	enemy.agent.graph.level.set_gate(DOOR, _door_ticks > 0)


func _add_character(feet: Vector2, color: Color) -> KinematicBody2D:
	var character: KinematicBody2D = Character.instance()
	character.add_child(Figure.new(color))
	add_child(character)
	character.spawn(feet)
	return character
