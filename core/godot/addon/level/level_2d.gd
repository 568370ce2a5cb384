@tool
extends "level.gd"
# A level of 2D physics and navigation. Walls have no top, and cover has a height.

const Shapes := preload("shapes.gd")

const WALL_HEIGHT := 1000.0

var _world: LookoutWorld2D
var _ray := PhysicsRayQueryParameters2D.new()
var _smoke_ray := PhysicsRayQueryParameters2D.new()


func _init(of_world: LookoutWorld2D) -> void:
	super(of_world)
	_world = of_world
	_smoke_ray.collide_with_bodies = false
	_smoke_ray.collide_with_areas = true
	_smoke_ray.hit_from_inside = true


func to_godot(point: Vector3) -> Variant:
	return to_pixels(point)


func to_pixels(point: Vector3) -> Vector2:
	return flat(point) * _world.pixels_per_metre


func to_metres(pixels: Vector2) -> Vector3:
	return Vector3(pixels.x, 0.0, pixels.y) / _world.pixels_per_metre


func holds(node: Node) -> bool:
	return node is Node2D


func position_of(node: Node) -> Vector3:
	return to_metres((node as Node2D).global_position)


func forward_of(node: Node) -> Vector3:
	return forward_at((node as Node2D).global_rotation)


func forward_at(radians: float) -> Vector3:
	return Vector3(cos(radians), 0.0, sin(radians))


func points_of(path_node: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	var path := path_node as Path2D
	if path != null and path.curve != null:
		for index in path.curve.point_count:
			points.append(to_metres(path.to_global(path.curve.get_point_position(index))))
	return points


func solids_under(node: Node) -> Array[Solid]:
	var solids: Array[Solid] = []
	for child in node.get_children():
		var shape := child as CollisionShape2D
		var polygon := child as CollisionPolygon2D
		var outline := PackedVector2Array()
		if shape != null and shape.shape != null and not shape.disabled:
			outline = shape.global_transform * Shapes.points_2d(shape.shape.get_rid())
		elif polygon != null and not polygon.disabled:
			outline = polygon.global_transform * polygon.polygon
		if not outline.is_empty():
			solids.append(_solid(Solid.Form.BLOCK, outline, node, LookoutZone.USUAL_HEIGHT))
	return solids


func on_floor(point: Vector3) -> Vector3:
	return Vector3(point.x, 0.0, point.z)


func first_solid(from: Vector3, to: Vector3) -> Hit:
	_ray.collision_mask = _world.wall_layers | _world.cover_layers
	var start := from
	for attempt in MOST_HITS:
		var hit := _cast(_ray, start, to)
		if hit.is_empty():
			break
		if hit.collider is CharacterBody2D:
			set_character(hit.collider, true)
			continue
		var at := _along(from, to, hit.position)
		var height := _height_of(hit.rid, hit.collider)
		if at.y < height:
			return Hit.new(at, hit.collider)
		# A line that slopes down can clear the near side of cover and still meet it further on.
		if to.y < height:
			var dips := from.lerp(to, inverse_lerp(from.y, to.y, height))
			if _is_inside(dips, hit.rid) or _cast(_ray, to, dips).get("rid") == hit.rid:
				return Hit.new(dips, hit.collider)
		start = at.move_toward(to, PAST)
	return null


func first_smoke(from: Vector3, to: Vector3) -> Hit:
	_smoke_ray.collision_mask = _world.smoke_layers
	var hit := _cast(_smoke_ray, from, to)
	return null if hit.is_empty() else Hit.new(_along(from, to, hit.position), hit.collider)


func _map_version() -> int:
	return NavigationServer2D.map_get_iteration_id(_world_2d().navigation_map)


func _map_has_floor() -> bool:
	return NavigationServer2D.map_get_closest_point_owner(_world_2d().navigation_map, Vector2.ZERO).is_valid()


func _path(from: Vector3, to: Vector3) -> PackedVector3Array:
	var path := NavigationServer2D.map_get_path(_world_2d().navigation_map, to_pixels(from), to_pixels(to), true)
	return Array(path).map(to_metres)


func _shapes_in(rect: Rect2, smoke: bool) -> Array[Dictionary]:
	var box := RectangleShape2D.new()
	box.size = rect.size * _world.pixels_per_metre
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = box
	query.transform.origin = rect.get_center() * _world.pixels_per_metre
	query.collision_mask = _world.smoke_layers if smoke else _world.wall_layers | _world.cover_layers
	query.collide_with_areas = smoke
	query.collide_with_bodies = not smoke
	query.exclude = _characters
	return _world_2d().direct_space_state.intersect_shape(query, CROWDED)


func _solids_of(rid: RID, collider: Object, smoke: bool) -> Array[Solid]:
	if smoke:
		return solids_under(collider)
	var solids: Array[Solid] = []
	var placed: Transform2D = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_TRANSFORM)
	var body := collider as CollisionObject2D
	for index in PhysicsServer2D.body_get_shape_count(rid):
		if body != null and body.is_shape_owner_disabled(body.shape_find_owner(index)):
			continue
		var shape := PhysicsServer2D.body_get_shape(rid, index)
		var points := placed * PhysicsServer2D.body_get_shape_transform(rid, index) * Shapes.points_2d(shape)
		var type := PhysicsServer2D.shape_get_type(shape)
		var is_hollow := type in [PhysicsServer2D.SHAPE_SEGMENT, PhysicsServer2D.SHAPE_CONCAVE_POLYGON]
		var form := Solid.Form.LINES if is_hollow else Solid.Form.BLOCK
		solids.append(_solid(form, points, collider, _height_of(rid, collider)))
	return solids


func _exclude(bodies: Array[RID]) -> void:
	_ray.exclude = bodies


func _solid(form: Solid.Form, pixels: PackedVector2Array, collider: Object, height: float) -> Solid:
	var points: PackedVector3Array = Array(pixels).map(to_metres)
	var solid := Solid.new(form, points, collider)
	solid.outline = Array(points).map(flat)
	solid.top = height
	return solid


func _height_of(body: RID, collider: Object) -> float:
	if PhysicsServer2D.body_get_collision_layer(body) & _world.cover_layers == 0:
		return WALL_HEIGHT
	return _world.cover_height if collider == null else collider.get_meta(&"lookout_height", _world.cover_height)


func _cast(ray: PhysicsRayQueryParameters2D, from: Vector3, to: Vector3) -> Dictionary:
	ray.from = to_pixels(from)
	ray.to = to_pixels(to)
	if ray.collision_mask == 0 or ray.from.is_equal_approx(ray.to):
		return {}
	return _world_2d().direct_space_state.intersect_ray(ray)


func _is_inside(point: Vector3, body: RID) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = to_pixels(point)
	query.collision_mask = _world.cover_layers
	var found := _world_2d().direct_space_state.intersect_point(query)
	return found.any(func(shape: Dictionary) -> bool: return shape.rid == body)


# The point of a line that lies over these pixels.
func _along(from: Vector3, to: Vector3, pixels: Vector2) -> Vector3:
	return from.lerp(to, to_pixels(from).distance_to(pixels) / to_pixels(from).distance_to(to_pixels(to)))


func _world_2d() -> World2D:
	return _world.get_viewport().find_world_2d()
