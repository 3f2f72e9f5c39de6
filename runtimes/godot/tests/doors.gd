extends "playing.gd"
## Plays the doors, the slope and the hoist of the keep.

const Keep := preload("keep.gd")

const BEYOND := Vector2(500, 320)


func _initialize() -> void:
	await physics_frame
	await _start()
	await _open_at_the_start()
	for room: String in ["TILES", "BRIDGE", "SLAB", "LAID", "STUB"]:
		await _by_its_lever(room)
	await _slid_into_the_way()
	_say("pinch", [await _trip(Keep.Room.PINCH, Vector2(500, 220)), await _go(Vector2(Keep.Room.PINCH + 180, 320))])
	_say("hoist", await _trip(Keep.Room.HOIST, Vector2(550, 128)))
	await _start()
	(_level.get_node("Hoist").get_child(1) as HopgraphMark2D).meaning = "Ground"
	_region.bake_slice = 1_000_000
	_region.bake()
	await _catch_up()
	await _by_its_lever("TILES")
	await _by_its_lever("BRIDGE")
	printerr("mistakes follow")
	quit()


func _start() -> void:
	_open((load("res://keep.tscn") as PackedScene).instantiate() as Node2D)
	_choose("Round")
	await _catch_up()


func _trip(room: int, to := BEYOND) -> String:
	await _put(Vector2(room + 180, 313))
	return await _go(to + Vector2(room, 0))


func _by_its_lever(room: String) -> void:
	var gate := room.to_lower()
	_say(gate, [_region.is_gate_open(gate), await _trip(Keep.Room[room] as int), _region.is_gate_open(gate)])


## The game shuts each, and then it takes the lever to get through.
func _open_at_the_start() -> void:
	_say("at the start", ["slid", "layer"].map(_region.is_gate_open) + [await _trip(Keep.Room.SLID)])
	(_level.get_node("slid") as Node2D).position.y = Keep.DOOR.get_center().y
	(_level.get_node("layer") as StaticBody2D).collision_layer = 1
	await _wait(2)
	await _by_its_lever("SLID")
	await _by_its_lever("LAYER")


## No switch moves this one, so the bake has not seen where it goes.
func _slid_into_the_way() -> void:
	var block: StaticBody2D = _level.get_node("block")
	var ways := []
	for change: Array in [["position:y", block.position.y], ["position:y", Keep.DOOR.get_center().y], ["collision_layer", 0]]:
		block.set_indexed(change[0] as String, change[1])
		await _wait(20)
		ways.append(await _joins(Vector2(Keep.Room.BLOCK + 180, 320), BEYOND + Vector2(Keep.Room.BLOCK, 0)))
	_say("block", ways)
