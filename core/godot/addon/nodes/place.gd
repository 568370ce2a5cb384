@tool
@icon("../icons/place.svg")
class_name LookoutPlace
extends LookoutMember
## Makes its parent somewhere that guards can go to and use, such as an alarm or a hiding place, in 2D or 3D.

## A guard has finished using it. Now do whatever that means, such as ringing the bell.
signal used(guard: LookoutGuard, tag: StringName)

## What presets ask for it by, such as [code]alarm[/code] or [code]hiding[/code]. Assign a new array to change them.
@export var tags := PackedStringArray():
	set(value):
		tags = value
		if _is_joined():
			_put(_id)

var _was_at := Vector3.ZERO


func _kind() -> String:
	return "Place"


func _problems() -> PackedStringArray:
	if tags.is_empty():
		return ["Presets ask for a place by its tags, and it has none."]
	return []


func _add() -> PackedInt64Array:
	return [_put(0)]


func _follow() -> void:
	if world._level.position_of(get_parent()) != _was_at:
		_put(_id)


func _put(id: int) -> int:
	_was_at = world._level.position_of(get_parent())
	return _runtime.put_place(id, _name, world._level.floor_beside(_was_at), tags)
