extends Node2D
## Rooms that are far apart, most with a door that opens in a way of its own, and a body with a round head and round feet. Every
## floor is at a height of 320.

## The left end of each room.
enum Room {
	SLID = 0,
	LAYER = 1500,
	TILES = 3000,
	BRIDGE = 4500,
	SLAB = 6000,
	BLOCK = 7500,
	PINCH = 9000,
	HOIST = 10500,
	LAID = 12000,
	STUB = 13500,
}

const Mine := preload("mine.gd")

const DOOR := Rect2(300, 120, 16, 200)
const CHASM := Rect2(220, 320, 200, 16)
## A collision layer that stops nobody.
const GHOSTS := 8
## How long the hoist runs after a body has entered its lever, in seconds. A lap takes it 5.
const POWER_TIME := 4.0

var _power := 0.0
var _run := 0.0


func _ready() -> void:
	for room: int in Room.values():
		var has_chasm := room in [Room.BRIDGE, Room.SLAB, Room.LAID, Room.STUB]
		for span: Vector2 in [Vector2(0, 220), Vector2(420, 180)] if has_chasm else [Vector2(0, 600)]:
			Mine.add_box(self, StaticBody2D.new(), Rect2(room + span.x, 320, span.y, 32))
	_add_doors()
	_add_pinch()
	_add_hoist()
	var capsule := CapsuleShape2D.new()
	capsule.radius = 14.0
	capsule.height = 40.0
	var body := Mine.add_walker(self, "Round", Vector2(200, 313))
	body.floor_snap_length = 8.0
	(body.get_child(1) as CollisionShape2D).shape = capsule


func _physics_process(delta: float) -> void:
	_power -= delta
	_run += delta * float(_power > 0.0)
	($Hoist as Node2D).position.y = 316.0 - 192.0 * pingpong(_run / 2.5, 1.0)


func _add_doors() -> void:
	var slid: Node2D = $slid
	slid.position.y = 20.0
	_add_lever("slid", Room.SLID, slid.set_position.bind(slid.position))
	var layered := _add_door("layer", Room.LAYER, DOOR)
	layered.collision_layer = 0
	_add_lever("layer", Room.LAYER, layered.set_collision_layer.bind(GHOSTS))
	var tiles := _add_tiles("tiles", Room.TILES, "Gate")
	Mine.fill(tiles, Rect2i(19, 8, 1, 12), Mine.Tile.ROCK)
	_add_lever("tiles", Room.TILES, tiles.clear)
	for room: String in ["LAID", "STUB"]:
		var laid := _add_tiles(room.to_lower(), Room[room] as int, "Bridge")
		Mine.fill(laid, Rect2i(13, 20, 2 * int(room == "STUB"), 1), Mine.Tile.ROCK)
		_add_lever(room.to_lower(), Room[room] as int, func() -> void: Mine.fill(laid, Rect2i(13, 20, 14, 1), Mine.Tile.ROCK))
	var planks: CollisionShape2D = _add_door("bridge", Room.BRIDGE, CHASM, "Bridge").get_child(0)
	planks.disabled = true
	_add_lever("bridge", Room.BRIDGE, planks.set_disabled.bind(false))
	var slab := _add_door("slab", Room.SLAB, Rect2(CHASM.position + Vector2(0, -250), CHASM.size))
	_add_lever("slab", Room.SLAB, func() -> void: create_tween().tween_property(slab, "position:y", CHASM.get_center().y, 2.5))
	_add_door("block", Room.BLOCK, Rect2(DOOR.position + Vector2(0, -250), DOOR.size))


func _add_tiles(gate: String, room: int, meaning: String) -> TileMapLayer:
	var tiles := TileMapLayer.new()
	var mark := HopgraphMark2D.new()
	mark.meaning = meaning
	tiles.add_child(mark)
	tiles.name = gate
	tiles.tile_set = Mine.tile_set()
	tiles.position.x = room
	add_child(tiles)
	return tiles


func _add_door(gate: String, room: int, box: Rect2, meaning := "Gate") -> CollisionObject2D:
	box.position.x += room
	var door := Mine.add_box(self, StaticBody2D.new(), box, {"meaning": meaning, "label": gate})
	door.name = gate
	return door


func _add_lever(gate: String, room: int, open: Callable, open_time := 0.0) -> void:
	var mark := {"meaning": "Switch", "gate": gate, "open_time": open_time}
	var lever: Area2D = Mine.add_box(self, Area2D.new(), Rect2(room + 50, 300, 20, 20), mark)
	lever.name = gate.capitalize() + "Lever"
	lever.collision_mask = 2
	lever.body_entered.connect(open.unbind(1), CONNECT_DEFERRED)


## A slope of 45° leads up under the corner of a wall. The body gets by, and a box of its size does not.
func _add_pinch() -> void:
	var slope := CollisionPolygon2D.new()
	slope.polygon = [Vector2(260, 320), Vector2(360, 220), Vector2(600, 220), Vector2(600, 320)]
	var hill := StaticBody2D.new()
	hill.position.x = Room.PINCH
	hill.add_child(slope)
	add_child(hill)
	Mine.add_box(self, StaticBody2D.new(), Rect2(Room.PINCH + 100, 0, 210, 210))


## Its lever is so near that one jump touches that and lands on the hoist as it rises. The power does not last for a lap.
func _add_hoist() -> void:
	var mark := {"meaning": "Lift", "gate": "power"}
	Mine.add_box(self, AnimatableBody2D.new(), Rect2(Room.HOIST + 376, 312, 64, 8), mark).name = "Hoist"
	Mine.add_box(self, StaticBody2D.new(), Rect2(Room.HOIST + 440, 128, 160, 192))
	_add_lever("power", Room.HOIST + 280, func() -> void: _power = POWER_TIME, POWER_TIME)
