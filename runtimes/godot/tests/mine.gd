extends Node2D
## A level of tiles. Two rooms have a wall of rock between them and a chasm beyond, and a course of slopes and shelves is far off.

## The columns of the atlas. The bake sees no spike and no grate in the level.
enum Tile { ROCK, PLANK, SLOPE, SPIKE, GRATE, MOSSY_ROCK }

const Walker := preload("walker.gd")

const SIZE := 16
## The row of the floor.
const FLOOR := 20
## The collision layer of a grate, which stops only the body called Heavy.
const GRATES := 4
const SHELF := Rect2(-200, 100, 120, 12)

## Whether the script digs through the wall before anything has had a tick.
@export var starts_open := false

var rock := TileMapLayer.new()
## It is twice the size, mirrored and shifted.
var scaled := TileMapLayer.new()


static func tile_set() -> TileSet:
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(SIZE * Tile.size(), SIZE, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for layer: int in [1, GRATES]:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(tiles.get_physics_layers_count() - 1, layer)
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "spikes")
	tiles.set_custom_data_layer_type(0, TYPE_BOOL)
	var square := PackedVector2Array([Vector2(-8, 8), Vector2(8, 8), Vector2(8, -8), Vector2(-8, -8)])
	for tile: int in Tile.values():
		atlas.create_tile(Vector2i(tile, 0))
		var data := atlas.get_tile_data(Vector2i(tile, 0), 0)
		var physics := int(tile == Tile.GRATE)
		data.set_custom_data("spikes", tile == Tile.SPIKE)
		if tile != Tile.SPIKE:
			data.add_collision_polygon(physics)
			data.set_collision_polygon_points(physics, 0, square.slice(0, 3) if tile == Tile.SLOPE else square)
			data.set_collision_polygon_one_way(physics, 0, tile == Tile.PLANK)
	return tiles


static func fill(layer: TileMapLayer, cells: Rect2i, tile: int, alternative := 0) -> void:
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			if tile < 0:
				layer.erase_cell(Vector2i(x, y))
			else:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(tile, 0), alternative)


## Adds a box to `parent`, with a mark if there are `settings` for one.
static func add_box(parent: Node, object: CollisionObject2D, box: Rect2, settings := {}) -> CollisionObject2D:
	var shape := CollisionShape2D.new()
	var rectangle := RectangleShape2D.new()
	rectangle.size = box.size
	shape.shape = rectangle
	object.add_child(shape)
	object.position = box.get_center()
	if not settings.is_empty():
		var mark := HopgraphMark2D.new()
		for key: String in settings:
			mark.set(key, settings[key])
		object.add_child(mark)
	parent.add_child(object)
	return object


static func add_walker(parent: Node, label: String, feet: Vector2, mask := 1) -> Walker:
	var body := Walker.new()
	var agent := HopgraphAgent2D.new()
	agent.name = "Agent"
	body.add_child(agent)
	body.name = label
	body.collision_layer = 2
	body.collision_mask = mask
	return add_box(parent, body, Rect2(feet - Vector2(8, 26), Vector2(16, 26)))


func _ready() -> void:
	rock.name = "Rock"
	scaled.name = "Scaled"
	scaled.transform = Transform2D(0.0, Vector2(-2, 2), 0.0, Vector2(1280, 320))
	var tiles := tile_set()
	for layer: TileMapLayer in [rock, scaled]:
		layer.tile_set = tiles
		add_child(layer)
	for cells: Rect2i in [Rect2i(0, FLOOR, 50, 2), Rect2i(20, 4, 6, 16), Rect2i(70, FLOOR, 10, 2), Rect2i(150, FLOOR, 50, 2)]:
		fill(rock, cells, Tile.ROCK)
	_add_course()
	if starts_open:
		fill(rock, Rect2i(20, 17, 6, 3), -1)
	add_box(self, StaticBody2D.new(), SHELF).name = "Shelf"
	add_box(self, Area2D.new(), Rect2(500, 300, 100, 20), {"meaning": "Area", "label": "mud", "cost": 5.0}).name = "Mud"
	add_walker(self, "Light", Vector2(40, 320))
	add_walker(self, "Heavy", Vector2(80, 320), 1 | GRATES)


func _add_course() -> void:
	fill(rock, Rect2i(158, 19, 1, 1), Tile.SLOPE)
	fill(rock, Rect2i(159, 19, 4, 1), Tile.ROCK)
	fill(rock, Rect2i(163, 19, 1, 1), Tile.SLOPE, TileSetAtlasSource.TRANSFORM_FLIP_H)
	fill(rock, Rect2i(168, 16, 6, 1), Tile.PLANK)
	fill(rock, Rect2i(177, 12, 6, 1), Tile.ROCK)
	fill(rock, Rect2i(186, 8, 6, 1), Tile.ROCK)
