@tool
extends "walker.gd"

var _body: Node3D
var _agent: NavigationAgent3D


func _init(guard: LookoutGuard) -> void:
	super(guard)
	_body = guard.get_parent()
	for child in _body.get_children(true):
		if child is NavigationAgent3D:
			_agent = child
	if _agent == null:
		_agent = NavigationAgent3D.new()
		_agent.radius = _radius_of(_body)
		_agent.time_horizon_agents = AVOIDANCE_SECONDS
		_agent.avoidance_enabled = true
		_body.add_child(_agent, false, Node.INTERNAL_MODE_BACK)
	_agent.path_changed.connect(_on_path_changed)
	_agent.velocity_computed.connect(_on_safe_velocity)


func face(direction: Vector3) -> void:
	_body.global_rotation.y = atan2(-direction.x, -direction.z)


func teleport(origin: Vector3) -> void:
	_body.global_position = origin


func move(seconds: float) -> void:
	var character := _body as CharacterBody3D
	if character != null and not character.get_shape_owners().is_empty():
		var fall := 0.0 if character.is_on_floor() else character.velocity.y + character.get_gravity().y * seconds
		character.velocity = Vector3(velocity.x, fall, velocity.z)
		character.move_and_slide()
	elif velocity != Vector3.ZERO:
		_body.global_position += level.on_floor(_feet + velocity * seconds) - _feet


func _ask_agent(goal: Vector3) -> void:
	_agent.target_position = goal


func _update_agent() -> void:
	if not _agent.is_navigation_finished():
		_agent.get_next_path_position()


func _agent_path() -> PackedVector3Array:
	_update_agent()
	return _agent.get_current_navigation_path()


func _tell_avoidance(wish: Vector3) -> void:
	# Through the server, because an agent passes nothing on once it thinks that it is near enough.
	if _agent.avoidance_enabled:
		_agent.velocity = wish
		NavigationServer3D.agent_set_velocity(_agent.get_rid(), wish)
