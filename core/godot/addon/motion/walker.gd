@tool
@abstract
extends RefCounted
# Takes a body along its navigation agent's path. The runtime says where to, how fast and facing which way.
#
# It keeps its own place on the path, because an agent counts a corner as passed from a metre away.

const Level := preload("../level/level.gd")

# A goal that moves less than this, or than this share of what is left, is not worth another path.
const SAME_GOAL := 0.1
const SHARE_WORTH_A_PATH := 0.05
const AT_CORNER := 0.02
# A body that collisions or avoidance have pushed off its path has passed a corner once it is this near.
const BESIDE_CORNER := 0.5
# A body that is further than this from where it was left has been teleported.
const TELEPORTED := 1.0
# A body that gets no nearer for this long is held up. Near its goal, someone stands there, and it has arrived.
const HELD_UP_SECONDS := 0.3
const NEAR_GOAL := 1.5
const STUCK_SECONDS := 3.0
const PROGRESS := 0.05
# For the agent that a guard gets if he has none.
const USUAL_RADIUS := 0.3
const AVOIDANCE_SECONDS := 0.5

var level: Level
var velocity := Vector3.ZERO
var forward := Vector3.ZERO
# Whether the path ends at the goal, rather than as near as one can get.
var reaches_goal := true

var _goal := Vector3.INF
var _feet := Vector3.ZERO
# The corners that are still ahead, the next one last.
var _ahead := PackedVector2Array()
var _is_stale := false
var _wanted := Vector3.ZERO
# What avoidance made of the last frame's wish. Godot answers a frame late, so only the difference is kept.
var _swerve := Vector3.ZERO
var _least_left := INF
var _held_up := 0.0


func _init(guard: LookoutGuard) -> void:
	level = guard.world._level


@abstract func face(direction: Vector3) -> void

@abstract func teleport(origin: Vector3) -> void

@abstract func move(seconds: float) -> void

@abstract func _ask_agent(goal: Vector3) -> void

@abstract func _agent_path() -> PackedVector3Array

# Lets the agent emit its signals, and find another path if the map has changed.
@abstract func _update_agent() -> void

@abstract func _tell_avoidance(wish: Vector3) -> void


func stop() -> void:
	_goal = Vector3.INF
	_ahead.clear()
	reaches_goal = true


func has_ended() -> bool:
	return _ahead.is_empty()


# An infinite goal is none.
func head_for(goal: Vector3, feet: Vector3) -> void:
	var has_jumped := feet.distance_to(_feet) > TELEPORTED
	_feet = feet
	if not goal.is_finite():
		stop()
	elif has_jumped or goal.distance_to(_goal) > maxf(SAME_GOAL, _left() * SHARE_WORTH_A_PATH):
		_plan(goal)
	elif level.has_navigation():
		_update_agent()
		if _is_stale:
			_take(_agent_path())


func course() -> Vector3:
	return Vector3.ZERO if has_ended() else _toward(LookoutRuntime.look_ahead())


func stride(speed: float, seconds: float) -> void:
	_wanted = _toward(speed * seconds) / seconds
	velocity = Vector3.ZERO if _wanted == Vector3.ZERO else (_wanted + _swerve).limit_length(speed)
	_tell_avoidance(_wanted)


# Notes where the stride has taken the body.
func arrive(feet: Vector3, seconds: float) -> void:
	var walked := Level.flat(feet).distance_to(Level.flat(_feet))
	var from := Level.flat(_feet)
	_feet = feet
	while not has_ended() and _has_passed_corner(from, walked):
		_ahead.remove_at(_ahead.size() - 1)
	if has_ended() or _wanted == Vector3.ZERO or _left() < _least_left - PROGRESS:
		_least_left = _left()
		_held_up = 0.0
		return
	# Slow walkers get longer.
	_held_up += seconds * minf(1.0, _wanted.length())
	if _held_up >= (HELD_UP_SECONDS if _left() <= NEAR_GOAL else STUCK_SECONDS):
		reaches_goal = reaches_goal and _left() <= NEAR_GOAL
		_ahead.clear()


func _plan(goal: Vector3) -> void:
	_goal = goal
	if Level.flat(goal).distance_to(Level.flat(_feet)) <= AT_CORNER and absf(goal.y - _feet.y) < 1.0:
		_take([goal])
	elif level.has_navigation():
		_ask_agent(goal)
		_take(_agent_path())
	else:
		level.world._miss_navigation()
		_take([goal])


func _take(path: PackedVector3Array) -> void:
	_is_stale = false
	reaches_goal = not path.is_empty() and level.reaches(path[-1], _goal)
	_ahead = Array(path).map(Level.flat)
	_ahead.reverse()
	# The first corner is only the nearest point of the mesh.
	if _ahead.size() > 1:
		_ahead.remove_at(_ahead.size() - 1)
	while not has_ended() and _ahead[-1].distance_to(Level.flat(_feet)) <= AT_CORNER:
		_ahead.remove_at(_ahead.size() - 1)
	_least_left = INF


func _has_passed_corner(from: Vector2, walked: float) -> bool:
	var corner := _ahead[-1]
	var here := Level.flat(_feet)
	if corner.distance_to(here) <= AT_CORNER:
		return true
	if _ahead.size() == 1 or corner.distance_to(here) > BESIDE_CORNER + walked:
		return false
	var is_beyond := (here - corner).dot(_ahead[-2] - corner) > 0.0 and (here - corner).dot(corner - from) >= 0.0
	return is_beyond or corner.distance_to(from) <= walked or _held_up > 0.1


# From the feet to the point so many metres along the path.
func _toward(metres: float) -> Vector3:
	var at := Level.flat(_feet)
	for corner in range(_ahead.size() - 1, -1, -1):
		var leg := at.distance_to(_ahead[corner])
		at = at.move_toward(_ahead[corner], metres)
		metres -= leg
		if metres <= 0.0:
			break
	return Vector3(at.x - _feet.x, 0.0, at.y - _feet.z)


func _left() -> float:
	var left := 0.0
	var at := Level.flat(_feet)
	for corner in range(_ahead.size() - 1, -1, -1):
		left += at.distance_to(_ahead[corner])
		at = _ahead[corner]
	return left


func _radius_of(body: Node) -> float:
	var solids := level.solids_under(body)
	return USUAL_RADIUS if solids.is_empty() else solids[0].bounds().size.x / 2.0


func _on_path_changed() -> void:
	_is_stale = true


func _on_safe_velocity(safe: Vector3) -> void:
	_swerve = Vector3(safe.x, 0.0, safe.z) - _wanted
	if _swerve.length() < 0.001:
		_swerve = Vector3.ZERO
