extends CharacterBody2D
## An ordinary controller. The hero, the hunter and the archer share it, and only `input` tells them apart.

const SPEED := 210.0
const ACCELERATION := 1500.0
const GRAVITY := 1300.0
const JUMP_SPEED := 535.0
const CLIMB_SPEED := 110.0

var is_at_ladder := false
var _is_climbing := false

## The agent, or `Input` for the player.
@onready var input: Variant = $Agent


func _physics_process(delta: float) -> void:
	var way: float = input.get_axis("move_left", "move_right")
	var climb: float = input.get_axis("climb_up", "climb_down")
	_is_climbing = is_at_ladder and (climb < 0.0 or (not is_on_floor() and (_is_climbing or climb > 0.0)))
	velocity.x = move_toward(velocity.x, way * SPEED, ACCELERATION * delta)
	velocity.y = climb * CLIMB_SPEED if _is_climbing else velocity.y + GRAVITY * delta
	if input.is_action_just_pressed("jump") and (is_on_floor() or _is_climbing):
		velocity.y = -JUMP_SPEED
		_is_climbing = false
	elif input.is_action_just_released("jump") and velocity.y < 0.0:
		velocity.y *= 0.5
	move_and_slide()
