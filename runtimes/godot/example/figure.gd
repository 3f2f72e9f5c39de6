# Draws the character that it is a child of.
extends Node2D

const EYE: Color = Color("1a1f33")

var _color: Color
var _facing: float = 1.0


func _init(color: Color) -> void:
	_color = color


func _process(_delta: float) -> void:
	var direction: float = get_parent().agent.axis()
	if direction != 0:
		_facing = lerp(_facing, direction, 0.3)
	update()


func _draw() -> void:
	var capsule: CapsuleShape2D = get_parent().get_node("Shape").shape
	var head: Vector2 = Vector2(0, -capsule.height / 2)
	var side: Vector2 = Vector2(capsule.radius, 0)
	draw_circle(head, capsule.radius, _color)
	draw_circle(-head, capsule.radius, _color)
	draw_rect(Rect2(head - side, 2 * (side - head)), _color)
	for eye in [-2.5, 2.5]:
		draw_circle(head + Vector2(eye + 2.5 * _facing, 0), 1.5, EYE)
