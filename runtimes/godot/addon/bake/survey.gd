extends RefCounted
## All that a running level has which an agent could touch. Places are in the level's coordinates.

const Dormant := preload("dormant.gd")
const Outlines := preload("outlines.gd")
const Roles := preload("roles.gd")
const Stage := preload("stage.gd")

## A one-way shape faces up if its own way down is at least this near to the level's.
const UPRIGHT := 0.7
## An endless wall is cut off this far above all else, in px, or a quarter of the level's height if that is more.
const SKY := 300.0
## The meanings of the marks whose shapes the baker reads for itself.
const DOORS: Array[String] = ["Gate", "Bridge"]

var things: Array[Thing] = []
## One for each sort of tile that a layer could be given, whether it has any or not, and for each body and area.
var sorts: Array[Thing] = []
## The watches of each tile layer, body and area that a game may follow in play, by its address.
var parts := {}
var links: Array[Dictionary] = []
var warnings := PackedStringArray()
## The player's items that are switched off.
var dormant: Dormant
## In a level with endless boundaries, the height above which those are cut off.
var ceiling: Variant = null

var _stage: Stage
var _baker: HopgraphBaker
## Round all but the endless boundaries.
var _extent: Rect2


## A body, an area, or some of a layer's tiles.
class Thing:
	var address: String
	## Things with one key are taken to do the same to a body. It is empty if no script can be behind it.
	var key: String
	## That of the scene that it is a part of, or its own.
	var whole_address: String
	## What its node is called, as JSON, and what its tiles are. A game knows a thing like it by these.
	var sort: String
	var tile_names: PackedStringArray
	var is_area := false
	var layer := 0
	var mask := 0
	## What its mark or its names say that it is.
	var meaning := ""
	var mark := {}
	## If its meaning is "Item", its `kind`, and with a HopgraphItem2D its `gate` and its `grants`.
	var item := {}
	## Whether it has a HopgraphItem2D of the kind Nothing.
	var is_no_item := false
	var names: PackedStringArray
	var is_still := true
	## Each has the keys of an outline, its `places`, and perhaps a `watch`, a `belt` and `is_one_way`.
	var pieces: Array[Dictionary] = []
	## Round its first shape or tile, in the coordinates of its node's origin.
	var box: Rect2

	func stops(kind: Stage.Kind) -> bool:
		return not is_area and layer & kind.mask != 0

	func touches(kind: Stage.Kind) -> bool:
		return layer & kind.area_masks != 0 or (is_area and mask & (kind.layer | kind.area_layers) != 0)

	## Whether only its names say that it is an exit.
	func is_called_exit() -> bool:
		return meaning == "Item" and item == {"kind": "Exit"}

	func concerns(kind: Stage.Kind) -> bool:
		var is_told := not mark.is_empty() or meaning == "Ladder" or (meaning == "Hazard" and layer == 0 and not is_area)
		return is_told or item.has("gate") or stops(kind) or touches(kind)


## Reads the shapes, and has `baker` begin to watch them.
func _init(stage: Stage, baker: HopgraphBaker) -> void:
	_stage = stage
	_baker = baker
	dormant = Dormant.new(stage.kinds[0].area_masks)
	_extent = Rect2(stage.kinds[0].home, Vector2.ZERO)
	var nodes := _pieces_of_level(stage.level)
	var is_endless := func(node: Node) -> bool: return node is CollisionObject2D and _has_boundary(node)
	for node: Node in nodes.filter(func(it: Node) -> bool: return not is_endless.call(it)) + nodes.filter(is_endless):
		if node is TileMapLayer:
			_add_tiles(node as TileMapLayer)
		elif node is CollisionObject2D:
			_add_object(node as CollisionObject2D)
		elif node is HopgraphLink2D:
			_add_link(node as HopgraphLink2D)
	if nodes.any(is_endless):
		ceiling = _with_sky().position.y


## The addresses of the parts that have stayed as they were while they were watched.
func still_parts() -> Array:
	return parts.keys().filter(func(address: String) -> bool: return (parts[address] as Array).all(_baker.is_still))


## One thing for each key whose effect on this kind only a try can tell.
func unknown(kind: Stage.Kind) -> Array[Thing]:
	var chosen := {}
	for thing in things:
		var watch: Variant = thing.pieces[0].get("watch")
		thing.is_still = watch == null or _baker.is_still(watch as int)
		var may_act := thing.is_still if thing.stops(kind) else thing.touches(kind)
		if may_act and thing.key and (not thing.meaning or thing.is_called_exit()) and not chosen.has(thing.key):
			chosen[thing.key] = thing
	var found: Array[Thing] = []
	found.assign(chosen.values())
	return found


func _with_sky() -> Rect2:
	return _extent.grow_side(SIDE_TOP, maxf(SKY, _extent.size.y / 4.0))


func _pieces_of_level(node: Node) -> Array[Node]:
	var mark := Roles.mark_of(node)
	if node is Viewport or (mark != null and mark.meaning == "Ignored"):
		return []
	if Roles.is_actor(node):
		var is_solid := _stage.kinds.any(func(kind: Stage.Kind) -> bool: return kind.mask & node.get("collision_layer"))
		if node is RigidBody2D and node.get_script() == null and is_solid and not _has_agent(node):
			_warn(node, "is moved by the physics, so it is left out")
		return []
	var nodes: Array[Node] = [node]
	for child in node.get_children(true):
		nodes += _pieces_of_level(child)
	return nodes


func _has_agent(node: Node) -> bool:
	return not node.find_children("*", "HopgraphAgent2D", true, false).is_empty()


func _has_boundary(object: Node) -> bool:
	return object.get_children().any(func(child: Node) -> bool: return child.get("shape") is WorldBoundaryShape2D)


func _warn(node: Node, what: String) -> void:
	warnings.append("%s %s" % [HopgraphBaker.address(_stage.level, node), what])


func _new_thing(node: Node, layer: int, own_names: PackedStringArray) -> Thing:
	var thing := Thing.new()
	var whole := Roles.whole_of(node, _stage.level)
	thing.address = HopgraphBaker.address(_stage.level, node)
	thing.whole_address = HopgraphBaker.address(_stage.level, whole)
	thing.sort = HopgraphBaker.sort(_stage.level, node)
	thing.tile_names = own_names
	sorts.append(thing)
	thing.layer = layer
	thing.is_area = node is Area2D
	var names := own_names + Roles.names_of(node) + Roles.names_of(whole)
	thing.names = names.duplicate()
	if not _stage.kinds.any(thing.stops):
		# A node that groups traps may hold plain blocks too.
		names += Roles.names_of(whole.get_parent()) if whole.get_parent() != _stage.level else PackedStringArray()
		for bit in 32:
			if layer == 1 << bit:
				names.append(str(ProjectSettings.get_setting("layer_names/2d_physics/layer_%d" % (bit + 1), "")))
	thing.meaning = Roles.kind_by_names(names)
	if _stage.is_players:
		_note_item(thing, node)
	var mark := Roles.mark_of(node)
	if mark != null:
		thing.meaning = mark.meaning
		var label := mark.label if mark.label else String(mark.get_parent().name)
		thing.mark = {"label": label, "cost": mark.cost, "force_time": mark.force_time}
		thing.mark.merge({"gate": mark.gate, "open_time": mark.open_time})
		if mark.meaning in ["Switch", "Lift"]:
			for problem in mark.get_problems():
				warnings.append("%s: %s" % [thing.address, problem])
	return thing


func _note_item(thing: Thing, node: Node) -> void:
	var kind := Roles.item_kind(node, _stage.level)
	var told := Roles.item_of(node)
	thing.is_no_item = told != null and not kind
	if kind:
		thing.meaning = "Item"
		thing.item = {"kind": kind} if told == null else {"kind": kind, "gate": told.gate, "grants": told.grants}
	if kind and node is Area2D:
		dormant.note(node as Area2D, thing.whole_address)
	for problem in PackedStringArray() if told == null else told.get_problems():
		warnings.append("%s: %s" % [thing.address, problem])


func _add_object(object: CollisionObject2D) -> void:
	var is_item := _stage.is_players and not Roles.item_kind(object, _stage.level).is_empty()
	if object.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE and not object.can_process() and not is_item:
		return
	var thing := _new_thing(object, object.collision_layer, [])
	thing.mask = object.collision_mask
	thing.key = _key_of(object)
	if not _stage.kinds.any(thing.concerns):
		return
	for id in object.get_shape_owners():
		var holder := object.shape_owner_get_owner(id) as Node2D
		var transform := object.global_transform * object.shape_owner_get_transform(id)
		var is_one_way := object.is_shape_owner_one_way_collision_enabled(id) and not thing.is_area
		if is_one_way and transform.y.normalized().y < UPRIGHT:
			_warn(object, "is one-way and does not face up, so it is left out")
			continue
		var to_level := transform.translated(-_stage.origin)
		var reach := to_level.affine_inverse() * _with_sky()
		var pieces: Array[Dictionary] = []
		for index in object.shape_owner_get_shape_count(id):
			pieces += Outlines.of_shape(object.shape_owner_get_shape(id, index), reach)
		if pieces.is_empty():
			continue
		var middle := Outlines.around(pieces[0]["points"] as PackedVector2Array).get_center()
		var watch := _baker.watch(_stage.level, holder if holder else object, middle, _stage.clock)
		for piece in pieces:
			piece["points"] = to_level * (piece["points"] as PackedVector2Array)
			piece.merge({"places": [Vector2.ZERO], "watch": watch, "is_one_way": is_one_way})
			if object is StaticBody2D:
				piece["belt"] = (object as StaticBody2D).constant_linear_velocity.x
		thing.pieces += pieces
	# An area counts where it is now, whatever it does later.
	var watched: Array = [] if thing.meaning == "Area" else thing.pieces
	_note_part(object, thing.meaning, watched.map(func(piece: Dictionary) -> int: return piece["watch"]))
	if thing.mark.is_empty() and _has_boundary(object):
		# A game would not know where to cut it off.
		parts.erase(thing.address)
	_add(thing, object)


## A door is followed as a gate, and its shapes stay in the graph.
func _note_part(node: Node2D, meaning: String, watches: Array) -> void:
	_baker.note_part(_stage.level, node)
	if meaning not in DOORS:
		parts[HopgraphBaker.address(_stage.level, node)] = watches


## Its scene and its scripts with their settings, or for an area that has neither, its name without any number.
func _key_of(object: CollisionObject2D) -> String:
	var whole := Roles.whole_of(object, _stage.level)
	var scripts := PackedStringArray()
	for part: Node in [whole] + Array(whole.find_children("*", "", true, false)):
		var script: Script = part.get_script()
		if script != null and part != _stage.level:
			scripts.append("%s %s" % [script.resource_path, _switches(part, script)])
	if scripts.is_empty() and not object is Area2D and object.get_groups().is_empty():
		return ""
	var own_name := "" if whole.scene_file_path else String(object.name).rstrip("0123456789")
	return " ".join([whole.scene_file_path, whole.get_path_to(object), own_name, " ".join(scripts)])


## The node's exported flags and numbers, but for its size. One scene may be both a plain platform and one that falls.
func _switches(node: Node, script: Script) -> String:
	var set_ones := PackedStringArray()
	for property in script.get_script_property_list():
		var value: Variant = node.get(property["name"] as String) if property["usage"] & PROPERTY_USAGE_EDITOR else null
		if value and typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
			var is_size := RegEx.create_from_string("width|height|size|length").search(property["name"] as String) != null
			set_ones.append("" if is_size else "%s=%s" % [property["name"], value])
	return " ".join(set_ones)


func _add_tiles(tiles: TileMapLayer) -> void:
	if tiles.tile_set == null:
		return
	var found := _sorts_of_tiles(tiles)
	var places := {}
	var first_cells := {}
	for cell in tiles.get_used_cells():
		var tile := [tiles.get_cell_source_id(cell), tiles.get_cell_atlas_coords(cell), tiles.get_cell_alternative_tile(cell)]
		first_cells.get_or_add(tile, cell)
		var own: Array = places.get_or_add(tile, [])
		own.append(tiles.to_global(tiles.map_to_local(cell)) - _stage.origin)
	for tile: Array in places:
		var data := tiles.get_cell_tile_data(first_cells[tile] as Vector2i)
		if data == null:
			continue
		var names := HopgraphBaker.names_of_tile(tiles.tile_set, data)
		var transform := tiles.global_transform * Outlines.tile_transform(tile[2] as int)
		transform.origin = Vector2.ZERO
		for piece in _outlines_of_tile(tiles, data, names):
			var sort := [piece["layer"], names]
			piece.erase("layer")
			piece["points"] = transform * (piece["points"] as PackedVector2Array)
			piece["places"] = places[tile]
			(found[sort] as Thing).pieces.append(piece)
	var watch := _baker.watch(_stage.level, tiles, Vector2.ZERO, _stage.clock)
	var mark := Roles.mark_of(tiles)
	_note_part(tiles, mark.meaning if mark != null else "", [watch])
	for sort: Array in found:
		var thing: Thing = found[sort]
		thing.key = "" if _stage.kinds.any(thing.stops) else "%s %s" % [thing.address, sort]
		for piece in thing.pieces:
			piece["watch"] = watch
		if _stage.kinds.any(thing.concerns):
			_add(thing, tiles)


## A thing with no pieces for each collision layer and names that any tile of the layer's set has, since a game may set any.
func _sorts_of_tiles(tiles: TileMapLayer) -> Dictionary:
	var found := {}
	for data in Outlines.tiles_of(tiles.tile_set):
		var names := HopgraphBaker.names_of_tile(tiles.tile_set, data)
		for piece in _outlines_of_tile(tiles, data, names):
			if not found.has([piece["layer"], names]):
				found[[piece["layer"], names]] = _new_thing(tiles, piece["layer"] as int, names)
	return found


func _outlines_of_tile(tiles: TileMapLayer, data: TileData, names: PackedStringArray) -> Array[Dictionary]:
	var outlines: Array[Dictionary] = []
	for layer in tiles.tile_set.get_physics_layers_count():
		for index in data.get_collision_polygons_count(layer):
			var outline := {"points": data.get_collision_polygon_points(layer, index)}
			outline["layer"] = tiles.tile_set.get_physics_layer_collision_layer(layer)
			outline["is_one_way"] = data.is_collision_polygon_one_way(layer, index)
			outline["belt"] = data.get_constant_linear_velocity(layer).x
			if (outline["points"] as PackedVector2Array).size() > 2:
				outlines.append(outline)
	# A script may look such a tile up.
	var is_ladder := Roles.kind_by_names(Roles.names_of(tiles)) == "Ladder"
	if outlines.is_empty() and (is_ladder or Roles.kind_by_names(names) or Roles.mark_of(tiles) != null):
		var size := Vector2(tiles.tile_set.tile_size)
		outlines.append({"points": Outlines.corners(Rect2(size / -2.0, size)), "layer": 0})
	return outlines


func _add(thing: Thing, node: Node2D) -> void:
	if thing.pieces.is_empty():
		return
	things.append(thing)
	for piece in thing.pieces:
		var box := Outlines.around(piece["points"] as PackedVector2Array)
		var places := Outlines.around(piece["places"] as Array)
		if not _has_boundary(node):
			_extent = _extent.merge(Rect2(box.position + places.position, box.size + places.size))
		box.position += (piece["places"][0] as Vector2) + _stage.origin - node.global_position
		if is_same(piece, thing.pieces[0]):
			thing.box = box
		elif piece["watch"] == thing.pieces[0]["watch"] and not node is TileMapLayer:
			thing.box = thing.box.merge(box)


func _add_link(link: HopgraphLink2D) -> void:
	if link.end == null:
		_warn(link, "has no End, so it is left out")
		return
	var entry := {"name": HopgraphBaker.address(_stage.level, link), "ticks": _stage.ticks(link.time)}
	entry["from"] = link.global_position - _stage.origin
	entry["to"] = link.end.global_position - _stage.origin
	entry["both_ways"] = link.both_ways
	if link.gate:
		entry["gate"] = link.gate
	links.append(entry)
