extends RefCounted
## What counts in a script's source, which other files it takes its numbers from, and whether it loads.

const Spawned := preload("spawned.gd")

const STRING := r'"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*+"' + r"|'''[\s\S]*?'''|'(?:\\.|[^'\\\n])*+'"
## A comment, or in the group a string, the start of a line of code with its indentation, or any other word.
const TOKEN := r"#.*|(" + STRING + r"|\n[ \t]*(?=[^\s#])|\w+|\S)"
const NAMED: Array[String] = ["gd", "tres", "res"]


## They leave out comments, empty lines and the spaces within a line, none of which changes what a script does.
static func tokens(source: String) -> PackedStringArray:
	var all := PackedStringArray()
	for found in RegEx.create_from_string(TOKEN).search_all("\n" + source.replace("\r", "")):
		if found.get_start(1) >= 0:
			all.append(found.get_string(1))
	return all


## The paths of the scripts and the resources that the script at `path` names among its `words`, by a path or by a class.
static func named_by(path: String, words: PackedStringArray) -> PackedStringArray:
	var classes := {}
	for entry in ProjectSettings.get_global_class_list():
		classes[str(entry["class"])] = entry["path"]
	var paths := PackedStringArray()
	for word in words:
		var is_string := word.length() > 2 and word[0] in "\"'"
		var named: String = Spawned.resolved(word.substr(1, word.length() - 2), path) if is_string else classes.get(word, "")
		# A game writes its saves to `user://`.
		if named.begins_with("res://") and named.get_extension() in NAMED and not paths.has(named) and ResourceLoader.exists(named):
			paths.append(named)
	return paths


## The scripts that Godot could not load, of `scene` and of the scenes in it. Their nodes are left with no script, and with no
## word of why.
static func broken_in(scene: String) -> PackedStringArray:
	var paths: Array[String] = [scene]
	var broken := PackedStringArray()
	# The list grows while it is gone through.
	for path in paths:
		if path.ends_with(".gd") and not (ResourceLoader.exists(path) and (load(path) as Script).can_instantiate()):
			broken.append(path)
		elif path.get_extension() in ["tscn", "scn"] and ResourceLoader.exists(path):
			for entry in ResourceLoader.get_dependencies(path):
				var named := entry.split("::")[-1]
				# A file that has been moved is still found by its id.
				var id := ResourceUID.text_to_id(entry.get_slice("::", 0))
				named = ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else named
				if not paths.has(named):
					paths.append(named)
	return broken
