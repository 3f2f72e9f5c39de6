# For Godot 3: makes each trip in trips.json, and prints how it went.
extends SceneTree

const Files = preload("res://hopgraph_files.gd")
const Hopgraph = preload("res://hopgraph.gd")


func _init():
	var data = Files.read_json("res://export.json")["data"]
	for trip in Files.read_json("res://trips.json")["data"]:
		var graph = Hopgraph.Graph.new(data, trip["profile"])
		for id in trip.get("floats", []):
			graph.disabled[id] = true
		for id in trip.get("ints", []):
			graph.disabled[int(id)] = true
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
