@tool
extends "level.gd"
# A level of 3D physics and navigation.

const Shapes := preload("shapes.gd")

# How far above and below a point its floor is looked for. A baked navigation mesh floats above the floor.
const FLOOR_ABOVE := 0.3
const FLOOR_BELOW := 10.0

var _ray := PhysicsRayQueryParameters3D.new()
var _smoke_ray := PhysicsRayQueryParameters3D.new()


func _init(of_world: LookoutWorld3D) -> void:
	super(of_world)
	_ray.hit_back_faces = false
	_smoke_ray.collide_with_bodies = false
	_smoke_ray.collide_with_areas = true
	_smoke_ray.hit_from_inside = true


func to_godot(point: Vector3) -> Variant:
	return point


func holds(node: Node) -> bool:
	return node is Node3D


func position_of(node: Node) -> Vector3:
	return (node as Node3D).global_position


func forward_of(node: Node) -> Vector3:
	return -(node as Node3D).global_basis.z.normalized()


func forward_at(radians: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, radians)


func points_of(path_node: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	var path := path_node as Path3D
	if path != null and path.curve != null:
		for index in path.curve.point_count:
			points.append(on_floor(path.to_global(path.curve.get_point_position(index))))
	return points


func solids_under(node: Node) -> Array[Solid]:
	var solids: Array[Solid] = []
	for child in node.get_children():
		var shape := child as CollisionShape3D
		var polygon := child as CollisionPolygon3D
		if shape != null and shape.shape != null and not shape.disabled:
			var points := shape.global_transform * Shapes.points_3d(shape.shape.get_rid())
			if not points.is_empty():
				solids.append(Solid.new(Solid.Form.BLOCK, points, node))
		elif polygon != null and polygon.polygon.size() >= 3 and not polygon.disabled:
			solids.append(_extruded(polygon))
	return solids


func on_floor(point: Vector3) -> Vector3:
	var hit := first_solid(point + Vector3.UP * FLOOR_ABOVE, point + Vector3.DOWN * FLOOR_BELOW)
	return point if hit == null else Vector3(point.x, hit.position.y, point.z)


func first_solid(from: Vector3, to: Vector3) -> Hit:
	_ray.collision_mask = (world as LookoutWorld3D).wall_layers
	_ray.from = from
	_ray.to = to
	var hit := _world_3d().direct_space_state.intersect_ray(_ray)
	if hit.is_empty():
		return null
	if hit.collider is CharacterBody3D:
		set_character(hit.collider, true)
		return first_solid(from, to)
	return Hit.new(hit.position, hit.collider)


func first_smoke(from: Vector3, to: Vector3) -> Hit:
	_smoke_ray.collision_mask = (world as LookoutWorld3D).smoke_layers
	if _smoke_ray.collision_mask == 0:
		return null
	_smoke_ray.from = from
	_smoke_ray.to = to
	var hit := _world_3d().direct_space_state.intersect_ray(_smoke_ray)
	return null if hit.is_empty() else Hit.new(hit.position, hit.collider)


func _map_version() -> int:
	return NavigationServer3D.map_get_iteration_id(_world_3d().navigation_map)


func _map_has_floor() -> bool:
	return NavigationServer3D.map_get_closest_point_owner(_world_3d().navigation_map, Vector3.ZERO).is_valid()


func _path(from: Vector3, to: Vector3) -> PackedVector3Array:
	return NavigationServer3D.map_get_path(_world_3d().navigation_map, from, to, true)


func _shapes_in(rect: Rect2, smoke: bool) -> Array[Dictionary]:
	var box := BoxShape3D.new()
	box.size = Vector3(rect.size.x, FURTHEST, rect.size.y)
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = box
	query.transform.origin = Vector3(rect.get_center().x, 0.0, rect.get_center().y)
	query.collision_mask = (world as LookoutWorld3D).smoke_layers if smoke else (world as LookoutWorld3D).wall_layers
	query.collide_with_areas = smoke
	query.collide_with_bodies = not smoke
	query.exclude = _characters
	return _world_3d().direct_space_state.intersect_shape(query, CROWDED)


func _solids_of(rid: RID, collider: Object, smoke: bool) -> Array[Solid]:
	if smoke:
		return solids_under(collider)
	var solids: Array[Solid] = []
	var placed: Transform3D = PhysicsServer3D.body_get_state(rid, PhysicsServer3D.BODY_STATE_TRANSFORM)
	var body := collider as CollisionObject3D
	for index in PhysicsServer3D.body_get_shape_count(rid):
		if body != null and body.is_shape_owner_disabled(body.shape_find_owner(index)):
			continue
		var shape := PhysicsServer3D.body_get_shape(rid, index)
		var points := placed * PhysicsServer3D.body_get_shape_transform(rid, index) * Shapes.points_3d(shape)
		var is_mesh := PhysicsServer3D.shape_get_type(shape) == PhysicsServer3D.SHAPE_CONCAVE_POLYGON
		solids.append(Solid.new(Solid.Form.MESH if is_mesh else Solid.Form.BLOCK, points, collider))
	return solids


func _exclude(bodies: Array[RID]) -> void:
	_ray.exclude = bodies


func _extruded(polygon: CollisionPolygon3D) -> Solid:
	var points := PackedVector3Array()
	for side: float in [-0.5, 0.5]:
		for corner in polygon.polygon:
			points.append(polygon.to_global(Vector3(corner.x, corner.y, side * polygon.depth)))
	var solid := Solid.new(Solid.Form.BLOCK, points, polygon.get_parent())
	# One that lies flat keeps its hollows, which a hull would fill.
	if absf(polygon.global_basis.z.normalized().y) > 0.99:
		solid.outline = Array(points.slice(0, polygon.polygon.size())).map(flat)
	return solid


func _world_3d() -> World3D:
	return world.get_viewport().find_world_3d()
