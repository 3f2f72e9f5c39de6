extends Sprite2D
## Faces the way that its body goes, and stretches and squashes on its agent's signals.

@onready var _body: CharacterBody2D = get_parent()
@onready var _agent: HopgraphAgent2D = $"../Agent"


func _ready() -> void:
	_agent.jumped.connect(_bounce.bind(Vector2(0.7, 1.3)))
	_agent.landed.connect(_bounce.bind(Vector2(1.35, 0.65)))


func _process(_delta: float) -> void:
	if absf(_body.velocity.x) > 20.0:
		flip_h = _body.velocity.x < 0.0
	elif _agent.axis() != 0.0:
		# An agent turns to its target with a tap, which hardly moves it.
		flip_h = _agent.axis() < 0.0
	rotation = _body.velocity.x / 1500.0


func flinch() -> void:
	_bounce(Vector2(1.3, 0.75))
	create_tween().tween_property(self, "modulate", Color.WHITE, 0.35).from(Color(2.0, 0.4, 0.4))


func _bounce(squash: Vector2) -> void:
	create_tween().tween_property(self, "scale", Vector2.ONE, 0.25).from(squash)
