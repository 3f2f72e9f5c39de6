extends RefCounted
## The outlines of collision shapes and of tiles.

## How many sides stand for half a circle.
const SIDES := 8
## How far beyond its reach an endless boundary is kept, in px.
const DEPTH := 64.0


## Each outline has `points`, and may be a line or round. An endless boundary is cut off at `reach`, in its own coordinates.
static func of_shape(shape: Shape2D, reach: Rect2) -> Array[Dictionary]:
	var box := shape.get_rect()
	if shape is RectangleShape2D:
		return [{"points": corners(box)}]
	if shape is CircleShape2D or shape is CapsuleShape2D:
		return [{"points": _rounded(box), "is_round": shape is CircleShape2D}]
	if shape is ConvexPolygonShape2D:
		return [{"points": (shape as ConvexPolygonShape2D).points}]
	if shape is WorldBoundaryShape2D:
		return _behind(shape as WorldBoundaryShape2D, reach)
	var ends := PackedVector2Array()
	if shape is SegmentShape2D:
		ends = [(shape as SegmentShape2D).a, (shape as SegmentShape2D).b]
	elif shape is ConcavePolygonShape2D:
		ends = (shape as ConcavePolygonShape2D).segments
	var lines: Array[Dictionary] = []
	for index in range(0, ends.size() - 1, 2):
		lines.append({"points": ends.slice(index, index + 2), "is_line": true})
	return lines


static func corners(box: Rect2) -> PackedVector2Array:
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]


static func around(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


## Every tile of the set's atlases, with each of its alternatives.
static func tiles_of(tile_set: TileSet) -> Array[TileData]:
	var tiles: Array[TileData] = []
	for source in tile_set.get_source_count():
		var atlas := tile_set.get_source(tile_set.get_source_id(source)) as TileSetAtlasSource
		for tile in atlas.get_tiles_count() if atlas != null else 0:
			var at := atlas.get_tile_id(tile)
			for alternative in atlas.get_alternative_tiles_count(at):
				tiles.append(atlas.get_tile_data(at, atlas.get_alternative_tile_id(at, alternative)))
	return tiles


## How a cell with this alternative turns its tile.
static func tile_transform(alternative: int) -> Transform2D:
	var transform := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		transform = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var across := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H else 1.0
	var down := -1.0 if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V else 1.0
	return transform.scaled(Vector2(across, down))


static func _rounded(box: Rect2) -> PackedVector2Array:
	var radius := box.size.x / 2.0
	var points := PackedVector2Array()
	for end: float in [1.0, -1.0]:
		for side in SIDES + 1:
			var way := Vector2.RIGHT.rotated(PI * side / SIDES)
			points.append(end * (way * radius + Vector2.DOWN * (box.size.y / 2.0 - radius)))
	return points


static func _behind(boundary: WorldBoundaryShape2D, reach: Rect2) -> Array[Dictionary]:
	var out := boundary.normal.normalized()
	var on_line := out * boundary.distance
	var far := 2.0 * (DEPTH + reach.size.length() + on_line.distance_to(reach.get_center()))
	var nearest := reach.get_center() - out * (out.dot(reach.get_center()) - boundary.distance)
	var along := out.orthogonal() * far
	var side: PackedVector2Array = [on_line - along, on_line + along]
	side.append_array([side[1] - out * far, side[0] - out * far])
	var parts: Array[Dictionary] = []
	for part in Geometry2D.intersect_polygons(side, corners(reach.expand(nearest).grow(DEPTH))):
		parts.append({"points": part})
	return parts
