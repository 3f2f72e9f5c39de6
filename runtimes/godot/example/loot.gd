extends Sprite2D
## What the coward carries. It sways while the coward feels safe, and shakes while it runs or is cornered.

var _time := 0.0

@onready var _agent: HopgraphAgent2D = $"../Agent"


func _process(delta: float) -> void:
	_time += delta
	var is_safe := _agent.distance_to_target() >= _agent.flee_distance
	rotation = 0.1 * sin(3.0 * _time) if is_safe else 0.4 * sin(35.0 * _time)
