@tool
extends HBoxContainer
## Bake, its verdict and Open in hopgraph, above the viewport of a scene that has a region.

const Job := preload("../bake/job.gd")
const Verdict := preload("verdict.gd")

const PROGRAMS := {"Linux": "linux-%s/hopgraph", "Windows": "windows-%s/hopgraph.exe", "macOS": "macos/hopgraph"}

var _job: Job
var _bake := Button.new()
var _progress := ProgressBar.new()
var _cancel := Button.new()
var _kinds := OptionButton.new()
var _open := Button.new()
var _verdict := Verdict.new()
var _failure := AcceptDialog.new()


func _ready() -> void:
	_bake.pressed.connect(_start)
	_progress.custom_minimum_size.x = 110.0 * EditorInterface.get_editor_scale()
	_progress.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_cancel.text = "Cancel"
	_cancel.pressed.connect(_stop)
	_kinds.tooltip_text = "The kind of agent whose graph is drawn and opened."
	_kinds.item_selected.connect(func(index: int) -> void: _region().drawn_kind = _kinds.get_item_text(index))
	_open.text = "Open in hopgraph"
	_open.tooltip_text = "Inspect, record and disable edges in hopgraph's window. Save there, and then bake again."
	_open.pressed.connect(func() -> void: _open_window("%s/%s.ron" % [_region().get_bake_folder(), _kinds.text]))
	_verdict.open_requested.connect(_open_window)
	_failure.title = "The level was not baked"
	_failure.dialog_autowrap = true
	for button: Button in [_bake, _cancel, _verdict, _kinds, _open]:
		button.theme_type_variation = &"FlatButton"
		button.focus_mode = Control.FOCUS_NONE
	for part: Node in [_bake, _progress, _cancel, _verdict, _kinds, _open, _failure]:
		add_child(part)
	EditorInterface.get_selection().selection_changed.connect(_lay_out, CONNECT_DEFERRED)
	refresh()


func _exit_tree() -> void:
	if _job != null:
		_job.cancel()


func _notification(what: int) -> void:
	# hopgraph's window may have saved meanwhile.
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		refresh.call_deferred()


func _process(_delta: float) -> void:
	if _job == null:
		return
	if _job.is_running():
		_progress.value = 100.0 * _job.progress
		_bake.text = _job.activity
		return
	var lines := _job.lines()
	if _job.error:
		_failure.dialog_text = "\n".join(lines).trim_prefix("hopgraph: ")
		_failure.popup_centered(Vector2(640, 0) * EditorInterface.get_editor_scale())
	print("\n".join(lines))
	_job = null
	EditorInterface.get_resource_filesystem().scan()
	refresh()


## Takes in a change of the scene or of its bake.
func refresh() -> void:
	var region := _region()
	if region != null:
		region.reload()
		var problems := region.get_problems()
		_bake.tooltip_text = "\n".join(problems) if problems else "Find the routes of this level's agents. The bake is up to date."
		_bake.icon = EditorInterface.get_editor_theme().get_icon("NodeWarning" if problems else "Bake", "EditorIcons")
		_verdict.refresh(EditorInterface.get_edited_scene_root().scene_file_path, region.get_bake_folder(), not problems.is_empty())
		for agent in region.get_parent().find_children("*", "HopgraphAgent2D"):
			agent.update_configuration_warnings()
	_show(region)


func _lay_out() -> void:
	if visible != (_region() != null):
		refresh()


func _show(region: HopgraphRegion2D) -> void:
	visible = region != null or _job != null
	var kinds := PackedStringArray() if region == null or _job != null else region.get_kinds()
	_bake.text = "Bake"
	_bake.disabled = _job != null
	_progress.visible = _job != null
	_cancel.visible = _job != null
	_verdict.visible = _job == null and region != null and _verdict.has_verdict()
	_open.visible = not kinds.is_empty()
	_kinds.visible = kinds.size() > 1
	_kinds.clear()
	for kind in kinds:
		_kinds.add_item(kind)
	if kinds:
		_kinds.select(maxi(kinds.find(region.drawn_kind), 0))


func _region() -> HopgraphRegion2D:
	var root := EditorInterface.get_edited_scene_root()
	var regions := [] if root == null else root.find_children("*", "HopgraphRegion2D")
	return null if regions.is_empty() else regions[0]


func _start() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root.scene_file_path.is_empty():
		_failure.dialog_text = "Save the scene first. Its bake is kept beside it."
		_failure.popup_centered(Vector2(420, 0) * EditorInterface.get_editor_scale())
		return
	# This also saves a scene that is unchanged but in an older format, which would look changed after its next save.
	EditorInterface.save_scene()
	EditorInterface.save_all_scenes()
	_job = Job.new(root.scene_file_path)
	_progress.value = 0.0
	_show(_region())


func _stop() -> void:
	_job.cancel()
	_job = null
	refresh()


func _open_window(level: String) -> void:
	var name_there: String = PROGRAMS.get(OS.get_name(), "hopgraph")
	var machine := Engine.get_architecture_name().replace("arm64", "aarch64")
	var program := ProjectSettings.globalize_path("res://addons/hopgraph/bin/" + name_there.replace("%s", machine))
	if not FileAccess.file_exists(program):
		program = "hopgraph"
	elif OS.get_name() != "Windows":
		# Unpacking an archive may have taken away the right to run it.
		FileAccess.set_unix_permissions(program, FileAccess.get_unix_permissions(program) | FileAccess.UNIX_EXECUTE_OWNER)
	if OS.create_process(program, [ProjectSettings.globalize_path(level)]) < 0:
		push_error("hopgraph: %s could not be started." % program)
