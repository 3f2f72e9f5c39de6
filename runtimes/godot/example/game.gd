# An enemy chases the player, whose play is logged as a trace.
extends Node2D

const Character = preload("character.tscn")
const Figure = preload("figure.gd")
const Files = preload("../hopgraph_files.gd")
const Level = preload("level.gd")

const EXPORT: String = "res://example/level.json"
const TRACE: String = "user://trace.csv"
const ENEMY_START: Vector2 = Vector2(900, 432)
const PLAYER_COLOR: Color = Color("6ec6ff")
const ENEMY_COLOR: Color = Color("ff9d5c")

var player: KinematicBody2D
var enemy: KinematicBody2D

var _player_start: Vector2
var _caption: Label = Label.new()


func _ready() -> void:
	var level: Dictionary = Files.read_json(EXPORT)["data"]
	add_child(Level.new(level["shapes"]))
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


func _physics_process(_delta: float) -> void:
	if player.dead:
		player.spawn(_player_start)
	if enemy.dead:
		enemy.spawn(ENEMY_START)
	_caption.text = "Arrows run, Space jumps, Down + Space drops."
	if enemy.agent.pilot != null:
		_caption.text += "\nEnemy: " + enemy.agent.pilot.state


func _add_character(feet: Vector2, color: Color) -> KinematicBody2D:
	var character: KinematicBody2D = Character.instance()
	character.add_child(Figure.new(color))
	add_child(character)
	character.spawn(feet)
	return character
