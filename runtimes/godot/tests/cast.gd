extends SceneTree
## Watches the example play itself. Of each of its characters, it says whether that kept the distance that its part asks for.

const SECONDS := 90
## The least and the most px from its target at which each comes to rest, and for what share of the time. The slime is
## sometimes cornered.
const PARTS := {"Hunter": [16, 40, 0.95], "Archer": [120, 350, 0.95], "Slime": [200, INF, 0.5], "Bat": [8, 44, 0.95]}
## The others have had time to answer once the hero has stood still for this many ticks.
const STILL := 80


func _initialize() -> void:
	var level := (load("res://level.tscn") as PackedScene).instantiate()
	root.add_child(level)
	var hero: Node2D = level.get_node("Hero")
	var counts := {"arrows": 0, "refuges": 0, "deaths": 0}
	var count := func(key: String) -> void: counts[key] += 1
	level.get_node("Archer/Bow").child_entered_tree.connect(count.bind("arrows").unbind(1))
	(level.get_node("Hero/Agent") as HopgraphAgent2D).arrived.connect(count.bind("refuges"))
	(level.get_node("Spikes") as Area2D).body_entered.connect(count.bind("deaths").unbind(1))
	var samples := {}
	var still := 0
	for _tick in SECONDS * 60:
		var before := hero.position
		await physics_frame
		still = still + 1 if hero.position.distance_to(before) < 0.1 else 0
		for name: String in PARTS if still >= STILL else {}:
			var agent: HopgraphAgent2D = level.get_node(name + "/Agent")
			if agent.is_target_reached():
				(samples.get_or_add(name, []) as Array).append(agent.distance_to_target())
	for name: String in PARTS:
		var all: Array = samples.get(name, [])
		var kept := all.filter(func(distance: float) -> bool: return distance >= PARTS[name][0] and distance <= PARTS[name][1])
		_say(name, kept.size() >= 60 and kept.size() >= PARTS[name][2] * all.size(), [kept.size(), all.size()])
	_say("arrows", counts["arrows"] >= 10, counts["arrows"])
	_say("refuges", counts["refuges"] >= 4, counts["refuges"])
	_say("deaths", counts["deaths"] == 0, counts["deaths"])
	quit()


func _say(topic: String, is_well: bool, measure: Variant) -> void:
	print("said ", JSON.stringify([topic, true if is_well else measure]))
