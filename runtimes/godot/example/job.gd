# Runs a job with no window: a list of runs, each on given buttons or with a pilot, into one trace.
# A run may give the `tick` at which its character appears, and the gates that are `open`.
#
#   godot3-server --path runtimes/godot --fixed-fps 60 -s example/job.gd /abs/job.json
extends SceneTree

const Character = preload("character.tscn")
const Files = preload("../hopgraph_files.gd")
const Hopgraph = preload("../hopgraph.gd")
const Level = preload("level.gd")
const Trace = preload("../hopgraph_trace.gd")

const JOB_KEYS: Array = ["export", "profile", "trace", "states", "runs"]
const SETTLE_TICKS: int = 10
const FINAL_STATES: Array = ["arrived", "no route", "stuck"]

var _job: Dictionary
var _level: Node2D
var _gates: Array
var _graph = null
var _trace = null
# How each finished run ended.
var _states: Array = []
var _character: KinematicBody2D = null
# Of the current run; negative while the character settles.
var _tick: int = 0
# What the run ends as, if the tick that was last played is its last.
var _state: String = ""


func _initialize() -> void:
	var error: String = _load(OS.get_cmdline_args()[-1])
	if error != "":
		_fail(error)
	else:
		connect("physics_frame", self, "_before_tick")


func _load(path: String) -> String:
	var job: Dictionary = Files.read_json(path)
	if job["error"] != "":
		return job["error"]
	_job = job["data"]
	if not _job.has_all(JOB_KEYS):
		return "%s needs the keys %s" % [path, JOB_KEYS]
	var level: Dictionary = Files.read_json(_job["export"])
	if level["error"] != "":
		return level["error"]
	_level = Level.new(level["data"]["shapes"])
	_gates = level["data"].get("gates", [])
	# Nobody sees it, and drawing takes time.
	_level.hide()
	root.add_child(_level)
	for run in _job["runs"]:
		if not run.has_all(["from", "buttons"]) and not run.has_all(["from", "to", "ticks"]):
			return "a run in %s needs from, and either buttons or to and ticks" % path
		if run.has("to") and _graph == null:
			_graph = Hopgraph.Graph.new(level["data"], _job["profile"])
			if _graph.error != "":
				return _graph.error
	_trace = Trace.new(_job["trace"])
	return _trace.error


func _before_tick() -> void:
	if _character != null and _is_over(_job["runs"][_states.size()]):
		_states.append("dead" if _character.dead else _state)
		_character.free()
		_character = null
	if _states.size() == _job["runs"].size():
		_finish()
		return
	var run: Dictionary = _job["runs"][_states.size()]
	if _character == null:
		_spawn(run)
	_level.set_clock(int(run.get("tick", 0)) + SETTLE_TICKS + _tick + 1)
	if _graph != null:
		_graph.level.set_clock(_level.clock)
	_prepare_tick(run, _character.agent)
	_tick += 1


func _spawn(run: Dictionary) -> void:
	_character = Character.instance()
	root.add_child(_character)
	_character.spawn(Vector2(run["from"][0], run["from"][1]))
	_character.agent.connect("gate_forced", self, "_set_gate", [true])
	_tick = -SETTLE_TICKS
	for gate in _gates:
		_set_gate(gate["name"], gate["name"] in run.get("open", []))


func _set_gate(gate: String, open: bool) -> void:
	_level.set_door(gate, open)
	if _graph != null:
		_graph.level.set_gate(gate, open)


func _prepare_tick(run: Dictionary, agent: Node2D) -> void:
	# An agent chooses its buttons at the end of the tick before.
	if _tick == -1 and run.has("to"):
		agent.use_graph(_graph)
		agent.target = Vector2(run["to"][0], run["to"][1])
	if _tick == 0:
		_trace.new_take()
		agent.trace = _trace
	if _tick < 0:
		return
	if run.has("to"):
		_state = agent.pilot.state
	else:
		_state = "played"
		agent.hold(int(run["buttons"][_tick]) if _tick < run["buttons"].size() else 0)


func _is_over(run: Dictionary) -> bool:
	if _tick <= 0:
		return false
	var ticks: int = int(run["ticks"]) if run.has("to") else run["buttons"].size()
	return _character.dead or _tick >= ticks or _state in FINAL_STATES


func _finish() -> void:
	_trace.close()
	var file = Files.create(_job["states"])
	if file == null:
		_fail("%s cannot be written" % _job["states"])
	else:
		file.store_line(to_json(_states))
		quit()


func _fail(error: String) -> void:
	printerr("error: ", error)
	quit(1)
