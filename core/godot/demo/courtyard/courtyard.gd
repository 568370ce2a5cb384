extends Node3D
## Steal the gem and get back to the gate.

const Hud := preload("../hud/hud.gd")
const Bottle := preload("bottle.tscn")

const CAMERA_OFFSET := Vector3(0.0, 26.0, 16.5)
const CAMERA_RANGE := Vector3(3.0, 0.0, 2.5)
const LONGEST_THROW := 12.0
const ARMS_REACH := 1.7

var has_gem := false

@onready var world: LookoutWorld3D = $LookoutWorld3D
@onready var player: Node3D = $Player
@onready var target: LookoutTarget = $Player/LookoutTarget
@onready var camera: Camera3D = $Camera3D
@onready var gem: Node3D = $Gem
@onready var gate: Node3D = $Gate
@onready var hud: Hud = $Hud


func _ready() -> void:
	# With no graphics card, as in a virtual machine, it stays playable by looking plainer.
	if "llvmpipe" in RenderingServer.get_video_adapter_name():
		get_viewport().msaa_3d = Viewport.MSAA_DISABLED
		get_viewport().scaling_3d_scale = 0.6
		($Moon as Light3D).shadow_enabled = false
		Engine.max_physics_steps_per_frame = 30


func _process(delta: float) -> void:
	camera.position = player.position.clamp(-CAMERA_RANGE, CAMERA_RANGE) + CAMERA_OFFSET
	gem.rotate_y(delta)


func _physics_process(_delta: float) -> void:
	if not has_gem and is_in_reach(gem):
		has_gem = true
		gem.hide()
		hud.say("Now back to the gate")
	if has_gem and is_in_reach(gate):
		hud.finish("You got away")
	for guard in world.get_guards():
		if guard.get_fight_target() == target and is_in_reach(guard.get_parent()):
			hud.finish("Caught")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"throw"):
		var pointer := get_viewport().get_mouse_position()
		var aim: Variant = Plane(Vector3.UP).intersects_ray(camera.project_ray_origin(pointer), camera.project_ray_normal(pointer))
		if aim != null:
			throw(player.position.move_toward(aim, LONGEST_THROW))
	elif event.is_action_pressed(&"use"):
		for flame: Node3D in get_tree().get_nodes_in_group(&"flames").filter(is_in_reach):
			flame.visible = not flame.visible


func throw(to: Vector3) -> void:
	var from := player.position + Vector3.UP
	var bottle: Node3D = Bottle.instantiate()
	bottle.position = from
	add_child(bottle)
	var fly := func(share: float) -> void: bottle.position = from.lerp(to, share) + Vector3.UP * 10.0 * share * (1.0 - share)
	var tween := bottle.create_tween()
	tween.tween_method(fly, 0.0, 1.0, 0.7)
	tween.tween_callback(world.make_noise.bind(&"bottle", to))
	tween.tween_property(bottle, ^"scale", Vector3(10.0, 0.1, 10.0), 0.2)
	tween.tween_callback(bottle.queue_free)


func is_in_reach(thing: Node3D) -> bool:
	return (thing.global_position - player.position).slide(Vector3.UP).length() < ARMS_REACH
