# For Godot 3: plays the scene in probe.json, and prints which of its points are in still solids,
# and where the shapes of its kinematic bodies are on each tick.
extends SceneTree

var _job: Dictionary = {}
var _movers: Array = []
var _places: Array = []


func _initialize() -> void:
	var file: File = File.new()
	assert(file.open("res://probe.json", File.READ) == OK)
	_job = parse_json(file.get_as_text())
	var scene: Node = load(_job["scene"]).instance()
	root.add_child(scene)
	_find_movers(scene)


func _iteration(_delta: float) -> bool:
	var now: Array = []
	for mover in _movers:
		now.append([mover.global_position.x, mover.global_position.y])
	_places.append(now)
	if _places.size() < _job["ticks"]:
		return false
	var solid: Array = []
	for point in _job["points"]:
		solid.append(_is_solid(Vector2(point[0], point[1])))
	print("probed ", to_json({"solid": solid, "places": _places}))
	quit()
	return false


func _find_movers(node: Node) -> void:
	if node is CollisionShape2D and node.get_parent() is KinematicBody2D:
		_movers.append(node)
	for child in node.get_children():
		_find_movers(child)


func _is_solid(point: Vector2) -> bool:
	for hit in root.world_2d.direct_space_state.intersect_point(point, 32, [], int(_job["mask"])):
		if hit["collider"] is TileMap or _is_fixed(hit["collider"]):
			return true
	return false


func _is_fixed(body: Node) -> bool:
	for index in range(_movers.size()):
		if _movers[index].get_parent() == body:
			var has_stayed: bool = _places[0][index] == _places[-1][index]
			return has_stayed and _places[0][index] == _places[50][index] and not body.get_script()
	return body is StaticBody2D
