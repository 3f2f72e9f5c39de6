extends "arena.gd"
## Gives each goal to a body with a controller, to one with none and to a flyer, and then asks the questions.

## A body comes to rest this near to where it means to, in px.
const SLACK := 4.0

var _body: Node2D
var _agent: HopgraphAgent2D
var _heard := []


func _initialize() -> void:
	await _open()
	for kind: String in ["Plain", "Bare", "BareFlyer"]:
		_choose(kind)
		await _reach()
		await _nearest()
		await _flee()
		await _patrol()
		await _wander()
	_choose("Plain")
	await _line_of_fire()
	await _companion()
	await _spacing()
	await _temperament()
	await _questions()
	_inspector()
	quit()


func _choose(kind: String) -> void:
	if _agent != null:
		_agent.arrived.disconnect(_hear)
		_agent.gave_up.disconnect(_hear)
	_body = _level.get_node(kind)
	_agent = _agent_of(_body)
	_agent.arrived.connect(_hear)
	_agent.gave_up.connect(_hear)


func _hear(news := "arrived") -> void:
	_heard.append(news)


func _rest() -> void:
	_agent.goal = HopgraphAgent2D.GOAL_GO_TO
	_agent.target = null
	_agent.target_group = ""


## Puts the body there at rest, and then sets these properties of its agent.
func _begin(x: float, settings: Dictionary) -> void:
	_rest()
	await _until(_agent.is_navigation_finished)
	_put(_body, Vector2(x, 400))
	await _wait(10)
	_heard = []
	for key: String in settings:
		_agent.set(key, settings[key])


func _settle() -> void:
	await _wait(2)
	await _until(_agent.is_navigation_finished)
	await _wait(30)


func _reach() -> void:
	var foe := _marker(Vector2(650, 400))
	await _begin(60, {"goal": HopgraphAgent2D.GOAL_REACH, "target": foe, "min_distance": 60.0, "max_distance": 100.0})
	await _settle()
	var closed_in: Variant = _within(_agent.distance_to_target(), 60.0, 100.0)
	foe.position = _feet(_body) + Vector2(-20, 0)
	await _wait(20)
	await _settle()
	_say("reach", [closed_in, _within(_agent.distance_to_target(), 60.0, 100.0), _heard])
	foe.free()


## The coin on the balcony is the nearest as the crow flies, but only a flyer can get there.
func _nearest() -> void:
	var coins := [Vector2(520, 100), Vector2(30, 400), Vector2(100, 400)].map(_marker.bind("coins"))
	_body.add_to_group("coins")
	await _begin(490, {"target_group": "coins"})
	await _settle()
	var taken := coins.filter(func(coin: Node2D) -> bool: return coin.position.distance_to(_feet(_body)) < 2.0 * SLACK)
	var first := coins.find(taken.front()) if taken else -1
	if first >= 0:
		(coins.pop_at(first) as Node).free()
	await _wait(10)
	for coin: Node in coins:
		coin.free()
	await _wait(2)
	await _settle()
	_body.remove_from_group("coins")
	_say("nearest", [first, _heard])


func _flee() -> void:
	var threats := [Vector2(20, 400), Vector2(250, 400)].map(_marker.bind("threats"))
	await _begin(320, {"goal": HopgraphAgent2D.GOAL_FLEE, "target_group": "threats", "flee_distance": 300.0})
	await _settle()
	var safe: Variant = _within(_agent.distance_to_target(), 300.0, 600.0)
	# No floor is this far away, so a walker ends up cornered.
	_agent.flee_distance = 600.0
	await _wait(20)
	await _settle()
	_say("flee", [safe, _within(_agent.distance_to_target(), 520.0, 900.0), _heard])
	for threat: Node in threats:
		threat.free()


## Each beat is scaled, and the path is closed.
func _patrol() -> void:
	var stops := [Vector2(100, 400), Vector2(200, 335), Vector2(560, 400)]
	var path := Path2D.new()
	var line := Line2D.new()
	var parent := Node2D.new()
	path.curve = Curve2D.new()
	for stop: Vector2 in stops:
		path.curve.add_point(stop / 2.0)
		line.add_point(stop / 2.0)
		_marker(stop / 2.0, "", parent)
	path.curve.add_point(path.curve.get_point_position(0))
	var rounds := []
	for beat: Node2D in [path, line, parent]:
		beat.scale = Vector2(2, 2)
		_level.add_child(beat)
		await _begin(40, {"goal": HopgraphAgent2D.GOAL_PATROL, "target": beat, "pause": 0.5})
		var visits := []
		for count in 5:
			await _until(func() -> bool: return _heard.size() > count)
			visits.append(stops.map(func(stop: Vector2) -> bool: return stop.distance_to(_feet(_body)) < SLACK).find(true))
		var began := Engine.get_physics_frames()
		await _until(func() -> bool: return not _agent.is_navigation_finished())
		rounds.append([visits, _within(Engine.get_physics_frames() - began, 25, 35), _heard.count("arrived")])
		beat.free()
	_say("patrol", rounds)


## Its home is where the level has it start, and then its target.
func _wander() -> void:
	var strolls := []
	for home: Vector2 in [Vector2(48, 400), Vector2(650, 400)]:
		var target: Variant = null
		if home.x > 400.0:
			target = ORIGIN + home
		await _begin(home.x + 30.0, {"goal": HopgraphAgent2D.GOAL_WANDER, "target": target, "wander_radius": 90.0})
		var furthest := 0.0
		var box := Rect2(_feet(_body), Vector2.ZERO)
		for _tick in 900:
			await physics_frame
			furthest = maxf(furthest, _feet(_body).distance_to(home))
			box = box.expand(_feet(_body))
		# The bodies start 14 px above the ground.
		strolls.append([_within(furthest, 0, 90.0 + 14.0 + SLACK), _within(box.size.x, 50, 190), _within(_heard.size(), 5, 30)])
		strolls.append(_heard.count("arrived") == _heard.size())
	_rest()
	_say("wander", strolls)


## It starts in range, but under the platform that its foe is on.
func _line_of_fire() -> void:
	var foe := ORIGIN + Vector2(195, 335)
	var chest := Vector2.UP * 13.0
	var answers := []
	for in_sight: bool in [false, true]:
		await _begin(195, {"goal": HopgraphAgent2D.GOAL_REACH, "target": foe, "max_distance": 200.0, "in_sight": in_sight})
		await _settle()
		var ray := PhysicsRayQueryParameters2D.create(_agent.get_feet_position() + chest, foe + chest, 1)
		answers.append([_agent.state, _body.get_world_2d().direct_space_state.intersect_ray(ray).is_empty()])
	_agent.in_sight = false
	_say("line of fire", answers)


## Its leader shuffles, paces about out of its reach, comes back, and leaves again before it has caught up.
func _companion() -> void:
	var leader := _marker(Vector2(560, 400))
	await _begin(530, {"goal": HopgraphAgent2D.GOAL_REACH, "target": leader, "min_distance": 0.0, "max_distance": 60.0})
	await _settle()
	var stood := _feet(_body)
	for tick in 120:
		leader.position.x = 560.0 + 12.0 * sin(tick / 5.0)
		await physics_frame
	var answers: Array = [_within(stood.distance_to(_feet(_body)), 0.0, 0.01)]
	for x: float in [760.0, 540.0, 770.0]:
		leader.position = Vector2(x, 100)
		await _wait(200)
	answers.append(_heard.duplicate())
	leader.position = Vector2(40, 400)
	await _wait(60)
	leader.position = Vector2(760, 100)
	await _wait(300)
	leader.free()
	leader = _marker(Vector2(600, 400))
	_agent.target = leader
	await _settle()
	_say("companion", answers + [_heard])
	_rest()


## Bodies of three kinds, each with a graph of its own, go to one point.
func _spacing() -> void:
	var bodies: Array[Node2D] = [_level.get_node("Plain"), _level.get_node("Bare")]
	for _index in 3:
		bodies.append((load("res://soldier.tscn") as PackedScene).instantiate())
		_level.add_child(bodies[-1])
	var answers := []
	for spacing: float in [0.0, 24.0]:
		for body in bodies:
			_put(body, Vector2(40 + 20 * bodies.find(body), 400))
			_agent_of(body).spacing = spacing
			_agent_of(body).target = ORIGIN + Vector2(640, 400)
		await _wait(720)
		var columns := bodies.map(func(body: Node) -> float: return _feet(body).x)
		columns.sort()
		var gaps := range(4).map(func(index: int) -> float: return columns[index + 1] - columns[index])
		answers.append(_within(gaps.min() as float, spacing, spacing + 3.0 * SLACK))
		answers.append(bodies.all(func(body: Node) -> bool: return _agent_of(body).is_target_reached()))
	_say("spacing", answers)
	for body in bodies:
		_agent_of(body).spacing = 0.0
		_agent_of(body).target = null


## How many ticks it takes to set off with no temperament, and then with each seed.
func _temperament() -> void:
	var delays := []
	for number: int in [0, 1, 2, 3, 4, 1]:
		await _begin(500, {"temperament": number > 0, "temperament_seed": number, "target": ORIGIN + Vector2(700, 400)})
		var began := Engine.get_physics_frames()
		await _until(func() -> bool: return _agent.buttons() != 0)
		delays.append(Engine.get_physics_frames() - began)
	var seeded := delays.slice(1)
	_say("temperament", [delays[0] < seeded.max(), seeded.min() < seeded.max(), delays[1] == delays[5]])
	_agent.temperament = false


func _questions() -> void:
	await _begin(60, {})
	var near := _agent.get_places_within(0.5)
	var is_near := func(place: Dictionary) -> bool:
		return place["seconds"] <= 0.5 and (place["position"] as Vector2).distance_to(ORIGIN + Vector2(60, 400)) <= 91.0
	var far_floor := _agent.get_places_within(0.5, ORIGIN + Vector2(650, 400))
	_say("within", [_within(near.size(), 6, 12), near.all(is_near), _within(far_floor[0]["position"].x - ORIGIN.x, 640, 660)])
	var heights := {}
	for _draw in 200:
		heights[roundi((_agent.get_random_place() as Vector2).y - ORIGIN.y)] = true
	var floors := heights.keys()
	floors.sort()
	_say("random", floors)
	_say("nearest place", ((_agent.get_nearest_place(ORIGIN + Vector2(600, 80)) as Vector2) - ORIGIN).round())
	var eye := ORIGIN + Vector2(195, 380)
	var sees := func(to: Vector2) -> bool: return _agent.has_line_of_sight(eye, ORIGIN + to)
	_say("sight", [Vector2(700, 380), Vector2(195, 300)].map(sees))
	var route := _agent.get_route_between(ORIGIN + Vector2(700, 400), ORIGIN + Vector2(200, 335))
	await _begin(700, {"target": ORIGIN + Vector2(200, 335)})
	var began := Engine.get_physics_frames()
	await _until(_agent.is_navigation_finished)
	var error: float = (Engine.get_physics_frames() - began) / 60.0 - route["seconds"]
	var kinds := (route["edges"] as Array).map(func(edge: Dictionary) -> String: return edge["kind"])
	_say("between", [kinds, (route["path"][-1] - ORIGIN).round(), _within(error, -0.5, 0.5)])
	var nowhere := Vector2(NAN, 0)
	var answers: Array = [_agent.get_route_between(eye, ORIGIN + Vector2(650, 100)), _agent.get_route_between(nowhere, eye)]
	answers.append_array([_agent.get_places_within(-1.0), _agent.get_random_place(NAN), _agent.get_nearest_place(nowhere)])
	_say("no answer", answers + [_agent.has_line_of_sight(eye, nowhere)])


func _inspector() -> void:
	var own := ["min_distance", "max_distance", "in_sight", "flee_distance", "wander_radius", "pause", "temperament_seed"]
	var is_shown := func(property: Dictionary) -> bool: return property["name"] in own and property["usage"] & PROPERTY_USAGE_EDITOR
	var shown := []
	var problems := []
	_agent.target = _marker(Vector2.ZERO)
	for key: String in ["max_distance", "flee_distance", "wander_radius"]:
		_agent.set(key, 0.0)
	_agent.min_distance = 10.0
	_agent.in_sight = true
	for goal in 5:
		_agent.goal = goal
		shown.append(_agent.get_property_list().filter(is_shown).map(func(property: Dictionary) -> String: return property["name"]))
		problems.append(_agent.get_problems().size())
	Engine.print_error_messages = false
	_agent.goal = 17
	Engine.print_error_messages = true
	var kept := _agent.goal
	_agent.goal = HopgraphAgent2D.GOAL_GO_TO
	_agent.target = _marker(Vector2.ZERO, "", _body)
	_say("shown", shown)
	_say("mistakes", [problems, kept, _agent.get_problems().size()])
