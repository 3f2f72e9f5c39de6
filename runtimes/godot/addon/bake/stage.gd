extends Node
## The level as it runs for a bake. At most one character is awake in it, and nothing but ladders can notice that one.

## Every body and agent has had its tick.
signal ticked
## The level that is being explored is in the tree: before its scripts are ready, and again after.
signal began(root: Node)

const Player := preload("player.gd")
const Roles := preload("roles.gd")
const Sequel := preload("sequel.gd")
const Spawned := preload("spawned.gd")

## An agent's own tick has the priority 1001.
const PRIORITY := 2000
## What a placed body's script may call its speed.
const SPEEDS: Array[String] = ["velocity", "linear_velocity", "_velocity", "vel", "motion"]
## A body that is put on the ground has landed after this many ticks. It may then take no notice of buttons for this many
## seconds, and does once it has moved this many px.
const LANDING := 3
const LONGEST_DAZE := 2.0
const STIRRED := 0.01
## A bake that has not waited for any of this many ticks has been broken off by an error.
const MOST_UNHEARD := 600

## The parent of the region, and where its (0, 0) is in the world.
var level: Node
var origin := Vector2.ZERO
var folder := ""
## How many ticks the level has run for.
var clock := 0
var kinds: Array[Kind] = []
var agent: HopgraphAgent2D
var body: PhysicsBody2D
## Whether the one kind is the player, whose script asks `Input`.
var is_players := false

var _packed: PackedScene
var _scene: Node
## The paths of the scene and of its level.
var _paths := PackedStringArray()
var _kind: Kind
var _players_agent: HopgraphAgent2D
var _new_nodes: Array[int] = []
## The layer and the mask that each muted area had, by its id.
var _muted := {}
## The plain variables of each autoload, as they were at the start.
var _globals := {}
var _unheard := 0


## Agents that move alike, and what the bake has found out about them. Places are in the level's coordinates.
class Kind:
	var name: String
	var identity: String
	## Unless the level has such a body, this is the scene to add.
	var scene: PackedScene
	var home: Vector2
	var size: Vector2
	var layer: int
	var mask: int
	## The layers and the masks of the body's own areas, all together.
	var area_layers: int
	var area_masks: int
	## The shares of a platform's speed that it keeps as it leaves: sideways and upward, and downward.
	var mover_shares := [0.0, 0.0]
	var closed_areas: PackedStringArray
	var controls := {"is_moved": false, "feels_for_floor": false, "buttons": {}}
	## For a flyer, its top speed and its acceleration.
	var flight: Variant = null
	## How long after the level's start its controller works, in ticks.
	var warm_up := 0
	## What things with each key do to it.
	var effects := {}
	## The scene that the game goes on to, for the keys of the things that finish the level.
	var sequels := {}
	## What was seen, in words, for the keys of the things that have put the body out of play.
	var endings := {}
	## Its keys are those of the things that have freed the body itself, or have led to the screen for a lost game.
	var killers := {}
	## Its keys are those of the things that have moved off with it.
	var stirred := {}
	## The addresses of the areas that stay awake for it.
	var awake := PackedStringArray()


func _init(packed: PackedScene) -> void:
	_packed = packed
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_physics_priority = PRIORITY


func _ready() -> void:
	for autoload in get_parent().get_children():
		if autoload != self:
			_globals[autoload] = _variables(autoload)
	get_tree().node_added.connect(func(node: Node) -> void: _new_nodes.append(node.get_instance_id()))


func _physics_process(_delta: float) -> void:
	# A countdown or a death may pause the game, or slow it down.
	get_tree().paused = false
	Engine.time_scale = 1.0
	clock += 1
	var ids := _new_nodes
	_new_nodes = []
	for id in ids:
		var node := instance_from_id(id) as Node
		if node is HopgraphAgent2D and node.is_inside_tree() and not is_players:
			_meet(node as HopgraphAgent2D)
	if is_players and not ids.is_empty() and is_running() and not is_instance_valid(_players_agent):
		_players_agent = Player.agent_in(_scene)
		if _players_agent != null:
			_meet(_players_agent)
	for id in ids:
		_quieten(instance_from_id(id) as Node)
	_unheard = _unheard + 1 if ticked.get_connections().is_empty() else 0
	if _unheard > MOST_UNHEARD:
		get_tree().quit()
	ticked.emit()
	if is_players:
		Player.press(agent if has_body() else null)


func ticks(seconds: float) -> int:
	return ceili(seconds * Engine.physics_ticks_per_second)


func wait(seconds: float) -> void:
	for _tick in ticks(seconds):
		await ticked


## Runs the level with every character asleep, and finds the kinds of agent. Returns why that failed, or nothing.
func explore(seconds: float) -> String:
	await _start()
	if level == null:
		return "it has no HopgraphRegion2D. Add one under its root"
	await wait(seconds)
	if not is_running():
		return "the level ended by itself as soon as it had started"
	var region: HopgraphRegion2D = level.find_children("*", "HopgraphRegion2D", false, false)[0]
	folder = region.get_bake_folder()
	var posts := Spawned.of_encounters(level)
	var named := posts.keys() + Spawned.of(_packed.resource_path) + region.agent_scenes.filter(is_instance_valid)
	for scene: PackedScene in named:
		if not kinds.any(func(kind: Kind) -> bool: return kind.identity.contains(scene.resource_path)):
			var count := kinds.size()
			var home := kinds[0].home if count > 0 else Roles.start_of(level) - origin
			var added := _add(scene, (posts[scene] as Vector2) - origin if posts.get(scene) is Vector2 else home)
			await ticked
			for kind: Kind in kinds.slice(count):
				kind.scene = scene
			added.free()
	return ""


## From now on the player is the one kind. Runs the level with it asleep, and returns whether it has one.
func turn_to_player(seconds: float) -> bool:
	is_players = true
	kinds = []
	_kind = null
	await _start()
	await wait(seconds)
	return is_running() and not kinds.is_empty()


## Starts the level afresh, with a body of this kind awake. Returns whether there is one.
func restart(kind: Kind) -> bool:
	_kind = kind
	await _start()
	if kind.scene != null:
		_add(kind.scene, kind.home)
	for _tick in ticks(2.0):
		await ticked
		if has_body():
			break
	while has_body() and clock < kind.warm_up:
		await ticked
	return has_body()


func is_running() -> bool:
	return is_instance_valid(level) and level.is_inside_tree()


## The path of the scene that the game has gone on to because the level is finished, or nothing.
func sequel() -> String:
	return "" if is_running() else Sequel.of(get_tree(), _paths)


func is_lost() -> bool:
	return not is_running() and Sequel.is_lost(get_tree(), _paths)


func has_body() -> bool:
	return is_running() and is_instance_valid(agent) and agent.is_inside_tree()


func feet() -> Vector2:
	return agent.get_feet_position() - origin


## Puts the body's feet there, at rest.
func place(at: Vector2) -> void:
	if not has_body():
		return
	body.global_position += at - feet()
	for speed in SPEEDS:
		if body.get(speed) is Vector2:
			body.set(speed, Vector2.ZERO)
	if body is RigidBody2D:
		PhysicsServer2D.body_set_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, body.global_transform)
	agent.teleported()


## Puts the body there for a drill. On the ground, it waits until the body heeds its buttons, since a script may take the
## move for a landing. Returns false if the body never does.
func set_down(at: Vector2) -> bool:
	place(at)
	if not has_body() or not body.test_move(body.global_transform, Vector2.DOWN):
		return has_body()
	var is_walled := body.test_move(body.global_transform.translated(Vector2.UP), Vector2.RIGHT)
	var stood := at
	for tick in ticks(LONGEST_DAZE):
		await ticked
		if not has_body():
			return false
		if tick > LANDING and absf(feet().x - stood.x) > STIRRED:
			agent.hold(0)
			await ticked
			place(at)
			return true
		if tick == LANDING:
			stood = feet()
			agent.hold(HopgraphAgent2D.LEFT if is_walled else HopgraphAgent2D.RIGHT)
	agent.hold(0)
	return false


## Lets the areas in and under `node` notice the body, or with `false` no longer.
func set_awake(node: Node, is_awake: bool) -> void:
	for area: Node in [node] + Array(node.find_children("*", "Area2D", true, false)):
		if _muted.has(area.get_instance_id()):
			var bits: Vector2i = _muted[area.get_instance_id()] if is_awake else Vector2i.ZERO
			area.set("collision_layer", bits.x)
			area.set("collision_mask", bits.y)


func _start() -> void:
	# Any change of scene that the game has asked for is made first.
	await get_tree().process_frame
	await get_tree().process_frame
	for old: Variant in [_scene, get_tree().current_scene]:
		if is_instance_valid(old):
			(old as Node).free()
	for autoload: Variant in _globals.keys().filter(is_instance_valid):
		var values: Dictionary = _globals[autoload]
		for variable: String in values:
			if not is_same((autoload as Node).get(variable), values[variable]):
				(autoload as Node).set(variable, values[variable])
	agent = null
	body = null
	clock = 0
	_muted.clear()
	seed(0)
	_scene = _packed.instantiate()
	var regions := _scene.find_children("*", "HopgraphRegion2D", true, false)
	regions.sort_custom(func(a: Node, b: Node) -> bool: return a.get_parent().is_ancestor_of(b.get_parent()))
	level = null if regions.is_empty() else regions[0].get_parent()
	_paths = [_packed.resource_path, "" if level == null else level.scene_file_path]
	_scene.tree_entered.connect(get_tree().set_current_scene.bind(_scene), CONNECT_ONE_SHOT)
	_first_ready(_scene).ready.connect(_tell_of_beginning, CONNECT_ONE_SHOT)
	get_tree().root.add_child(_scene)
	_tell_of_beginning()
	origin = (level as Node2D).global_position if level is Node2D else Vector2.ZERO


func _first_ready(node: Node) -> Node:
	return _first_ready(node.get_child(0)) if node.get_child_count() > 0 else node


func _tell_of_beginning() -> void:
	if _kind == null and is_running():
		began.emit(level)


func _add(scene: PackedScene, at: Vector2) -> Node:
	var added := scene.instantiate()
	if added is Node2D:
		(added as Node2D).position = at
	level.add_child(added)
	for own: HopgraphAgent2D in added.find_children("*", "HopgraphAgent2D", true, false):
		if added is Node2D:
			(added as Node2D).global_position += origin + at - own.get_feet_position()
	return added


func _meet(newcomer: HopgraphAgent2D) -> void:
	var identity := HopgraphBaker.identity(newcomer)
	if identity.is_empty():
		return
	var own: PhysicsBody2D = HopgraphBaker.inspect(newcomer)["body"]
	if _kind != null:
		if identity == _kind.identity and not is_instance_valid(agent):
			agent = newcomer
			body = own
			body.process_mode = Node.PROCESS_MODE_PAUSABLE
			HopgraphBaker.set_controls(agent, JSON.stringify(_kind.controls))
			agent.target = origin + _kind.home
	elif level != null and not kinds.any(func(known: Kind) -> bool: return known.identity == identity):
		kinds.append(_new_kind(newcomer, own, identity))


func _new_kind(of: HopgraphAgent2D, own: PhysicsBody2D, identity: String) -> Kind:
	var kind := Kind.new()
	var whole := Roles.whole_of(own, level)
	var stem := whole.scene_file_path.get_file().get_basename()
	stem = (stem if stem else String(own.name)).to_snake_case().validate_filename().replace(".", "_")
	var namesakes := kinds.filter(func(other: Kind) -> bool: return other.name.get_slice("-", 0) == stem.get_slice("-", 0))
	kind.name = stem if namesakes.is_empty() else "%s-%d" % [stem, namesakes.size() + 1]
	kind.identity = identity
	kind.home = of.get_feet_position() - origin
	kind.closed_areas = of.closed_areas
	kind.layer = own.collision_layer
	kind.mask = own.collision_mask
	if own is CharacterBody2D:
		var rule := (own as CharacterBody2D).platform_on_leave
		var adds_all := rule == CharacterBody2D.PLATFORM_ON_LEAVE_ADD_VELOCITY
		kind.mover_shares = [float(rule != CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING), float(adds_all)]
	for area: Area2D in own.find_children("*", "Area2D", true, false):
		kind.area_layers |= area.collision_layer
		kind.area_masks |= area.collision_mask
	return kind


func _quieten(node: Node) -> void:
	if node == null or not node.is_inside_tree():
		return
	if node is VisibleOnScreenNotifier2D:
		_put_on_screen(node as VisibleOnScreenNotifier2D)
	elif is_instance_valid(body) and (node == body or body.is_ancestor_of(node) or node.is_ancestor_of(body)):
		return
	elif Roles.is_actor(node):
		node.process_mode = Node.PROCESS_MODE_DISABLED
	elif node is Area2D and _kind != null and is_running():
		var area := node as Area2D
		var pulls := area.gravity_space_override != Area2D.SPACE_OVERRIDE_DISABLED
		if not pulls and not _kind.awake.has(HopgraphBaker.address(level, area)):
			# An area that is given another parent comes here again.
			_muted.get_or_add(area.get_instance_id(), Vector2i(area.collision_layer, area.collision_mask))
			area.collision_layer = 0
			area.collision_mask = 0


## With no window, nothing comes on screen by itself.
func _put_on_screen(notifier: VisibleOnScreenNotifier2D) -> void:
	if notifier is VisibleOnScreenEnabler2D:
		var enabled := notifier.get_node_or_null((notifier as VisibleOnScreenEnabler2D).enable_node_path)
		if enabled != null and (enabled == body or not Roles.is_actor(enabled)):
			enabled.process_mode = Node.PROCESS_MODE_PAUSABLE
	notifier.screen_entered.emit()


func _variables(node: Node) -> Dictionary:
	var values := {}
	for property in node.get_property_list():
		var variable: String = property["name"]
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and typeof(node.get(variable)) in range(1, TYPE_RECT2):
			values[variable] = node.get(variable)
	return values
