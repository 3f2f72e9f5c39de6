extends Sprite2D
## Flies straight until it hits its prey or the ground.

const Figure := preload("figure.gd")

## In px/s.
const SPEED := 520.0
## How far it flies at most, in px.
const RANGE := 700.0

var _prey: Node2D
var _flown := 0.0


func _init(prey: Node2D) -> void:
	_prey = prey
	texture = preload("art/arrow.svg")
	top_level = true


func _physics_process(delta: float) -> void:
	position += transform.x * SPEED * delta
	_flown += SPEED * delta
	var has_hit := position.distance_to(_prey.global_position + Vector2.UP * 14.0) < 14.0
	if has_hit:
		(_prey.get_node("Figure") as Figure).flinch()
	var bow_agent: HopgraphAgent2D = $"../../Agent"
	if has_hit or _flown > RANGE or not bow_agent.has_line_of_sight(position - transform.x * SPEED * delta, position):
		queue_free()
