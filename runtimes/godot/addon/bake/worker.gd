extends SceneTree
## The bake itself, which a job starts in a Godot of its own. Its arguments are the scene, and then the things that are
## known to make the game quit.

const Audition := preload("audition.gd")
const Code := preload("code.gd")
const Doors := preload("doors.gd")
const Fingerprint := preload("fingerprint.gd")
const Items := preload("items.gd")
const Job := preload("job.gd")
const Lifts := preload("lifts.gd")
const Player := preload("player.gd")
const Probe := preload("probe.gd")
const Scene := preload("scene.gd")
const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## How long a level is given to build itself, in seconds.
const BUILDING := 1.0
## The level is watched for each of these times in turn, in seconds, until all that moves has repeated itself.
const WATCHES: Array[float] = [12.0, 12.0, 24.0, 48.0]
## The share of the whole that is done before the first drill.
const WATCHED := 0.1
const NOTHING_TO_DO := (
	"it has no HopgraphAgent2D and no exit for a player. For routes, put an agent under a body; if a script adds them, list "
	+ "their scenes in the region's Agent Scenes. To sign the level off, put a HopgraphItem2D under the area of its exit"
)

var _baker := HopgraphBaker.new()
var _stage: Stage
var _doors: Doors
var _lifts: Lifts
var _survey: Survey
var _told := -1.0
## Whether the level has a player, and what may be an exit.
var _may_sign_off := false
## What the report says besides the drills' own lines.
var _notes := PackedStringArray()


func _initialize() -> void:
	Engine.set_meta("hopgraph_baking", true)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var result := await _bake(arguments)
	_tell(result if result.has("error") else result.merged({"folder": _stage.folder}))
	if _may_sign_off and not result.has("error"):
		_tell({"sign_off": {"error": "the game quit or crashed while its player was being played"}, "is_over": false})
		var sign_off := await _sign_off(arguments[0], arguments.slice(1))
		sign_off["fingerprint"] = Fingerprint.of_verdict(arguments[0], _stage.folder)
		_tell({"sign_off": sign_off, "is_over": true})
	quit()


func _bake(arguments: PackedStringArray) -> Dictionary:
	var path := arguments[0]
	var packed: PackedScene = load(path) as PackedScene if ResourceLoader.exists(path) else null
	if packed == null:
		return {"error": "there is no such scene, or it does not load"}
	# It is taken before the level's scripts can change any resource.
	Fingerprint.of_scene(path, false)
	Fingerprint.of_scene(path, true)
	_tell({"activity": "Watching the level"})
	_stage = Stage.new(packed)
	_doors = Doors.new(_stage, _baker)
	root.add_child(_stage)
	var failure := await _stage.explore(BUILDING)
	if not failure.is_empty():
		return {"error": failure}
	_may_sign_off = Items.may_have_exit(_stage.level) and Player.find(current_scene) != null
	if _stage.kinds.is_empty() and not _may_sign_off:
		var areas := _stage.level.find_children("*", "Area2D", true, false).map(func(it: Node) -> String: return it.name)
		return {"error": NOTHING_TO_DO + (". Its areas are " + Items.listed(areas) if areas else "")}
	var scene := _stage.level.scene_file_path
	var folder := _stage.folder
	var pose := (_stage.level as Node2D).global_transform if _stage.level is Node2D else Transform2D.IDENTITY
	if not _stage.kinds.is_empty() and not await _watch():
		return {"error": "the level ended by itself while it was being watched"}
	for index in _stage.kinds.size():
		var kind := _stage.kinds[index]
		var tell := func(share: float) -> void:
			_tell_progress(lerpf(WATCHED, 1.0, (index + share) / _stage.kinds.size()))
		tell.call(0.0)
		_tell({"activity": "Drilling %s" % kind.name})
		failure = await _try_out(kind, arguments.slice(1))
		failure = failure if failure else await _drill(kind, folder, Scene.new(_survey, kind), tell)
		if not failure.is_empty():
			return {"error": "%s: %s" % [kind.name, failure]}
	_tell({"activity": "Saving"})
	var result := _baker.save(folder, pose, Fingerprint.of.bind(scene, folder))
	if result.has("warnings") and _survey != null:
		result["report"] += _notes
		result["warnings"] += _survey.warnings + _lifts.warnings()
	return result


## Measures the player, and solves the level for it. Returns what the baker does, with the path of the `level`.
func _sign_off(path: String, fatal: PackedStringArray) -> Dictionary:
	_tell({"activity": "Measuring the player", "progress": 0.0})
	_told = 0.0
	_notes.clear()
	_baker = HopgraphBaker.new()
	_doors = Doors.new(_stage, _baker)
	if not (await _stage.turn_to_player(BUILDING) and await _watch()):
		return {"error": "the level ended by itself, or lost its player, while it was being watched"}
	var kind := _stage.kinds[0]
	var failure := await _try_out(kind, fatal)
	if failure:
		return {"error": "%s: %s" % [kind.name, failure]}
	var items := Items.new(_survey, kind)
	var doubts := Array(_survey.warnings + items.warnings)
	for broken in Code.broken_in(path):
		doubts.append("%s has an error and does not run, so the level is solved without it" % broken)
	var warnings := PackedStringArray(doubts.map(func(it: String) -> String: return "warning: " + it))
	if not items.has_exit():
		var lines := PackedStringArray(["it has no exit that the player can touch. Give one a HopgraphItem2D"])
		return {"error": "\n".join(lines + warnings + items.report)}
	var scene := Scene.new(_survey, kind)
	var folder := _stage.folder.path_join(Fingerprint.PLAYER)
	scene.data["items"] = items.entries
	failure = await _drill(kind, folder, scene, _tell_progress)
	if failure:
		return {"error": "%s: %s" % [kind.name, failure]}
	_tell({"activity": "Solving"})
	var result := _baker.sign_off()
	if result.has("lines"):
		result["lines"] = warnings + result["lines"] + items.report + _notes
		result["has_warnings"] = not warnings.is_empty()
	if result.get("passes", false) and items.fault:
		result.merge({"passes": false, "verdict": "not signed off: " + items.fault}, true)
	return result.merged({"level": "%s/%s.ron" % [folder, kind.name]})


## Reads the level, and watches it until all that moves has repeated itself. Returns whether it is still running.
func _watch() -> bool:
	_survey = Survey.new(_stage, _baker)
	_lifts = Lifts.new(_stage, _baker, _survey)
	for seconds in WATCHES:
		for _tick in _stage.ticks(seconds):
			_baker.look()
			_survey.dormant.look()
			await _stage.ticked
		if _baker.has_seen_all() or not _stage.is_running():
			break
	return _stage.is_running()


## Finds out how the body is worked, and what the level's things do to it. Returns why that failed, or nothing.
func _try_out(kind: Stage.Kind, fatal: PackedStringArray) -> String:
	var audition := Audition.new(_stage, kind)
	var failure := await audition.hold()
	if not failure.is_empty():
		return failure
	var probe := Probe.new(_stage, kind)
	for thing in _survey.unknown(kind):
		_tell({"probe": thing.key})
		kind.effects[thing.key] = {"kind": "Hazard"} if fatal.has(thing.key) else await probe.effect(thing)
	_tell({"probe": ""})
	await _lifts.learn(kind)
	await _doors.learn(kind, _survey, BUILDING)
	return ""


## Returns why it failed, or nothing.
func _drill(kind: Stage.Kind, folder: String, scene: Scene, tell: Callable) -> String:
	kind.awake = scene.ladders
	if not scene.hazards.is_empty():
		_notes.append("%s: it keeps off %s, which would hurt it or end the level" % [kind.name, ", ".join(scene.hazards.keys())])
	var entry := {"name": kind.name, "identity": JSON.parse_string(kind.identity), "controls": kind.controls}
	entry["senses"] = scene.senses
	var failure := _baker.begin(folder, _json(entry), _json(scene.data))
	if not failure.is_empty():
		return failure
	var order := {"revive": kind.home}
	while not order.has("done") and not order.has("error"):
		if order.has("revive") and not await _stage.restart(kind):
			return "its body is no longer there when the level starts again"
		if order.is_empty():
			await _stage.ticked
		elif not await _stage.set_down(order.values()[0] as Vector2):
			# Being moved about has left its script in a state that play never gets it into.
			await _stage.restart(kind)
			await _stage.set_down(order.values()[0] as Vector2)
		order = _baker.step(_stage.agent if _stage.has_body() else null, _stage.origin, tell)
	return order.get("error", "")


func _tell_progress(share: float) -> void:
	if share - _told >= 0.01:
		_told = share
		_tell({"progress": share})


func _tell(news: Dictionary) -> void:
	printerr(Job.PREFIX, JSON.stringify(news))


func _json(value: Dictionary) -> String:
	return JSON.stringify(value, "", false, true)
