@tool
extends RefCounted
# Gives the runtime the level's outline, for the live link and for captures, and again whenever a door moves.

const Wall := preload("../outline/wall.gd")

const DOOR_PROBE := 0.3

var _world: LookoutWorld
var _ground := 0.0
var _walls: Array[Wall] = []
var _shut: Array[LookoutDoor] = []
var _is_sent := false


func _init(world: LookoutWorld) -> void:
	_world = world
	var outline := world._outline()
	_ground = outline.ground
	_walls = outline.walls + outline.ledges


func update() -> void:
	var shut: Array[LookoutDoor] = _world._doors.filter(_is_shut)
	if _is_sent and shut == _shut:
		return
	_is_sent = true
	_shut = shut
	var walls := _walls.duplicate()
	for door in shut:
		walls.append(Wall.new(door._gap(_world._level), INF, false))
		walls[-1].name = door.lookout_name()
	var names := PackedStringArray()
	var corners: Array[PackedVector2Array] = []
	var heights := PackedFloat32Array()
	var closed := PackedByteArray()
	for wall: Wall in walls:
		names.append(wall.name)
		corners.append(wall.points)
		heights.append(wall.height)
		closed.append(int(wall.closed))
	_world._runtime.set_outline(_ground, names, corners, heights, closed)


# By a ray across the doorway, since the game may swing it, slide it or switch its collision off.
func _is_shut(door: LookoutDoor) -> bool:
	var gap := door._gap(_world._level)
	var across := (gap[1] - gap[0]).orthogonal().normalized() * DOOR_PROBE
	var middle := door._middle + Vector3.UP
	var hit := _world._level.first_solid(middle - Vector3(across.x, 0.0, across.y), middle + Vector3(across.x, 0.0, across.y))
	return hit != null and hit.collider == door.get_parent()
