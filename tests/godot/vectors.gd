# For Godot 3: shows a pilot what Rust's saw in each run, and prints where it first chose otherwise.
extends SceneTree

const Files = preload("res://hopgraph_files.gd")
const Hopgraph = preload("res://hopgraph.gd")
const Pilot = preload("res://hopgraph_pilot.gd")


func _init() -> void:
	for batch in Files.read_json("res://vectors.json")["data"]:
		var graph = Hopgraph.Graph.new(batch["export"], batch["profile"])
		for ticks in batch["runs"]:
			graph.level = Hopgraph.Level.new(batch["export"])
			print("run ", to_json(_first_difference(graph, ticks)))
	quit()


func _first_difference(graph, ticks: Array):
	var pilot = Pilot.new(graph)
	for index in range(ticks.size()):
		var tick: Dictionary = ticks[index]
		graph.level.set_clock(int(tick["clock"]))
		for gate in tick["open"]:
			graph.level.set_gate(gate, tick["open"][gate])
		if tick["target"] == null:
			pilot.clear_target()
		else:
			pilot.set_target(_vector(tick["target"]))
		var stance: String = tick["stance"]
		var feet: Vector2 = Vector2(NAN, NAN) if stance == "Dead" else _vector(tick["feet"])
		var velocity: Vector2 = _vector(tick["velocity"])
		var buttons: int = pilot.step(feet, velocity, false, false)
		if (
			buttons != tick["buttons"]
			or pilot.state != tick["state"]
			or pilot.forced != tick["forced"]
		):
			return {"tick": index, "rust": tick, "godot": [buttons, pilot.state]}
	return null


func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])
