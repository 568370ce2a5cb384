@tool
@icon("../icons/route.svg")
class_name LookoutRoute
extends LookoutMember
## Makes a [Path2D] or a [Path3D] a route that any guard's state can ask for by name. Its points are read once.

## Whether the last point leads on to the first. Otherwise a guard turns round at each end.
@export var looped := true


func _kind() -> String:
	return "Route"


func _problems() -> PackedStringArray:
	if get_parent() is Path2D or get_parent() is Path3D:
		return []
	return ["Make it the child of a Path2D or a Path3D."]


func _add() -> PackedInt64Array:
	for problem in _problems():
		_complain(problem)
	_runtime.set_route(_name, world._level.points_of(get_parent()), looped)
	_has_no_ids = true
	return []


func _remove() -> void:
	_runtime.set_route(_name, [], looped)
