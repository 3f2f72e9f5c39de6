# What a pilot makes of what a game tells it. One is kept, and filled in on each tick.

enum Stance { GROUND, AIR, LADDER }

const Buttons = preload("buttons.gd")
const Handling = preload("handling.gd")
const Scalar = preload("scalar.gd")

# The most `late_ticks` that a profile may have.
const MOST_LATE: int = 8
# A body that has moved this many times its size further than its speed explains was put there.
const TELEPORT_SIZES: float = 1.5

var feet_x: float
var feet_y: float
# In px/s.
var velocity_x: float
var velocity_y: float
# Since the last tick, in px.
var moved_x: float
var moved_y: float
var stance: int
# On the ground, and not just passing up through it.
var stands: bool
# In px/s; negative while it rises.
var fall_speed: float
# The column and the sideways speed that it will have when the buttons chosen now take effect.
var x: float
var speed: float
# Whether Jump or Dash was held a tick ago, so that a press now would not be a fresh one.
var is_pressing: bool
# The pilot's latest buttons, newest first.
var pressed: Array = []

var _handling: Handling
var _has_seen: bool = false


func _init(handling: Handling) -> void:
	_handling = handling
	for _tick in range(MOST_LATE):
		pressed.append(Buttons.NONE)


func see(feet: Vector2, velocity: Vector2, held_by: int) -> void:
	var profile = _handling.profile
	moved_x = feet.x - feet_x if _has_seen else 0.0
	moved_y = feet.y - feet_y if _has_seen else 0.0
	_has_seen = true
	feet_x = feet.x
	feet_y = feet.y
	velocity_x = velocity.x
	velocity_y = velocity.y
	stance = held_by
	fall_speed = velocity_y * _handling.down
	var uphill_speed: float = abs(velocity_x) * profile.max_slope + profile.jump_speed / 4.0
	stands = stance == Stance.GROUND and -fall_speed <= uphill_speed
	is_pressing = pressed[0] & Buttons.PRESSES != 0
	x = feet_x
	speed = velocity_x
	for age in range(profile.late_ticks - 1, -1, -1):
		if stance == Stance.GROUND:
			speed = _handling.gait.next_speed(speed, Buttons.side(pressed[age]))
		else:
			speed = _handling.gait.next_air_speed(speed, Buttons.side(pressed[age]))
		x += speed * _handling.dt


# The next sight is then a first one.
func forget() -> void:
	_has_seen = false


func note_buttons(input: int) -> void:
	pressed.pop_back()
	pressed.push_front(input)


# Whether the pilot has held any of `buttons` lately.
func has_held(buttons: int) -> bool:
	for input in pressed:
		if input & buttons != 0:
			return true
	return false


# The y of the feet when the buttons that are chosen now take effect.
func height_ahead() -> float:
	return feet_y + _handling.profile.late_ticks * moved_y


func has_teleported() -> bool:
	var slack: float = TELEPORT_SIZES * _handling.size
	if abs(moved_x) <= slack and abs(moved_y) <= slack:
		return false
	# A landing leaves no speed to explain the last of the fall.
	var across: float = Scalar.most(abs(velocity_x), _handling.profile.dash_speed) * _handling.dt
	var down: float = Scalar.most(abs(velocity_y), _handling.profile.max_fall_speed) * _handling.dt
	return abs(moved_x) > across + slack or abs(moved_y) > down + slack
