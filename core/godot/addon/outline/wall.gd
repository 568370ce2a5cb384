@tool
extends RefCounted
# A line of wall or a solid block, seen from above, in metres.

var name := ""
var points := PackedVector2Array()
# Above the ground. INF if nobody can see over it.
var height := INF
var closed := false


func _init(corners: PackedVector2Array, of_height: float, is_closed: bool) -> void:
	points = corners
	height = of_height
	closed = is_closed
