# The controller of player and enemy alike. It asks its Agent for buttons where others ask Input.
extends KinematicBody2D

# In px/s and px/s².
const SPEED: float = 180.0
const JUMP_SPEED: float = 420.0
const MAX_FALL_SPEED: float = 640.0
const GRAVITY: float = 1100.0
# The share of the way to the wanted speed that one tick covers.
const ACCELERATION: float = 0.2
const FRICTION: float = 0.3
const AIR_CONTROL: float = 0.1
const JUMP_CUT: float = 0.5
const SNAP: Vector2 = Vector2(0, 8)
const ONE_WAY_BIT: int = 1
# How long one-way platforms are ignored after Down + Jump.
const DROP_TICKS: int = 10

var velocity: Vector2 = Vector2()
var dead: bool = false
var agent: Node2D

var _drop_ticks: int = 0
var _is_thrown: bool = false


func _ready() -> void:
	agent = $Agent


func _physics_process(delta: float) -> void:
	var direction: float = agent.axis()
	var weight: float = AIR_CONTROL
	if is_on_floor() and not _is_thrown:
		weight = FRICTION if direction == 0 else ACCELERATION
	velocity.x = lerp(velocity.x, direction * SPEED, weight)
	velocity.y = min(velocity.y + GRAVITY * delta, MAX_FALL_SPEED)

	var snap: Vector2 = Vector2() if _is_thrown else SNAP
	if is_on_floor() and not _is_thrown and agent.is_just_pressed(agent.JUMP):
		snap = Vector2()
		if agent.is_pressed(agent.DOWN) and _is_on_one_way_platform():
			_drop_ticks = DROP_TICKS
			set_collision_mask_bit(ONE_WAY_BIT, false)
		else:
			velocity.y = -JUMP_SPEED
	if agent.is_just_released(agent.JUMP) and velocity.y < 0:
		velocity.y *= JUMP_CUT

	# Taking back x as well would turn gravity into a slide down every slope.
	velocity.y = move_and_slide_with_snap(velocity, snap, Vector2.UP, true).y
	if is_on_wall():
		velocity.x = 0
	_bounce()

	if _drop_ticks > 0:
		_drop_ticks -= 1
		set_collision_mask_bit(ONE_WAY_BIT, _drop_ticks == 0)


# Puts it at rest with its feet there.
func spawn(feet: Vector2) -> void:
	position = feet - agent.position
	velocity = Vector2()
	dead = false
	agent.teleported()


func _bounce() -> void:
	_is_thrown = false
	for index in range(get_slide_count()):
		var ground: Object = get_slide_collision(index).collider
		if is_on_floor() and ground.has_meta("spring"):
			velocity = ground.get_meta("spring")
			_is_thrown = true


func _is_on_one_way_platform() -> bool:
	for index in range(get_slide_count()):
		if get_slide_collision(index).collider.get_collision_layer_bit(ONE_WAY_BIT):
			return true
	return false
