extends "builder.gd"

const PIXELS := 32.0

var _region := NavigationRegion2D.new()
var _obstructions: Array[PackedVector2Array] = []


func _init() -> void:
	var world_node := LookoutWorld2D.new()
	world_node.wall_layers = WALLS | DOORS
	world_node.cover_layers = COVER
	world_node.smoke_layers = SMOKE
	world = world_node
	add_child(world)
	add_child(_region)


func to_godot(point: Vector2, _height := 0.0) -> Variant:
	return Vector2(point.x, -point.y) * PIXELS


func place_of(node: Node) -> Vector2:
	return Vector2(node.position.x, -node.position.y) / PIXELS


func rotation_for(degrees: float) -> float:
	return deg_to_rad(-degrees)


func add_block(outline: PackedVector2Array, height := TALL, layer := WALLS) -> Node:
	var body := StaticBody2D.new()
	body.collision_layer = layer if height == TALL else layer | COVER
	body.set_meta(&"lookout_height", height)
	body.add_child(_polygon(outline))
	add_child(body)
	if layer == WALLS:
		_obstructions.append(_pixels(outline))
	return body


func add_area(outline: PackedVector2Array, layer: int) -> Node:
	var area := Area2D.new()
	area.collision_layer = layer
	area.add_child(_polygon(outline))
	add_child(area)
	return area


func add_marker(name_of: String, at: Vector2, _height := 0.0) -> Node:
	var marker := Node2D.new()
	marker.name = name_of
	marker.position = to_godot(at)
	add_child(marker)
	return marker


func add_path(points: PackedVector2Array) -> Node:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for point in _pixels(points):
		path.curve.add_point(point)
	add_child(path)
	return path


func add_guard(name_of: String, at: Vector2, degrees: float) -> LookoutGuard:
	var disc := CircleShape2D.new()
	disc.radius = RADIUS * PIXELS
	var shape := CollisionShape2D.new()
	shape.shape = disc
	var body := CharacterBody2D.new()
	body.name = name_of
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.collision_layer = CHARACTERS
	body.position = to_godot(at)
	body.rotation = rotation_for(degrees)
	body.add_child(shape)
	add_child(body)
	return attach(LookoutGuard2D.new(), body)


func add_floor(_rect: Rect2) -> void:
	pass


func bake(rect: Rect2) -> void:
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = RADIUS * PIXELS
	var source := NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(_pixels(corners(rect)))
	for obstruction in _obstructions:
		source.add_obstruction_outline(obstruction)
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	_region.navigation_polygon = polygon


func _polygon(outline: PackedVector2Array) -> CollisionPolygon2D:
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = _pixels(outline)
	return polygon


func _pixels(points: PackedVector2Array) -> PackedVector2Array:
	return Array(points).map(to_godot)
