extends RefCounted
## Finds a level's player, and has `Input` hold the buttons that an agent under it does.

const Roles := preload("roles.gd")

## Those of Godot's own actions that games move with.
const BUILT_IN: Array[String] = ["ui_left", "ui_right", "ui_up", "ui_down", "ui_accept", "ui_select"]
const KEYS: Array[Key] = [KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_A, KEY_D, KEY_W, KEY_S, KEY_SPACE, KEY_SHIFT]


## The body under `scene` that is most like a player, by its names, its camera and its script; null if none is at all.
static func find(scene: Node) -> PhysicsBody2D:
	var best: PhysicsBody2D = null
	var most := 0
	for body: PhysicsBody2D in scene.find_children("*", "PhysicsBody2D", true, false).filter(Roles.is_actor):
		var is_named := Roles.mentions(Roles.names_of(body), ["player", "hero"])
		var has_camera := not body.find_children("*", "Camera2D", true, false).is_empty()
		var signs := 2 * int(is_named) + 2 * int(_says(body, "Input.")) + int(has_camera)
		if signs > most:
			most = signs
			best = body
	return best


## The player's own agent, or else a new one; null if there is no player.
static func agent_in(scene: Node) -> HopgraphAgent2D:
	var body := find(scene)
	if body == null:
		return null
	for own: HopgraphAgent2D in body.find_children("*", "HopgraphAgent2D", true, false):
		return own
	var agent := HopgraphAgent2D.new()
	body.add_child(agent)
	# A key also presses the actions that it is bound to, which may be those of another button.
	agent.set_meta("presses_keys", _says(body, "key_pressed"))
	return agent


## Presses and releases actions as `agent` holds its buttons. With no agent, it lets go of all.
static func press(agent: HopgraphAgent2D) -> void:
	if agent != null and agent.get_meta("presses_keys", false):
		for key: Key in KEYS.filter(func(it: Key) -> bool: return agent.is_key_pressed(it) != Input.is_key_pressed(it)):
			var event := InputEventKey.new()
			event.keycode = key
			event.physical_keycode = key
			event.pressed = agent.is_key_pressed(key)
			Input.parse_input_event(event)
		Input.flush_buffered_events()
	var is_games := func(action: String) -> bool: return action in BUILT_IN or not action.begins_with("ui_")
	for action: StringName in InputMap.get_actions().filter(is_games):
		var is_held := agent != null and agent.is_action_pressed(action)
		if is_held and not Input.is_action_pressed(action):
			Input.action_press(action)
		elif not is_held and Input.is_action_pressed(action):
			Input.action_release(action)


## Whether a script of `body` or of a node under it has `text`.
static func _says(body: Node, text: String) -> bool:
	for part: Node in [body] + Array(body.find_children("*", "", true, false)):
		var script: Script = part.get_script()
		while script != null and not script.source_code.contains(text):
			script = script.get_base_script()
		if script != null:
			return true
	return false
