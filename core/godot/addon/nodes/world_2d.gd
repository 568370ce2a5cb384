@tool
@icon("../icons/world_2d.svg")
class_name LookoutWorld2D
extends LookoutWorld
## Runs the guards of a 2D level that is seen from above. Add one anywhere in its scene.

const Level2D := preload("../level/level_2d.gd")
const View := preload("../debug/view_2d.gd")

## Presets are in metres. A person is about 0.6 m across.
@export_range(1.0, 256.0, 0.01, "or_greater", "suffix:px") var pixels_per_metre := 32.0
## Bodies and tiles on these layers stop sight, light and sound. Characters never do.
@export_flags_2d_physics var wall_layers := 1
## Bodies and tiles on these layers can be seen over, even if they are on a wall layer too.
@export_flags_2d_physics var cover_layers := 0
## How high cover is. A body with the metadata [code]lookout_height[/code] has its own height.
@export_range(0.0, 2.0, 0.05, "suffix:m") var cover_height := 1.1
## An [Area2D] on these layers is smoke: it stops sight, and nothing else.
@export_flags_2d_physics var smoke_layers := 0


## Makes a noise that gives nobody away, as a thrown bottle does. Its kind decides how far it carries,
## unless [param metres] does.
func make_noise(kind: StringName, position: Vector2, metres := -1.0) -> void:
	_admit_waiting()
	_runtime.report_noise(kind, (_level as Level2D).to_metres(position), 0, metres)


## Tells guards of a shot that passes them at this height. It makes no noise and hits nobody.
func report_shot(from: Vector2, to: Vector2, shooter: LookoutTarget = null, height := 1.35) -> void:
	_admit_waiting()
	var level := _level as Level2D
	var up := Vector3.UP * height
	_runtime.report_shot(0 if shooter == null else shooter._id, level.to_metres(from) + up, level.to_metres(to) + up)


func _make_level() -> Level:
	return Level2D.new(self)


func _make_view() -> Node:
	return View.new(self)


func _scene_has_navigation() -> bool:
	for region: NavigationRegion2D in get_viewport().find_children("", "NavigationRegion2D", true, false):
		if region.navigation_polygon != null and region.navigation_polygon.get_polygon_count() > 0:
			return true
	return _level.has_navigation()


func _no_navigation() -> String:
	return (
		"The level has no navigation mesh, so guards walk in straight lines and search inside walls. "
		+ "Put the walls under a NavigationRegion2D, draw its NavigationPolygon round the floor, and bake it."
	)
