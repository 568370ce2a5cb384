extends "suite.gd"


func test_a_guard_with_no_preset_says_so_and_starts_when_given_one() -> void:
	lay_floor()
	var guard := level.add_guard("gate", Vector2.ZERO, 0.0)
	guard.set_flag(&"alarm")
	await until(0.5)
	expect_told("He has no preset")
	expect([guard.get_state(), guard.get_target(), guard.get_meter()], [&"", null, 0.0])
	guard.preset = load("res://ai/sentry.preset.ron")
	await until(1.0)
	expect(guard.get_state(), &"Patrol")


func test_a_broken_preset_is_named_with_its_line_and_column() -> void:
	lay_floor()
	write("res://broken/wrong.preset.ron", "Preset(\n    format: 1,\n    sight: (range: -1.0),\n)")
	level.add_guard("gate", Vector2.ZERO, 0.0).preset = load("res://broken/wrong.preset.ron")
	await until(0.5)
	expect_told("res://broken/wrong.preset.ron:3:20:")


func test_a_node_with_no_world_says_so_once() -> void:
	level.world.free()
	var guard := post()
	for frame in 30:
		guard.set_flag(&"alarm")
		await get_tree().physics_frame
	expect_told("The scene has no LookoutWorld")
	expect(guard._get_configuration_warnings().size(), 1)


func test_with_no_navigation_mesh_he_says_so_once_and_walks_straight() -> void:
	level.add_floor(YARD)
	var guard := post()
	guard.patrol = level.add_path([Vector2(1.4, 0), Vector2(10, 0)])
	await until(2.0)
	expect_told("no navigation mesh")
	expect(level.world._get_configuration_warnings().size(), 1)
	expect_near(level.place_of(guard.get_parent()).x, 2.8, 0.1)


func test_a_parent_with_no_position_is_named() -> void:
	lay_floor()
	add_child(LookoutTarget.new())
	await until(0.1)
	expect_told("which has no position")


func test_a_noise_that_no_preset_knows_is_told_once() -> void:
	lay_floor()
	post()
	var player := level.add_target("player", Vector2(-5, 0))
	for second in 3:
		await until(second + 0.1)
		player.make_noise(&"gunsot")
	expect_told("`gunsot`")


func test_a_stop_beyond_the_patrol_is_named() -> void:
	lay_floor()
	var guard := post()
	guard.patrol = level.add_path([Vector2(4, 0)])
	guard.stops = [LookoutStop.new(), null]
	guard.stops[0].point = 3
	await until(0.1)
	expect_told("A stop is at point 3")
