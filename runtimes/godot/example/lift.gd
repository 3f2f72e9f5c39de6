extends AnimatableBody2D

const RISE := 288.0


func _ready() -> void:
	var tween := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.set_trans(Tween.TRANS_SINE)
	for y: float in [position.y - RISE, position.y]:
		tween.tween_interval(0.75)
		tween.tween_property(self, "position:y", y, 2.25)
