# For Godot 3: makes each trip in trips.json, and prints how it went.
extends SceneTree

const Hopgraph = preload("res://hopgraph.gd")


func _read(path):
	var file = File.new()
	file.open(path, File.READ)
	return parse_json(file.get_as_text())


func _init():
	var data = _read("res://export.json")
	for trip in _read("res://trips.json"):
		var graph = Hopgraph.Graph.new(data, trip["profile"])
		var walker = Hopgraph.Walker.new(graph, Vector2(trip["from"][0], trip["from"][1]))
		walker.set_target(Vector2(trip["to"][0], trip["to"][1]))
		var longest_step = 0.0
		for _tick in range(9000):
			var before = walker.position
			walker.step()
			longest_step = max(longest_step, before.distance_to(walker.position))
			if walker.state in ["arrived", "no route"]:
				break
		var end = [walker.position.x, walker.position.y]
		print("trip ", to_json([walker.state, min(walker.cost, 1e6), end, longest_step]))
	quit()
