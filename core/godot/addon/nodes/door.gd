@tool
@icon("../icons/door.svg")
class_name LookoutDoor
extends LookoutMember
## Says that its parent, a physics body, is a door: sound passes through it, and guards can notice it left open.
##
## Your game swings it, and keeps it out of the navigation mesh unless it is locked. Save the scene with it shut.

## A guard has shut it after it was left open. Swing it to.
signal used(guard: LookoutGuard, tag: StringName)

## Set this while the player leaves it open, and not while someone only passes through. Guards can notice a
## door that started shut and is open.
@export var open := false:
	set(value):
		open = value
		if _is_joined():
			_show()
## For the scenario that Project > Tools writes, whose guards then go another way.
@export var locked := false
## The range that a noise loses going through it.
@export_range(0.0, 15.0, 0.1, "or_greater", "suffix:m") var sound_cost := 3.0

var _started_open := false
var _closed_gap := PackedVector2Array()
var _middle := Vector3.ZERO


func _init() -> void:
	used.connect(func(_guard: LookoutGuard, _tag: StringName) -> void: open = false)


func _kind() -> String:
	return "Place"


func _problems() -> PackedStringArray:
	if get_parent() is PhysicsBody2D or get_parent() is PhysicsBody3D:
		return []
	return ["Make it the child of the door's physics body."]


func _add() -> PackedInt64Array:
	_started_open = open
	_closed_gap = _gap(world._level)
	_has_no_ids = not _closed_gap.is_empty()
	if _closed_gap.is_empty():
		_complain("Its parent has no collision shape.")
		return []
	var middle := (_closed_gap[0] + _closed_gap[1]) / 2.0
	_middle = Vector3(middle.x, world._level.solids_under(get_parent())[0].bottom, middle.y)
	return []


func _resume() -> void:
	open = _started_open or _id != 0


# The two sides of the doorway.
func _gap(level: Level) -> PackedVector2Array:
	var solids := level.solids_under(get_parent())
	return solids[0].axis() if _closed_gap.is_empty() and not solids.is_empty() else _closed_gap


func _show() -> void:
	if open and not _started_open and _id == 0:
		_ids = [_runtime.add_open_door(_name, _middle)]
		world._attach(self)
	elif not open:
		_remove()
		_ids = []
