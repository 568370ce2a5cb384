@tool
@icon("../icons/guard_2d.svg")
class_name LookoutGuard2D
extends LookoutGuard
## Makes a [CharacterBody2D] a guard. Add it as the body's child, and give it a preset.
##
## He looks along his body's +X. He walks by the [NavigationAgent2D] beside this node, or by one of his own
## that keeps clear of other guards. Any other [Node2D] can be a guard too, and is moved with no collisions.

## He heard a noise, and thinks that it came from here.
signal heard(kind: StringName, position: Vector2)
## He started or moved his squad's search.
signal search_started(centre: Vector2, metres: float)

const Walker2D := preload("../motion/walker_2d.gd")

## He walks between this path's points while he is calm. Without one, he keeps to where he starts.
@export var patrol: Path2D:
	set(value):
		patrol = value
		_set_patrol()

## How fast and which way he wants to walk, for animation or for moving him yourself.
var desired_velocity: Vector2:
	get:
		return Vector2.ZERO if _walker == null else _walker.level.to_godot(_walker.velocity)
## The way that he faces, one unit long.
var desired_forward: Vector2:
	get:
		return Vector2.ZERO if _walker == null else _walker.level.to_godot(_walker.forward).normalized()


## Where he last sensed what he is most aware of, or [constant Vector2.INF] if he is aware of nothing.
func get_last_known_position() -> Vector2:
	return world._level.to_godot(_runtime.last_known(_id)) if _is_joined() else Vector2.INF


func _patrol_node() -> Node:
	return patrol if is_instance_valid(patrol) else null


func _eye_node() -> Node:
	return null


func _make_walker() -> Walker:
	return Walker2D.new(self)


func _problems() -> PackedStringArray:
	var problems := super()
	if get_parent() is Node3D:
		problems.append("Its parent is 3D. Use a LookoutGuard3D.")
	return problems


func _find_world() -> LookoutWorld:
	return super() as LookoutWorld2D
