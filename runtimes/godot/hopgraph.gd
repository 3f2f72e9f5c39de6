# Routes and movement from a hopgraph export, for a game with physics of its own. Godot 3 and 4.
#
#   const Hopgraph = preload("res://hopgraph.gd")
#   var graph = Hopgraph.Graph.new(parsed_json, "runner")
#   var walker = Hopgraph.Walker.new(graph, position)
#   walker.set_target(player.position)
#   walker.step()  # graph.tick_rate times a second
#   position = walker.position
#
# A place is {"node": id, "offset": px from the node's left end}. Positions are the centre of the
# feet.


class Graph:
	# Why the export cannot be used; empty if it can.
	var error = ""
	var tick_rate = 60
	# Pixels a tick at top speed.
	var stride = 1.0
	# The ids of edges that routes must not take, as keys. They may be ints, or floats as in JSON.
	var disabled = {}
	# The export's entry for this profile, with its "profile", "nodes" and "edges".
	var data = {}
	var _nodes = []
	var _leaving = []

	func _init(parsed, profile):
		error = _load(parsed, profile)

	func _load(parsed, profile):
		if typeof(parsed) != TYPE_DICTIONARY or not parsed.has("graphs"):
			return "this is no hopgraph export"
		if not int(parsed.get("version", 0)) in [1, 2]:
			return "this script reads version 1 and 2 exports only"
		for graph in parsed["graphs"]:
			if graph["profile"]["name"] == profile:
				data = graph
				tick_rate = int(parsed["tick_rate"])
				stride = float(graph["profile"]["run_speed"]) / tick_rate
				return _index(graph)
		return "the export has no profile called " + profile

	func _index(graph):
		for node in graph["nodes"]:
			_nodes.append(node["points"])
			_leaving.append([])
		for edge in graph["edges"]:
			if not edge.has("path"):
				return "the export has no paths: write it without --no-paths"
			for end in [edge["from"], edge["to"]]:
				if end["node"] < 0 or end["node"] >= _nodes.size():
					return "edge %d names a node that is not there" % int(edge["id"])
			_leaving[int(edge["from"]["node"])].append(edge)
		return ""

	func position_of(place):
		var points = _nodes[int(place["node"])]
		var x = points[0][0] + place["offset"]
		var next = 1
		while next < points.size() - 1 and points[next][0] < x:
			next += 1
		var a = points[next - 1]
		var b = points[next]
		var share = clamp((x - a[0]) / max(b[0] - a[0], 0.0001), 0.0, 1.0)
		return Vector2(x, a[1] + (b[1] - a[1]) * share)

	# The place nearest to a point, on any node or on one of those listed. Null if there is none.
	func nearest(point, nodes = null):
		var best = null
		var least = INF
		for id in range(_nodes.size()) if nodes == null else nodes:
			var points = _nodes[id]
			for next in range(1, points.size()):
				var a = Vector2(points[next - 1][0], points[next - 1][1])
				var along = Vector2(points[next][0], points[next][1]) - a
				var share = (point - a).dot(along) / max(along.length_squared(), 0.0001)
				var near = a + along * clamp(share, 0.0, 1.0)
				if near.distance_to(point) < least:
					least = near.distance_to(point)
					best = {"node": id, "offset": near.x - points[0][0]}
		return best

	# The quickest route between two places, as {"edges": [...], "cost": ticks}. With no route,
	# "cost" is INF and "nodes" lists those that can be reached. `surcharges` has further ticks for
	# some edges, by their ids as ints.
	func route(from, to, surcharges = {}):
		var best = {"edges": [], "cost": INF}
		var last = null
		var reached = {}
		var settled = {}
		# What a node costs depends on where it is entered, so an entry is a landing:
		# [cost, place, edge, the entry before].
		var heap = [[0.0, from, null, null]]
		while heap.size() > 0:
			var entry = _pop(heap)
			if entry[0] >= best["cost"]:
				break
			if entry[2] != null:
				if settled.has(entry[2]["id"]):
					continue
				settled[entry[2]["id"]] = true
			var node = int(entry[1]["node"])
			reached[node] = true
			if node == int(to["node"]) and entry[0] + _walk(entry[1], to) < best["cost"]:
				best["cost"] = entry[0] + _walk(entry[1], to)
				last = entry
			for edge in _leaving[node]:
				if not settled.has(edge["id"]) and not _is_disabled(edge["id"]):
					var cost = entry[0] + _walk(entry[1], edge["from"]) + edge["cost"]
					cost += surcharges.get(int(edge["id"]), 0.0)
					_push(heap, [cost, edge["to"], edge, entry])
		while last != null and last[2] != null:
			best["edges"].push_front(last[2])
			last = last[3]
		best["nodes"] = reached.keys()
		return best

	# To a Dictionary, 8 and 8.0 are different keys.
	func _is_disabled(id):
		return disabled.has(int(id)) or disabled.has(float(id))

	func _walk(from, to):
		return abs(from["offset"] - to["offset"]) / stride

	func _push(heap, entry):
		var index = heap.size()
		heap.append(entry)
		while index > 0 and heap[(index - 1) >> 1][0] > entry[0]:
			heap[index] = heap[(index - 1) >> 1]
			index = (index - 1) >> 1
		heap[index] = entry

	func _pop(heap):
		var top = heap[0]
		var entry = heap.pop_back()
		var index = 0
		while 2 * index + 1 < heap.size():
			var child = 2 * index + 1
			if child + 1 < heap.size() and heap[child + 1][0] < heap[child][0]:
				child += 1
			if heap[child][0] >= entry[0]:
				break
			heap[index] = heap[child]
			index = child
		if index < heap.size():
			heap[index] = entry
		return top


class Walker:
	var position = Vector2()
	# "idle", "walking", "on an edge", "arrived" or "no route".
	var state = "idle"
	# The edge that it is on, as in the export, or null. Its "kind" tells what to animate.
	var edge = null
	# Of the latest route, in ticks.
	var cost = 0.0
	var _graph
	var _place
	var _target = null
	var _goal = null
	var _edges = []
	var _tick = 0

	func _init(graph, start):
		_graph = graph
		teleport(start)

	# Puts it on the place nearest to a point.
	func teleport(point):
		_place = _graph.nearest(point)
		position = point if _place == null else _graph.position_of(_place)
		edge = null
		_goal = null

	func set_target(point):
		if _target == null or _target != point:
			_target = point
			_goal = null

	# Call it after changing which edges are disabled.
	func replan():
		_goal = null

	func step():
		if _target == null or _place == null:
			return
		if edge == null:
			if _goal == null:
				_plan()
			_walk()
		else:
			position = Vector2(edge["path"][_tick][0], edge["path"][_tick][1])
			_tick += 1
			if _tick == edge["path"].size():
				_place = edge["to"].duplicate()
				edge = null

	func _plan():
		_goal = _graph.nearest(_target)
		var route = _graph.route(_place, _goal)
		cost = route["cost"]
		if cost == INF:
			_goal = _graph.nearest(_target, route["nodes"])
			route = _graph.route(_place, _goal)
		_edges = route["edges"]

	func _walk():
		var end = _edges[0]["from"] if _edges.size() > 0 else _goal
		var left = end["offset"] - _place["offset"]
		_place["offset"] += clamp(left, -_graph.stride, _graph.stride)
		position = _graph.position_of(_place)
		if abs(left) > _graph.stride:
			state = "walking"
		elif _edges.size() > 0:
			state = "on an edge"
			edge = _edges.pop_front()
			_tick = 0
		else:
			state = "no route" if cost == INF else "arrived"
