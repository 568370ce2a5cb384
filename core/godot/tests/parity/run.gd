extends SceneTree
# Plays every stock scenario on Godot's physics and navigation, and compares each guard's states with the preview's.
# Arguments after `--` name the scenarios to play, and `2D` or `3D`.

const Builder2D := preload("../support/builder_2d.gd")
const Builder3D := preload("../support/builder_3d.gd")
const Stage := preload("stage.gd")

const EARLY_SECONDS := 0.25
const LATE_SECONDS := 2.0
const LATE_SHARE := 0.1
const SEES_THE_LAST_CELL := "the squad sees all of its area without walking round the last block"
const SHARES_OUT_CELLS := "the squad shares out the cells of its search differently"
# The guards who miss those marks, by scenario and kind of level. They are still held to them until they search.
const KNOWN: Dictionary[String, String] = {
	"warden-alarm 3D captain": SEES_THE_LAST_CELL,
	"warden-alarm 3D west": SEES_THE_LAST_CELL,
	"warden-alarm 3D east": SEES_THE_LAST_CELL,
	"warden-lost-target 3D south": SHARES_OUT_CELLS,
	"warden-lost-target 2D lane": SHARES_OUT_CELLS,
	"warden-lost-target 2D north": SHARES_OUT_CELLS,
	"warden-lost-target 2D south": SHARES_OUT_CELLS,
	"spotted-in-the-open 2D gate": "he takes the other of two doorways, and finds the player again",
}


class Verdict:
	var changes := 0
	var early := 0.0
	var late := 0.0
	var faults: Array[String] = []
	var excused: Array[String] = []


func _initialize() -> void:
	var scenarios: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://preview/stages.json"))
	var asked := Array(OS.get_cmdline_user_args())
	var named := asked.filter(func(word: String) -> bool: return scenarios.has(word))
	var failed := 0
	await process_frame
	print("| scenario | in | changes | before a search | later |\n|---|---|---|---|---|")
	for kind: String in ["3D", "2D"]:
		if asked.has("2D" if kind == "3D" else "3D"):
			continue
		for name: String in scenarios.keys() if named.is_empty() else named:
			var obstacle := Stage.obstacle(scenarios[name], kind == "2D")
			if not obstacle.is_empty():
				print("| %s | %s | not staged: %s | | |" % [name, kind, obstacle])
				continue
			var verdict := await _play(name, scenarios[name], kind == "2D")
			print("| %s | %s | %d | %.2f s | %.2f s |" % [name, kind, verdict.changes, verdict.early, verdict.late])
			for fault in verdict.faults:
				print("    FAILED: " + fault)
			for difference in verdict.excused:
				print("    known: " + difference)
			failed += int(not verdict.faults.is_empty())
	print("%d failed" % failed)
	quit(mini(failed, 1))


func _play(name: String, scenario: Dictionary, is_2d: bool) -> Verdict:
	var stage := Stage.new(scenario, Builder2D.new() if is_2d else Builder3D.new())
	stage.builder.world.random_seed = scenario.seed
	root.add_child(stage)
	# A change that the preview makes just before its end may come just after it here.
	while stage.seconds < scenario.duration + maxf(LATE_SECONDS, scenario.duration * LATE_SHARE):
		await physics_frame
	var events := Array(FileAccess.get_file_as_string("res://preview/%s.jsonl" % name).split("\n", false)).map(JSON.parse_string)
	var verdict := Verdict.new()
	for guard: Dictionary in scenario.guards:
		var expected := events.filter(func(event: Dictionary) -> bool: return event.who == guard.name and event.event == "state")
		var who := "%s %s %s" % [name, "2D" if is_2d else "3D", guard.name]
		_compare(who, expected, stage.changes[guard.name], scenario.searches[guard.preset], scenario.duration, verdict)
	stage.free()
	return verdict


func _compare(who: String, expected: Array, found: Array, searches: Array, duration: float, verdict: Verdict) -> void:
	var has_searched := false
	var agrees: bool = found.size() == expected.size() or found.size() > expected.size() and found[expected.size()][0] > duration
	for index in mini(expected.size(), found.size()):
		if found[index][1] != expected[index].to:
			agrees = false
			break
		var gap := absf(found[index][0] - expected[index].t)
		verdict.changes += 1
		if has_searched:
			verdict.late = maxf(verdict.late, gap)
		else:
			verdict.early = maxf(verdict.early, gap)
		agrees = agrees and gap <= (maxf(LATE_SECONDS, expected[index].t * LATE_SHARE) if has_searched else EARLY_SECONDS) + 0.001
		has_searched = has_searched or expected[index].to in searches + ["Search"]
	if not agrees:
		var is_excused := KNOWN.has(who) and has_searched and verdict.early <= EARLY_SECONDS
		(verdict.excused if is_excused else verdict.faults).append("%s: %s\n        preview: %s\n        Godot:   %s" % [
			who,
			KNOWN.get(who, "it differs"),
			", ".join(expected.map(func(event: Dictionary) -> String: return "%.2f %s" % [event.t, event.to])),
			", ".join(found.map(func(change: Array) -> String: return "%.2f %s" % change)),
		])
