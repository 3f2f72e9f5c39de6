extends "playing.gd"
## Plays the mine with a bake that does not say which shapes are whose. A script's own changes work all the same.

const Mine := preload("mine.gd")


func _initialize() -> void:
	await physics_frame
	var mine: Mine = (load("res://mine.tscn") as PackedScene).instantiate()
	_open(mine)
	_choose("Light")
	var ends := [await _go(Vector2(250, 320))]
	Mine.fill(mine.rock, Rect2i(20, 17, 6, 3), -1)
	_region.erase_rect(Rect2(ORIGIN + Vector2(320, 272), Vector2(96, 48)))
	_say("early", ends + [await _go(Vector2(700, 320)), _region.get_problems()])
	quit()
