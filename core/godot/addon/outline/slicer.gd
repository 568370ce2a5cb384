@tool
extends RefCounted
# Finds the walls in a mesh, such as CSG or an imported level: cuts it just above the ground, and measures
# how high each piece of the cut stands.

const Level := preload("../level/level.gd")
const Wall := preload("wall.gd")

# A face that leans further than this, as the sine of its tilt, is a slope to walk on.
const MOST_LEAN := 0.7
const RISE := 0.2
# Where the height changes along a face, the place is found to within this.
const FINEST := 0.05
const COARSEST := 0.8
const PROBE := 0.03

var _level: Level
var _ground: float
var _cut: float
var _ceiling: float
# Each piece has two points, and the solid is on the same side of them all.
var _pieces: Array[Wall] = []


func _init(level: Level, ground: float, cut: float, ceiling: float) -> void:
	_level = level
	_ground = ground
	_cut = cut
	_ceiling = ceiling


func walls_of(triangles: PackedVector3Array) -> Array[Wall]:
	_pieces.clear()
	for first in range(0, triangles.size() - 2, 3):
		_slice(triangles.slice(first, first + 3))
	var walls := _joined()
	for wall in walls:
		_close_if_solid(wall, walls)
	return walls


func _slice(corners: PackedVector3Array) -> void:
	var normal := Plane(corners[0], corners[1], corners[2]).normal
	var ends := PackedVector2Array()
	for corner in 3:
		var one := corners[corner - 1]
		var other := corners[corner]
		if (one.y > _cut) != (other.y > _cut):
			ends.append(Level.flat(one.lerp(other, inverse_lerp(one.y, other.y, _cut))))
	if ends.size() < 2 or absf(normal.y) > MOST_LEAN or _key(ends[0]) == _key(ends[1]):
		return
	var outward := Level.flat(normal).normalized()
	if (ends[1] - ends[0]).orthogonal().dot(outward) < 0.0:
		ends.reverse()
	_measure(ends[0], ends[1], outward)


func _measure(from: Vector2, to: Vector2, outward: Vector2) -> void:
	var length := from.distance_to(to)
	if length <= COARSEST:
		var inset := minf(FINEST, length) / 2.0
		var height := _height_at(from.move_toward(to, inset), outward)
		if length <= FINEST or height == _height_at(to.move_toward(from, inset), outward):
			_pieces.append(Wall.new([from, to], height, false))
			return
	_measure(from, (from + to) / 2.0, outward)
	_measure((from + to) / 2.0, to, outward)


func _height_at(point: Vector2, outward: Vector2) -> float:
	var solid := _cut
	while _is_solid(point, outward, solid + RISE):
		solid += RISE
		if solid >= _ceiling:
			return INF
	var step := RISE
	for halving in 5:
		step /= 2.0
		if _is_solid(point, outward, solid + step):
			solid += step
	return snappedf(solid - _ground, 0.05)


func _is_solid(point: Vector2, outward: Vector2, y: float) -> bool:
	var at := Vector3(point.x, y, point.y)
	var out := Vector3(outward.x, 0.0, outward.y)
	# It reaches further in the higher it is, to meet a face that leans back.
	return _level.first_solid(at + out * PROBE, at - out * (PROBE + (y - _cut) * 0.25)) != null


# Joins pieces of one height end to end. Those that no other leads into come first, so a line stays whole.
func _joined() -> Array[Wall]:
	var starting: Dictionary[Vector3, Wall] = {}
	var ending: Dictionary[Vector3, Wall] = {}
	for piece in _pieces:
		starting[_joint(piece, 0)] = piece
		ending[_joint(piece, -1)] = piece
	var used: Dictionary[Wall, bool] = {}
	var walls: Array[Wall] = []
	var heads := _pieces.filter(func(piece: Wall) -> bool: return not ending.has(_joint(piece, 0)))
	for head: Wall in heads + _pieces:
		var points: PackedVector2Array = [head.points[0]]
		var piece := head
		while piece != null and not used.has(piece):
			used[piece] = true
			if points.size() >= 2 and _is_between(points[-1], points[-2], piece.points[1]):
				points.remove_at(points.size() - 1)
			points.append(piece.points[1])
			piece = starting.get(_joint(piece, -1))
		if points.size() >= 2:
			walls.append(Wall.new(points, head.height, false))
	return walls


# A ring is a block unless it is the inside of a room, or has one in it.
func _close_if_solid(wall: Wall, all: Array[Wall]) -> void:
	var ring := wall.points.slice(0, -1)
	if ring.size() < 3 or _key(wall.points[0]) != _key(wall.points[-1]):
		return
	if _is_between(ring[0], ring[-1], ring[1]):
		ring.remove_at(0)
	wall.closed = not Geometry2D.is_polygon_clockwise(ring) and not all.any(
		func(other: Wall) -> bool: return other != wall and Geometry2D.is_point_in_polygon(other.points[0], ring)
	)
	wall.points = ring if wall.closed else ring + ring.slice(0, 1)


static func _is_between(point: Vector2, one: Vector2, other: Vector2) -> bool:
	return Geometry2D.get_closest_point_to_segment(point, one, other).distance_to(point) < 0.005


static func _key(point: Vector2) -> Vector2:
	# The odd offset keeps round coordinates away from where rounding could go either way.
	return (point * 200.0 + Vector2.ONE * 0.137).floor()


static func _joint(piece: Wall, end: int) -> Vector3:
	var key := _key(piece.points[end])
	return Vector3(key.x, key.y, minf(piece.height, 1000.0))
