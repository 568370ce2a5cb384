extends RefCounted
# A target that follows its script, as a player's own code would move it.

const Stage := preload("stage.gd")

const STANCES: Array[String] = ["Stand", "Crouch", "Prone"]
const CHEST := 0.75
const LONGEST_SHOT := 100.0

var _stage: Stage
var _target: LookoutTarget
var _bodies: Dictionary
var _steps: Array
var _routes: Array
var _step := 0
# When the present step began.
var _clock := 0.0
var _at: Vector2
var _stance: String
var _trail: Dictionary = {"kind": null}
var _dragged: LookoutTarget


func _init(stage: Stage, target: LookoutTarget, scenario: Dictionary, index: int) -> void:
	_stage = stage
	_target = target
	_bodies = scenario.bodies
	_steps = scenario.targets[index].script
	_routes = scenario.routes[index]
	_at = Stage.point(scenario.targets[index].at)
	_stance = scenario.targets[index].stance
	target.footstep_interval = _bodies.footstep_interval
	_show(_stance)


func play() -> void:
	while _step < _steps.size():
		var step: Variant = _steps[_step]
		if not (_play(step, null) if step is String else _play(step.keys()[0], step.values()[0])):
			break
		_step += 1
		_show(_stance)
	if _trail.kind != null:
		_target.leave_trace(_trail.kind, _trail.lifetime)


# Says whether the step is over.
func _play(kind: String, given: Variant) -> bool:
	match kind:
		"Wait":
			return _pass(given)
		"Move", "Straight":
			return _walk(given.gait)
		"Stance":
			_stance = given
		"Teleport":
			_at = Stage.point(given.to)
		"Noise":
			_target.make_noise(given.kind, -1.0 if given.range == null else given.range)
		"Throw":
			_stage.builder.world.make_noise(given.kind, _stage.on_floor(Stage.point(given.to)))
		"Shoot":
			_shoot(Stage.point(given.at))
		"Hit":
			_stage.guards[given].hit_by(_target)
		"SetTeam":
			_target.team = given
		"OpenDoor", "CloseDoor":
			_stage.doors[given].open = kind == "OpenDoor"
		"TakeDown":
			_target.report_attack()
			_stage.take_down(given)
		"Drag":
			_dragged = _stage.targets["%s's body" % given]
		"Drop":
			_dragged = null
		"Trail":
			_trail = given
		"SetFact":
			_target.set_fact(given.name, given.to)
		"Hide":
			_target.is_hiding = true
		"Lamp":
			_stage.lamps[given.lamp].visible = given.on
		_:
			push_error("The harness has no %s step." % kind)
	return true


func _pass(seconds: float) -> bool:
	if not _stage.is_due(_clock + seconds):
		return false
	_clock += seconds
	return true


func _walk(gait: String) -> bool:
	var speed: float = _bodies[gait.to_lower() + "_speed"]
	var walked := (_stage.seconds - _clock) * speed
	var length := 0.0
	var corners := Stage.points(_routes[_step])
	for corner in range(1, corners.size()):
		if walked >= length:
			_at = corners[corner - 1].move_toward(corners[corner], walked - length)
		length += corners[corner - 1].distance_to(corners[corner])
	_show("Crouch" if gait == "Crouch" and _stance == "Stand" else _stance)
	return _pass(length / speed)


func _shoot(through: Vector2) -> void:
	var builder := _stage.builder
	var chest := CHEST * _target.height
	var from: Variant = builder.to_godot(_at, chest)
	var to: Variant = builder.to_godot(_at + _at.direction_to(through) * LONGEST_SHOT, chest)
	var hit := {}
	if from is Vector3:
		hit = builder.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, builder.WALLS))
	builder.world.report_shot(from, hit.get("position", to), _target)


func _show(stance: String) -> void:
	_target.stance = STANCES.find(stance) as LookoutTarget.Stance
	_target.height = _bodies[stance.to_lower() + "_height"]
	for moved: LookoutTarget in [_target, _dragged]:
		if moved != null:
			moved.get_parent().position = _stage.on_floor(_at)
