# Builds colliders from the shapes of a hopgraph export, moves them, and draws them.
extends Node2D

const SOLID_LAYER: int = 1
const ONE_WAY_LAYER: int = 2
const CHARACTER_LAYER: int = 4
# A character dies this far below the lowest shape, in px.
const PIT_DEPTH: float = 48.0

const COLORS: Dictionary = {
	"solid": Color("3d4a6b"), "one_way": Color("d9a566"), "hazard": Color("ef5d6c")
}
const GRASS: Color = Color("7ed49a")
const DOOR: Color = Color("b58cff")
const SPRING: Color = Color("ffe066")
const RIM_WIDTH: float = 4.0

# The tick at which the physics has the platforms.
var clock: int = 0

var _shapes: Array
# One for each shape.
var _holders: Array = []
# One for each shape that moves.
var _animators: Array = []
var _bottom: float = -INF


func _init(shapes: Array) -> void:
	_shapes = shapes
	for shape in shapes:
		var holder: CollisionObject2D = _holder(shape)
		var points: Array = _points(shape)
		for collider in _segments(points) if shape.has("line") else [_polygon(points)]:
			collider.one_way_collision = shape["kind"] == "one_way"
			holder.add_child(collider)
		add_child(holder)
		_holders.append(holder)
		if shape.has("motion"):
			_animate(holder, shape["motion"])
		for point in points:
			_bottom = max(_bottom, point.y)
	add_child(_pit())


# Call it once a tick, before the characters move.
func set_clock(ticks: int) -> void:
	clock = ticks
	for animator in _animators:
		# The physics has a platform where it was put a tick before.
		animator.seek(fposmod(clock + 1, animator.current_animation_length), true)
	update()


func set_door(gate: String, open: bool) -> void:
	for index in range(_shapes.size()):
		if _shapes[index].get("gate") == gate:
			_holders[index].collision_layer = 0 if open else SOLID_LAYER


func _holder(shape: Dictionary) -> CollisionObject2D:
	if shape["kind"] == "hazard":
		return _deadly_area()
	var body: PhysicsBody2D = _platform() if shape.has("motion") else StaticBody2D.new()
	body.collision_layer = ONE_WAY_LAYER if shape["kind"] == "one_way" else SOLID_LAYER
	body.collision_mask = 0
	if shape.has("spring"):
		body.set_meta("spring", Vector2(shape["spring"][0], shape["spring"][1]))
	return body


func _platform() -> PhysicsBody2D:
	return KinematicBody2D.new()


# The animation's time is in ticks.
func _animate(holder: Node2D, motion: Dictionary) -> void:
	var animation: Animation = Animation.new()
	var track: int = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, ".:position")
	animation.length = motion["keys"][-1][0]
	for key in motion["keys"]:
		animation.track_insert_key(track, key[0], Vector2(key[1][0], key[1][1]))
	var animator: AnimationPlayer = AnimationPlayer.new()
	animator.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
	animator.add_animation("move", animation)
	holder.add_child(animator)
	animator.play("move")
	_animators.append(animator)


func _deadly_area() -> Area2D:
	var area: Area2D = Area2D.new()
	area.collision_layer = 0
	area.collision_mask = CHARACTER_LAYER
	area.connect("body_entered", self, "_kill")
	return area


func _kill(character: Node) -> void:
	character.dead = true


func _pit() -> Area2D:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = Vector2(4000, PIT_DEPTH)
	collider.position.y = _bottom + 2 * PIT_DEPTH
	var area: Area2D = _deadly_area()
	area.add_child(collider)
	return area


func _points(shape: Dictionary) -> Array:
	if shape.has("rect"):
		var box: Rect2 = Rect2(shape.rect[0], shape.rect[1], shape.rect[2], shape.rect[3])
		var across: Vector2 = Vector2(box.size.x, 0)
		return [box.position, box.position + across, box.end, box.end - across]
	var points: Array = []
	for point in shape["line"] if shape.has("line") else shape["polygon"]:
		points.append(Vector2(point[0], point[1]))
	return points


func _polygon(points: Array) -> CollisionPolygon2D:
	var collider: CollisionPolygon2D = CollisionPolygon2D.new()
	collider.polygon = points
	return collider


func _segments(points: Array) -> Array:
	var colliders: Array = []
	for next in range(1, points.size()):
		var collider: CollisionShape2D = CollisionShape2D.new()
		collider.shape = SegmentShape2D.new()
		collider.shape.a = points[next - 1]
		collider.shape.b = points[next]
		colliders.append(collider)
	return colliders


func _draw() -> void:
	var sunk: Vector2 = Vector2(0, RIM_WIDTH / 2)
	for index in range(_shapes.size()):
		var shape: Dictionary = _shapes[index]
		var points: Array = _points(shape)
		var color: Color = SPRING if shape.has("spring") else COLORS[shape["kind"]]
		if shape.has("gate"):
			color = DOOR
			color.a = 0.2 if _holders[index].collision_layer == 0 else 1.0
		draw_set_transform(_holders[index].position, 0.0, Vector2.ONE)
		if not shape.has("line"):
			draw_colored_polygon(points, color)
		for next in range(1, points.size()):
			var from: Vector2 = points[next - 1] + sunk
			var to: Vector2 = points[next] + sunk
			if shape.has("line"):
				draw_line(from, to, color, RIM_WIDTH)
			elif color == COLORS["solid"] and to.x > from.x:
				# Outlines run clockwise, so a side that leads right faces up.
				draw_line(from, to, GRASS, RIM_WIDTH)
