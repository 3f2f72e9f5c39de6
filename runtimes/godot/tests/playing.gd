extends SceneTree
## What the scripts that play a changing level have in common. Places are in the level's coordinates.

## The level is far from the world's origin.
const ORIGIN := Vector2(3000, -700)

var _level: Node2D
var _region: HopgraphRegion2D
var _body: CharacterBody2D
var _agent: HopgraphAgent2D
## The states with which the agent has given up on its last trip.
var _given_up := []


func _say(topic: String, what: Variant) -> void:
	print("said ", JSON.stringify([topic, what]))


func _wait(ticks: int) -> void:
	for _tick in ticks:
		await physics_frame


func _open(level: Node2D) -> void:
	if _level != null:
		root.remove_child(_level)
		_level.queue_free()
	_level = level
	_level.position = ORIGIN
	root.add_child(_level)
	_region = _level.get_node("Region")


func _choose(body: String) -> void:
	_body = _level.get_node(body)
	_agent = _body.get_node("Agent")
	if not _agent.gave_up.is_connected(_hear):
		_agent.gave_up.connect(_hear)


func _hear(state: String) -> void:
	_given_up.append(state)


func _catch_up() -> void:
	if not _region.is_caught_up():
		await _region.caught_up


func _put(feet: Vector2) -> void:
	_agent.target = null
	_body.position = feet + Vector2.UP * 13.1
	_body.velocity = Vector2.ZERO
	await _wait(5)


## How a trip ends. It has arrived only if the body is really there, and the agent did not give up on the way.
func _go(to: Vector2) -> String:
	_given_up.clear()
	_agent.target = ORIGIN + to
	for _tick in 3600:
		await physics_frame
		if _agent.is_navigation_finished():
			break
	var is_there := _agent.get_feet_position().distance_to(ORIGIN + to) < 8.0 and _given_up.is_empty()
	return _agent.state if is_there or _agent.state != "arrived" else "astray"


func _route(from: Vector2, to: Vector2) -> Dictionary:
	await _catch_up()
	return _agent.get_route_between(ORIGIN + from, ORIGIN + to)


func _joins(from: Vector2, to: Vector2) -> bool:
	return not (await _route(from, to)).is_empty()
