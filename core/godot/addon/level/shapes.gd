@tool
extends RefCounted
# Collision shapes as points. They come from the physics servers, so CSG, grid maps and tile maps need no code of their own.

const CIRCLE_CORNERS := 12


# Points whose hull is the shape, or for a concave one the corners of its triangles.
static func points_3d(shape: RID) -> PackedVector3Array:
	var data: Variant = PhysicsServer3D.shape_get_data(shape)
	match PhysicsServer3D.shape_get_type(shape):
		PhysicsServer3D.SHAPE_BOX:
			var half: Vector3 = data
			var corners := PackedVector3Array()
			for corner in 8:
				corners.append(AABB(-half, half * 2.0).get_endpoint(corner))
			return corners
		PhysicsServer3D.SHAPE_SPHERE:
			return _cylinder(data, data * 2.0)
		PhysicsServer3D.SHAPE_CAPSULE, PhysicsServer3D.SHAPE_CYLINDER:
			return _cylinder(data.radius, data.height)
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			return data
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			return data.faces
	return []


# The outline of a shape, or for a segment or a concave shape the two ends of each line.
static func points_2d(shape: RID) -> PackedVector2Array:
	var data: Variant = PhysicsServer2D.shape_get_data(shape)
	match PhysicsServer2D.shape_get_type(shape):
		PhysicsServer2D.SHAPE_RECTANGLE:
			var half: Vector2 = data
			return [-half, half * Vector2(1, -1), half, half * Vector2(-1, 1)]
		PhysicsServer2D.SHAPE_CIRCLE:
			return _circle(data)
		PhysicsServer2D.SHAPE_CAPSULE:
			var radius := minf(data.x, data.y)
			var outline := _circle(radius)
			for corner in outline.size():
				outline[corner].y += signf(outline[corner].y) * (maxf(data.x, data.y) / 2.0 - radius)
			return outline
		PhysicsServer2D.SHAPE_SEGMENT:
			return [data.position, data.size]
		PhysicsServer2D.SHAPE_CONVEX_POLYGON, PhysicsServer2D.SHAPE_CONCAVE_POLYGON:
			return data
	return []


static func _circle(radius: float) -> PackedVector2Array:
	var outline := PackedVector2Array()
	for corner in CIRCLE_CORNERS:
		outline.append(Vector2.from_angle(TAU * (corner + 0.5) / CIRCLE_CORNERS) * radius)
	return outline


static func _cylinder(radius: float, height: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for corner in _circle(radius):
		points.append(Vector3(corner.x, -height / 2.0, corner.y))
		points.append(Vector3(corner.x, height / 2.0, corner.y))
	return points
