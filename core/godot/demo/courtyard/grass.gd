extends MultiMeshInstance3D
## Scatters blades over a patch. It is the LookoutZone beside it that hides the player.

const BLADES_PER_SQUARE_METRE := 22

@export var size := Vector2.ONE
@export var blade: Mesh


func _ready() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = blade
	multimesh.instance_count = roundi(size.x * size.y * BLADES_PER_SQUARE_METRE)
	for index in multimesh.instance_count:
		var lean := Basis.from_euler(Vector3(randf_range(-0.25, 0.25), randf() * TAU, 0.0))
		var at := Vector3((randf() - 0.5) * size.x, randf_range(0.25, 0.5), (randf() - 0.5) * size.y)
		multimesh.set_instance_transform(index, Transform3D(lean, at))
