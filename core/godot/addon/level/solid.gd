@tool
extends RefCounted
# One collision shape as seen from above, in metres.

enum Form {
	BLOCK,  # A filled outline.
	LINES,  # Pairs of points.
	MESH,  # Triangles.
}

var form := Form.BLOCK
var points := PackedVector3Array()
var outline := PackedVector2Array()
var bottom := INF
var top := -INF
var collider: Object


func _init(of_form: Form, corners: PackedVector3Array, of_collider: Object) -> void:
	form = of_form
	points = corners
	collider = of_collider
	var flat := PackedVector2Array()
	for corner in corners:
		flat.append(Vector2(corner.x, corner.z).snappedf(0.001))
		bottom = minf(bottom, corner.y)
		top = maxf(top, corner.y)
	outline = Geometry2D.convex_hull(flat).slice(0, -1)


func bounds() -> Rect2:
	var rect := Rect2(outline[0], Vector2.ZERO)
	for corner in outline:
		rect = rect.expand(corner)
	return rect


func covers(point: Vector2) -> bool:
	return Geometry2D.is_point_in_polygon(point, outline)


# The two ends of the line along its middle, which runs the way of its longest side.
func axis() -> PackedVector2Array:
	var longest := Vector2.ZERO
	for corner in outline.size():
		var side := outline[corner] - outline[corner - 1]
		if side.length() > longest.length():
			longest = side
	var along := longest.normalized()
	var half := along * width_along(along) / 2.0
	return [bounds().get_center() - half, bounds().get_center() + half]


func width_along(direction: Vector2) -> float:
	var distances := Array(outline).map(direction.dot)
	return distances.max() - distances.min()
