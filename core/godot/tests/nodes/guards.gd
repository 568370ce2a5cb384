extends "suite.gd"

# The sentry's meter fills at 0.9 a second, and he looks ten times a second.
const SPOTS_AFTER := 1.16
const A_LOOK := 0.06


func test_a_sentry_spots_a_target_in_plain_view_after_1_1_seconds() -> void:
	lay_floor()
	var guard := post()
	var player := level.add_target("player", Vector2(10, 0))
	var signalled := []
	guard.spotted.connect(signalled.append)
	guard.cue.connect(func(_cue: StringName, text: String) -> void: signalled.append(text))
	expect_near(await time_when(player.is_detected, 3.0), SPOTS_AFTER, A_LOOK)
	expect(signalled, ["Who goes there?", player, "There you are!"])
	expect([guard.get_state(), guard.get_target(), guard.get_meter()], [&"Combat", player, 1.0])
	expect(guard.get_last_known_position().distance_to(level.to_godot(Vector2(10, 0))) < 0.01, true)


func test_cover_hides_a_crouch_and_not_a_stand() -> void:
	level.add_wall(Vector2(9, -3), Vector2(9, 3), 1.1)
	lay_floor()
	var guard := post()
	var player := level.add_target("player", Vector2(9.6, 0))
	player.stance = LookoutTarget.Stance.CROUCH
	player.height = 0.9
	await until(2.0)
	expect(guard.get_awareness(), LookoutGuard.Awareness.UNKNOWN)
	# He first sights a target by its middle, which must clear the wall.
	player.height = 2.4
	expect_near(await time_when(player.is_detected, 5.0), 2.0 + SPOTS_AFTER, A_LOOK)


func test_another_character_never_blocks_his_sight() -> void:
	lay_floor()
	post().pinned = true
	var bystander := level.add_guard("bystander", Vector2(5, 0), 0.0)
	bystander.get_parent().collision_layer = Builder.WALLS
	bystander.free()
	expect_near(await time_when(level.add_target("player", Vector2(10, 0)).is_detected, 3.0), SPOTS_AFTER, A_LOOK)


func test_a_patrol_goes_round_a_wall_and_waits_at_its_stop() -> void:
	level.add_wall(Vector2(4, -3), Vector2(4, 3))
	lay_floor()
	var guard := post()
	guard.patrol = level.add_path([Vector2(8, 0), Vector2(0, 0)])
	guard.stops = [LookoutStop.new()]
	var is_there := func() -> bool: return level.place_of(guard.get_parent()).distance_to(Vector2(8, 0)) < 0.05
	# Two legs of 5.2 m round the wall's end, at 1.4 m/s.
	var arrived := await time_when(is_there, 12.0)
	expect_near(arrived, 7.5, 0.25)
	await until(arrived + 1.9)
	expect(is_there.call(), true)
	await until(arrived + 3.0)
	expect(is_there.call(), false)


func test_walking_makes_a_footstep_every_0_4_seconds_and_a_teleport_none() -> void:
	lay_floor()
	var player := level.add_target("player", Vector2.ZERO)
	var steps := []
	player.footstep.connect(steps.append)
	await until(0.1)
	player.get_parent().position = level.to_godot(Vector2(10, 0))
	await until(0.5)
	expect(steps, [])
	for frame in 60:
		player.get_parent().position += level.to_godot(Vector2(2.0 / 60.0, 0))
		await get_tree().physics_frame
	expect(steps, [&"walk", &"walk", &"walk"])


func test_a_pinned_guard_looks_where_a_script_turns_him() -> void:
	lay_floor()
	var guard := post()
	guard.pinned = true
	var player := level.add_target("player", Vector2(-10, 0))
	await until(1.0)
	guard.get_parent().rotation = guard.get_parent().rotation * -1 if guard is LookoutGuard3D else PI
	expect_near(await time_when(player.is_detected, 4.0), 1.0 + SPOTS_AFTER, A_LOOK)


func test_an_eye_on_a_mast_sees_over_a_wall_in_3d() -> void:
	level.add_wall(Vector2(2, -5), Vector2(2, 5), 2.5)
	lay_floor()
	var guard: LookoutGuard3D = post()
	guard.pinned = true
	var player := level.add_target("player", Vector2(10, 0))
	await until(1.0)
	guard.eye = level.add_marker("camera", Vector2.ZERO, 5.0)
	guard.eye.rotation.y = level.rotation_for(0.0)
	expect_near(await time_when(player.is_detected, 4.0), 1.0 + SPOTS_AFTER, A_LOOK)


func test_a_handler_may_free_the_guard_the_target_and_the_world() -> void:
	lay_floor()
	var guard := post()
	var other := post("sentry", Vector2(0, 2), "other")
	level.add_target("player", Vector2(10, 0))
	var world := level.world
	guard.spotted.connect(func(target: LookoutTarget) -> void:
		other.get_parent().free()
		target.free()
		guard.queue_free()
	)
	await until(2.0)
	expect(world.get_guards().size(), 0)
	var late := post("sentry", Vector2(0, 4), "late")
	late.state_changed.connect(level.remove_child.bind(world).unbind(3), CONNECT_ONE_SHOT)
	level.add_target("second", Vector2(10, 4))
	for frame in 60:
		await get_tree().physics_frame
	expect(world.is_inside_tree(), false)
	expect_told("late/")
	expect_told("second/")
	world.free()


func test_a_restored_save_goes_on_as_the_first_run_did() -> void:
	lay_floor()
	var guard := post()
	var player := level.add_target("player", Vector2(10, 0))
	await until(0.7)
	var save := level.world.save_state()
	var saved_at := level.place_of(guard.get_parent())
	var spotted := await time_when(player.is_detected, 3.0)
	await until(3.0)
	expect(level.world.restore_state(save), true)
	expect_near(level.place_of(guard.get_parent()).distance_to(saved_at), 0.0, 0.001)
	expect([guard.get_state(), player.is_detected()], [&"Investigate", false])
	expect(await time_when(player.is_detected, 3.0), spotted)
	expect(level.world.restore_state(save.slice(0, 2)), false)
	expect_told("did not come from save_state")


func test_guards_with_one_name_are_numbered() -> void:
	lay_floor()
	var guards := [post(), post("sentry", Vector2(0, 3), "other")]
	guards[1].key = "gate"
	await until(0.1)
	expect(guards.map(func(guard: LookoutGuard) -> String: return guard.lookout_name()), ["gate", "gate 2"])
