extends SceneTree
## Does what the Bake button does, for each scene that is named:
##
##     godot --headless --path GAME -s addons/hopgraph/bake.gd -- res://LEVEL.tscn
##
## With `--sign-off` among them, it also fails unless each level is signed off.

const Job := preload("bake/job.gd")

const POLL_MSEC := 20
const SIGN_OFF := "--sign-off"


func _initialize() -> void:
	# The game is run elsewhere, so its autoloads have no business here.
	for autoload in root.get_children():
		autoload.free()
	var scenes := Array(OS.get_cmdline_user_args()).filter(func(it: String) -> bool: return it != SIGN_OFF)
	if scenes.is_empty():
		printerr("hopgraph: name a scene after `--`, as in `-- res://level.tscn`.")
		quit(2)
		return
	if not ClassDB.class_exists("HopgraphBaker"):
		# The editor has not seen the add-on yet.
		var project := ProjectSettings.globalize_path("res://")
		OS.execute(OS.get_executable_path(), ["--headless", "--path", project, "--import"], [], true)
	var status := 0
	for scene: String in scenes:
		if not _bake(ProjectSettings.localize_path(scene)):
			status = 1
	quit(status)


func _bake(scene: String) -> bool:
	var job := Job.new(scene)
	while job.is_running():
		OS.delay_msec(POLL_MSEC)
	for line in job.lines():
		if job.error.is_empty():
			print(line)
		else:
			printerr(line)
	if job.error or SIGN_OFF not in OS.get_cmdline_user_args():
		return job.error.is_empty()
	if job.sign_off.is_empty():
		printerr("hopgraph: %s was not solved, since it has no player or no exit. Give its exit a HopgraphItem2D." % scene)
	return job.sign_off.get("passes", false)
