@tool
extends EditorPlugin

const Export := preload("export.gd")
const Toolbar := preload("toolbar.gd")

var _export := Export.new()
var _toolbar: Toolbar


func _enter_tree() -> void:
	_toolbar = Toolbar.new()
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)
	add_export_plugin(_export)
	scene_changed.connect(_toolbar.refresh.unbind(1))
	scene_saved.connect(_toolbar.refresh.unbind(1), CONNECT_DEFERRED)
	resource_saved.connect(_toolbar.refresh.unbind(1), CONNECT_DEFERRED)
	EditorInterface.get_file_system_dock().files_moved.connect(_move_bake)


func _exit_tree() -> void:
	EditorInterface.get_file_system_dock().files_moved.disconnect(_move_bake)
	remove_export_plugin(_export)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _toolbar)
	_toolbar.free()


## A scene that is moved or renamed takes its bake along.
func _move_bake(old_file: String, new_file: String) -> void:
	var from := old_file.get_basename() + ".hopgraph"
	var to := new_file.get_basename() + ".hopgraph"
	var is_scene := old_file.get_extension() in ["tscn", "scn"]
	if is_scene and DirAccess.dir_exists_absolute(from) and not DirAccess.dir_exists_absolute(to):
		DirAccess.rename_absolute(from, to)
