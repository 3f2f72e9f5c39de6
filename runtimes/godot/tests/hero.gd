extends CharacterBody2D
## A player as Godot's template has it, which asks `Input` and knows of no agent.


func _physics_process(delta: float) -> void:
	velocity = Vector2(Input.get_axis("ui_left", "ui_right") * 150.0, velocity.y + 1000.0 * delta)
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = -350.0
	move_and_slide()
