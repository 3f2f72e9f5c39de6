extends Sprite2D
## Swings at the agent's target for as long as the agent stands at arm's length from it.

const Figure := preload("figure.gd")

## The club's angle when it is carried, raised and brought down, in radians from straight ahead.
const CARRIED := -0.9
const RAISED := -2.0
const DOWN := 0.1
## How far the club's head gets beyond the agent's range, in px.
const HEAD := 8.0

var _angle := CARRIED
var _swing: Tween

@onready var _agent: HopgraphAgent2D = $"../Agent"
@onready var _figure: Figure = $"../Figure"


func _physics_process(_delta: float) -> void:
	rotation = PI - _angle if _figure.flip_h else _angle
	if _agent.is_target_reached() and _is_in_reach() and not (_swing and _swing.is_running()):
		_swing = create_tween()
		_swing.tween_property(self, "_angle", RAISED, 0.3)
		_swing.tween_property(self, "_angle", DOWN, 0.07)
		_swing.tween_callback(_land)
		_swing.tween_property(self, "_angle", CARRIED, 0.3).set_delay(0.15)


func _land() -> void:
	if _is_in_reach():
		((_agent.target as Node2D).get_node("Figure") as Figure).flinch()


## The agent may have arrived where its target has yet to land.
func _is_in_reach() -> bool:
	return _agent.target is Node2D and _agent.distance_to_target() <= _agent.max_distance + HEAD
