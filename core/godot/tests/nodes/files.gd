extends "suite.gd"

const SHORT_SIGHTED := "Preset(format: 1, sight: (range: %s))"


# The watcher goes by the clock, and these frames run faster than that.
func pass_real_time(seconds: float) -> void:
	var end := Time.get_ticks_msec() + seconds * 1000.0
	while Time.get_ticks_msec() < end:
		OS.delay_msec(10)
		await get_tree().physics_frame


func test_an_export_changes_a_running_guard_and_a_broken_one_does_not() -> void:
	lay_floor()
	var path := "res://reloaded/%d/watch.preset.ron" % get_instance_id()
	write(path, SHORT_SIGHTED % "5.0")
	var guard := level.add_guard("gate", Vector2.ZERO, 0.0)
	guard.preset = load(path)
	var player := level.add_target("player", Vector2(10, 0))
	await until(2.0)
	write(path, SHORT_SIGHTED % "")
	await pass_real_time(0.6)
	expect_told("watch.preset.ron:1:")
	expect(guard.get_meter(), 0.0)
	write(path, SHORT_SIGHTED % "12.0")
	expect(await level.world.reloaded, path)
	var late := level.add_guard("late", Vector2(0, 1), 0.0)
	late.preset = guard.preset
	await until(level.world.get_time() + 3.0)
	expect([guard.get_awareness(player), late.get_awareness(player)], [LookoutGuard.Awareness.DETECTED, LookoutGuard.Awareness.DETECTED])


func test_a_linked_game_is_heard_by_lookout_listen() -> void:
	var listener := OS.execute_with_pipe(OS.get_environment("LOOKOUT"), ["listen", "--json"], false)
	lay_floor()
	level.world.live_link = true
	var guard := post()
	guard.pinned = true
	var player := level.add_target("player", Vector2(10, 0))
	var printed := ""
	for attempt in 40:
		await pass_real_time(0.25)
		guard.forget(player)
		printed += listener.stdio.get_buffer(1 << 16).get_string_from_utf8()
		if '"to":"Suspicious"' in printed:
			break
	OS.kill(listener.pid)
	expect('"who":"gate"' in printed and '"to":"Suspicious"' in printed, true)


func test_a_capture_has_the_outline_and_makes_a_scenario_that_spots_in_time() -> void:
	level.add_block(Builder.corners(Rect2(4, 1, 2, 8)))
	lay_floor()
	post()
	var player := level.add_target("player", Vector2(8, 6))
	level.world.start_tape(60.0)
	while not player.is_detected() and level.world.get_time() < 10.0:
		player.get_parent().position += level.to_godot(Vector2(0, -1.0 / 60.0))
		await get_tree().physics_frame
	var folder := ProjectSettings.globalize_path("res://captured/%d" % get_instance_id())
	DirAccess.make_dir_recursive_absolute(folder)
	expect(level.world.write_capture(folder + "/play.capture"), OK)
	# The command fails unless its scenario spots within 0.25 s of the game, which needs the wall.
	expect(OS.execute(OS.get_environment("LOOKOUT"), ["scenario", folder + "/play.capture", "--to", folder]), 0)
	expect("(4.0, 9.0)" in FileAccess.get_file_as_string(folder + "/play.scenario.ron"), true)


func test_a_layer_goes_over_every_guard() -> void:
	lay_floor()
	write("res://ai/slow.layer.ron", 'Layer(format: 1, changes: {"meter.fill_rate": Multiply(0.5)})')
	level.world.layers = [load("res://ai/slow.layer.ron")]
	post().pinned = true
	expect_near(await time_when(level.add_target("player", Vector2(10, 0)).is_detected, 4.0), 2.27, 0.06)
