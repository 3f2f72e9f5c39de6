# All that pilots work out about a graph. An edge is read when the first of them wants it.

const Course = preload("course.gd")
const Edge = preload("edge.gd")
const Handling = preload("handling.gd")
const Terrain = preload("terrain.gd")

var handling: Handling
var terrain: Terrain

# By id.
var _edges: Dictionary = {}
var _courses: Dictionary = {}


# `entry` is one of an export's graphs.
func _init(entry: Dictionary, tick_rate: int) -> void:
	handling = Handling.new(entry["profile"], tick_rate)
	terrain = Terrain.new(entry["nodes"], handling.profile.height)


func edge(entry: Dictionary) -> Edge:
	var id: int = int(entry["id"])
	if not _edges.has(id):
		_edges[id] = Edge.new(entry, terrain, handling)
	return _edges[id]


func course(of_edge: Edge) -> Course:
	if not _courses.has(of_edge.id):
		_courses[of_edge.id] = Course.new(of_edge, terrain, handling)
	return _courses[of_edge.id]
