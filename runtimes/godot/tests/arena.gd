extends SceneTree
## What the scripts that play the arena share. Each prints what it finds, and places are in the level's coordinates.

## The level is far from the world's origin.
const ORIGIN := Vector2(3000, -700)

var _level: Node2D


func _open() -> void:
	await process_frame
	seed(1)
	_level = (load("res://arena.tscn") as PackedScene).instantiate()
	_level.position = ORIGIN
	root.add_child(_level)
	await _wait(20)


func _say(topic: String, what: Variant) -> void:
	print("said ", JSON.stringify([topic, what]))


## True if `value` is in the range. Otherwise it is the value, so that a failure shows it.
func _within(value: float, least: float, most: float) -> Variant:
	if value >= least and value <= most:
		return true
	return value


func _wait(ticks: int) -> void:
	for _tick in ticks:
		await physics_frame


## Whether `condition` came to hold within `seconds`.
func _until(condition: Callable, seconds := 15.0) -> bool:
	for _tick in int(seconds * 60.0):
		await physics_frame
		if condition.call():
			return true
	return false


func _agent_of(body: Node) -> HopgraphAgent2D:
	return body.get_node("Agent")


func _feet(body: Node) -> Vector2:
	return _agent_of(body).get_feet_position() - ORIGIN


func _put(body: Node2D, feet: Vector2) -> void:
	body.position += feet + Vector2.UP - _feet(body)
	body.set("velocity", Vector2.ZERO)
	_agent_of(body).teleported()


func _marker(at: Vector2, group := "", parent: Node = _level) -> Marker2D:
	var marker := Marker2D.new()
	marker.position = at
	parent.add_child(marker)
	if group:
		marker.add_to_group(group)
	return marker
