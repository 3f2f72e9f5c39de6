extends RefCounted
## What a node is to a level: a character, or a piece of the ground, and what it is called.

## A body that could walk about is ground if it has one of these in its names.
const GROUND_WORDS: Array[String] = ["platform", "elevator", "lift", "door", "gate", "bridge"]
## An instanced scene with more nodes than this is a part of the level, and not one thing in it.
const LARGEST_THING := 40


## Whether it is a body that moves freely.
static func is_actor(node: Node) -> bool:
	if not (node is CharacterBody2D or node is RigidBody2D) or mark_of(node) != null:
		return false
	var parts := node.find_children("*", "", true, false)
	if parts.any(func(part: Node) -> bool: return part is HopgraphAgent2D):
		return true
	if node is RigidBody2D:
		return not (node as RigidBody2D).freeze
	var words := "_".join([node.name, node.scene_file_path.get_file().get_basename()]).to_snake_case()
	var is_ground := Array(words.split("_")).any(func(word: String) -> bool: return word in GROUND_WORDS)
	return not is_ground and (parts + [node]).any(func(part: Node) -> bool: return part.get_script() != null)


static func mark_of(node: Node) -> HopgraphMark2D:
	for child in node.get_children():
		if child is HopgraphMark2D:
			return child
	return mark_of(node.get_parent()) if node.get_parent().is_class("TileMap") else null


## The root of the small instanced scene that `node` is a part of, or else the node.
static func whole_of(node: Node, level: Node) -> Node:
	var whole := node.owner
	if node.scene_file_path or whole == null or whole == level or not level.is_ancestor_of(whole):
		return node
	var parts := whole.find_children("*", "", true, false)
	var has_tiles := parts.any(func(part: Node) -> bool: return part is TileMapLayer)
	return whole if parts.size() <= LARGEST_THING and not has_tiles else node


## Its name, its groups', its scene's and its script's.
static func names_of(node: Node) -> PackedStringArray:
	var names := PackedStringArray([node.name, node.scene_file_path.get_file().get_basename()])
	for group in node.get_groups():
		names.append(group)
	var script: Script = node.get_script()
	if script != null:
		names.append(script.resource_path.get_file().get_basename())
	return names


## Whether any of `names` has one of `words`, which are in lower case.
static func mentions(names: PackedStringArray, words: Array) -> bool:
	var own := RegEx.create_from_string("[^a-z]+").sub(" ".join(names).to_snake_case(), " ", true).split(" ")
	return words.any(func(word: String) -> bool: return word in own)


## "Exit", "Coin", "Key" or "Ability" if its item or its names say that it is one, and otherwise nothing.
static func item_kind(node: Node, level: Node) -> String:
	var item := item_of(node)
	if item != null:
		return "" if item.kind == "Nothing" else item.kind
	var names := names_of(node) + names_of(whole_of(node, level))
	if not node is Area2D or mark_of(node) != null or kind_by_names(names):
		return ""
	for name in names:
		if HopgraphBaker.item_by_name(name):
			return HopgraphBaker.item_by_name(name)
	return ""


static func item_of(node: Node) -> HopgraphItem2D:
	for child in node.get_children():
		if child is HopgraphItem2D:
			return child
	return null


## "Hazard" or "Ladder" by the first of `names` that says either, or nothing.
static func kind_by_names(names: PackedStringArray) -> String:
	for name in names:
		var kind := HopgraphBaker.kind_by_name(name)
		if kind:
			return kind
	return ""


## A global place where a character may start: where one is, or else a marker.
static func start_of(level: Node) -> Vector2:
	for type: String in ["CharacterBody2D", "RigidBody2D", "Marker2D", "HopgraphRegion2D"]:
		for node: Node2D in level.find_children("*", type, true, false):
			return node.global_position
	return Vector2.ZERO
