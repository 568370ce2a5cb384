@tool
extends "walker.gd"

const Level2D := preload("../level/level_2d.gd")

var _body: Node2D
var _agent: NavigationAgent2D
var _plane: Level2D


func _init(guard: LookoutGuard) -> void:
	super(guard)
	_plane = level
	_body = guard.get_parent()
	for child in _body.get_children(true):
		if child is NavigationAgent2D:
			_agent = child
	if _agent == null:
		var metre := _plane.to_pixels(Vector3.RIGHT).x
		_agent = NavigationAgent2D.new()
		_agent.radius = _radius_of(_body) * metre
		_agent.max_speed = 10.0 * metre
		_agent.neighbor_distance = 10.0 * metre
		_agent.path_desired_distance = metre
		_agent.target_desired_distance = metre
		_agent.path_max_distance = 5.0 * metre
		_agent.time_horizon_agents = AVOIDANCE_SECONDS
		_agent.avoidance_enabled = true
		_body.add_child(_agent, false, Node.INTERNAL_MODE_BACK)
	_agent.path_changed.connect(_on_path_changed)
	_agent.velocity_computed.connect(_on_safe_pixels)


func face(direction: Vector3) -> void:
	_body.global_rotation = Level.flat(direction).angle()


func teleport(origin: Vector3) -> void:
	_body.global_position = _plane.to_pixels(origin)


func move(seconds: float) -> void:
	var character := _body as CharacterBody2D
	if character != null:
		character.velocity = _plane.to_pixels(velocity)
		character.move_and_slide()
	else:
		_body.global_position += _plane.to_pixels(velocity) * seconds


func _ask_agent(goal: Vector3) -> void:
	_agent.target_position = _plane.to_pixels(goal)


func _update_agent() -> void:
	if not _agent.is_navigation_finished():
		_agent.get_next_path_position()


func _agent_path() -> PackedVector3Array:
	_update_agent()
	return Array(_agent.get_current_navigation_path()).map(_plane.to_metres)


func _tell_avoidance(wish: Vector3) -> void:
	# Through the server, because an agent passes nothing on once it thinks that it is near enough.
	if _agent.avoidance_enabled:
		_agent.velocity = _plane.to_pixels(wish)
		NavigationServer2D.agent_set_velocity(_agent.get_rid(), _agent.velocity)


func _on_safe_pixels(safe: Vector2) -> void:
	_on_safe_velocity(_plane.to_metres(safe))
