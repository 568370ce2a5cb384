@tool
@icon("../icons/world_3d.svg")
class_name LookoutWorld3D
extends LookoutWorld
## Runs the guards of a 3D level, in which a unit is a metre. Add one anywhere in its scene.

const Level3D := preload("../level/level_3d.gd")
const View := preload("../debug/view_3d.gd")

## Bodies on these layers stop sight, light and sound, as far up as they reach. Characters never do.
@export_flags_3d_physics var wall_layers := 1
## An [Area3D] on these layers is smoke: it stops sight, and nothing else.
@export_flags_3d_physics var smoke_layers := 0


## Makes a noise that gives nobody away, as a thrown bottle does. Its kind decides how far it carries,
## unless [param metres] does.
func make_noise(kind: StringName, position: Vector3, metres := -1.0) -> void:
	_admit_waiting()
	_runtime.report_noise(kind, position, 0, metres)


## Tells guards of a shot that passes them. It makes no noise and hits nobody.
func report_shot(from: Vector3, to: Vector3, shooter: LookoutTarget = null) -> void:
	_admit_waiting()
	_runtime.report_shot(0 if shooter == null else shooter._id, from, to)


func _make_level() -> Level:
	return Level3D.new(self)


func _make_view() -> Node:
	return View.new(self)


func _scene_has_navigation() -> bool:
	for region: NavigationRegion3D in get_viewport().find_children("", "NavigationRegion3D", true, false):
		if region.navigation_mesh != null and region.navigation_mesh.get_polygon_count() > 0:
			return true
	return _level.has_navigation()


func _no_navigation() -> String:
	return (
		"The level has no navigation mesh, so guards walk in straight lines and search inside walls. "
		+ "Put the floor and the walls under a NavigationRegion3D, give it a NavigationMesh, and bake it."
	)
