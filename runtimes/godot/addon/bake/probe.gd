extends RefCounted
## Finds out what a thing does to a body by bringing the two together: it may kill, throw or carry it, give way or be climbed.

const Stage := preload("stage.gd")
const Survey := preload("survey.gd")

## How long a game may take to act on a death, and a platform to give way, in seconds.
const LONGEST_EFFECT := 3.0
## How long a platform that has given way is waited for, and how long Up is held on what may be a ladder, in seconds.
const LONGEST_ABSENCE := 10.0
const CLIMB := 0.25
## A body that rises faster than this with no button held has been thrown, in px/s.
const THROWN := 100.0
## A spring is at most this many times as tall as the body. Anything taller is a wind.
const TALLEST_SPRING := 3.0
const KILLS := {"kind": "Hazard"}

var _stage: Stage
var _kind: Stage.Kind
var _is_spoilt := true
## Whether the game has freed the body itself in this try, as opposed to the level that it is in.
var _is_freed := false


func _init(stage: Stage, kind: Stage.Kind) -> void:
	_stage = stage
	_kind = kind


## The keys that its shapes get; nothing if it does nothing.
func effect(thing: Survey.Thing) -> Dictionary:
	if (_is_spoilt or not _stage.has_body()) and not await _stage.restart(_kind):
		return {}
	var node := HopgraphBaker.find(_stage.level, thing.address) as Node2D
	# What a body starts in does it no harm.
	if node == null or _box(thing, node).has_point(_kind.home + Vector2.UP * _kind.size.y / 2.0):
		return {}
	var whole := HopgraphBaker.find(_stage.level, thing.whole_address) if thing.stops(_kind) else node
	_stage.set_awake(whole, true)
	_is_freed = false
	if not _stage.body.tree_exiting.is_connected(_note_leaving):
		_stage.body.tree_exiting.connect(_note_leaving)
	var found := await _stand_on(thing, node) if thing.stops(_kind) else await _hold_in(thing, node)
	# A death may leave the body lying until a key is pressed. A cutscene does the same, but may cover a whole room.
	var is_small := minf(thing.box.size.x, thing.box.size.y) <= TALLEST_SPRING * _kind.size.y
	if found.is_empty() and is_small and not thing.stops(_kind) and not await _stage.set_down(_kind.home):
		found = KILLS
	_is_spoilt = not found.is_empty() or _kind.stirred.has(thing.key)
	if _is_spoilt:
		# An autoload may be on its way to another scene, which must not be blamed on the next thing.
		await _stage.wait(LONGEST_EFFECT)
		_note_ending(thing.key)
	elif is_instance_valid(whole):
		_stage.set_awake(whole, false)
	return found


func _note_leaving() -> void:
	_is_freed = _is_freed or (is_instance_valid(_stage.body) and _stage.body.is_queued_for_deletion())


func _note_ending(key: String) -> void:
	var seen := PackedStringArray(["frees the player"] if _is_freed else [])
	if _stage.sequel():
		_kind.sequels[key] = _stage.sequel()
		seen.append("leads to " + _stage.sequel())
	elif _stage.is_lost():
		seen.append("loses the game")
	elif not _stage.is_running():
		seen.append("restarts or ends the level")
	_kind.endings[key] = " and ".join(seen) if seen else "stops the player or sends it elsewhere"
	if _is_freed or _stage.is_lost():
		_kind.killers[key] = true


func _box(thing: Survey.Thing, node: Node2D) -> Rect2:
	return Rect2(thing.box.position + node.global_position - _stage.origin, thing.box.size)


## Keeps the body inside the thing, wherever that goes.
func _hold_in(thing: Survey.Thing, node: Node2D) -> Dictionary:
	var box := _box(thing, node)
	var depth := _free_depth(box)
	var at := Vector2.ZERO
	for _tick in _stage.ticks(LONGEST_EFFECT):
		box = _box(thing, node) if is_instance_valid(node) and node.is_inside_tree() else box
		at = Vector2(box.get_center().x, box.position.y + depth)
		_stage.place(at)
		await _stage.ticked
		if _has_died(at):
			return KILLS
		if _velocity().y < -THROWN and box.size.y <= TALLEST_SPRING * _kind.size.y:
			return await _thrown(thing.is_still and _velocity().x == 0.0)
	_stage.agent.hold(HopgraphAgent2D.UP)
	await _stage.wait(CLIMB)
	if not _stage.has_body():
		return KILLS
	_stage.agent.hold(0)
	var climbs := _kind.flight == null and _stage.feet().y < at.y - _kind.size.y / 10.0
	return {"kind": "Ladder"} if climbs and is_instance_valid(node) else {}


## How far below the top of `box` the feet can be with the body in no wall.
func _free_depth(box: Rect2) -> float:
	var depths: Array[float] = [(box.size.y + _kind.size.y) / 2.0, box.size.y - 1.0, box.size.y / 2.0, box.size.y / 8.0]
	for depth in depths:
		_stage.place(Vector2(box.get_center().x, box.position.y + depth))
		if not _stage.body.test_move(_stage.body.global_transform, Vector2.ZERO, null, 0.0, true):
			return depth
	return depths[-1]


func _stand_on(thing: Survey.Thing, node: Node2D) -> Dictionary:
	var box := _box(thing, node)
	var top := Vector2(box.get_center().x, box.position.y)
	_stage.place(top + Vector2.UP * minf(4.0, _kind.size.y / 4.0))
	var landed := -1
	for tick in _stage.ticks(LONGEST_EFFECT):
		var before := _stage.feet()
		await _stage.ticked
		if _has_died(before):
			return KILLS if box.grow(_kind.size.y / 2.0).has_point(before) else {}
		if _velocity().y < -THROWN:
			return await _thrown(true)
		# One that goes down may be falling, and needs a mark to count as a lift.
		var shift := _box(thing, node).position - box.position if is_instance_valid(node) else Vector2.ZERO
		if shift.length() > _kind.size.y / 4.0 and shift.y < absf(shift.x):
			_kind.stirred[thing.key] = true
		if landed >= 0 and not _carries(top):
			return {"crumble": {"after": tick - landed, "back": await _absence(top)}}
		if landed < 0 and HopgraphBaker.inspect(_stage.agent)["stands"] and _carries(_stage.feet()):
			landed = tick
			top = _stage.feet()
	return {}


## Whether there is ground under feet at `at`. A platform may shake before it gives way.
func _carries(at: Vector2) -> bool:
	var slack := _kind.size.y / 4.0
	var there := _stage.body.global_transform.translated(at + Vector2.UP * slack - _stage.feet())
	return _stage.body.test_move(there, Vector2.DOWN * 2.0 * slack)


## For how many ticks the ground at `top` stays away; 0 if it is for good.
func _absence(top: Vector2) -> int:
	_stage.place(_kind.home)
	for tick in _stage.ticks(LONGEST_ABSENCE):
		await _stage.ticked
		if _stage.has_body() and _carries(top):
			return tick + 1
	return 0


## A death may begin with a throw too, and so may a blow.
func _thrown(may_be_spring: bool) -> Dictionary:
	var speed := _velocity().y
	for _tick in _stage.ticks(LONGEST_EFFECT):
		_stage.place(_kind.home)
		await _stage.ticked
		if _has_died(_kind.home):
			return KILLS
	return {"kind": "Solid", "spring": [0.0, speed]} if may_be_spring else KILLS


## Whether the game has freed the body, ended the level, taken its shapes or put it far from where it was `before`.
func _has_died(before: Vector2) -> bool:
	if not _stage.has_body():
		return true
	var body := _stage.body
	var owners := Array(body.get_shape_owners())
	var has_shape := owners.any(func(id: int) -> bool: return not body.is_shape_owner_disabled(id))
	var reach := 2.0 * maxf(_kind.size.x, _kind.size.y) + _velocity().length() / Engine.physics_ticks_per_second
	return not has_shape or not body.can_process() or _stage.feet().distance_to(before) > reach


func _velocity() -> Vector2:
	return _stage.body.get("linear_velocity" if _stage.body is RigidBody2D else "velocity")
