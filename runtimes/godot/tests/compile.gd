extends SceneTree
## Compiles each script that is named, so that Godot prints what is wrong with it.


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		if load(path) == null:
			quit(1)
			return
	quit()
