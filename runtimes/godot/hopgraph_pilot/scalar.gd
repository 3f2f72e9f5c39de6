# Arithmetic in 64 bits. Godot 3's min, max, clamp and sign round to 32, as Vector2 does.


static func least(a: float, b: float) -> float:
	return a if a < b else b


static func most(a: float, b: float) -> float:
	return a if a > b else b


static func within(value: float, low: float, high: float) -> float:
	if value < low:
		return low
	return high if value > high else value


# A side is -1 for left, 1 for right, or 0 for neither.
static func side_of(value: float) -> int:
	return int(value > 0.0) - int(value < 0.0)


static func fraction(value: float) -> float:
	return value - floor(value)


static func distance(across: float, down: float) -> float:
	return sqrt(across * across + down * down)
