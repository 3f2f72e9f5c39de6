extends Node2D
## Every goal is set in the Inspector, on each character's Agent. The hero patrols the refuges until a key is pressed.

const Runner := preload("runner.gd")
const START := Vector2(80, 410)

@onready var _hero: Runner = $Hero
@onready var _agent: HopgraphAgent2D = $Hero/Agent
@onready var _hint: Label = $Hint


func _input(event: InputEvent) -> void:
	if event is InputEventKey:
		_agent.target = null
		_hero.input = Input
		_hint.text = "Arrows run and climb. Space jumps."


func _on_spikes_body_entered(body: Node2D) -> void:
	body.set_deferred("position", START)


func _on_ladder_touched(body: Node2D, is_touching: bool) -> void:
	if body is Runner:
		(body as Runner).is_at_ladder = is_touching
