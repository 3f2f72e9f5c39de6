# A graph's nodes, and the questions that ask which node.

const LevelNode = preload("level_node.gd")
const Scalar = preload("scalar.gd")

# The side of the grid's cells, in heights of the body.
const CELL_HEIGHTS: float = 4.0
const SMALLEST_CELL: float = 64.0
# How much wider each further search for the nearest node is.
const WIDENING: float = 3.0

# Each at the index of its id.
var nodes: Array = []

var _body_height: float
var _cell: float
# The ids of the nodes that touch a cell, by its column and row as a Vector2.
var _grid: Dictionary = {}


func _init(entries: Array, body_height: float) -> void:
	_body_height = body_height
	_cell = Scalar.most(CELL_HEIGHTS * body_height, SMALLEST_CELL)
	for entry in entries:
		var node: LevelNode = LevelNode.new(entry)
		nodes.append(node)
		for cell in _cells(node.min_x, node.min_y, node.max_x, node.max_y):
			if not _grid.has(cell):
				_grid[cell] = []
			_grid[cell].append(node.id)


# The nodes whose boxes overlap this one, in order.
func nodes_in(left: float, top: float, right: float, bottom: float) -> Array:
	var found: Array = []
	for id in _candidates(left, top, right, bottom):
		var node = nodes[id]
		if (
			node.min_x <= right
			and left <= node.max_x
			and node.min_y <= bottom
			and top <= node.max_y
		):
			found.append(node)
	return found


# The node that feet are on, if one is within `reach` px; else null.
func node_near(x: float, y: float, reach: float) -> LevelNode:
	var best: LevelNode = null
	var least: float = INF
	for node in nodes_in(x - reach, y - reach, x + reach, y + reach):
		var distance: float = node.distance_from(x, y)
		if distance <= reach and distance < least:
			best = node
			least = distance
	return best


# The place nearest to a point; null if there is no node.
func nearest(x: float, y: float):
	var radius: float = _body_height
	var near: Array = []
	var place = null
	while near.size() < nodes.size():
		near = nodes_in(x - radius, y - radius, x + radius, y + radius)
		place = nearest_on(near, x, y)
		if place != null and Scalar.distance(place.x - x, place.y - y) <= radius:
			break
		radius *= WIDENING
	return place


# The same among some nodes.
func nearest_on(among: Array, x: float, y: float):
	var best = null
	var least: float = INF
	for node in among:
		var place = node.nearest(x, y)
		var distance: float = Scalar.distance(place.x - x, place.y - y)
		if distance < least:
			best = place
			least = distance
	return best


func _candidates(left: float, top: float, right: float, bottom: float) -> Array:
	if ((right - left) / _cell + 1.0) * ((bottom - top) / _cell + 1.0) > nodes.size():
		return range(nodes.size())
	var found: Dictionary = {}
	for cell in _cells(left, top, right, bottom):
		for id in _grid.get(cell, []):
			found[id] = true
	var ids: Array = found.keys()
	ids.sort()
	return ids


func _cells(left: float, top: float, right: float, bottom: float) -> Array:
	var cells: Array = []
	for column in range(int(floor(left / _cell)), int(floor(right / _cell)) + 1):
		for row in range(int(floor(top / _cell)), int(floor(bottom / _cell)) + 1):
			cells.append(Vector2(column, row))
	return cells
