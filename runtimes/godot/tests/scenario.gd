extends SceneTree
## Plays the yard and its things as a game would, and prints what its agent says and does.

const Yard := preload("yard.gd")

## The level is far from the world's origin, and is added late.
const ORIGIN := Vector2(3000, -700)
const HOME := Vector2(60, 400)
const FAR_SHORE := Vector2(1350, 400)

var _yard: Yard
var _agent: HopgraphAgent2D
var _body: Node2D
var _heard := []


func _initialize() -> void:
	await _wait(77)
	_yard = (load("res://yard.tscn") as PackedScene).instantiate()
	_yard.position = ORIGIN
	_yard.ferry_time = 1.7
	root.add_child(_yard)
	_body = _yard.get_node("Plain")
	_agent = _body.get_node("Agent")
	await _wait(30)
	for news: String in ["arrived", "jumped", "landed"]:
		_agent.connect(news, _heard.append.bind(news))
	_agent.gave_up.connect(_heard.append)
	await _buttons()
	await _questions()
	await _ferry()
	await _gate_and_link()
	await _losses()
	_mistakes()
	await _blinker()
	await _no_region()
	quit()


func _say(topic: String, what: Variant) -> void:
	print("said ", JSON.stringify([topic, what]))


func _wait(ticks: int) -> void:
	for _tick in ticks:
		await physics_frame


## The state in which a trip ends, unless the body is killed and put back.
func _go(to: Variant) -> String:
	_agent.target = ORIGIN + to if to is Vector2 else to
	for _tick in 3600:
		var before := _body.position
		await physics_frame
		if before.x - _body.position.x > 100.0:
			return "dead"
		if _agent.is_navigation_finished():
			break
	return _agent.state


func _buttons() -> void:
	var answers := []
	for buttons: int in [_agent.LEFT | _agent.DASH, _agent.LEFT | _agent.DASH, _agent.UP, 0]:
		_agent.hold(buttons)
		var dash := [_agent.is_action_just_pressed("sprint"), _agent.is_action_pressed("dash")]
		dash.append(_agent.is_just_released(_agent.DASH))
		var way := _agent.get_vector("left", "right", "up", "down")
		answers.append([_agent.get_axis("ui_left", "ui_right"), way.y] + dash)
		await physics_frame
	_say("buttons", answers)
	_agent.set("actions", ["a", "b"])
	_agent.hold(_agent.RIGHT)
	_say("named", [_agent.get_axis("a", "b"), _agent.get_axis("ui_left", "ui_right"), _agent.axis()])
	_agent.hold(0)
	_agent.actions = []


func _questions() -> void:
	_heard.clear()
	_agent.target = ORIGIN + Vector2(200, 335)
	var kinds := _agent.get_route().map(func(edge: Dictionary) -> String: return edge["kind"])
	var expected := _agent.get_route_time()
	var end := (_agent.get_final_position() - ORIGIN).round()
	_say("route", [_agent.is_target_reachable(), _agent.is_navigation_finished(), kinds, end])
	var began := Engine.get_physics_frames()
	await _go(Vector2(200, 335))
	_say("on time", absf((Engine.get_physics_frames() - began) / 60.0 - expected) < 0.5)
	_say("signals", _heard)
	await _same_target(ORIGIN + Vector2(200, 335))
	_heard.clear()
	_agent.target = ORIGIN + Vector2(-400, 0)
	_say("nowhere", [_agent.is_target_reachable(), _agent.get_route(), await _go(Vector2(-400, 0)), _heard[-1]])
	var marker := Marker2D.new()
	marker.position = HOME
	_yard.add_child(marker)
	_say("node", await _go(marker))
	marker.free()
	await _wait(5)
	_say("freed", [_agent.target, _agent.state])


## It is sent twice to where it has arrived, and then to a place nearby on every frame.
func _same_target(here: Vector2) -> void:
	_heard.clear()
	for _order in 2:
		_agent.target = here
		await _wait(3)
	var again := _heard.duplicate()
	_heard.clear()
	for _tick in 60:
		_agent.target = here + Vector2(-20, 0)
		await physics_frame
	_say("same target", [again, _heard])


## The ferry starts at another phase than it was baked at, and is then held up, as is the whole game.
func _ferry() -> void:
	var states := []
	for pause: int in [0, 50, 111, 170, 233]:
		_yard.is_ferry_running = false
		await _wait(pause)
		_yard.is_ferry_running = true
		paused = true
		await _wait(pause)
		paused = false
		states.append(await _go(FAR_SHORE))
		_body.position = HOME + Vector2.UP * 14.0
	_body.position = FAR_SHORE + Vector2.UP * 14.0
	_say("ferry", states)


func _gate_and_link() -> void:
	var region: HopgraphRegion2D = _yard.get_node("Region")
	var open := func(gate: String) -> void:
		_say("forced", [gate, region.is_gate_open(gate)])
		_yard.get_node("G").queue_free()
	var carry := func(link: Dictionary) -> void:
		_say("link", [link["name"], ((link["to"] as Vector2) - ORIGIN).round()])
		_body.global_position = (link["to"] as Vector2) + Vector2.UP * 13.0
	_agent.gate_forced.connect(open)
	_agent.link_reached.connect(carry)
	_say("beyond", [await _go(Vector2(1950, 100)), region.is_gate_open("red")])


## Each thing that a route needs is taken away, and some are given back.
func _losses() -> void:
	for connection: Dictionary in _agent.link_reached.get_connections():
		_agent.link_reached.disconnect(connection["callable"] as Callable)
	_body.position = FAR_SHORE + Vector2.UP * 14.0
	await _wait(10)
	_say("unheard link", await _go(Vector2(1900, 100)))
	_yard.get_node("J").free()
	_body.position = FAR_SHORE + Vector2.UP * 14.0
	await _wait(10)
	_say("freed link", await _go(Vector2(1950, 100)))
	var ends := []
	var shape: CollisionShape2D = _yard.get_node("A").get_child(0)
	for change: Array in [[shape, "disabled", true], [_yard, "is_ferry_running", false]]:
		for value: bool in [change[2], not change[2]]:
			(change[0] as Node).set(change[1] as String, value)
			_agent.target = null
			_body.position = HOME + Vector2.UP * 14.0
			await _wait(20)
			ends.append(await _go(FAR_SHORE))
	shape.free()
	_body.position = HOME + Vector2.UP * 14.0
	_agent.target = null
	await _wait(10)
	_say("lost ferry", ends + [await _go(FAR_SHORE)])
	var marker := Marker2D.new()
	marker.position = Vector2(200, 335)
	_yard.add_child(marker)
	_agent.target = marker
	await _wait(20)
	marker.free()
	await _wait(90)
	_say("lost target", _heard.filter(func(news: String) -> bool: return news == "idle"))


## Slow motion is no change of a blinker's pace.
func _blinker() -> void:
	var region: HopgraphRegion2D = _yard.get_node("Region")
	Engine.time_scale = 0.8
	await _wait(450)
	Engine.time_scale = 1.0
	var before := region.get_problems()
	Engine.print_error_messages = false
	_yard.blink_speed = 1.25
	await _wait(360)
	Engine.print_error_messages = true
	_say("blinker", [before, Array(region.get_problems()).map(func(it: String) -> String: return it.get_slice(" at ", 0))])


func _no_region() -> void:
	_agent.target = ORIGIN + HOME
	await _wait(10)
	_heard.clear()
	Engine.print_error_messages = false
	_yard.get_node("Region").free()
	await _wait(30)
	_say("no region", [_agent.state, _heard.has("no route"), _agent.buttons(), _agent.get_trouble()])


func _mistakes() -> void:
	var lone := HopgraphAgent2D.new()
	_yard.add_child(lone)
	var body := CharacterBody2D.new()
	body.collision_mask = 0
	var shapeless := HopgraphAgent2D.new()
	shapeless.actions = ["ui_left", "rigth"]
	body.add_child(shapeless)
	_yard.add_child(body)
	var problems := [_agent.get_problems(), lone.get_problems(), shapeless.get_problems()]
	_say("mistakes", problems.map(func(own: PackedStringArray) -> int: return own.size()))
