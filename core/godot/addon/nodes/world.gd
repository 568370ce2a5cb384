@tool
@abstract
class_name LookoutWorld
extends Node
## Runs the guards of a level. Add one [LookoutWorld2D] or [LookoutWorld3D] anywhere in its scene.
##
## Each physics frame it reads where the targets are, moves the guards, answers their questions from Godot's
## physics and navigation, and emits their signals. Lengths in Lookout's properties are metres, in 2D too.

## It has taken its first step, so every node that was in the scene has joined.
signal started
## A preset or a layer was exported again, and the guards have it.
signal reloaded(path: String)

enum DebugView {
	OFF,  ## Draws nothing.
	CONES,  ## What each guard can see, cut by walls, in the colour of his awareness.
	EVERYTHING,  ## Also his state, his memory, the places that he last knew of and his search.
}

const Level := preload("../level/level.gd")
const LiveLink := preload("../link/live_link.gd")
const OutlineSender := preload("../link/outline_sender.gd")
const Outline := preload("../outline/outline.gd")
const Scenario := preload("../outline/scenario.gd")
const GROUP := &"lookout_worlds"
# Godot builds its navigation map on another thread, so the first step waits this long for one.
const NAVIGATION_PATIENCE_MSEC := 500
const NAVIGATION_PATIENCE_FRAMES := 10

## Layers over every guard's preset, such as a difficulty. Assign a new array to change them.
@export var layers: Array[LookoutLayer] = []:
	set(value):
		layers = value
		if _runtime != null:
			_runtime.set_layers(_load_layers(layers))
## The light where no [LookoutLamp] shines: 0 is pitch dark, 1 is daylight. Only presets that read light care.
@export_range(0.0, 1.0) var ambient_light := 1.0:
	set(value):
		ambient_light = value
		_set_light()
## Guards search smaller areas indoors.
@export var indoors := false:
	set(value):
		indoors = value
		for guard in _guards:
			_runtime.set_indoors(guard._id, indoors)
## What to draw over the running game.
@export var debug_view := DebugView.OFF
## Shows the running game in Lookout's editor, which can tune, pause and step it. A release export has no link.
@export var live_link := false:
	set(value):
		live_link = value
		_set_link()
@export_group("Advanced")
## Decides every random choice. It is read as the world enters the tree.
@export_range(0, 1000, 1, "or_greater") var random_seed := 0
## The most queries in one step, or 0 for no limit. Guards take turns, and their meters fill at the same rate.
@export_range(0, 1000, 1, "or_greater") var query_limit := 0:
	set(value):
		query_limit = value
		if _runtime != null:
			_runtime.set_query_limit(query_limit)
## For a game on another machine: the [code]HOST:PORT[/code] that Lookout's editor shows. Empty means this machine.
@export var link_address := ""
## The token that the editor shows with its address.
@export var link_token := ""

## Takes a position and returns its light from 0 to 1, in place of [member ambient_light] and the lamps.
var light_override := Callable():
	set(value):
		light_override = value
		_set_light()

var _level: Level = _make_level()
var _runtime: LookoutRuntime
var _waiting: Array[LookoutMember] = []
var _joined: Dictionary[String, LookoutMember] = {}
var _guards: Array[LookoutGuard] = []
var _targets: Array[LookoutTarget] = []
# Those that follow their parents: places and lamps.
var _followers: Array[LookoutMember] = []
var _doors: Array[LookoutDoor] = []
var _view: Node
var _link: LiveLink
var _outline_sender: OutlineSender
var _tape_seconds := 0.0
var _is_started := false
var _entered_msec := 0
var _frames_waited := 0
var _polled_usec := 0
var _has_missed_navigation := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			if not Engine.is_editor_hint():
				_open()
		NOTIFICATION_READY when Engine.is_editor_hint():
			add_child(LookoutMember.WarningTimer.new(), false, INTERNAL_MODE_BACK)
		NOTIFICATION_EXIT_TREE:
			if _runtime != null:
				_close()
		NOTIFICATION_PHYSICS_PROCESS:
			if _runtime != null and (_is_started or _can_start()) and not (_link != null and _link.is_holding()):
				_step(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	var problems := PackedStringArray()
	for layer in layers:
		if layer != null and not layer.problem().is_empty():
			problems.append(layer.problem())
	var walks := members().any(func(it: LookoutMember) -> bool: return it is LookoutGuard and not it.pinned)
	if walks and not _scene_has_navigation():
		problems.append(_no_navigation())
	return problems


## Every Lookout node that belongs to this world, in the order of the tree.
func members() -> Array[LookoutMember]:
	var found: Array[LookoutMember] = []
	for member: LookoutMember in get_tree().get_nodes_in_group(LookoutMember.GROUP):
		if (member._find_world() if member.world == null else member.world) == self:
			found.append(member)
	return found


## The guards that have joined.
func get_guards() -> Array[LookoutGuard]:
	return _guards.duplicate()


## The seconds that it has run for.
func get_time() -> float:
	return 0.0 if _runtime == null else _runtime.seconds()


## Every guard's mind and place, as bytes for a save game.
func save_state() -> PackedByteArray:
	_admit_waiting()
	var ids := {}
	for name in _joined:
		ids[name] = [_joined[name]._kind(), _joined[name]._ids]
	return var_to_bytes([_runtime.save(), ids])


## Carries on from [method save_state], matching nodes by name. Guards move to where they were. Put the
## targets back first. Returns [code]false[/code] and changes nothing if the bytes are no save.
func restore_state(bytes: PackedByteArray) -> bool:
	_admit_waiting()
	var saved: Variant = bytes_to_var(bytes) if bytes.size() >= 4 else null
	if not (saved is Array and saved.size() == 2 and saved[0] is PackedByteArray and saved[1] is Dictionary):
		push_error("Lookout: these bytes did not come from save_state().")
		return false
	if not _runtime.restore(saved[0]):
		return false
	for name: String in saved[1]:
		if not _joined.has(name):
			for id: int in saved[1][name][1]:
				_runtime.remove(saved[1][name][0], id)
	for name in _joined:
		var member := _joined[name]
		member._ids = saved[1][name][1] if saved[1].has(name) else member._add()
		_attach(member)
		if saved[1].has(name):
			member._resume()
		else:
			member._describe()
	# A restored world is a new one to the runtime, with no link, tape or outline.
	_end_link()
	_set_link()
	if _tape_seconds > 0.0:
		start_tape(_tape_seconds)
	update_outline()
	return true


## Keeps the last so many seconds, for [method write_capture].
func start_tape(seconds: float) -> void:
	_tape_seconds = seconds
	_runtime.start_tape(seconds)


## Traces the level again for the live link and for captures, after walls have moved. Doors need no call.
func update_outline() -> void:
	_outline_sender = null


## Writes what [method start_tape] has kept, as a [code].capture[/code] that Lookout opens.
func write_capture(path: String) -> Error:
	var bytes := _runtime.capture()
	if bytes.is_empty():
		push_error("Lookout: there is nothing to write to %s. Call start_tape() first." % path)
		return ERR_UNCONFIGURED
	return _write(path, bytes)


## Writes the level and everyone in it as a [code].scenario.ron[/code], as the item in Project > Tools does.
func write_scenario(path: String) -> Error:
	return _write(path, Scenario.new(self).text().to_utf8_buffer())


@abstract func _make_level() -> Level

@abstract func _make_view() -> Node

@abstract func _scene_has_navigation() -> bool

@abstract func _no_navigation() -> String


func _open() -> void:
	_runtime = LookoutRuntime.new()
	_runtime.start(random_seed)
	_runtime.set_query_limit(query_limit)
	_runtime.set_layers(_load_layers(layers))
	_set_light()
	_set_link()
	_entered_msec = Time.get_ticks_msec()
	_frames_waited = 0
	# After the game's own scripts, so that guards sense where the player is in this frame.
	if process_physics_priority == 0:
		process_physics_priority = 100
	set_physics_process(true)
	# A signal, because it comes while the game is paused too.
	get_tree().process_frame.connect(_poll)
	get_tree().call_group(LookoutMember.GROUP, &"_enlist_soon")


func _close() -> void:
	get_tree().process_frame.disconnect(_poll)
	for member: LookoutMember in _joined.values() + _waiting:
		member._leave()
		member._enlist_soon()
	_end_link()
	update_outline()
	_tape_seconds = 0.0
	_runtime = null
	_is_started = false


func _can_start() -> bool:
	_frames_waited += 1
	if _level.has_navigation():
		return true
	return _frames_waited > NAVIGATION_PATIENCE_FRAMES and Time.get_ticks_msec() > _entered_msec + NAVIGATION_PATIENCE_MSEC


func _step(seconds: float) -> void:
	_admit_waiting()
	if not _is_started:
		_is_started = true
		started.emit()
	if _outline_sender == null and (_link != null or _tape_seconds > 0.0):
		_outline_sender = OutlineSender.new(self)
	if _outline_sender != null:
		_outline_sender.update()
	for target in _targets:
		target._report(seconds)
	for follower in _followers:
		follower._follow()
	for guard: LookoutGuard in _guards.duplicate():
		if guard._is_joined() and guard.can_process():
			guard._move(seconds)
	# A handler may change the scene, and so take this world out of the tree.
	var runtime := _runtime
	if runtime != null:
		runtime.step(seconds, _level)


func _poll() -> void:
	var now := Time.get_ticks_usec()
	if _runtime.has_method(&"reload"):
		for path: String in _runtime.call(&"reload", (now - _polled_usec) / 1e6):
			reloaded.emit(path)
	_polled_usec = now
	if _view == null and debug_view != DebugView.OFF:
		_view = _make_view()
		add_child(_view, false, INTERNAL_MODE_BACK)


func _admit_waiting() -> void:
	while not _waiting.is_empty():
		_admit(_waiting[0])


func _admit(member: LookoutMember) -> void:
	_waiting.erase(member)
	member._has_tried = true
	member._name = _free_name(member, _joined)
	member._ids = member._add()
	if not member._is_joined():
		return
	_joined[_listed(member, member._name)] = member
	if member is LookoutGuard or member is LookoutTarget:
		(_guards as Array if member is LookoutGuard else _targets as Array).append(member)
		_level.set_character(member.get_parent(), true)
	elif member is LookoutDoor:
		_doors.append(member)
	elif member.has_method(&"_follow"):
		_followers.append(member)
	_attach(member)
	member._describe()


func _attach(member: LookoutMember) -> void:
	for id in member._ids:
		_runtime.attach(member._kind(), id, member)


func _dismiss(member: LookoutMember) -> void:
	_waiting.erase(member)
	if not member._is_joined():
		return
	for list: Array in [_guards, _targets, _followers, _doors]:
		list.assign(list.filter(func(other: LookoutMember) -> bool: return other != member))
	if member is LookoutGuard or member is LookoutTarget:
		_level.set_character(member.get_parent(), false)
	_joined.erase(_listed(member, member._name))
	member._remove()


# A name for it that is not taken yet.
static func _free_name(member: LookoutMember, taken: Dictionary[String, LookoutMember]) -> String:
	var name := member.lookout_name()
	var number := 1
	while taken.has(_listed(member, name)):
		number += 1
		name = "%s %d" % [member.lookout_name(), number]
	return name


# Guards, targets and doors share one list of names, as they do in a scenario.
static func _listed(member: LookoutMember, name: String) -> String:
	var is_actor := member is LookoutGuard or member is LookoutTarget or member is LookoutDoor
	return "%s/%s" % ["Actor" if is_actor else member._kind(), name]


# Returns what is wrong with the file, if anything.
func _load(file: LookoutFile) -> String:
	if file.source.is_empty():
		return file.problem()
	var folder := ProjectSettings.globalize_path(file.source.get_base_dir())
	if _runtime.has_method(&"watch") and folder.is_absolute_path():
		_runtime.call(&"watch", file.source.get_base_dir(), folder)
	return _runtime.load_file(file.source, file.bytes)


func _load_layers(files: Array[LookoutLayer]) -> PackedStringArray:
	var names := PackedStringArray()
	for file in files:
		if file == null:
			continue
		var problem := _load(file)
		if problem.is_empty():
			names.append(file.lookout_name())
		else:
			push_error("Lookout: a layer is left out: %s" % problem)
	return names


func _set_light() -> void:
	if _runtime != null:
		_runtime.set_ambient_light(-1.0 if light_override.is_valid() else ambient_light)


func _set_link() -> void:
	if not live_link:
		_end_link()
	elif _link == null and _runtime != null and LiveLink.is_in_library():
		_link = LiveLink.new(self)


func _end_link() -> void:
	if _link != null:
		_link.close()
		_link = null


func _miss_navigation() -> void:
	if not _has_missed_navigation:
		_has_missed_navigation = true
		push_error("Lookout: %s" % _no_navigation())


func _door_of(collider: Object) -> LookoutDoor:
	if collider is Node:
		for child: Node in collider.get_children():
			if child is LookoutDoor:
				return child
	return null


func _outline() -> Outline:
	var standing := PackedVector3Array()
	var actors := members().filter(func(it: LookoutMember) -> bool: return it is LookoutGuard or it is LookoutTarget)
	for actor: LookoutMember in actors:
		_level.set_character(actor.get_parent(), true)
	for actor: LookoutMember in actors:
		standing.append(_level.position_of(actor.get_parent()))
		if actor is LookoutGuard:
			standing.append_array(actor._patrol_points(_level))
	return Outline.new(_level, standing)


static func _write(path: String, bytes: PackedByteArray) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE
