# One of a graph's nodes: a stretch of walkable surface. Godot has the name Node for itself.

const Scalar = preload("scalar.gd")

# How far short of a brink a node's points stop, in px.
const MARGIN: float = 0.1
# The width of a step in the line, and how near a brink a body can rest, in px.
const PROBE: float = 1.0 / 1024.0
# Take-offs, and the corners of most levels, are whole numbers of this many parts of a pixel.
const PARTS: float = 256.0
# By how much an export's rounding may have moved a point, in px.
const ROUNDING: float = 0.000501

var id: int
# As the export has it.
var exported: Dictionary
# The index of the shape whose motion it has, or -1. Its line is as that is drawn.
var mover: int
# Whether a body can wait on it for as long as the gates stay as they are.
var is_safe: bool
# In px/s.
var belt: float
# The ends of the line.
var left: float
var right: float
var has_left_wall: bool = false
var has_right_wall: bool = false
# The box round it, out to the very brinks.
var min_x: float
var max_x: float
var min_y: float = INF
var max_y: float = -INF

var _xs: Array = []
var _ys: Array = []


# Somewhere to stand.
class Place:
	var node: int
	var x: float
	var y: float

	func _init(on_node: int, at_x: float, at_y: float) -> void:
		node = on_node
		x = at_x
		y = at_y


func _init(entry: Dictionary) -> void:
	var points: Array = entry["points"]
	id = int(entry["id"])
	exported = entry
	mover = int(entry.get("moves_with", -1))
	is_safe = not (entry.has("swept") or entry.has("crumbles") or entry.has("cycle"))
	belt = entry.get("belt", 0.0)
	if entry.has("walls"):
		has_left_wall = entry["walls"][0]
		has_right_wall = entry["walls"][1]
	for point in points:
		_xs.append(_unrounded(point[0]))
		_ys.append(_unrounded(point[1]))
		min_y = Scalar.least(min_y, _ys[-1])
		max_y = Scalar.most(max_y, _ys[-1])
	var left_margin: float = 0.0 if has_left_wall else MARGIN
	var right_margin: float = 0.0 if has_right_wall else MARGIN
	min_x = _unrounded(points[0][0] - left_margin)
	max_x = _unrounded(points[-1][0] + right_margin)
	left = min_x + left_margin
	right = max_x - right_margin
	_xs[0] = left
	_xs[-1] = right


func has_wall(side: int) -> bool:
	return has_left_wall if side < 0 else has_right_wall


# The height of the line in the column `x`, or at the nearer end.
func y_at(x: float) -> float:
	if min_y == max_y or x <= left:
		return _ys[0]
	if x >= right:
		return _ys[-1]
	var next: int = _xs.bsearch(x)
	var share: float = (x - _xs[next - 1]) / (_xs[next] - _xs[next - 1])
	return _ys[next - 1] + (_ys[next] - _ys[next - 1]) * share


func place_at(x: float) -> Place:
	return Place.new(id, x, y_at(x))


# The exact column of a take-off that an export has as `offset`.
func take_off(offset: float) -> float:
	var x: float = round((left + offset) * PARTS) / PARTS
	var first: float = min_x if has_left_wall else min_x + PROBE
	var last: float = max_x if has_right_wall else max_x - PROBE
	if x - first < 1.0 / PARTS:
		return first
	return last if last - x < 1.0 / PARTS else x


# How far feet are from the node in their own column, or past an end of it: the greater of the two.
func distance_from(x: float, y: float) -> float:
	var below: float = abs(y - y_at(x))
	if x < left:
		return Scalar.most(left - x, below)
	return Scalar.most(x - right, below) if x > right else below


func nearest(x: float, y: float) -> Place:
	var least: float = INF
	var column: float = left
	for next in range(1, _xs.size()):
		var across: float = _xs[next] - _xs[next - 1]
		var down: float = _ys[next] - _ys[next - 1]
		var along: float = (x - _xs[next - 1]) * across + (y - _ys[next - 1]) * down
		# No body stands halfway up a step, and the segments beside it have its ends.
		if across < 2.0 * PROBE:
			continue
		var share: float = Scalar.within(along / (across * across + down * down), 0.0, 1.0)
		var near_x: float = _xs[next - 1] + across * share
		var distance: float = Scalar.distance(x - near_x, y - (_ys[next - 1] + down * share))
		if distance < least:
			least = distance
			column = near_x
	return place_at(column)


# The leftmost and rightmost column that is `inset` px from any brink, or the middle.
func safe_span(inset: float) -> Array:
	var left_inset: float = 0.0 if has_left_wall else inset
	var right_inset: float = 0.0 if has_right_wall else inset
	var share: float = 1.0
	if left_inset + right_inset > right - left:
		share = (right - left) / (left_inset + right_inset)
	var first: float = left + left_inset * share
	return [first, Scalar.most(right - right_inset * share, first)]


# Undoes an export's rounding where it can, so that close calls go as they do in Rust.
func _unrounded(value: float) -> float:
	var exact: float = round(value * PARTS) / PARTS
	return exact if abs(exact - value) <= ROUNDING else value
