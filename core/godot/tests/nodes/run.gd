extends SceneTree
# Runs every `test_` method of each suite, in 3D and in 2D. An argument after `--` picks those with it in their names.

const Builder2D := preload("../support/builder_2d.gd")
const Builder3D := preload("../support/builder_3d.gd")
const Suite := preload("suite.gd")

const SUITES: Array[String] = ["guards", "fixtures", "mistakes", "files", "scenarios"]


func _initialize() -> void:
	var words := OS.get_cmdline_user_args()
	var failures := 0
	await process_frame
	for file in SUITES:
		var script: GDScript = load("res://nodes/%s.gd" % file)
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_") and (words.is_empty() or words[0] in test):
				failures += await _run(script, test, Builder3D) if not test.ends_with("_in_2d") else 0
				failures += await _run(script, test, Builder2D) if not test.ends_with("_in_3d") else 0
	print("%d failed" % failures)
	quit(mini(failures, 1))


func _run(script: GDScript, test: String, builder: GDScript) -> int:
	var suite: Suite = script.new()
	suite.level = builder.new()
	OS.add_logger(suite.log)
	root.add_child(suite)
	suite.add_child(suite.level)
	await suite.call(test)
	suite.level.free()
	OS.remove_logger(suite.log)
	var faults := suite.faults + suite.log.problems
	suite.free()
	print("%s %s %s %s" % ["ok" if faults.is_empty() else "FAILED", "2D" if builder == Builder2D else "3D", test, "; ".join(faults)])
	return mini(faults.size(), 1)
