@abstract
extends SubViewport
# Builds a level from ordinary Godot nodes, in a physics space and a navigation map of its own.
# Points are Lookout's: metres, with y up the page.

const WALLS := 1
const DOORS := 2
const SMOKE := 4
const COVER := 8
const CHARACTERS := 16
const THICKNESS := 0.02
const TALL := 12.0
const RADIUS := 0.3

var world: LookoutWorld


@abstract func to_godot(point: Vector2, height := 0.0) -> Variant

@abstract func place_of(node: Node) -> Vector2

@abstract func rotation_for(degrees: float) -> float

@abstract func add_block(outline: PackedVector2Array, height := TALL, layer := WALLS) -> Node

@abstract func add_area(outline: PackedVector2Array, layer: int) -> Node

@abstract func add_marker(name_of: String, at: Vector2, height := 0.0) -> Node

@abstract func add_path(points: PackedVector2Array) -> Node

@abstract func add_guard(name_of: String, at: Vector2, degrees: float) -> LookoutGuard

@abstract func add_floor(rect: Rect2) -> void

@abstract func bake(rect: Rect2) -> void


func add_wall(from: Vector2, to: Vector2, height := TALL, layer := WALLS) -> Node:
	var side := (to - from).normalized().orthogonal() * THICKNESS / 2.0
	return add_block([from + side, to + side, to - side, from - side], height, layer)


func add_target(name_of: String, at: Vector2, height := 0.0) -> LookoutTarget:
	return attach(LookoutTarget.new(), add_marker(name_of, at, height))


func attach(member: LookoutMember, parent: Node) -> LookoutMember:
	parent.add_child(member)
	return member


static func circle(centre: Vector2, radius: float) -> PackedVector2Array:
	var outline := PackedVector2Array()
	for corner in 48:
		outline.append(centre + Vector2.from_angle(TAU * corner / 48.0) * radius)
	return outline


static func corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]
