extends Node
## An autoload that sends a body between random places of the running level, and prints how each trip ended. It does
## nothing without the arguments `trips`, the body's name, the kind whose floors it uses, and the number of trips.

## How long a trip may take, in seconds.
const LONGEST := 60.0

var _body: PhysicsBody2D
var _agent: HopgraphAgent2D
var _random := RandomNumberGenerator.new()
## The lines along which the body can stand on still ground.
var _floors := []
var _origin := Vector2.ZERO


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 4 or arguments[0] != "trips":
		return
	_random.seed = 1
	await get_tree().physics_frame
	await get_tree().physics_frame
	_body = get_tree().root.find_child(arguments[1], true, false)
	for agent: HopgraphAgent2D in get_tree().get_nodes_in_group("hopgraph_agents"):
		if _body.is_ancestor_of(agent):
			_agent = agent
		else:
			agent.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	# A trip is to a point, whatever the level has the body do.
	_agent.goal = HopgraphAgent2D.GOAL_GO_TO
	_agent.spacing = 0.0
	_read_floors(arguments[2])
	for _number in arguments[3].to_int():
		# A release build holds back what is printed, but not errors.
		printerr("trip ", JSON.stringify(await _trip(_place(), _place())))
	get_tree().quit()


func _read_floors(kind: String) -> void:
	var region: HopgraphRegion2D = get_tree().get_first_node_in_group("hopgraph_regions")
	_origin = (region.get_parent() as Node2D).global_position
	var path := "%s/%s.graph.json" % [region.get_bake_folder(), kind]
	var export: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var nodes: Array = export["graphs"][0]["nodes"]
	_floors = nodes.filter(func(node: Dictionary) -> bool: return not node.has("moves_with") and not node.has("crumbles"))


func _place() -> Vector2:
	var line: Array = _floors[_random.randi() % _floors.size()]["points"]
	var index := _random.randi() % (line.size() - 1)
	var ends := line.slice(index, index + 2).map(func(point: Array) -> Vector2: return Vector2(point[0] as float, point[1] as float))
	return _origin + (ends[0] as Vector2).lerp(ends[1] as Vector2, _random.randf_range(0.25, 0.75))


func _trip(from: Vector2, to: Vector2) -> Dictionary:
	_agent.target = null
	_body.global_position += from + Vector2.UP - _agent.get_feet_position()
	_body.set("linear_velocity" if _body is RigidBody2D else "velocity", Vector2.ZERO)
	for _tick in 10:
		await get_tree().physics_frame
	_agent.target = to
	var trip := {"from": from, "to": to, "ridden": false, "expected": minf(_agent.get_route_time(), LONGEST)}
	var ticks := 0
	var has_died := false
	while not (_agent.is_navigation_finished() or has_died or ticks > LONGEST * Engine.physics_ticks_per_second):
		var before := _agent.get_feet_position()
		await get_tree().physics_frame
		ticks += 1
		has_died = before.distance_to(_agent.get_feet_position()) > 60.0
		if _body is CharacterBody2D and (_body as CharacterBody2D).get_platform_velocity() != Vector2.ZERO:
			trip["ridden"] = true
	trip["state"] = "dead" if has_died else _agent.state
	trip["miss"] = _agent.get_feet_position().distance_to(to)
	trip["seconds"] = float(ticks) / Engine.physics_ticks_per_second
	trip["trouble"] = _agent.get_trouble()
	return trip
