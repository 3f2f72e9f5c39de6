extends SceneTree
## The bake itself, which a job starts in a Godot of its own. Its arguments are the scene, and then the things that are
## known to make the game quit.

const Audition := preload("audition.gd")
const Doors := preload("doors.gd")
const Fingerprint := preload("fingerprint.gd")
const Job := preload("job.gd")
const Lifts := preload("lifts.gd")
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

var _baker := HopgraphBaker.new()
var _stage: Stage
var _doors: Doors
var _lifts: Lifts
var _told := -1.0
## What the report says besides the drills' own lines.
var _notes := PackedStringArray()


func _initialize() -> void:
	Engine.set_meta("hopgraph_baking", true)
	await process_frame
	_tell(await _bake(OS.get_cmdline_user_args()))
	quit()


func _bake(arguments: PackedStringArray) -> Dictionary:
	var path := arguments[0]
	var packed: PackedScene = load(path) as PackedScene if ResourceLoader.exists(path) else null
	if packed == null:
		return {"error": "there is no such scene, or it does not load"}
	# It is taken before the level's scripts can change any resource.
	Fingerprint.of_scene(path)
	_tell({"activity": "Watching the level"})
	_stage = Stage.new(packed)
	_doors = Doors.new(_stage, _baker)
	root.add_child(_stage)
	var failure := await _stage.explore(BUILDING)
	if not failure.is_empty():
		return {"error": failure}
	var scene := _stage.level.scene_file_path
	var folder := _stage.folder
	var survey := Survey.new(_stage, _baker)
	_lifts = Lifts.new(_stage, _baker, survey)
	for seconds in WATCHES:
		for _tick in _stage.ticks(seconds):
			_baker.look()
			await _stage.ticked
		if not _stage.is_running():
			return {"error": "the level ended by itself while it was being watched"}
		if _baker.has_seen_all():
			break
	for index in _stage.kinds.size():
		var kind := _stage.kinds[index]
		var tell := func(share: float) -> void:
			_tell_progress(lerpf(WATCHED, 1.0, (index + share) / _stage.kinds.size()))
		tell.call(0.0)
		_tell({"activity": "Drilling %s" % kind.name})
		failure = await _bake_kind(kind, survey, arguments.slice(1), tell)
		if not failure.is_empty():
			return {"error": "%s: %s" % [kind.name, failure]}
	_tell({"activity": "Saving"})
	var result := _baker.save(folder, Fingerprint.of.bind(scene, folder))
	if result.has("warnings"):
		result["report"] += _notes
		result["warnings"] += survey.warnings + _lifts.warnings()
	return result


## Returns why it failed, or nothing.
func _bake_kind(kind: Stage.Kind, survey: Survey, fatal: PackedStringArray, tell: Callable) -> String:
	var audition := Audition.new(_stage, kind)
	var failure := await audition.hold()
	if not failure.is_empty():
		return failure
	var probe := Probe.new(_stage, kind)
	for thing in survey.unknown(kind):
		_tell({"probe": thing.key})
		kind.effects[thing.key] = {"kind": "Hazard"} if fatal.has(thing.key) else await probe.effect(thing)
	_tell({"probe": ""})
	await _lifts.learn(kind)
	await _doors.learn(kind, survey, BUILDING)
	var scene := Scene.new(survey, kind)
	kind.awake = scene.ladders
	if not scene.hazards.is_empty():
		_notes.append("%s: it keeps off %s, which would hurt it or end the level" % [kind.name, ", ".join(scene.hazards.keys())])
	var entry := {"name": kind.name, "identity": JSON.parse_string(kind.identity), "controls": kind.controls}
	entry["senses"] = scene.senses
	failure = _baker.begin(_stage.folder, _json(entry), _json(scene.data))
	return failure if not failure.is_empty() else await _drill(kind, tell)


func _drill(kind: Stage.Kind, tell: Callable) -> String:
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
