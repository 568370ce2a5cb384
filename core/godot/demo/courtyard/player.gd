extends CharacterBody3D
## Walks, runs and sneaks. The LookoutTarget measures the speed and makes the footsteps.

const SNEAK := 1.3
const WALK := 2.4
const RUN := 5.0

@onready var target: LookoutTarget = $LookoutTarget
@onready var model: Node3D = $Model


func _physics_process(delta: float) -> void:
	var sneaks := Input.is_action_pressed(&"sneak")
	var way := Input.get_vector(&"left", &"right", &"up", &"down")
	var speed := SNEAK if sneaks else RUN if Input.is_action_pressed(&"run") else WALK
	target.stance = LookoutTarget.Stance.CROUCH if sneaks else LookoutTarget.Stance.STAND
	velocity = Vector3(way.x, 0.0, way.y) * speed
	move_and_slide()
	model.scale.y = move_toward(model.scale.y, 0.55 if sneaks else 1.0, 4.0 * delta)
	if way != Vector2.ZERO:
		model.rotation.y = rotate_toward(model.rotation.y, atan2(-way.x, -way.y), 12.0 * delta)
