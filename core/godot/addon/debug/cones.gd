@tool
extends RefCounted
# Guards' cones as they lie on the floor, cut where a level ray from the eye is stopped.

const Level := preload("../level/level.gd")

# Keeps them from flickering in the floor.
const LIFT := 0.04
const NEAR_ALPHA := 0.3
const FAR_ALPHA := 0.07
const RIM_ALPHA := 0.45

var triangles := PackedVector3Array()
var triangle_colours := PackedColorArray()
var lines := PackedVector3Array()
var line_colours := PackedColorArray()


func _init(world: LookoutWorld) -> void:
	for guard in world._guards:
		var height := guard._feet().y + LIFT
		for cone in world._runtime.cones(guard._id):
			_add(_cut(cone, world._level, height), world._runtime.cone_colour(guard._id))


func _add(fan: PackedVector3Array, colour: Color) -> void:
	var reach := 0.001
	for corner in fan:
		reach = maxf(reach, corner.distance_to(fan[0]))
	for corner in range(2, fan.size()):
		for point: Vector3 in [fan[0], fan[corner - 1], fan[corner]]:
			triangles.append(point)
			triangle_colours.append(Color(colour, lerpf(NEAR_ALPHA, FAR_ALPHA, point.distance_to(fan[0]) / reach)))
	for corner in fan.size():
		lines.append_array([fan[corner - 1], fan[corner]])
		line_colours.append(Color(colour, RIM_ALPHA))


static func _cut(cone: PackedVector3Array, level: Level, height: float) -> PackedVector3Array:
	var fan: PackedVector3Array = [Vector3(cone[0].x, height, cone[0].z)]
	for end in cone.slice(1):
		for stop: Callable in [level.first_solid, level.first_smoke]:
			var hit: Level.Hit = stop.call(cone[0], end)
			end = end if hit == null else hit.position
		fan.append(Vector3(end.x, height, end.z))
	return fan
