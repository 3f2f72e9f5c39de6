# A profile's running and steering, as changes of speed for one tick. Speeds are in px/s.

const Profile = preload("profile.gd")
const Scalar = preload("scalar.gd")

# A rounding error short of a speed counts as there.
const ROUNDING: float = 0.000000001

var top_speed: float
# The distance of one tick at top speed, in px.
var stride: float
# The speed gained in the first tick of a run. It may be more than the top speed.
var first_gain: float
# Whether pressing the opposite way stops a body sooner than letting go.
var brakes_by_turning: bool

var _dt: float
var _air_speed: float
# While a direction is held, while none is, and while the opposite one is.
var _push: Rate
var _drag: Rate
var _turn: Rate
var _air_push: Rate
var _air_drag: Rate
var _air_overspeed: Rate


# How much of the way to a wanted speed is made up in a tick.
class Rate:
	var fixed: float
	# Of the difference, besides.
	var share: float

	func _init(accel: float, easing: float, dt: float) -> void:
		fixed = accel * dt
		share = easing * dt

	func at(difference: float) -> float:
		return fixed + share * abs(difference)

	func toward(wanted: float, speed: float) -> float:
		var gap: float = abs(wanted - speed)
		var change: float = fixed + share * gap
		if gap <= change + ROUNDING:
			return wanted
		return speed + change if wanted > speed else speed - change


# `dt` is in seconds a tick, and `grip` is the ground's.
func _init(profile: Profile, dt: float, grip: float) -> void:
	var turn_accel: float = profile.turn_accel
	if turn_accel <= 0.0:
		turn_accel = Scalar.most(profile.ground_accel, profile.ground_decel)
	_dt = dt
	_air_speed = profile.run_speed * profile.air_speed
	_push = Rate.new(profile.ground_accel, profile.ground_ease, dt)
	_drag = Rate.new(profile.ground_decel, profile.stop_ease, dt)
	_turn = Rate.new(turn_accel, profile.ground_ease, dt)
	_air_push = _in_air(profile, 1.0)
	_air_drag = _in_air(profile, profile.air_drag)
	_air_overspeed = _in_air(profile, profile.air_overspeed)
	top_speed = profile.run_speed
	stride = top_speed * dt
	brakes_by_turning = _turn.at(top_speed + top_speed / 2.0) > _drag.at(top_speed / 2.0)
	for rate in [_push, _drag, _turn]:
		rate.fixed *= grip
		rate.share *= grip
	first_gain = _push.at(top_speed)


# The speed after a tick on the ground with the side `held` pressed. A turn passes through rest.
func next_speed(speed: float, held: int) -> float:
	if held == 0:
		return _drag.toward(0.0, speed)
	if speed * held < 0.0:
		var change: float = _turn.at(top_speed + abs(speed))
		return 0.0 if abs(speed) <= change + ROUNDING else speed + change * held
	return _push.toward(held * top_speed, speed)


func next_air_speed(speed: float, held: int) -> float:
	if held == 0:
		return _air_drag.toward(0.0, speed)
	if speed * held > _air_speed:
		return _air_overspeed.toward(held * _air_speed, speed)
	return _air_push.toward(held * _air_speed, speed)


# The side to hold in order to stop soonest.
func brake(speed: float) -> int:
	return Scalar.side_of(-speed) if brakes_by_turning else 0


# About how far a body goes before it rests, in px: with the opposite direction held if it is
# `turning`, and otherwise with none.
func stopping_distance(velocity: float, turning: bool) -> float:
	var speed: float = abs(velocity)
	var fixed: float = _turn.at(top_speed) if turning else _drag.fixed
	var loss: float = fixed + (_turn.share if turning else _drag.share) * speed
	return _dt * speed * (speed - loss) / (fixed + loss) if speed > loss else 0.0


# How far a body at rest goes if it holds a direction for `hold` ticks and lets go for `coast`.
# `belt` is the speed of the ground, the same way.
func run_up_length(hold: int, coast: int, belt: float) -> float:
	var length: float = 0.0
	var speed: float = 0.0
	for tick in range(hold + coast):
		speed = next_speed(speed, 1 if tick < hold else 0)
		length += (speed + belt) * _dt
	return length


func _in_air(profile: Profile, factor: float) -> Rate:
	return Rate.new(profile.air_accel * factor, profile.air_ease * factor, _dt)
