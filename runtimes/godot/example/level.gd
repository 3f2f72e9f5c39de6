extends Node2D
## The chasers' targets are set in the Inspector. The hero runs from them by itself until a key is pressed.

const Runner := preload("runner.gd")
const START := Vector2(80, 410)

var _next_refuge := 0

@onready var _hero: Runner = $Hero
@onready var _agent: HopgraphAgent2D = $Hero/Agent
@onready var _hint: Label = $Hint


func _ready() -> void:
	_agent.arrived.connect(_flee)
	_flee()


func _input(event: InputEvent) -> void:
	if event is InputEventKey:
		_agent.target = null
		_hero.input = Input
		_hint.text = "Arrows run and climb. Space jumps."


func _flee() -> void:
	var refuges := $Refuges.get_children()
	_agent.target = refuges[_next_refuge % refuges.size()]
	_next_refuge += 1


func _on_spikes_body_entered(body: Node2D) -> void:
	body.set_deferred("position", START)


func _on_ladder_touched(body: Node2D, is_touching: bool) -> void:
	if body is Runner:
		(body as Runner).is_at_ladder = is_touching
