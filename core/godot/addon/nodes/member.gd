@tool
@abstract
class_name LookoutMember
extends Node
## What Lookout's nodes share. Each describes its parent, and belongs to the nearest [LookoutWorld].

const Level := preload("../level/level.gd")
const WarningTimer := preload("warning_timer.gd")
const GROUP := &"lookout_members"

## Its name in Lookout, in saves and in captures. If empty, its parent's name is used.
@export var key := ""

## The world that it is in. It joins on the first physics frame, or when it is first given a command.
var world: LookoutWorld

var _name := ""
var _ids := PackedInt64Array()
var _id: int:
	get:
		return 0 if _ids.is_empty() else _ids[0]
var _runtime: LookoutRuntime:
	get:
		return world._runtime
# Routes and shut doors are in a world without any.
var _has_no_ids := false
var _has_tried := false
var _has_complained := false


# Notifications reach every class of a script, so a user's own `_ready` or `_enter_tree` cannot hide this.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(GROUP)
		_enlist_soon()
	elif what == NOTIFICATION_READY and Engine.is_editor_hint():
		add_child(WarningTimer.new(), false, INTERNAL_MODE_BACK)
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()


func _get_configuration_warnings() -> PackedStringArray:
	if not is_inside_tree():
		return []
	var problems := _problems()
	var found := _find_world()
	# A scene whose root is its parent is made to be placed in a level, which has the world.
	if found == null and get_parent() != get_tree().edited_scene_root or not _has_position():
		problems.append(_no_world())
	return problems


## Its name in Lookout: its [member key] or its parent's name, with a number if another has the same.
func lookout_name() -> String:
	if not _name.is_empty():
		return _name
	return String(get_parent().name) if key.is_empty() else key


# The kind of its ids, for the runtime.
@abstract func _kind() -> String

# Adds it to the runtime, and returns its ids.
@abstract func _add() -> PackedInt64Array


# Tells the runtime the rest, once it has ids.
func _describe() -> void:
	pass


func _remove() -> void:
	for id in _ids:
		_runtime.remove(_kind(), id)


# Takes up what a restored save says.
func _resume() -> void:
	pass


func _problems() -> PackedStringArray:
	return []


func _is_joined() -> bool:
	return _id != 0 or _has_no_ids


# Joins now, for a command that comes before the first physics frame.
func _ensure_joined() -> bool:
	if not _has_tried and is_inside_tree() and not Engine.is_editor_hint():
		_enlist()
		if world != null:
			world._admit(self)
	return _is_joined()


func _enlist_soon() -> void:
	if not Engine.is_editor_hint() and not get_tree().physics_frame.is_connected(_enlist):
		get_tree().physics_frame.connect(_enlist, CONNECT_ONE_SHOT)


func _enlist() -> void:
	if world != null or not is_inside_tree():
		return
	world = _find_world()
	if world != null:
		world._waiting.append(self)
	elif not _has_complained:
		_has_complained = true
		_complain(_no_world())


func _leave() -> void:
	if world != null:
		world._dismiss(self)
	world = null
	_ids = []
	_has_no_ids = false
	_name = ""
	_has_tried = false


# The one that shares the deepest ancestor with it.
func _find_world() -> LookoutWorld:
	var worlds := get_tree().get_nodes_in_group(LookoutWorld.GROUP)
	var ancestor := get_parent()
	while ancestor != null:
		for candidate: LookoutWorld in worlds:
			if candidate._level.holds(get_parent()) and (ancestor == candidate or ancestor.is_ancestor_of(candidate)):
				return candidate
		ancestor = ancestor.get_parent()
	return null


func _has_position() -> bool:
	return get_parent() is Node2D or get_parent() is Node3D


func _no_world() -> String:
	if not _has_position():
		return "It describes its parent, which has no position. Make it the child of a Node2D or a Node3D."
	var kind := "LookoutWorld2D" if get_parent() is Node2D else "LookoutWorld3D"
	return "The scene has no %s, so this does nothing. Add one anywhere in the scene." % kind


func _complain(problem: String) -> void:
	push_error("Lookout: %s: %s" % [get_path(), problem])
