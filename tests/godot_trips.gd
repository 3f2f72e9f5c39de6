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
		graph.level.set_clock(int(trip.get("tick", 0)))
		var walker = Hopgraph.Walker.new(graph, Vector2(trip["from"][0], trip["from"][1]))
		walker.set_target(Vector2(trip["to"][0], trip["to"][1]))
		var longest_step = 0.0
		var cost = null
		for _tick in range(9000):
			var before = walker.position
			walker.step()
			graph.level.set_clock(graph.level.clock + 1)
			cost = walker.cost if cost == null else cost
			if walker.forced != "":
				graph.level.set_gate(walker.forced, true)
			longest_step = max(longest_step, before.distance_to(walker.position))
			if walker.state in ["arrived", "no route"]:
				break
		var end = [walker.position.x, walker.position.y]
		print("trip ", to_json([walker.state, min(cost, 1e6), end, longest_step]))
	quit()
