@tool
@icon("../icons/target.svg")
class_name LookoutTarget
extends LookoutMember
## Lets guards notice its parent, in 2D or 3D: a player, a decoy or a body.
##
## Its feet are at the bottom of its parent's collision shapes. Its speed is measured, and makes its footsteps.

## It made a [code]walk[/code] or a [code]run[/code] noise. Play a sound for it.
signal footstep(kind: StringName)

enum Stance {
	STAND,  ## 1.8 m tall. Only someone standing makes footsteps.
	CROUCH,  ## 0.9 m tall.
	PRONE,  ## 0.3 m tall.
}

const NEUTRAL := -1
# In metres a second. Anything faster was put there, and made no footsteps.
const TELEPORT_SPEED := 30.0

## How it holds itself.
@export var stance := Stance.STAND
## Guards ignore their own team, which is 1 at first. At -1 it is neutral.
@export_range(-1, 255) var team := NEUTRAL:
	set(value):
		team = value
		if _is_joined():
			_runtime.set_target_team(_id, team)
## Words that a preset can ignore or look for, such as [code]body[/code]. Assign a new array to change them.
@export var tags := PackedStringArray():
	set(value):
		tags = value
		if _is_joined():
			_runtime.set_tags(_id, tags)
## Named numbers, such as [code]disguised[/code], that a guard learns as he senses it. See [method set_fact].
@export var facts: Dictionary[StringName, float] = {}
## A thing, such as a body, is never fought, and is seen only by guards that look for one of its tags.
@export var thing := false
@export_group("Footsteps")
## Whether it makes footsteps as in the preview. Turn it off to call [method make_noise] from an animation.
@export var makes_footsteps := true:
	set(value):
		makes_footsteps = value
		_set_footsteps()
## The time between two footsteps.
@export_range(0.05, 2.0, 0.01, "suffix:s") var footstep_interval := 0.4:
	set(value):
		footstep_interval = value
		_set_footsteps()
## Anything faster is a run, which is heard further away.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m/s") var run_above := 3.5:
	set(value):
		run_above = value
		_set_footsteps()
@export_group("Advanced")
## From its feet to its top. At 0, its stance decides.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var height := 0.0
## Some guards rank a large target, such as a vehicle, differently.
@export var large := false
## Known as a combatant from the start, which matters to guards that are always aware.
@export var registered := false:
	set(value):
		registered = value
		if _is_joined():
			_runtime.set_registered(_id, registered)

## Whether it is in a hiding place where it stands. Moving away leaves the place.
var is_hiding: bool:
	get:
		return _is_joined() and _runtime.is_hidden(_id)
	set(value):
		if _ensure_joined():
			_pose(0.0)
			_runtime.set_hidden(_id, value)
## Takes a [LookoutGuard] and returns how much of this he can see, from 0 to 1, in place of rays. Set it
## before the first physics frame.
var visibility_override := Callable()

var _origin_height := 0.0
var _was_at := Vector3.ZERO


## For a stealth indicator, from 0 to 1: how near any guard that sees it is to being sure.
func get_attention() -> float:
	return _runtime.attention(_id) if _is_joined() else 0.0


## Whether any guard is sure of it now.
func is_detected() -> bool:
	return _is_joined() and _runtime.is_detected(_id)


## For a light gem, from 0 to 1: how lit it is to the guards.
func get_light() -> float:
	if not _is_joined():
		return 1.0
	return world._level.light_at(_feet()) if world.light_override.is_valid() else _runtime.light_on(_id, world._level)


## Makes a noise where it stands, which gives away who made it. Its kind decides how far it carries,
## unless [param metres] does.
func make_noise(kind: StringName, metres := -1.0) -> void:
	if _ensure_joined():
		world._admit_waiting()
		_runtime.report_noise(kind, _feet(), _id, metres)


## Leaves a trace where it stands, such as [code]blood[/code]. Call it every frame: traces space themselves.
func leave_trace(kind: StringName, seconds := 60.0) -> void:
	if _ensure_joined():
		_runtime.report_trace(kind, _feet(), _id, seconds)


## Sets one of its [member facts], as by drawing a weapon. 0 takes it away.
func set_fact(fact: StringName, value := 1.0) -> void:
	facts[fact] = value
	if _is_joined():
		_runtime.set_fact(_id, fact, value)


## Says that it attacked someone silently, as in a takedown. That spoils a disguise.
func report_attack() -> void:
	if _ensure_joined():
		_runtime.report_attack(_id)


## Scales one sense of every guard toward it, as a cloak does for [code]"sight"[/code].
func scale_sense(sense_name: StringName, factor: float) -> void:
	if _ensure_joined():
		_runtime.set_target_multiplier(_id, sense_name, factor)


func _kind() -> String:
	return "Target"


func _problems() -> PackedStringArray:
	if thing and tags.is_empty():
		return ["Guards see a thing only if they look for one of its tags, and it has none."]
	return []


func _add() -> PackedInt64Array:
	_origin_height = world._level.origin_height(get_parent())
	_was_at = _feet()
	return [_runtime.add_target(_name, _was_at, thing, large, visibility_override.is_valid())]


func _describe() -> void:
	_runtime.set_target_team(_id, team)
	_runtime.set_tags(_id, tags)
	_runtime.set_registered(_id, registered)
	for fact in facts:
		_runtime.set_fact(_id, fact, facts[fact])
	_set_footsteps()


func _resume() -> void:
	_was_at = _feet()


func _set_footsteps() -> void:
	if _is_joined():
		_runtime.set_footsteps(_id, makes_footsteps and not thing, footstep_interval, run_above)


func _feet() -> Vector3:
	return world._level.position_of(get_parent()) + Vector3.DOWN * _origin_height


func _report(seconds: float) -> void:
	var speed := Level.flat(_feet()).distance_to(Level.flat(_was_at)) / seconds
	_was_at = _feet()
	_pose(speed if speed < TELEPORT_SPEED else 0.0)


func _pose(speed: float) -> void:
	_runtime.set_target_pose(_id, _feet(), stance, height, speed)


func _visibility_to(guard: LookoutGuard) -> Variant:
	return visibility_override.call(guard) if visibility_override.is_valid() else null
