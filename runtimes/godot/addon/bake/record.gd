extends RefCounted
## Keeps a level's verdict with its bake, so that the toolbar can show it whenever the scene is open.

const Fingerprint := preload("fingerprint.gd")


## Keeps a job's `sign_off` of `scene` in the bake's `folder`. An empty one takes away what was there.
static func write(folder: String, scene: String, sign_off: Dictionary) -> void:
	var path := _path_in(folder)
	if sign_off.is_empty():
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)
		return
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		push_error("hopgraph: %s could not be written: %s." % [path, error_string(FileAccess.get_open_error())])
		return
	file.store_line(JSON.stringify({"scene": scene, "sign_off": sign_off}, "\t"))


## The sign-off that `folder` has for `scene`. It is empty if there is none, or if a merge has spoilt its file.
static func read(folder: String, scene: String) -> Dictionary:
	var json := JSON.new()
	if not FileAccess.file_exists(_path_in(folder)) or json.parse(FileAccess.get_file_as_string(_path_in(folder))) != OK:
		return {}
	var kept: Dictionary = json.data if json.data is Dictionary else {}
	return kept.get("sign_off", {}) if kept.get("scene") == scene else {}


## An exported game gets the JSON files of the bake's own folder, and has no use for this one.
static func _path_in(folder: String) -> String:
	return folder.path_join(Fingerprint.PLAYER).path_join("verdict.json")
