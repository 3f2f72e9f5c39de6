extends SceneTree
## Has the scripts of the last release, which games have copied, walk through `export.json`.


func _initialize() -> void:
	var released: GDScript = load("res://hopgraph.gd")
	var classes := released.get_script_constant_map()
	var data: Variant = JSON.parse_string(FileAccess.get_file_as_string("res://export.json"))
	var graph: Object = (classes["Graph"] as GDScript).new(data, "runner")
	var walker: Object = (classes["Walker"] as GDScript).new(graph, Vector2(72, 432))
	walker.call("set_target", Vector2(620, 200))
	for _tick in 3000:
		walker.call("step")
	print("said ", JSON.stringify([graph.get("error"), walker.get("state")]))
	quit()
