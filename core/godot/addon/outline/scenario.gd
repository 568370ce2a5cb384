@tool
extends RefCounted
# Writes a world and what is in it as a Lookout scenario.

const Level := preload("../level/level.gd")
const Outline := preload("outline.gd")
const Wall := preload("wall.gd")

const DURATION := 60.0

var _world: LookoutWorld
var _level: Level
var _taken: Dictionary[String, LookoutMember] = {}
var _names_of: Dictionary[LookoutMember, String] = {}
var _lists: Dictionary[String, Array] = {}


func _init(world: LookoutWorld) -> void:
	_world = world
	_level = world._level


func text() -> String:
	var outline := _world._outline()
	_add_outline(outline)
	for member in _world.members():
		_names_of[member] = LookoutWorld._free_name(member, _taken)
		_taken[LookoutWorld._listed(member, _names_of[member])] = member
		if member is LookoutGuard:
			_add_guard(member)
		elif member is LookoutTarget:
			_add_target(member)
		else:
			_add_fixture(member)
	var level: Array[String] = ["indoors: %s," % _world.indoors, "ambient_light: %s," % _number(_world.ambient_light)]
	if outline.bounds.has_area():
		var rect := outline.bounds
		level.append("bounds: (min: %s, max: %s)," % [
			_point(Vector2(rect.position.x, rect.end.y)), _point(Vector2(rect.end.x, rect.position.y))
		])
	for list: String in ["walls", "doors", "ledges", "ramps", "zones", "smoke", "lamps", "places", "routes"]:
		level.append_array(_list(list))
	var lines: Array[String] = ["format: 2,", "duration: %s," % _number(DURATION), "seed: %d," % _world.random_seed]
	lines.append("layers: %s," % _names(_world.layers))
	lines.append_array(_block("level: (", level, "),") + _list("guards") + _list("targets"))
	return "\n".join(_block("Scenario(", lines, ")")) + "\n"


func _add_outline(outline: Outline) -> void:
	for wall in outline.walls:
		var height: Variant = _number(wall.height) if is_finite(wall.height) else null
		_add("walls", {points = _points(wall.points), height = height, closed = _flag(wall.closed)})
	for ledge in outline.ledges:
		_add("ledges", {points = _points(ledge.points), height = _number(ledge.height)})
	for ramp in outline.ramps:
		_add("ramps", {from = _point(ramp.foot), to = _point(ramp.head), width = _number(ramp.width)})
	for cloud in outline.smoke:
		var rect := cloud.bounds()
		_add("smoke", {at = _point(rect.get_center()), radius = _number(cloud.outline[0].distance_to(rect.get_center()))})


func _add_guard(guard: LookoutGuard) -> void:
	if guard.preset == null:
		push_warning("Lookout: %s has no preset, so the scenario leaves it out." % guard.lookout_name())
		return
	var stops: Array[String] = []
	for stop in guard._stops():
		var facing: Variant = _facing(_level.forward_at(stop.rotation)) if stop.turns else null
		stops.append(_fields({point = str(stop.point), wait = _number(stop.wait), facing = facing}))
	var patrol := guard._patrol_points(_level)
	_add("guards", {
		name = _text(_names_of[guard]),
		preset = _text(guard.preset.lookout_name()),
		at = _place(guard),
		facing = _facing(_level.forward_of(guard.get_parent())),
		pinned = _flag(guard.pinned),
		squad = _text(guard.squad),
		team = null if guard.team == 1 else str(guard.team),
		facts = _facts(guard.variables),
		layers = _names(guard.layers),
		patrol = _points(Array(patrol).map(Level.flat)),
		patrol_style = "BackAndForth" if guard.back_and_forth else null,
		stops = "[%s]" % ", ".join(stops),
	})


func _add_target(target: LookoutTarget) -> void:
	# A scenario's things come only from what happens in it, such as a takedown.
	if target.thing:
		return
	_add("targets", {
		name = _text(_names_of[target]),
		at = _place(target),
		stance = [null, "Crouch", "Prone"][target.stance],
		large = _flag(target.large),
		team = null if target.team == LookoutTarget.NEUTRAL else str(target.team),
		tags = _texts(target.tags),
		facts = _facts(target.facts),
		registered = _flag(target.registered),
	})


func _add_fixture(member: LookoutMember) -> void:
	var name: String = _text(_names_of[member])
	if member is LookoutLamp:
		_add("lamps", {
			name = name,
			at = _place(member),
			radius = _number(member.reach()),
			brightness = _number(member.brightness),
			on = null if member.get_parent().visible else "false",
		})
	elif member is LookoutPlace:
		_add("places", {name = name, at = _place(member), tags = _texts(member.tags)})
	elif member is LookoutRoute:
		var points := Array(_level.points_of(member.get_parent())).map(Level.flat)
		_add("routes", {name = name, points = _points(points), looped = str(member.looped)})
	elif member is LookoutDoor and member._gap(_level).size() == 2:
		_add("doors", {
			name = name,
			from = _point(member._gap(_level)[0]),
			to = _point(member._gap(_level)[1]),
			open = _flag(member.open),
			locked = _flag(member.locked),
			sound_cost = _number(member.sound_cost),
		})
	elif member is LookoutZone:
		_add_zone(member)


func _add_zone(zone: LookoutZone) -> void:
	var solids := _level.solids_under(zone.get_parent())
	for index in solids.size():
		_add("zones", {
			name = _text(_names_of[zone] + ("" if index == 0 else " %d" % (index + 1))),
			points = _points(solids[index].outline),
			facts = _facts(zone.facts),
			hides_below = _number(zone.hides_below),
			seen_within = _number(zone.seen_within),
			footsteps = _number(zone.footsteps),
			masking = _number(zone.masking),
			trail = _text(zone.trail),
		})


func _add(list: String, fields: Dictionary) -> void:
	_lists.get_or_add(list, []).append(_fields(fields) + ",")


func _list(list: String) -> Array[String]:
	var lines: Array[String] = []
	return _block(list + ": [", _lists[list], "],") if _lists.has(list) else lines


func _place(member: LookoutMember) -> String:
	return _point(Level.flat(_level.position_of(member.get_parent())))


static func _block(opening: String, inside: Array, closing: String) -> Array[String]:
	var lines: Array[String] = [opening]
	for line: String in inside:
		lines.append("    " + line)
	lines.append(closing)
	return lines


# What is null or empty is left out.
static func _fields(fields: Dictionary) -> String:
	var written: Array[String] = []
	for key: String in fields:
		if fields[key] not in [null, "[]", "{}", '""']:
			written.append("%s: %s" % [key, fields[key]])
	return "(%s)" % ", ".join(written)


static func _number(number: float) -> String:
	# Adding 0 turns -0 into 0.
	return String.num(snappedf(number, 0.001) + 0.0, 3)


static func _flag(is_set: bool) -> Variant:
	return "true" if is_set else null


# Lookout's y is Godot's -z, or in 2D its -y.
static func _point(point: Vector2) -> String:
	return "(%s, %s)" % [_number(point.x), _number(-point.y)]


static func _points(points: PackedVector2Array) -> String:
	return "[%s]" % ", ".join(Array(points).map(_point))


static func _facing(forward: Vector3) -> String:
	return _number(rad_to_deg(atan2(-forward.z, forward.x)))


static func _text(words: String) -> String:
	return '"%s"' % words.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")


static func _texts(texts: Array) -> String:
	return "[%s]" % ", ".join(texts.map(_text))


static func _names(files: Array[LookoutLayer]) -> String:
	var names: Array[String] = []
	for file in files:
		if file != null:
			names.append(file.lookout_name())
	return _texts(names)


static func _facts(facts: Dictionary[StringName, float]) -> String:
	var written: Array[String] = []
	for name in facts:
		written.append("%s: %s" % [_text(name), _number(facts[name])])
	return "{%s}" % ", ".join(written)
