@tool
@icon("../icons/lamp.svg")
class_name LookoutLamp
extends LookoutMember
## Makes its parent a light that guards see by, in 2D or 3D. It shines while its parent is visible.
##
## Hide the parent to put it out. A guard who lights it again shows the parent. It adds to the world's
## [member LookoutWorld.ambient_light], and fades evenly to its rim.

const USUAL_RADIUS := 6.0

## How far it shines. At 0, an [OmniLight3D]'s range counts, and for any other parent 6 m.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m") var radius := 0.0
## The light that it adds at its centre. Above 1, the fully lit pool grows.
@export_range(0.0, 10.0, 0.05) var brightness := 1.0

var _was_at := Vector3.ZERO
var _was_lit := true
var _was_shining := Vector2.ZERO


## How far it shines, in metres.
func reach() -> float:
	if radius > 0.0:
		return radius
	return get_parent().omni_range if get_parent() is OmniLight3D else USUAL_RADIUS


func _kind() -> String:
	return "Lamp"


func _add() -> PackedInt64Array:
	return [_put(0)]


func _resume() -> void:
	_was_lit = _runtime.is_lit(_id)
	get_parent().visible = _was_lit


func _follow() -> void:
	if not _was_lit and _runtime.is_lit(_id):
		_resume()
	var has_moved := world._level.position_of(get_parent()) != _was_at
	if has_moved or get_parent().visible != _was_lit or Vector2(reach(), brightness) != _was_shining:
		_put(_id)


func _put(id: int) -> int:
	_was_at = world._level.position_of(get_parent())
	_was_lit = get_parent().visible
	_was_shining = Vector2(reach(), brightness)
	var under := world._level.floor_beside(_was_at)
	return _runtime.put_lamp(id, _name, under, _was_at.y - under.y, reach(), brightness, _was_lit)
