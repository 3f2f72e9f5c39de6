# Where a pilot is sent, and where its route leads meanwhile.
#
# A far target that moves is worth a new route only now and then. It gets one when it crosses a line
# of a grid that is coarser the further away it is.

const Scalar = preload("scalar.gd")

# Within this many strides, a route follows the target's every move.
const NEAR: float = 256.0
# The grid's lines are at most this share of the distance apart.
const SPACING: float = 0.5

var latest: Vector2
# Where routes lead.
var aim: Vector2

# What `latest` was a tick ago.
var _before: Vector2
# For how many ticks it has been away from `aim` without moving.
var _still: int = 0


func _init(at: Vector2) -> void:
	latest = at
	aim = at
	_before = at


# One tick for a body at `feet`. True if the aim has changed.
func tick(feet: Vector2, stride: float, tick_rate: int) -> bool:
	var before: Vector2 = _before
	_before = latest
	if latest == aim:
		return false
	_still = _still + 1 if latest == before else 0
	var distance: float = Scalar.least(_apart(feet, latest), _apart(feet, aim))
	if distance > NEAR * stride and _still < tick_rate and not _crosses_a_line(before, distance):
		return false
	aim = latest
	_still = 0
	return true


func _crosses_a_line(before: Vector2, distance: float) -> bool:
	# The power of two at or below the widest that is allowed.
	var spacing: float = 1.0
	while spacing <= distance * SPACING:
		spacing *= 2.0
	while spacing > distance * SPACING:
		spacing /= 2.0
	var has_crossed: bool = (latest / spacing).floor() != (before / spacing).floor()
	return has_crossed and _apart(latest, aim) >= spacing / 2.0


func _apart(a: Vector2, b: Vector2) -> float:
	return Scalar.most(abs(a.x - b.x), abs(a.y - b.y))
