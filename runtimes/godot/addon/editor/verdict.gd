@tool
extends Button
## Says whether the open scene's last bake signed it off. A press shows the findings.

## The user wants to see this level in hopgraph's window.
signal open_requested(level: String)

const Fingerprint := preload("../bake/fingerprint.gd")
const Job := preload("../bake/job.gd")
const Record := preload("../bake/record.gd")

const PURPOSE := "Whether the player can finish this level and cannot get stuck, as of the last bake."
## The editor does not wrap a tooltip, so its lines are broken after this many letters.
const TOOLTIP_WIDTH := 90

var _sign_off := {}
var _dialog := AcceptDialog.new()
var _text := TextEdit.new()
var _open: Button


func _init() -> void:
	_text.editable = false
	_text.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	_text.add_theme_color_override("font_readonly_color", EditorInterface.get_editor_theme().get_color("font_color", "Label"))
	_dialog.title = "Signing the level off"
	_dialog.add_child(_text)
	_open = _dialog.add_button("Watch the runs in hopgraph")
	_open.pressed.connect(func() -> void: open_requested.emit(_sign_off["level"] as String))
	add_child(_dialog)
	pressed.connect(func() -> void: _dialog.popup_centered(Vector2(760, 420) * EditorInterface.get_editor_scale()))


func has_verdict() -> bool:
	return not _sign_off.is_empty()


## Shows the verdict on `scene`, unless that has changed since. Its bake is in `folder`, and may be known to be stale.
func refresh(scene: String, folder: String, is_bake_stale: bool) -> void:
	_sign_off = Record.read(folder, scene)
	_text.text = "\n".join(Job.lines_of(scene, _sign_off)).trim_prefix("hopgraph: ")
	_open.visible = not _sign_off.has("error")
	var is_stale := is_bake_stale
	if not is_stale and _sign_off.has("fingerprint"):
		is_stale = _sign_off["fingerprint"] != Fingerprint.of_verdict(scene, folder)
	var look := PackedStringArray(["Changed since it was solved", "StatusWarning"]) if is_stale else look_of(_sign_off)
	text = look[0]
	icon = EditorInterface.get_editor_theme().get_icon(look[1], "EditorIcons")
	tooltip_text = PURPOSE if is_stale else tooltip_of(_sign_off)


## The button's words for a job's `sign_off`, and the name of its icon.
static func look_of(sign_off: Dictionary) -> PackedStringArray:
	if not sign_off.get("passes", false):
		return ["Not solved" if sign_off.has("error") else "Not signed off", "StatusError"]
	var doubts := PackedStringArray(["warnings"] if sign_off["has_warnings"] else [])
	var count := (sign_off["unchecked"] as Array).size()
	if count > 0:
		doubts.append("%d %s not checked" % [count, "thing" if count == 1 else "things"])
	if doubts.is_empty():
		return ["Signed off", "StatusSuccess"]
	return ["Signed off, with " + " and ".join(doubts), "StatusWarning"]


## What the button is for, and each thing that a job's `sign_off` has not checked.
static func tooltip_of(sign_off: Dictionary) -> String:
	var lines := PackedStringArray([PURPOSE])
	for thing: String in sign_off.get("unchecked", []):
		lines.append_array(["", "Not checked:"])
		for word in (thing + ".").split(" "):
			if lines[-1].length() + word.length() < TOOLTIP_WIDTH:
				lines[-1] += " " + word
			else:
				lines.append(word)
	return "\n".join(lines)
