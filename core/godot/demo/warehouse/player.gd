extends CharacterBody2D
## Walks, runs and sneaks, in pixels a second at 32 to the metre.

const SNEAK := 42.0
const WALK := 77.0
const RUN := 160.0

@export var world: LookoutWorld2D

@onready var target: LookoutTarget = $LookoutTarget
@onready var model: Node2D = $Model


func _physics_process(_delta: float) -> void:
	var sneaks := Input.is_action_pressed(&"sneak")
	var speed := SNEAK if sneaks else RUN if Input.is_action_pressed(&"run") else WALK
	target.stance = LookoutTarget.Stance.CROUCH if sneaks else LookoutTarget.Stance.STAND
	model.scale = Vector2.ONE * (0.7 if sneaks else 1.0)
	velocity = Input.get_vector(&"left", &"right", &"up", &"down") * speed
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"throw"):
		world.make_noise(&"bottle", get_global_mouse_position())
