extends RefCounted
## Finds out how a kind of body is worked: whether it has a controller, whether it flies, and which action jumps.

const Code := preload("code.gd")
const Stage := preload("stage.gd")

## A level may hold its characters back for this many seconds, as in a countdown.
const LONGEST_INTRO := 8.0
const LONGEST_FALL := 3.0
## How long a button is tried for, and a flyer's, in seconds.
const TRY := 0.25
const FLIGHT := 1.5
## Those of Godot's own actions that games jump with.
const BUILT_IN: Array[String] = ["ui_accept", "ui_select", "ui_up"]
## A body that has moved this many px has moved.
const MOVED := 1.0
## A flyer has got up to speed, or has stopped, once it is within this share of that.
const NEARLY := 0.1

var _stage: Stage
var _kind: Stage.Kind


func _init(stage: Stage, kind: Stage.Kind) -> void:
	_stage = stage
	_kind = kind


## Fills in the kind. Returns why that failed, or nothing.
func hold() -> String:
	if not await _stage.restart(_kind):
		return "its body is not there each time that the level starts"
	var is_steered := await _await_steering()
	if not _stage.has_body():
		return "its body was gone within seconds of the level's start. Put it on safe ground"
	if not is_steered:
		var broken := _broken_script()
		if broken:
			return "%s has an error, and does not run" % broken
		if _stage.is_players or (_stage.body is CharacterBody2D and await _falls()):
			return _deafness()
		await _set_control("is_moved", true)
	if await _falls():
		await _settle()
		_kind.home = _stage.feet()
		await _set_control("feels_for_floor", not _inspect("stands"))
		await _find_jump()
		await _settle()
	else:
		await _measure_flight()
	if not _stage.has_body():
		return "its body was gone within seconds of the level's start. Put it on safe ground"
	_kind.size = _inspect("size")
	return ""


func _inspect(key: String) -> Variant:
	return HopgraphBaker.inspect(_stage.agent).get(key) if _stage.has_body() else null


func _set_control(key: String, value: Variant) -> void:
	_kind.controls[key] = value
	if _stage.has_body():
		HopgraphBaker.set_controls(_stage.agent, JSON.stringify(_kind.controls))
	await _stage.ticked


## Where the feet are after each tick in which `buttons` are held, from rest at `from`.
func _play(from: Vector2, buttons: int, seconds: float) -> PackedVector2Array:
	var path := PackedVector2Array([from])
	_stage.place(from)
	for _tick in _stage.ticks(seconds):
		if _stage.has_body():
			_stage.agent.hold(buttons)
		await _stage.ticked
		path.append(_stage.feet() if _stage.has_body() else path[-1])
	if _stage.has_body():
		_stage.agent.hold(0)
	await _stage.ticked
	return path


func _await_steering() -> bool:
	while _stage.clock < _stage.ticks(LONGEST_INTRO) and _stage.has_body():
		var began := _stage.clock
		var right := await _play(_kind.home, HopgraphAgent2D.RIGHT, TRY)
		var left := await _play(_kind.home, HopgraphAgent2D.LEFT, TRY)
		if right[-1].x - left[-1].x > MOVED:
			_kind.warm_up = _stage.clock if began > _stage.ticks(TRY) else 0
			return true
	return false


## A script of the body's scene that Godot could not load, or nothing.
func _broken_script() -> String:
	var whole: Node = _stage.body if _stage.body.scene_file_path else _stage.body.owner
	var broken := PackedStringArray() if whole == null else Code.broken_in(whole.scene_file_path)
	return broken[0] if broken else ""


func _deafness() -> String:
	if _stage.is_players:
		return "it does not walk when the actions for left and right are pressed. Name them so in the Input Map"
	var asked: Dictionary = _inspect("asked")
	if asked.is_empty():
		return "its script moves the body, but does not ask the agent. Have it ask the agent in place of Input"
	var listed := ", ".join(asked.keys())
	return "it does not walk while the agent holds Left or Right. Its script asks for %s; name them in the agent's Actions" % listed


func _falls() -> bool:
	var path := await _play(_kind.home + Vector2.UP * 4.0 * MOVED, 0, 2.0 * TRY)
	return path[-1].y - path[0].y > MOVED


## Lets the body come down from its home.
func _settle() -> void:
	_stage.place(_kind.home)
	var last := Vector2.INF
	for _look in LONGEST_FALL / TRY:
		await _stage.wait(TRY)
		if not _stage.has_body() or _stage.feet().distance_to(last) < MOVED / 10.0:
			return
		last = _stage.feet()
	# It has nothing to stand on there.
	_stage.place(_kind.home)


func _jumps() -> bool:
	await _settle()
	var path := await _play(_kind.home, HopgraphAgent2D.JUMP, TRY)
	return Array(path).any(func(feet: Vector2) -> bool: return feet.y < path[0].y - 2.0 * MOVED)


## If no action that is called a jump is one, each other is tried: first those that the script asks for.
func _find_jump() -> void:
	if await _jumps() or not _stage.has_body() or not _stage.agent.actions.is_empty():
		return
	var asked: Dictionary = _inspect("asked")
	var idle := {}
	for action: String in asked.keys().filter(func(it: String) -> bool: return asked[it] == HopgraphAgent2D.JUMP):
		idle[action] = 0
	var actions := asked.keys()
	actions.sort_custom(func(a: String, b: String) -> bool: return asked[a] == HopgraphAgent2D.UP and asked[b] != asked[a])
	actions += InputMap.get_actions().filter(func(it: String) -> bool: return it in BUILT_IN or not it.begins_with("ui_"))
	for action: String in actions:
		if asked.get(action, 0) & (HopgraphAgent2D.LEFT | HopgraphAgent2D.RIGHT) == 0:
			await _set_control("buttons", idle.merged({action: HopgraphAgent2D.JUMP}, true))
			if await _jumps():
				return
	await _set_control("buttons", {})


## It goes by the way in which there is the most room.
func _measure_flight() -> void:
	var rate := float(Engine.physics_ticks_per_second)
	var best := Vector3.ZERO
	for buttons: int in [HopgraphAgent2D.RIGHT, HopgraphAgent2D.LEFT, HopgraphAgent2D.UP, HopgraphAgent2D.DOWN]:
		var path := await _play(_kind.home, buttons, FLIGHT)
		var speeds := range(1, path.size()).map(func(tick: int) -> float: return path[tick].distance_to(path[tick - 1]) * rate)
		var top: float = speeds.max()
		var ticks: int = speeds.map(func(speed: float) -> bool: return speed >= (1.0 - NEARLY) * top).find(true) + 1
		if top > best.x + MOVED:
			best = Vector3(top, ticks, buttons)
	# It has to brake as hard as its profile says, so the slower of starting and stopping counts.
	await _play(_kind.home, int(best.z), best.y / rate)
	var let_go := _stage.feet() if _stage.has_body() else Vector2.ZERO
	await _stage.wait(FLIGHT)
	var coasted := _stage.feet().distance_to(let_go) if _stage.has_body() else 0.0
	var braking := pow((1.0 - NEARLY) * best.x, 2.0) / (2.0 * maxf(coasted, MOVED / 100.0))
	_kind.flight = [best.x, minf(best.x * rate / maxf(best.y, 1.0), braking)]
