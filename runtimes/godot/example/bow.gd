extends Sprite2D
## Shoots at the agent's target whenever the agent has stopped, which it does only in range and with a line of fire.

const Arrow := preload("arrow.gd")

## How long a shot takes, in seconds.
const DRAWING := 0.7

## How far the bow is drawn, from 0 to 1.
var _drawn := 0.0

@onready var _agent: HopgraphAgent2D = $"../Agent"


func _physics_process(delta: float) -> void:
	if not _agent.target is Node2D:
		return
	var prey: Node2D = _agent.target
	look_at(prey.global_position + position)
	_drawn = _drawn + delta / DRAWING if _agent.is_target_reached() else 0.0
	scale = Vector2(1.0 + 0.3 * _drawn, 1.0 - 0.2 * _drawn)
	if _drawn >= 1.0:
		_drawn = 0.0
		var arrow := Arrow.new(prey)
		arrow.transform = Transform2D(global_rotation, global_position)
		add_child(arrow)
