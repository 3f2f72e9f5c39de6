# For Godot 4: plays each scene in probe.json. Prints where the physics has each body's shapes
# on each tick, and which bodies are at each of the job's points at the end.
extends SceneTree


func _initialize() -> void:
	var results: Array = []
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://probe.json")):
		results.append(await _play(job))
	print("probed ", JSON.stringify(results))
	quit()


func _play(job: Dictionary) -> Dictionary:
	await process_frame
	var packed: PackedScene = load(job["scene"])
	var scene: Node = packed.instantiate()
	root.add_child(scene)
	var places: Dictionary = {}
	for tick: int in int(job["ticks"]):
		await physics_frame
		for body: PhysicsBody2D in scene.find_children("*", "PhysicsBody2D", true, false):
			if body.name != "Player" and _collides(body):
				_note(body, str(scene.get_path_to(body)), tick, places)
	var hits: Array = []
	for point: Array in job["points"]:
		hits.append(_bodies_at(scene, Vector2(point[0], point[1])))
	scene.free()
	return {"places": places, "hits": hits}


func _collides(body: PhysicsBody2D) -> bool:
	var is_here: bool = PhysicsServer2D.body_get_space(body.get_rid()) == root.world_2d.space
	return is_here and body.get_collision_layer_value(1)


# The server is asked, since a node may be elsewhere than what it collides with.
func _note(body: PhysicsBody2D, path: String, tick: int, places: Dictionary) -> void:
	var rid: RID = body.get_rid()
	var frame: Transform2D = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_TRANSFORM)
	for index: int in PhysicsServer2D.body_get_shape_count(rid):
		if not body.is_shape_owner_disabled(body.shape_find_owner(index)):
			var middle: Vector2 = frame * PhysicsServer2D.body_get_shape_transform(rid, index).origin
			var seen: Array = places.get_or_add("%s:%d" % [path, index], [])
			seen.append([tick, [middle.x, middle.y]])


func _bodies_at(scene: Node, point: Vector2) -> Array[String]:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = 1
	var paths: Array[String] = []
	for hit: Dictionary in root.world_2d.direct_space_state.intersect_point(query):
		var collider: Node = hit["collider"]
		if collider.name != "Player":
			paths.append(str(scene.get_path_to(collider)))
	return paths
