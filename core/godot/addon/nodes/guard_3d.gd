@tool
@icon("../icons/guard_3d.svg")
class_name LookoutGuard3D
extends LookoutGuard
## Makes a [CharacterBody3D] a guard. Add it as the body's child, and give it a preset.
##
## He looks along his body's -Z. He walks by the [NavigationAgent3D] beside this node, or by one of his own
## that keeps clear of other guards. Any other [Node3D] can be a guard too, and is moved with no collisions.

## He heard a noise, and thinks that it came from here.
signal heard(kind: StringName, position: Vector3)
## He started or moved his squad's search.
signal search_started(centre: Vector3, metres: float)

const Walker3D := preload("../motion/walker_3d.gd")

## He walks between this path's points while he is calm. Without one, he keeps to where he starts.
@export var patrol: Path3D:
	set(value):
		patrol = value
		_set_patrol()
## Where he looks from, and how far up or down: a head or a camera. Without one, his preset's eye height counts.
@export var eye: Node3D

## How fast and which way he wants to walk, for animation or for moving him yourself.
var desired_velocity: Vector3:
	get:
		return Vector3.ZERO if _walker == null else _walker.level.to_godot(_walker.velocity)
## The way that he faces, one unit long.
var desired_forward: Vector3:
	get:
		return Vector3.ZERO if _walker == null else _walker.level.to_godot(_walker.forward).normalized()


## Where he last sensed what he is most aware of, or [constant Vector3.INF] if he is aware of nothing.
func get_last_known_position() -> Vector3:
	return world._level.to_godot(_runtime.last_known(_id)) if _is_joined() else Vector3.INF


func _patrol_node() -> Node:
	return patrol if is_instance_valid(patrol) else null


func _eye_node() -> Node:
	return eye if is_instance_valid(eye) else null


func _make_walker() -> Walker:
	return Walker3D.new(self)


func _problems() -> PackedStringArray:
	var problems := super()
	if get_parent() is Node2D:
		problems.append("Its parent is 2D. Use a LookoutGuard2D.")
	return problems


func _find_world() -> LookoutWorld:
	return super() as LookoutWorld3D
