@tool
extends EditorExportPlugin
## Gives an exported game each scene's graphs, whatever its filters are, and nothing of the add-on but the runtime.

const ADDON := "res://addons/hopgraph/"


## Plugins are asked in the order of their names, and this has to come before the one that compiles scripts.
func _get_name() -> String:
	return "Add-on hopgraph"


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	var folder := path.get_basename() + ".hopgraph"
	if path.contains(".hopgraph/") or (path.begins_with(ADDON) and type != "GDExtension"):
		skip()
	elif type == "PackedScene" and DirAccess.dir_exists_absolute(folder):
		for name in DirAccess.get_files_at(folder):
			if name.ends_with(".json"):
				add_file(folder.path_join(name), FileAccess.get_file_as_bytes(folder.path_join(name)), false)
