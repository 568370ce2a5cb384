@tool
@abstract
class_name LookoutGuard
extends LookoutMember
## Makes its parent a guard, who senses, thinks and moves as his preset does in Lookout's preview.
##
## Add a [LookoutGuard2D] or a [LookoutGuard3D] under a character body, and give it a preset. To take him
## out, free this node.

## His state machine moved. Compare the keys, which stay the same, and show the label, which designers rename.
signal state_changed(from: StringName, to: StringName, label: String)
## He is sure of a target.
signal spotted(target: LookoutTarget)
## He was sure of a target, and has lost it.
signal lost(target: LookoutTarget)
## The designer wants a bark, a sound or an animation.
signal cue(cue: StringName, text: String)
## He is more or less sure of a target. It is [code]null[/code] for a place, such as where a bottle fell.
signal awareness_changed(target: LookoutTarget, from: Awareness, to: Awareness)
## His highest awareness of anyone changed.
signal highest_changed(from: Awareness, to: Awareness)
## A meter passed a quarter mark.
signal meter_crossed(target: LookoutTarget, mark: float, rising: bool)
## He picked another target, or [code]null[/code].
signal target_changed(target: LookoutTarget)
## A shot passed near him.
signal felt_danger(shooter: LookoutTarget, level: float)
## He told his allies something.
signal relay_sent(relay: StringName)
## An ally told him something.
signal relay_received(relay: StringName, from: LookoutGuard)
## The search that he started is over.
signal search_ended
## He has begun to use a [LookoutPlace], or to shut a [LookoutDoor]. For a lamp it is [code]null[/code].
signal using(place: LookoutMember, tag: StringName, seconds: float)
## He has finished using it.
signal used(place: LookoutMember, tag: StringName)
## His state is a behaviour of the game's own. Carry it out, and call [method finish_task].
signal task_started(task: StringName)

## How sure a guard is, in rising order.
enum Awareness {
	UNKNOWN,  ## Nothing, or a glimpse too short to matter.
	FORGOTTEN,  ## Announced once, as a memory goes.
	SUSPICIOUS,  ## Noticed, but not confirmed.
	LOST,  ## Confirmed earlier, and out of contact now.
	DETECTED,  ## Confirmed.
}

const Walker := preload("../motion/walker.gd")

## The kind of guard that he is: a [code]NAME.preset.ron[/code] that Lookout exported into the project.
@export var preset: LookoutPreset:
	set(value):
		preset = value
		_retune()
## Layers for this guard only, over the world's. Assign a new array to change them.
@export var layers: Array[LookoutLayer] = []:
	set(value):
		layers = value
		_retune()
## He senses and thinks but never moves, like a camera. He looks where your own script turns him.
@export var pinned := false
## Guards of one squad search together. Without one he is alone.
@export var squad := "":
	set(value):
		squad = value
		if _is_joined():
			_runtime.set_squad(_id, squad)
## He ignores his own team and alerts it.
@export_range(0, 255) var team := 1:
	set(value):
		team = value
		if _is_joined():
			_runtime.set_guard_team(_id, team)
## His first values of variables, such as [code]enforcer[/code], in place of his preset's.
@export var variables: Dictionary[StringName, float] = {}
## Turn this off to move and turn his body yourself, as with root motion, by [code]desired_velocity[/code].
@export var moves_body := true
@export_group("Patrol")
## At the last point he turns round and walks the patrol backwards. Otherwise he goes on to the first.
@export var back_and_forth := false:
	set(value):
		back_and_forth = value
		_set_patrol()
## Where on his patrol he pauses. Assign a new array to change them.
@export var stops: Array[LookoutStop] = []:
	set(value):
		stops = value
		_set_patrol()

var _walker: Walker
var _origin_height := 0.0
# The way that his body faced after the last frame, to notice when a script turns it.
var _forward := Vector3.ZERO
var _had_eye := false


## The key of his state, which stays the same when a designer renames it.
func get_state() -> StringName:
	return _runtime.state_key(_id) if _is_joined() else &""


## The name of his state, to show.
func get_state_label() -> String:
	return _runtime.state_label(_id) if _is_joined() else ""


## How sure he is of a target, or without one of anyone.
func get_awareness(of: LookoutTarget = null) -> Awareness:
	if not _is_joined():
		return Awareness.UNKNOWN
	return (_runtime.highest(_id) if of == null else _runtime.awareness(_id, of._id)) as Awareness


## For a bar over his head, from 0 to 1: it fills as he grows sure, and empties as he gives up.
func get_meter() -> float:
	return _runtime.meter(_id) if _is_joined() else 0.0


## The target that he has picked, or [code]null[/code].
func get_target() -> LookoutTarget:
	return _runtime.target_of(_id) if _is_joined() else null


## The target that he wants to attack now, or [code]null[/code].
func get_fight_target() -> LookoutTarget:
	return _runtime.fought_by(_id) if _is_joined() else null


## The game's own behaviour that he is carrying out. Drop it when this changes: his state has moved on.
func get_task() -> StringName:
	return _runtime.task(_id) if _is_joined() else &""


## The value of one of his variables or flags. For a countdown, the seconds that are left.
func get_variable(variable: StringName) -> float:
	return _runtime.variable(_id, variable) if _is_joined() else 0.0


## Sets one of his variables, or starts a countdown.
func set_variable(variable: StringName, value: float) -> void:
	if _ensure_joined():
		_runtime.set_variable(_id, variable, value)


## Sets or clears a flag that his state machine asks for.
func set_flag(flag: StringName, is_set := true) -> void:
	if _ensure_joined():
		_runtime.set_flag(_id, flag, is_set)


## Ends the behaviour that [signal task_started] asked for.
func finish_task(succeeded := true) -> void:
	if _ensure_joined():
		_runtime.finish_task(_id, succeeded)


## Tells him that a target hurt him.
func hit_by(attacker: LookoutTarget) -> void:
	if _ensure_joined() and attacker._ensure_joined():
		_runtime.report_hit(_id, attacker._id)


## Tells him of a target by a sense of the game's own. Its meter rises to [param level], and 1 detects it.
func sense(target: LookoutTarget, by: StringName, level := 1.0) -> void:
	if _ensure_joined() and target._ensure_joined():
		_runtime.report_stimulus(_id, target._id, by, target._feet(), level)


## Sets how sure he is of a target, whatever he senses.
func force_awareness(target: LookoutTarget, awareness := Awareness.DETECTED) -> void:
	if _ensure_joined() and target._ensure_joined():
		_runtime.force(_id, target._id, awareness)


## Wipes his memory of a target, or without one of everything. It emits no signals.
func forget(target: LookoutTarget = null) -> void:
	if _ensure_joined() and target == null:
		_runtime.forget_all(_id)
	elif _is_joined() and target._ensure_joined():
		_runtime.forget(_id, target._id)


## While it is ignored, no sense tells him of this target.
func ignore(target: LookoutTarget, is_ignored := true) -> void:
	if _ensure_joined() and target._ensure_joined():
		_runtime.block(_id, target._id, is_ignored)


## Switches all his senses. Switched off, he also forgets everything.
func set_sensing(is_on: bool) -> void:
	if _ensure_joined():
		_runtime.set_sensing(_id, is_on)


## Switches one sense, such as [code]"sight"[/code] or [code]"hearing"[/code].
func set_sense(sense_name: StringName, is_on: bool) -> void:
	if _ensure_joined():
		_runtime.set_sense(_id, sense_name, is_on)


## Scales one sense: the fill rate for sight, the lift for hearing. 0 mutes it.
func scale_sense(sense_name: StringName, factor: float) -> void:
	if _ensure_joined():
		_runtime.set_guard_multiplier(_id, sense_name, factor)


## Scales how far noises carry to him.
func scale_hearing_range(factor: float) -> void:
	if _ensure_joined():
		_runtime.set_hearing_range(_id, factor)


## Hands every target that he has detected to his team-mates within so many metres.
func broadcast(metres: float) -> void:
	if _ensure_joined():
		_runtime.broadcast(_id, metres)


## Makes where he now stands and looks his post, which he goes home to.
func set_post() -> void:
	if _ensure_joined():
		_runtime.set_post(_id, _feet(), _facing())


@abstract func _patrol_node() -> Node

@abstract func _eye_node() -> Node

@abstract func _make_walker() -> Walker


func _kind() -> String:
	return "Guard"


func _problems() -> PackedStringArray:
	var problems := PackedStringArray()
	if preset == null:
		problems.append("He has no preset. Export one from Lookout into the project, and drag it onto Preset.")
	for file: LookoutFile in [preset] + layers:
		if file != null and not file.problem().is_empty():
			problems.append(file.problem())
	var path := _patrol_node()
	var points: int = 0 if path == null or path.curve == null else path.curve.point_count
	if path != null and points == 0:
		problems.append("His patrol has no points. Select %s, and add some." % path.name)
	for stop in _stops():
		if stop.point >= points:
			problems.append("A stop is at point %d, but his patrol has %d points, counted from 0." % [stop.point, points])
	return problems


func _add() -> PackedInt64Array:
	for problem in _problems():
		_complain(problem)
	if preset == null or not preset.problem().is_empty():
		return []
	var problem := world._load(preset)
	if not problem.is_empty():
		_complain(problem)
		return []
	_origin_height = world._level.origin_height(get_parent())
	_forward = _facing()
	if _walker == null or _walker.level != world._level:
		_walker = _make_walker()
	_walker.stop()
	return [_runtime.add_guard(_name, preset.lookout_name(), world._load_layers(layers), _feet(), _forward, pinned)]


func _describe() -> void:
	_runtime.set_guard_team(_id, team)
	_runtime.set_squad(_id, squad)
	_runtime.set_indoors(_id, world.indoors)
	for variable in variables:
		_runtime.set_variable(_id, variable, variables[variable])
	_set_patrol()


func _resume() -> void:
	if not pinned:
		var pose := _runtime.guard_pose(_id)
		_walker.stop()
		_walker.teleport(pose[0] + Vector3.UP * _origin_height)
		_walker.face(pose[1])
		_forward = _facing()


func _retune() -> void:
	if _is_joined():
		var problem := "" if preset == null else world._load(preset)
		if problem.is_empty():
			_runtime.set_preset(_id, "" if preset == null else preset.lookout_name(), world._load_layers(layers))
		else:
			_complain(problem)
	elif _has_tried:
		_leave()
		_enlist_soon()


func _stops() -> Array[LookoutStop]:
	return stops.filter(func(stop: LookoutStop) -> bool: return stop != null)


func _patrol_points(level: Level) -> PackedVector3Array:
	return level.points_of(_patrol_node())


func _set_patrol() -> void:
	if not _is_joined():
		return
	var points := _patrol_points(world._level)
	var waits := PackedFloat32Array()
	var forwards := PackedVector3Array()
	waits.resize(points.size())
	forwards.resize(points.size())
	for stop in _stops():
		if stop.point < points.size():
			waits[stop.point] = stop.wait
			forwards[stop.point] = world._level.forward_at(stop.rotation) if stop.turns else Vector3.ZERO
	_runtime.set_patrol(_id, points, waits, forwards, not back_and_forth)


func _feet() -> Vector3:
	var origin := world._level.position_of(get_parent())
	if pinned and _eye_node() != null:
		return world._level.floor_beside(origin)
	return origin + Vector3.DOWN * _origin_height


func _facing() -> Vector3:
	return world._level.forward_of(_eye_node() if pinned and _eye_node() != null else get_parent())


func _move(seconds: float) -> void:
	if pinned or moves_body and not _facing().is_equal_approx(_forward):
		_runtime.set_guard_pose(_id, _feet(), _facing())
	if not pinned:
		_walk(seconds)
	var eye := _eye_node()
	if eye != null:
		var pitch := rad_to_deg(asin(world._level.forward_of(eye).y))
		_runtime.set_eye(_id, world._level.position_of(eye) - _feet(), clampf(pitch, -90.0, 90.0))
	elif _had_eye:
		_runtime.set_eye(_id, Vector3.INF, 0.0)
	_had_eye = eye != null


func _walk(seconds: float) -> void:
	_walker.head_for(_runtime.destination(_id), _feet())
	var steering := _runtime.steer(_id, seconds, _walker.course())
	_walker.forward = Vector3(steering.x, 0.0, steering.z)
	_walker.stride(steering.y, seconds)
	if moves_body:
		_walker.face(_walker.forward)
		_walker.move(seconds)
		_forward = _facing()
	_walker.arrive(_feet(), seconds)
	_runtime.walked(_id, _feet(), _walker.has_ended(), _walker.reaches_goal)
