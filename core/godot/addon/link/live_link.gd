@tool
extends RefCounted
# Links a world to Lookout's editor, and pauses the game when the editor asks.
# The runtime is called by name, because the shipping library has none of these methods.

var _world: LookoutWorld
var _tree: SceneTree
var _runtime: LookoutRuntime
var _is_holding := false
var _was_paused := false


static func is_in_library() -> bool:
	return ClassDB.class_has_method(&"LookoutRuntime", &"link")


func _init(world: LookoutWorld) -> void:
	_world = world
	_tree = world.get_tree()
	_runtime = world._runtime
	var level := world if world.owner == null else world.owner
	var name := "%s: %s" % [ProjectSettings.get_setting("application/config/name", "Godot"), level.name]
	_runtime.call(&"link", name, world.link_address, world.link_token)
	# It comes before any node's frame, and while the game is paused too.
	_tree.physics_frame.connect(_obey)


func close() -> void:
	_tree.physics_frame.disconnect(_obey)
	_hold(false)
	_runtime.call(&"unlink")


func is_holding() -> bool:
	return _is_holding


func _obey() -> void:
	_hold(_runtime.call(&"link_paused"))


# A pause of the game's own outlasts the editor's.
func _hold(should_hold: bool) -> void:
	if should_hold == _is_holding:
		return
	_is_holding = should_hold
	if should_hold:
		_was_paused = _tree.paused
	_tree.paused = should_hold or _was_paused
