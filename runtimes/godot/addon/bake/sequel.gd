extends RefCounted
## Tells a level that has been finished from one that has been lost, by what the game puts in its place. Both may free the
## body, start the level again or quit, so none of those says anything.

const Roles := preload("roles.gd")

## A scene with no ground follows a win if it has one of these words in its names, and none of the next.
const WON: Array[String] = ["win", "won", "victory", "credits", "ending", "complete", "completed", "cleared", "finished"]
const LOST: Array[String] = ["over", "gameover", "dead", "death", "died", "lose", "lost", "fail", "failed", "defeat", "retry"]
const GROUND: Array[String] = ["HopgraphRegion2D", "TileMapLayer", "TileMap", "StaticBody2D"]


## Whether `tree` has gone on to the screen for a lost game.
static func is_lost(tree: SceneTree, played: PackedStringArray) -> bool:
	var scene := tree.current_scene
	return is_instance_valid(scene) and not played.has(scene.scene_file_path) and Roles.mentions(Roles.names_of(scene), LOST)


## The path of the next level or the screen for a win that `tree` has gone on to; nothing if it has neither. `played` has the
## paths of the scene that was started and of its level.
static func of(tree: SceneTree, played: PackedStringArray) -> String:
	# A game may keep its main scene, and swap the level in that.
	var levels := tree.root.find_children("*", "HopgraphRegion2D", true, false).map(func(it: Node) -> Node: return it.get_parent())
	for scene: Node in ([tree.current_scene] + levels).filter(is_instance_valid):
		var names := Roles.names_of(scene)
		if scene.scene_file_path.is_empty() or played.has(scene.scene_file_path) or Roles.mentions(names, LOST):
			continue
		var has := func(type: String) -> bool: return not scene.find_children("*", type, true, false).is_empty()
		if GROUND.any(has) or Roles.mentions(names, WON):
			return scene.scene_file_path
	return ""
