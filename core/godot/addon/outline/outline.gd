@tool
extends RefCounted
# A level's collision shapes as a ground plan, for a scenario or for the live link.

const Level := preload("../level/level.gd")
const Slicer := preload("slicer.gd")
const Solid := preload("../level/solid.gd")
const Wall := preload("wall.gd")

const STEP := 0.3
# A top this near the ground is the floor itself.
const FLUSH := 0.05
# Whatever starts this far above a floor is walked under, and whatever ends this far above it hides everyone.
const HEADROOM := 1.9
const TALL := 2.2
# The cosines of the gentlest and the steepest ramp.
const RAMP_TILT := Vector2(0.998, 0.7)


class Ramp:
	var foot: Vector2
	var head: Vector2
	var width: float
	var top: float


# The height of the lowest floor that anyone stands on.
var ground := 0.0
# The edge of the floor. It has no area if there is no floor to find, as in 2D.
var bounds := Rect2()
var walls: Array[Wall] = []
var ledges: Array[Wall] = []
var ramps: Array[Ramp] = []
var smoke: Array[Solid] = []

var _level: Level


# `standing` has the feet of everyone in the level, and where they patrol.
func _init(level: Level, standing: PackedVector3Array) -> void:
	_level = level
	if not standing.is_empty():
		ground = Array(standing).map(func(feet: Vector3) -> float: return level.on_floor(feet).y).min()
	smoke = level.all_solids(true)
	var solids := level.all_solids(false)
	# Physics returns them in no fixed order, and a scenario that is written twice should read the same.
	solids.sort_custom(func(one: Solid, other: Solid) -> bool: return one.bounds().get_center() < other.bounds().get_center())
	var raised: Array[Solid] = []
	for solid in solids:
		if solid.bottom < ground - 0.001 and solid.top > ground - FLUSH or absf(solid.top - ground) <= FLUSH:
			_take_floor(solid)
		if solid.top > ground + FLUSH and level.world._door_of(solid.collider) == null and not _take_ramp(solid):
			raised.append(solid)
	var upright: Array[Solid] = []
	for solid in raised:
		if _is_walked_on(solid, standing):
			ledges.append(Wall.new(solid.outline, solid.top - ground, true))
		else:
			upright.append(solid)
	for solid in upright:
		_take_walls(solid)


func _take_floor(solid: Solid) -> void:
	if solid.form == Solid.Form.MESH or solid.top <= ground + FLUSH:
		bounds = bounds.merge(solid.bounds()) if bounds.has_area() else solid.bounds()


func _take_ramp(solid: Solid) -> bool:
	if solid.form != Solid.Form.BLOCK or _level.world is LookoutWorld2D:
		return false
	var middle := solid.bounds().get_center()
	var rises := Vector2(_top_at(solid, middle + Vector2(0.1, 0.0)), _top_at(solid, middle + Vector2(0.0, 0.1)))
	var slope := (rises - Vector2.ONE * _top_at(solid, middle)) / 0.1
	var tilt := cos(atan(slope.length()))
	if not slope.is_finite() or tilt > RAMP_TILT.x or tilt < RAMP_TILT.y:
		return false
	var half := slope.normalized() * solid.width_along(slope.normalized()) / 2.0
	var ramp := Ramp.new()
	ramp.foot = middle - half
	ramp.head = middle + half
	ramp.width = solid.width_along(slope.normalized().orthogonal())
	ramp.top = solid.top
	# A slope that starts in mid-air, like a roof, or that is too narrow to walk, is no ramp.
	var below := Vector3(ramp.foot.x, solid.top - slope.length() * half.length() * 2.0, ramp.foot.y)
	var beyond := below - Vector3(half.x, 0.0, half.y).normalized() * STEP
	if ramp.width < 0.8 or _level.first_solid(beyond + Vector3.UP * HEADROOM / 2.0, beyond + Vector3.DOWN * STEP) == null:
		return false
	ramps.append(ramp)
	return true


func _top_at(solid: Solid, point: Vector2) -> float:
	var hit := _level.first_solid(Vector3(point.x, solid.top + FLUSH, point.y), Vector3(point.x, solid.bottom, point.y))
	return NAN if hit == null else hit.position.y


func _is_walked_on(solid: Solid, standing: PackedVector3Array) -> bool:
	if solid.form != Solid.Form.BLOCK or solid.top <= ground + STEP or solid.outline.size() < 3:
		return false
	for feet in standing:
		if solid.covers(Level.flat(feet)) and absf(_level.on_floor(feet).y - solid.top) <= FLUSH:
			return true
	for ramp in ramps:
		if solid.covers(ramp.head.move_toward(ramp.foot, -STEP)) and absf(ramp.top - solid.top) <= STEP:
			return true
	return false


func _take_walls(solid: Solid) -> void:
	var under := 0.0
	var highest := 0.0
	for ledge in ledges:
		highest = maxf(highest, ledge.height)
		if Geometry2D.is_point_in_polygon(solid.bounds().get_center(), ledge.points):
			under = maxf(under, ledge.height)
	if solid.bottom >= ground + under + HEADROOM:
		return
	var ceiling := ground + highest + TALL
	var height := INF if solid.top >= ceiling else solid.top - ground
	var found: Array[Wall] = []
	match solid.form:
		Solid.Form.BLOCK:
			found.append(Wall.new(solid.outline, height, solid.outline.size() >= 3))
		Solid.Form.LINES:
			for first in range(0, solid.outline.size() - 1, 2):
				found.append(Wall.new(solid.outline.slice(first, first + 2), height, false))
		Solid.Form.MESH:
			found = Slicer.new(_level, ground, ground + STEP + 0.01, ceiling).walls_of(solid.points)
	for wall in found:
		wall.name = String(solid.collider.name) if solid.collider is Node else ""
	walls.append_array(found)
