extends Node
# What the tests share. Any error or warning that a test does not expect fails it.

const Builder := preload("../support/builder.gd")

const YARD := Rect2(-12.0, -12.0, 24.0, 24.0)


class Log extends Logger:
	var problems: Array[String] = []

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		problems.append(code + rationale)


var level: Builder
var log := Log.new()
var faults: Array[String] = []


func lay_floor(rect := YARD) -> void:
	level.add_floor(rect)
	level.bake(rect)


# A guard at the origin, looking along x.
func post(preset := "sentry", at := Vector2.ZERO, name_of := "gate") -> LookoutGuard:
	var guard := level.add_guard(name_of, at, 0.0)
	guard.preset = load("res://ai/%s.preset.ron" % preset)
	return guard


# Waits until the world has run for this long.
func until(seconds: float) -> void:
	while level.world.get_time() < seconds - 0.001:
		await get_tree().physics_frame


# The world's time when this first holds, or INF.
func time_when(holds: Callable, limit: float) -> float:
	while not holds.call():
		if level.world.get_time() >= limit:
			return INF
		await get_tree().physics_frame
	return level.world.get_time()


func expect(found: Variant, wanted: Variant) -> void:
	if found != wanted:
		faults.append("line %d: %s is not %s" % [get_stack()[1].line, found, wanted])


func expect_near(found: float, wanted: float, within: float) -> void:
	if not absf(found - wanted) <= within:
		faults.append("line %d: %s is not within %s of %s" % [get_stack()[1].line, found, within, wanted])


# Exactly one error or warning has said this.
func expect_told(words: String) -> void:
	var told := log.problems.filter(func(problem: String) -> bool: return words in problem)
	if told.size() != 1:
		faults.append("told %d times: %s" % [told.size(), words])
	for problem: String in told:
		log.problems.erase(problem)


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


# The events of a scenario's run in the preview.
func preview(path: String) -> Array:
	var output: Array[String] = []
	var status := OS.execute(OS.get_environment("LOOKOUT"), ["run", ProjectSettings.globalize_path(path), "--json"], output, true)
	if status != 0:
		faults.append(output[0])
	var lines := Array(output[0].split("\n"))
	return lines.filter(func(line: String) -> bool: return line.begins_with("{")).map(JSON.parse_string)
