extends "builder.gd"

# A power of two, so that the radius and the climb are whole cells.
const CELL := 0.0625

var _region := NavigationRegion3D.new()


func _init() -> void:
	world_3d = World3D.new()
	var world_node := LookoutWorld3D.new()
	world_node.wall_layers = WALLS | DOORS
	world_node.smoke_layers = SMOKE
	world = world_node
	add_child(world)
	add_child(_region)


func to_godot(point: Vector2, height := 0.0) -> Variant:
	return Vector3(point.x, height, -point.y)


func place_of(node: Node) -> Vector2:
	return Vector2(node.position.x, -node.position.z)


func rotation_for(degrees: float) -> float:
	return deg_to_rad(degrees - 90.0)


func add_block(outline: PackedVector2Array, height := TALL, layer := WALLS) -> Node:
	var body := StaticBody3D.new()
	body.collision_layer = layer
	for convex in Geometry2D.decompose_polygon_in_convex(outline):
		body.add_child(_prism(convex, 0.0, height))
	_region.add_child(body)
	return body


func add_area(outline: PackedVector2Array, layer: int) -> Node:
	var area := Area3D.new()
	area.collision_layer = layer
	area.add_child(_prism(outline, 0.0, TALL))
	add_child(area)
	return area


func add_marker(name_of: String, at: Vector2, height := 0.0) -> Node:
	var marker := Node3D.new()
	marker.name = name_of
	marker.position = to_godot(at, height)
	add_child(marker)
	return marker


func add_path(points: PackedVector2Array) -> Node:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for point in points:
		path.curve.add_point(to_godot(point))
	add_child(path)
	return path


func add_guard(name_of: String, at: Vector2, degrees: float) -> LookoutGuard:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = 1.8
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	var body := CharacterBody3D.new()
	body.name = name_of
	body.collision_layer = CHARACTERS
	body.position = to_godot(at, capsule.height / 2.0 + body.safe_margin)
	body.rotation.y = rotation_for(degrees)
	body.add_child(shape)
	add_child(body)
	return attach(LookoutGuard3D.new(), body)


func add_floor(rect: Rect2) -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(rect.size.x, 1.0, rect.size.y)
	var shape := CollisionShape3D.new()
	shape.shape = box
	var body := StaticBody3D.new()
	body.position = to_godot(rect.get_center(), -0.5)
	body.add_child(shape)
	_region.add_child(body)


func bake(_rect: Rect2) -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.geometry_collision_mask = WALLS
	mesh.cell_size = CELL
	mesh.cell_height = CELL
	mesh.agent_radius = snappedf(RADIUS, CELL)
	mesh.agent_max_climb = snappedf(0.3, CELL)
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, _region)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var map := world_3d.navigation_map
	NavigationServer3D.map_set_cell_size(map, CELL)
	NavigationServer3D.map_set_cell_height(map, CELL)
	_region.navigation_mesh = mesh


func _prism(outline: PackedVector2Array, bottom: float, top: float) -> CollisionShape3D:
	var points := PackedVector3Array()
	for corner in outline:
		points.append_array([to_godot(corner, bottom), to_godot(corner, top)])
	var convex := ConvexPolygonShape3D.new()
	convex.points = points
	convex.margin = 0.001
	var shape := CollisionShape3D.new()
	shape.shape = convex
	return shape
