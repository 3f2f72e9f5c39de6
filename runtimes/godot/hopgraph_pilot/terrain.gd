# A graph's nodes, and the questions that ask which node. A `level` is a Level from hopgraph.gd.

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
# The ids of the nodes that move, which are in no cell.
var _moving: Array = []
# Around all the nodes, as they are drawn.
var _extent: Rect2


func _init(entries: Array, body_height: float) -> void:
	_body_height = body_height
	_cell = Scalar.most(CELL_HEIGHTS * body_height, SMALLEST_CELL)
	for entry in entries:
		var node: LevelNode = LevelNode.new(entry)
		nodes.append(node)
		var box: Rect2 = Rect2(node.min_x, node.min_y, 0, 0).expand(Vector2(node.max_x, node.max_y))
		_extent = box if node.id == 0 else _extent.merge(box)
		if node.mover >= 0:
			_moving.append(node.id)
			continue
		for cell in _cells(node.min_x, node.min_y, node.max_x, node.max_y):
			if not _grid.has(cell):
				_grid[cell] = []
			_grid[cell].append(node.id)


# The nodes that are there now and whose boxes overlap this one, in order.
func nodes_in(left: float, top: float, right: float, bottom: float, level) -> Array:
	var found: Array = []
	for id in _candidates(left, top, right, bottom):
		var node = nodes[id]
		var shift: Array = level._offset(node.mover, level.clock)
		if (
			node.min_x + shift[0] <= right
			and left <= node.max_x + shift[0]
			and node.min_y + shift[1] <= bottom
			and top <= node.max_y + shift[1]
			and (not level.changes or level._is_there(node.exported))
		):
			found.append(node)
	return found


# The node that feet are on, if one is within `reach` px; else null.
func node_near(x: float, y: float, reach: float, level) -> LevelNode:
	var best: LevelNode = null
	var least: float = INF
	for node in nodes_in(x - reach, y - reach, x + reach, y + reach, level):
		var shift: Array = level._offset(node.mover, level.clock)
		var distance: float = node.distance_from(x - shift[0], y - shift[1])
		if distance <= reach and distance < least:
			best = node
			least = distance
	return best


# Whether feet are within `reach` px of any node, as the level is drawn.
func is_by_a_node(x: float, y: float, reach: float) -> bool:
	for id in _candidates(x - reach, y - reach, x + reach, y + reach):
		if nodes[id].distance_from(x, y) <= reach:
			return true
	return false


# The place nearest to a point, or the nearest that is safe; null if there is none.
func nearest(x: float, y: float, level, must_be_safe: bool = false):
	var radius: float = _body_height
	var furthest: float = Vector2(x, y).distance_to(_extent.position) + _extent.size.length()
	var place = null
	var is_found: bool = false
	while not is_found:
		var near: Array = []
		for node in nodes_in(x - radius, y - radius, x + radius, y + radius, level):
			if node.is_safe or not (must_be_safe or level._is_broken(node.exported)):
				near.append(node)
		place = nearest_on(near, x, y, level)
		is_found = radius == INF or (place != null and _distance(place, x, y, level) <= radius)
		radius = INF if radius > furthest else radius * WIDENING
	return place


# The place nearest to a point among some nodes.
func nearest_on(among: Array, x: float, y: float, level):
	var best = null
	var least: float = INF
	for node in among:
		var shift: Array = level._offset(node.mover, level.clock)
		var place = node.nearest(x - shift[0], y - shift[1])
		var distance: float = _distance(place, x, y, level)
		if distance < least:
			best = place
			least = distance
	return best


# Where a place is at `clock`, as [x, y].
func position(place, level, clock: int) -> Array:
	var shift: Array = level._offset(nodes[place.node].mover, clock)
	return [place.x + shift[0], place.y + shift[1]]


func _distance(place, x: float, y: float, level) -> float:
	var at: Array = position(place, level, level.clock)
	return Scalar.distance(at[0] - x, at[1] - y)


func _candidates(left: float, top: float, right: float, bottom: float) -> Array:
	if ((right - left) / _cell + 1.0) * ((bottom - top) / _cell + 1.0) > nodes.size():
		return range(nodes.size())
	var found: Dictionary = {}
	for cell in _cells(left, top, right, bottom):
		for id in _grid.get(cell, []):
			found[id] = true
	var ids: Array = found.keys() + _moving
	ids.sort()
	return ids


func _cells(left: float, top: float, right: float, bottom: float) -> Array:
	var cells: Array = []
	for column in range(int(floor(left / _cell)), int(floor(right / _cell)) + 1):
		for row in range(int(floor(top / _cell)), int(floor(bottom / _cell)) + 1):
			cells.append(Vector2(column, row))
	return cells
