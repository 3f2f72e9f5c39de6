extends RefCounted
## A bake under way. It runs in a Godot of its own, so that the level's scripts cannot harm the editor, and as fast as
## that can go. Nothing is saved before its end.

const Record := preload("record.gd")

## The worker's lines start with this, which tells them from what the game prints.
const PREFIX := "hopgraph> "
## The variables that say where `user://` is. The game gets an empty one, and cannot overwrite its saves.
const HOMES := {"Linux": "XDG_DATA_HOME", "Windows": "APPDATA", "macOS": "HOME"}
const MOST_GAME_ERRORS := 12

var scene: String
## From 0 to 1.
var progress := 0.0
var activity := "Starting"
## Why it failed; empty if it did not.
var error := ""
var warnings := PackedStringArray()
## It is empty for a level with no player or no exit. Otherwise it has an `error`, or whether the level `passes`, the
## `verdict`, the `lines` of the report, what is `unchecked`, whether it `has_warnings`, and the path of the player's
## `level`. Unless the game crashed, it has the `fingerprint` of all that the verdict depends on.
var sign_off := {}

## That of the bake, once the worker has saved it.
var _folder := ""
var _report := PackedStringArray()
var _game_errors := PackedStringArray()
var _is_over := false
## What the body is being tried against, and the things that have made the game quit when it was.
var _probe := ""
var _fatal := PackedStringArray()
var _began := Time.get_ticks_msec()
var _process := -1
var _reader: Thread
var _unread := PackedStringArray()
var _lock := Mutex.new()


func _init(path: String) -> void:
	scene = path
	_start()


## Takes in what the worker has said. Call it until it returns false.
func is_running() -> bool:
	if _reader == null:
		return false
	var is_over := not _reader.is_alive()
	_lock.lock()
	var said := _unread.duplicate()
	_unread.clear()
	_lock.unlock()
	for line in said:
		_hear(line)
	if is_over:
		_finish()
		if _reader == null and _folder and error.is_empty():
			Record.write(_folder, scene, sign_off)
	return _reader != null


func cancel() -> void:
	if _reader != null:
		OS.kill(_process)
		_reader.wait_to_finish()
		_reader = null
		error = "it was cancelled"


## How it ended, for a log.
func lines() -> PackedStringArray:
	if not error.is_empty():
		var all := PackedStringArray(["hopgraph: %s was not baked: %s." % [scene, error]])
		if not _game_errors.is_empty():
			all.append("Meanwhile the game printed:")
		return all + _game_errors
	var seconds := (Time.get_ticks_msec() - _began) / 1000.0
	return PackedStringArray(["hopgraph: baked %s in %.1f s" % [scene, seconds]]) + _report + warnings + lines_of(scene, sign_off)


## The report of a job's sign-off of the scene at `path`.
static func lines_of(path: String, outcome: Dictionary) -> PackedStringArray:
	if outcome.has("error"):
		return ["hopgraph: %s was not solved: %s." % [path, outcome["error"]]]
	if outcome.is_empty():
		return []
	return PackedStringArray(["hopgraph: %s is %s" % [path, outcome["verdict"]]] + (outcome["lines"] as Array))


func _start() -> void:
	var own: Script = get_script()
	var rate := str(ProjectSettings.get_setting("physics/common/physics_ticks_per_second"))
	var arguments := PackedStringArray(["--headless", "--quiet", "--fixed-fps", rate])
	arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
	arguments.append_array(["-s", own.resource_path.get_base_dir().path_join("worker.gd"), "--", scene])
	var variable: String = HOMES.get(OS.get_name(), "XDG_DATA_HOME")
	var home := OS.get_environment(variable)
	OS.set_environment(variable, ProjectSettings.globalize_path("res://.godot/hopgraph"))
	var started := OS.execute_with_pipe(OS.get_executable_path(), arguments + _fatal)
	if home.is_empty():
		OS.unset_environment(variable)
	else:
		OS.set_environment(variable, home)
	if started.is_empty():
		error = "Godot could not be started"
		return
	_process = started["pid"]
	_reader = Thread.new()
	_reader.start(_read.bind(started))


## It keeps all the pipes open, since a write to a closed one would end the worker.
func _read(pipes: Dictionary) -> void:
	var pipe: FileAccess = pipes["stderr"]
	while pipe.get_error() == OK:
		var line := pipe.get_line()
		_lock.lock()
		_unread.append(line)
		_lock.unlock()


func _hear(line: String) -> void:
	if not line.begins_with(PREFIX):
		if _game_errors.size() < MOST_GAME_ERRORS and not line.is_empty() and not _game_errors.has(line):
			_game_errors.append(line)
		return
	var news: Dictionary = JSON.parse_string(line.trim_prefix(PREFIX))
	progress = news.get("progress", progress)
	activity = news.get("activity", activity)
	error = news.get("error", error)
	_probe = news.get("probe", _probe)
	_is_over = news.get("is_over", _is_over or news.has("error") or news.has("report"))
	sign_off = news.get("sign_off", sign_off)
	_folder = news.get("folder", _folder)
	_report = news.get("report", _report)
	warnings = news.get("warnings", warnings)


func _finish() -> void:
	_reader.wait_to_finish()
	_reader = null
	# Asking for this lets the system forget the process.
	OS.get_process_exit_code(_process)
	if _is_over:
		return
	if not _probe.is_empty() and not _fatal.has(_probe):
		_fatal.append(_probe)
		_start()
	elif sign_off.is_empty():
		error = "the game quit or crashed while it was being played"
