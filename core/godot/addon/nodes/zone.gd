@tool
@icon("../icons/zone.svg")
class_name LookoutZone
extends LookoutMember
## Makes an [Area2D] or an [Area3D] a part of the floor that hides, gives facts or changes what is heard.
##
## The area's collision shapes and these properties are read once, as it joins. Only its facts change later.

const USUAL_HEIGHT := 2.0

## A target has these while it is inside, such as [code]restricted[/code]. See [method set_fact].
@export var facts: Dictionary[StringName, float] = {}
## A target inside that is no taller than this is not seen, as in tall grass. Someone crouching is 0.9 m tall.
@export_range(0.0, 2.0, 0.05, "or_greater", "suffix:m") var hides_below := 0.0
## A guard this near sees it all the same.
@export_range(0.0, 8.0, 0.1, "or_greater", "suffix:m") var seen_within := 2.0
## Scales how far footsteps carry from here: above 1 for gravel, below for carpet.
@export_range(0.0, 3.0, 0.05, "or_greater") var footsteps := 1.0
## A noise that carries no further than this is drowned out, if it or the listener is inside.
@export_range(0.0, 30.0, 0.5, "or_greater", "suffix:m") var masking := 0.0
## A target that moves inside leaves traces of this kind, such as [code]footprints[/code].
@export var trail := ""


## Sets one of its [member facts], as when a room is closed to visitors.
func set_fact(fact: StringName, value := 1.0) -> void:
	facts[fact] = value
	for id in _ids:
		_runtime.set_zone_fact(id, fact, value)


func _kind() -> String:
	return "Zone"


func _problems() -> PackedStringArray:
	for child in get_parent().get_children():
		if child is CollisionShape2D or child is CollisionShape3D or child is CollisionPolygon2D or child is CollisionPolygon3D:
			return []
	return ["It has no outline. Make it the child of an Area2D or an Area3D that has a collision shape."]


func _add() -> PackedInt64Array:
	var ids := PackedInt64Array()
	for solid in world._level.solids_under(get_parent()):
		var outline := PackedVector3Array()
		for corner in solid.outline:
			outline.append(Vector3(corner.x, solid.bottom, corner.y))
		var id := _runtime.add_zone(_name, outline, solid.top - solid.bottom, hides_below, seen_within, footsteps, masking, trail)
		if id != 0:
			ids.append(id)
	if ids.is_empty():
		_complain("It has no outline. Give its parent a collision shape.")
	return ids


func _describe() -> void:
	for fact in facts:
		set_fact(fact, facts[fact])
