# For Godot 3: leaves the example's player standing, and waits for the enemy.
extends SceneTree

const PATIENCE_SECONDS: float = 60.0


func _initialize() -> void:
	var game: Node = load("res://example/game.tscn").instance()
	game.connect("ready", self, "_watch", [game])
	root.add_child(game)
	create_timer(PATIENCE_SECONDS).connect("timeout", self, "quit")


func _watch(game: Node) -> void:
	game.enemy.agent.connect("arrived", self, "_report", [game])


func _report(game: Node) -> void:
	if game.enemy.position.distance_to(game.player.position) < 16:
		print("event ", to_json("the enemy has reached the player"))
	quit()
