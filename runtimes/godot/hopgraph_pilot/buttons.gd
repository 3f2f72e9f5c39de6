# The buttons of a tick, as bits.

const NONE: int = 0
const LEFT: int = 1
const RIGHT: int = 2
const UP: int = 4
const DOWN: int = 8
const JUMP: int = 16
const DASH: int = 32

const SIDEWAYS: int = LEFT | RIGHT
# These act only on the tick on which they go down.
const PRESSES: int = JUMP | DASH

const LETTERS: Dictionary = {"L": LEFT, "R": RIGHT, "U": UP, "D": DOWN, "J": JUMP, "X": DASH}


static func toward(side: int) -> int:
	if side == 0:
		return NONE
	return LEFT if side < 0 else RIGHT


static func side(bits: int) -> int:
	return int(bits & RIGHT != 0) - int(bits & LEFT != 0)


# -1 for up, 1 for down, or 0.
static func vertical(bits: int) -> int:
	return int(bits & DOWN != 0) - int(bits & UP != 0)


# `bits` with `to_side` in place of their own side.
static func turned(bits: int, to_side: int) -> int:
	return (bits & ~SIDEWAYS) | toward(to_side)


static func with(bits: int, buttons: int, held: bool) -> int:
	return (bits | buttons) if held else (bits & ~buttons)


# The buttons of each tick, from runs such as "30 R, 12 RJ, 5 -".
static func parse(runs: String) -> Array:
	var ticks: Array = []
	for run in runs.split(", ", false):
		var bits: int = NONE
		for letter in LETTERS:
			if letter in run:
				bits |= LETTERS[letter]
		for _tick in range(int(run.split(" ")[0])):
			ticks.append(bits)
	return ticks
