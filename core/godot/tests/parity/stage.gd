extends Node
# Stages a scenario in Godot, and plays the game's part: its doors, smoke, lures and timeline.
# It reaches the guards only through the add-on's public properties and methods.

const Actor := preload("actor.gd")
const Builder := preload("../support/builder.gd")

const ACTIONS: Array[String] = ["Noise", "Lamp", "Smoke", "Layer", "Flag", "Register", "OpenDoor", "CloseDoor"]
const ROUNDING := 1e-4
# A door opens for someone this near who is walking toward it.
const DOOR_REACH := 0.6
const OPEN_MARGIN := 15.0

var builder: Builder
var guards: Dictionary[String, LookoutGuard] = {}
var targets: Dictionary[String, LookoutTarget] = {}
var lamps: Dictionary[String, Node] = {}
var doors: Dictionary[String, LookoutDoor] = {}
# For each guard, the time and the label of each change of state.
var changes: Dictionary[String, Array] = {}
var seconds := 0.0

var _scenario: Dictionary
var _actors: Array[Actor] = []
var _clouds: Dictionary[String, Node] = {}
var _timeline: Array
var _lures: Array
var _was_at: Dictionary[Node, Vector2] = {}
var _ticks := 0


# Why it cannot be staged, or "".
static func obstacle(scenario: Dictionary, is_2d: bool) -> String:
	if not scenario.level.ramps.is_empty() or scenario.level.walls.any(func(wall: Dictionary) -> bool: return not wall.holes.is_empty()):
		return "the harness builds no ramps or hollow blocks"
	if is_2d and not scenario.level.ledges.is_empty():
		return "2D has no ledges"
	for timed: Dictionary in scenario.timeline:
		if timed.action.keys()[0] not in ACTIONS:
			return "the harness has no %s action" % timed.action.keys()[0]
	if scenario.tick_rate != Engine.physics_ticks_per_second:
		return "it has another tick rate"
	return ""


static func point(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


static func points(pairs: Array) -> PackedVector2Array:
	return pairs.map(point)


func _init(scenario: Dictionary, in_builder: Builder) -> void:
	_scenario = scenario
	builder = in_builder
	add_child(builder)


func _ready() -> void:
	var world := builder.world
	world.ambient_light = _scenario.level.ambient_light
	world.indoors = _scenario.level.indoors
	world.layers = _layers(_scenario.layers)
	_timeline = _scenario.timeline.duplicate()
	_lures = _scenario.lures.duplicate()
	_add_walls(_scenario.level)
	_add_fixtures(_scenario.level)
	for guard: Dictionary in _scenario.guards:
		_add_guard(guard)
	for index: int in _scenario.targets.size():
		_actors.append(Actor.new(self, _add_target(_scenario.targets[index]), _scenario, index))
	for lure: Dictionary in _lures:
		_add_target(lure)
	_timeline.sort_custom(func(one: Dictionary, other: Dictionary) -> bool: return one.time < other.time)
	set_physics_process(false)
	await world.started
	set_physics_process(true)
	_physics_process(0.0)


func _physics_process(_delta: float) -> void:
	_ticks += 1
	seconds = float(_ticks) / Engine.physics_ticks_per_second
	while not _timeline.is_empty() and is_due(_timeline[0].time):
		_act(_timeline.pop_front().action)
	for actor in _actors:
		actor.play()
	_swing_doors()
	for lure: Dictionary in _lures.filter(_is_set_off):
		_lures.erase(lure)
		targets[lure.name].free()
		targets.erase(lure.name)
		if lure.noise != null:
			builder.world.make_noise(lure.noise, on_floor(point(lure.at)))


func is_due(time: float) -> bool:
	return time <= seconds + ROUNDING


func floor_at(at: Vector2) -> float:
	var height := 0.0
	for ledge: Dictionary in _scenario.level.ledges:
		if Geometry2D.is_point_in_polygon(at, points(ledge.points)):
			height = maxf(height, ledge.height)
	return height


func on_floor(at: Vector2) -> Variant:
	return builder.to_godot(at, floor_at(at))


func take_down(guard: String) -> void:
	var at := builder.place_of(guards[guard].get_parent())
	guards[guard].get_parent().free()
	guards.erase(guard)
	var body := builder.add_target("%s's body" % guard, at, floor_at(at))
	body.thing = true
	body.tags = ["body"]
	body.stance = LookoutTarget.Stance.PRONE
	targets["%s's body" % guard] = body


func _add_walls(level: Dictionary) -> void:
	for wall: Dictionary in level.walls:
		var corners := points(wall.points)
		var height: float = Builder.TALL if wall.height == null else wall.height
		if wall.closed:
			builder.add_block(corners, height)
			continue
		for corner in range(1, corners.size()):
			builder.add_wall(corners[corner - 1], corners[corner], height)
	for window: Dictionary in level.windows:
		builder.add_wall(point(window.from), point(window.to), window.sill)
	for ledge: Dictionary in level.ledges:
		builder.add_block(points(ledge.points), ledge.height)
	for door: Dictionary in level.doors:
		var body := builder.add_wall(point(door.from), point(door.to), Builder.TALL, Builder.WALLS if door.locked else Builder.DOORS)
		body.name = door.name
		doors[door.name] = builder.attach(LookoutDoor.new(), body)
		doors[door.name].open = door.open
		doors[door.name].sound_cost = door.sound_cost
	var rect := _floor(level)
	builder.add_floor(rect)
	builder.bake(rect)


func _floor(level: Dictionary) -> Rect2:
	if level.bounds != null:
		return Rect2(point(level.bounds.min), Vector2.ZERO).expand(point(level.bounds.max))
	var rect := Rect2()
	for actor: Dictionary in _scenario.guards + _scenario.targets:
		rect = rect.expand(point(actor.at))
	for wall: Dictionary in level.walls:
		for corner in points(wall.points):
			rect = rect.expand(corner)
	return rect.grow(OPEN_MARGIN)


func _add_fixtures(level: Dictionary) -> void:
	for index: int in level.lamps.size():
		var lamp: Dictionary = level.lamps[index]
		var lamp_name: String = "lamp %d" % (index + 1) if lamp.name == null else lamp.name
		# In the preview no ledge casts a shadow, so the lamps hang above them.
		lamps[lamp_name] = builder.add_marker(lamp_name, point(lamp.at), 2.0 if level.ledges.is_empty() else 8.0)
		lamps[lamp_name].visible = lamp.on
		_copy(lamp, ["radius", "brightness"], builder.attach(LookoutLamp.new(), lamps[lamp_name]))
	for index: int in level.smoke.size():
		var cloud: Dictionary = level.smoke[index]
		var cloud_name: String = str(index) if cloud.name == null else cloud.name
		_clouds[cloud_name] = builder.add_area(Builder.circle(point(cloud.at), cloud.radius), 0)
		_act({"Smoke": {"smoke": cloud_name, "on": cloud.on and cloud.from == null}})
		for change: Array in [[cloud.from, cloud.on], [cloud.until, false]]:
			if change[0] != null:
				_timeline.append({"time": change[0], "action": {"Smoke": {"smoke": cloud_name, "on": change[1]}}})
	for zone: Dictionary in level.zones:
		var node := builder.attach(LookoutZone.new(), builder.add_area(points(zone.points), 0))
		_copy(zone, ["hides_below", "seen_within", "footsteps", "masking", "trail"], node)
		node.facts.assign(zone.facts)
	for place: Dictionary in level.places:
		_copy(place, ["tags"], builder.attach(LookoutPlace.new(), builder.add_marker(place.name, point(place.at))))
	for route: Dictionary in level.routes:
		var node := builder.attach(LookoutRoute.new(), builder.add_path(points(route.points)))
		node.key = route.name
		node.looped = route.looped


func _add_guard(def: Dictionary) -> void:
	var guard := builder.add_guard(def.name, point(def.at), def.facing)
	guard.preset = load("res://ai/%s.preset.ron" % def.preset)
	guard.layers = _layers(def.layers)
	_copy(def, ["pinned", "squad", "team"], guard)
	guard.variables.assign(def.facts)
	if not def.patrol.is_empty():
		guard.patrol = builder.add_path(points(def.patrol))
	guard.back_and_forth = def.patrol_style == "BackAndForth"
	for given: Dictionary in def.stops:
		var stop := LookoutStop.new()
		_copy(given, ["point", "wait"], stop)
		stop.turns = given.facing != null
		stop.rotation = builder.rotation_for(given.facing) if stop.turns else 0.0
		guard.stops.append(stop)
	guards[def.name] = guard
	changes[def.name] = []
	guard.state_changed.connect(func(_from: StringName, _to: StringName, label: String) -> void:
		changes[def.name].append([builder.world.get_time(), label])
	)


func _add_target(def: Dictionary) -> LookoutTarget:
	var target := builder.add_target(def.name, point(def.at), floor_at(point(def.at)))
	_copy(def, ["team", "tags", "large", "registered"], target)
	target.facts.assign(def.get("facts", {}))
	targets[def.name] = target
	return target


func _act(action: Dictionary) -> void:
	var given: Variant = action.values()[0]
	match action.keys()[0]:
		"Noise":
			builder.world.make_noise(given.kind, on_floor(point(given.at)), -1.0 if given.range == null else given.range)
		"Lamp":
			lamps[given.lamp].visible = given.on
		"Smoke":
			_clouds[given.smoke].collision_layer = Builder.SMOKE if given.on else 0
		"OpenDoor", "CloseDoor":
			doors[given].open = action.has("OpenDoor")
		"Register":
			targets[given.target].registered = given.on
		"Flag":
			for guard in _chosen(given.guard):
				guard.set_flag(given.flag, given.on)
		"Layer":
			var layer := _layers([given.layer])
			for guard in _chosen(given.guard):
				var layers: Array[LookoutLayer] = guard.layers.filter(func(other: LookoutLayer) -> bool: return other not in layer)
				if given.on:
					layers.append_array(layer)
				guard.layers = layers


func _chosen(guard: Variant) -> Array[LookoutGuard]:
	return guards.values().filter(func(it: LookoutGuard) -> bool: return guard == null or it == guards.get(guard))


func _swing_doors() -> void:
	var walkers := (guards.values() + targets.values()).map(func(member: Node) -> Node: return member.get_parent())
	for def: Dictionary in _scenario.level.doors:
		var body := doors[def.name].get_parent()
		var is_held := false
		for walker: Node in walkers:
			var at := builder.place_of(walker)
			var stride: Vector2 = at - _was_at.get(walker, at)
			var ends: Array[Vector2] = [point(def.from), point(def.to)]
			var gap := Geometry2D.get_closest_point_to_segment(at, ends[0], ends[1]).distance_to(at)
			var goes_through := Geometry2D.segment_intersects_segment(at, at + stride.normalized() * DOOR_REACH, ends[0], ends[1]) != null
			is_held = is_held or goes_through or body.collision_layer == 0 and gap < DOOR_REACH
		var is_open: bool = doors[def.name].open or is_held and not def.locked
		body.collision_layer = 0 if is_open else Builder.WALLS if def.locked else Builder.DOORS
	for walker: Node in walkers:
		_was_at[walker] = builder.place_of(walker)


func _is_set_off(lure: Dictionary) -> bool:
	return guards.values().any(func(guard: LookoutGuard) -> bool:
		var offset := builder.place_of(guard.get_parent()) - point(lure.at)
		var angle := rad_to_deg(absf(angle_difference(deg_to_rad(lure.facing), offset.angle())))
		return offset.length() <= lure.trigger_range and angle <= lure.trigger_angle / 2.0
	)


static func _layers(names: Array) -> Array[LookoutLayer]:
	var layers: Array[LookoutLayer] = []
	for layer: String in names:
		layers.append(load("res://ai/%s.layer.ron" % layer))
	return layers


static func _copy(def: Dictionary, fields: Array[String], to: Object) -> void:
	for field in fields:
		if def.get(field) != null:
			to.set(field, def[field])
