@tool
@abstract
extends RefCounted
# Answers the runtime's queries from Godot's physics and navigation.
#
# Every point is in metres with y up. A 2D level lies on the x, z plane, where it looks from above as it does
# on screen, so one set of answers serves both.

const Solid := preload("solid.gd")

# Sound passes over anything lower than 2 m, as it does in Lookout's preview.
const OVERHEAD := 1.95
# How far beyond a surface a ray goes on from.
const PAST := 0.002
const MOST_HITS := 32
# A goal this near the end of a path has been reached: a navigation mesh stops short of walls.
const SNAP_REACH := 1.5
# Godot's own physics returns at most 2,048 shapes at a time, so a fuller box is searched in quarters.
const CROWDED := 512
const FURTHEST := 8192.0


class Hit:
	var position: Vector3
	var collider: Object

	func _init(at: Vector3, on: Object) -> void:
		position = at
		collider = on


var world: LookoutWorld
var _characters: Array[RID] = []
var _known_version := 0
var _has_navigation := false


func _init(of_world: LookoutWorld) -> void:
	world = of_world


# A point in the game's own coordinates.
@abstract func to_godot(point: Vector3) -> Variant

# Whether a node has a position in this kind of level.
@abstract func holds(node: Node) -> bool

@abstract func position_of(node: Node) -> Vector3

@abstract func forward_of(node: Node) -> Vector3

# The way that a node with this rotation faces.
@abstract func forward_at(radians: float) -> Vector3

# The points of a Path2D or a Path3D, on the floor.
@abstract func points_of(path_node: Node) -> PackedVector3Array

# The collision shapes directly under a node.
@abstract func solids_under(node: Node) -> Array[Solid]

# The point on the floor under this one, if there is floor near.
@abstract func on_floor(point: Vector3) -> Vector3

# The first solid thing on a line, or null. A character never counts.
@abstract func first_solid(from: Vector3, to: Vector3) -> Hit

# The first smoke on a line, or null.
@abstract func first_smoke(from: Vector3, to: Vector3) -> Hit

# It changes whenever the navigation map does, and is 0 until there is one.
@abstract func _map_version() -> int

@abstract func _map_has_floor() -> bool

# The way on foot. It ends as near to the goal as one can get.
@abstract func _path(from: Vector3, to: Vector3) -> PackedVector3Array

@abstract func _shapes_in(rect: Rect2, smoke: bool) -> Array[Dictionary]

@abstract func _solids_of(rid: RID, collider: Object, smoke: bool) -> Array[Solid]

@abstract func _exclude(bodies: Array[RID]) -> void


static func flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


static func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for corner in range(1, path.size()):
		length += path[corner - 1].distance_to(path[corner])
	return length


func has_navigation() -> bool:
	if _known_version != _map_version():
		_known_version = _map_version()
		_has_navigation = _known_version > 0 and _map_has_floor()
	return _has_navigation


# The floor that one stands on beside a point, which for a lamp is not the top of its post.
func floor_beside(point: Vector3) -> Vector3:
	var under := on_floor(point)
	var path := _path(under, under) if has_navigation() else PackedVector3Array()
	if not path.is_empty() and flat(path[0]).distance_to(flat(under)) <= SNAP_REACH:
		under.y = minf(under.y, on_floor(path[0]).y)
	return under


# How far a node's origin is above the bottom of its collision shapes.
func origin_height(node: Node) -> float:
	var lowest := position_of(node).y
	for solid in solids_under(node):
		lowest = minf(lowest, solid.bottom)
	return position_of(node).y - lowest


# Lets rays through a guard's or a target's body, or stops them again.
func set_character(node: Node, is_character: bool) -> void:
	if node is CollisionObject2D or node is CollisionObject3D:
		_characters.erase(node.get_rid())
		if is_character:
			_characters.append(node.get_rid())
		_exclude(_characters)


# Every shape that stops a line of sight: the solid ones, or the smoke.
func all_solids(smoke: bool) -> Array[Solid]:
	var colliders: Dictionary[RID, Object] = {}
	var open: Array[Rect2] = [Rect2().grow(FURTHEST)]
	while not open.is_empty():
		var rect: Rect2 = open.pop_back()
		var found := _shapes_in(rect, smoke)
		for shape in found:
			colliders[shape.rid] = shape.collider
		if found.size() >= CROWDED and rect.size.x > 4.0:
			for quarter: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
				open.append(Rect2(rect.position + quarter * rect.size / 2.0, rect.size / 2.0))
	var solids: Array[Solid] = []
	for rid in colliders:
		if not (colliders[rid] is CharacterBody2D or colliders[rid] is CharacterBody3D):
			solids.append_array(_solids_of(rid, colliders[rid], smoke))
	return solids.filter(func(solid: Solid) -> bool: return solid.outline.size() >= 2)


func line_is_clear(from: Vector3, to: Vector3) -> bool:
	return first_solid(from, to) == null and first_smoke(from, to) == null


func close_line_is_clear(from: Vector3, to: Vector3) -> bool:
	return first_solid(from, to) == null


func light_at(point: Vector3) -> Variant:
	return world.light_override.call(to_godot(point))


func walls_between(from: Vector3, to: Vector3) -> int:
	return _all_hits(_overhead(from), _overhead(to)).size()


# How far sound travels, or INF. It bends at the corners of the way on foot, and cuts across what it can.
func sound_path(from: Vector3, to: Vector3, limit: float) -> float:
	if from.distance_to(to) > limit:
		return INF
	var corners: PackedVector3Array = [_overhead(from), _overhead(to)]
	var straight := _door_cost(corners[0], corners[1])
	if straight == 0.0 or not has_navigation():
		return from.distance_to(to) + straight
	for corner in _path(from, to):
		corners.insert(corners.size() - 1, _overhead(corner))
	var lengths: Array[float] = [0.0]
	for end in range(1, corners.size()):
		lengths.append(INF)
		for start in end:
			var bare := lengths[start] + corners[start].distance_to(corners[end])
			if bare < lengths[end] and bare <= limit:
				lengths[end] = minf(lengths[end], bare + _door_cost(corners[start], corners[end]))
	return lengths[-1]


# How far it is on foot, or INF.
func walk(from: Vector3, to: Vector3) -> float:
	if not has_navigation():
		return from.distance_to(to) if walls_between(from, to) == 0 else INF
	var path := _path(from, to)
	if path.is_empty() or not reaches(path[-1], to):
		return INF
	return flat(from).distance_to(flat(path[0])) + length_of(path) + flat(path[-1]).distance_to(flat(to))


# Whether a path that ends here has come as near to a goal as a body can stand.
func reaches(end: Vector3, goal: Vector3) -> bool:
	var chest := Vector3.UP * OVERHEAD / 2.0
	if end.distance_to(goal) > SNAP_REACH:
		return false
	var hit := first_solid(on_floor(end) + chest, goal + chest)
	return hit == null or flat(hit.position).distance_to(flat(goal)) < 0.15


# The nearest place to stand that one can walk to, or Vector3.INF.
func floor_near(from: Vector3, near: Vector3, within: float) -> Vector3:
	if not has_navigation():
		return on_floor(near)
	var path := _path(from, near)
	if path.is_empty() or flat(path[-1]).distance_to(flat(near)) > within + PAST:
		return Vector3.INF
	return on_floor(path[-1])


func _overhead(point: Vector3) -> Vector3:
	return on_floor(point) + Vector3.UP * OVERHEAD


func _all_hits(from: Vector3, to: Vector3) -> Array[Hit]:
	var hits: Array[Hit] = []
	var hit := first_solid(from, to)
	while hit != null and hits.size() < MOST_HITS:
		hits.append(hit)
		if hit.position.distance_to(to) <= PAST:
			break
		hit = first_solid(hit.position.move_toward(to, PAST), to)
	return hits


# What the closed doors on a line take from a noise's range, or INF if a wall is in the way.
func _door_cost(from: Vector3, to: Vector3) -> float:
	var cost := 0.0
	for hit in _all_hits(from, to):
		var door := world._door_of(hit.collider)
		if door == null:
			return INF
		cost += door.sound_cost
	return cost
