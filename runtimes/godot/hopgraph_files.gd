# Files and JSON, for the other scripts here.
#
# Godot 3 and 4 name these differently, and each refuses a script that has the other's names. So the
# few lines that differ are kept as text, and the right ones are compiled when they are needed.

const GODOT_3: String = """
func open(path, writing):
	var file = File.new()
	return file if file.open(path, File.WRITE if writing else File.READ) == OK else null

func parse(text):
	return JSON.parse(text).result
"""

const GODOT_4: String = """
func open(path, writing):
	return FileAccess.open(path, FileAccess.WRITE if writing else FileAccess.READ)

func parse(text):
	return JSON.parse_string(text)
"""


# An empty file to write to, or null if it cannot be made.
static func create(path: String):
	return _calls().open(path, true)


# {"data": what the file holds, "error": why there is none, or ""}
static func read_json(path: String) -> Dictionary:
	var calls = _calls()
	var file = calls.open(path, false)
	if file == null:
		return {"data": null, "error": "%s cannot be opened" % path}
	var data = calls.parse(file.get_as_text())
	if data == null:
		return {"data": null, "error": "%s is not JSON" % path}
	return {"data": data, "error": ""}


static func _calls():
	var compiled = GDScript.new()
	compiled.source_code = GODOT_3 if Engine.get_version_info()["major"] == 3 else GODOT_4
	compiled.reload()
	return compiled.new()
