extends RigidBody2D

@onready var input: HopgraphAgent2D = $Agent


func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
	var stands := range(state.get_contact_count()).any(func(it: int) -> bool: return state.get_contact_local_normal(it).y < -0.7)
	state.linear_velocity.x = move_toward(state.linear_velocity.x, input.axis() * 180.0, 1400.0 * state.step)
	if stands and input.is_just_pressed(input.JUMP):
		state.linear_velocity.y = -420.0
