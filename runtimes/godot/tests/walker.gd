extends CharacterBody2D
## A controller that is written in one of the ways in which games write theirs.

enum Style { PLAIN, EVENTS, FOREIGN, COLLIDING, DAZED, FRAMES, CLIMBING, DEAF }

const SPEED := 180.0
const JUMP_SPEED := 420.0
const GRAVITY := 1000.0

@export var move_style := Style.PLAIN

var can_climb := false
var _wants_jump := false
var _stands := false
var _daze := 0.0
## The side on which it holds a wall, or 0.
var _wall := 0.0

@onready var input: HopgraphAgent2D = $Agent


func _ready() -> void:
	set_process(move_style == Style.FRAMES)
	set_physics_process(move_style != Style.FRAMES)


func _unhandled_input(event: InputEvent) -> void:
	_wants_jump = _wants_jump or (move_style == Style.EVENTS and event.is_action_pressed("ui_accept"))


func _process(delta: float) -> void:
	_physics_process(delta)


func _physics_process(delta: float) -> void:
	var way := 0.0
	match move_style:
		Style.FOREIGN:
			way = input.get_axis("izquierda", "derecha")
			_wants_jump = input.is_action_just_pressed("arriba")
			visible = not input.is_action_pressed("fuego")
		Style.EVENTS:
			way = input.get_axis("ui_left", "ui_right")
		Style.DEAF:
			way = Input.get_axis("ui_left", "ui_right")
		_:
			way = input.get_axis("ui_left", "ui_right")
			_wants_jump = input.is_action_just_pressed("ui_accept")
	_daze -= delta
	velocity = Vector2(way * SPEED * float(_daze <= 0.0), velocity.y + GRAVITY * delta)
	if can_climb and input.is_action_pressed("ui_up"):
		velocity.y = -SPEED / 2.0
	if move_style == Style.CLIMBING:
		_climb(input.get_axis("ui_up", "ui_down"), way)
	if _wants_jump and _stands and _daze <= 0.0:
		velocity.y = -JUMP_SPEED
	_wants_jump = false
	_move(delta)


func _climb(vertical: float, way: float) -> void:
	if not is_on_wall() or _wants_jump or way == -_wall and way != 0.0:
		_wall = 0.0
	elif vertical != 0.0:
		_wall = -get_wall_normal().x
	if _wall != 0.0:
		velocity = Vector2(_wall * SPEED, vertical * SPEED / 2.0)


func _move(delta: float) -> void:
	var stood := _stands
	if move_style == Style.COLLIDING:
		move_and_collide(Vector2(velocity.x * delta, 0.0))
		var hit := move_and_collide(Vector2(0.0, velocity.y * delta)) != null
		_stands = hit and velocity.y > 0.0
		velocity.y *= float(not hit)
	else:
		move_and_slide()
		_stands = is_on_floor()
	if move_style == Style.DAZED and _stands and not stood:
		_daze = 0.4
