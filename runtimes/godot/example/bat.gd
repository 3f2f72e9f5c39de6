extends CharacterBody2D

const SPEED := 180.0
const ACCELERATION := 800.0

@onready var input: HopgraphAgent2D = $Agent


func _physics_process(delta: float) -> void:
	var way := input.get_vector("move_left", "move_right", "climb_up", "climb_down")
	velocity = velocity.move_toward(way * SPEED, ACCELERATION * delta)
	move_and_slide()
