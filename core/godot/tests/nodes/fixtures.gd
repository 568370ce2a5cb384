extends "suite.gd"

const USER := """Preset(format: 2, machine: (
	entry: "Use",
	states: {"Use": (behaviour: UsePlace(seconds: 1.0), place: "%s"), "Rest": (behaviour: Patrol)},
	transitions: {"done": (from: "Use", to: "Rest", when: Done)},
))"""


# A guard who does nothing but use the nearest place with this tag.
func user_of(tag: String) -> LookoutGuard:
	write("res://ai/uses %s.preset.ron" % tag, USER % tag)
	return post("uses " + tag)


func test_tall_grass_hides_a_crouch() -> void:
	lay_floor()
	var zone := level.attach(LookoutZone.new(), level.add_area(Builder.corners(Rect2(8, -2, 4, 4)), 0))
	zone.hides_below = 1.2
	var guard := post()
	var player := level.add_target("player", Vector2(10, 0))
	player.stance = LookoutTarget.Stance.CROUCH
	await until(2.0)
	expect(guard.get_meter(), 0.0)
	zone.free()
	expect_near(await time_when(player.is_detected, 5.0), 3.16, 0.06)


func test_a_lamp_fades_to_its_rim_and_a_wall_shades_it() -> void:
	level.add_wall(Vector2(-1, -2), Vector2(-1, 2))
	level.add_wall(Vector2(2, -2), Vector2(2, 2), 1.1)
	lay_floor()
	level.world.ambient_light = 0.1
	var lamp := level.attach(LookoutLamp.new(), level.add_marker("lamp", Vector2.ZERO, 0.5))
	var lit := level.add_target("lit", Vector2(3, 0))
	var shaded := level.add_target("shaded", Vector2(-3, 0))
	await until(0.1)
	expect_near(lit.get_light(), 0.1 + 0.5, 0.001)
	expect_near(shaded.get_light(), 0.1, 0.001)
	lamp.get_parent().hide()
	await until(0.2)
	expect_near(lit.get_light(), 0.1, 0.001)


func test_a_guard_lights_a_lamp_that_is_out() -> void:
	lay_floor()
	var flame := level.add_marker("lamp", Vector2(4, 0), 2.0)
	level.attach(LookoutLamp.new(), flame)
	flame.hide()
	user_of("unlit lamp")
	expect(await time_when(flame.is_visible, 10.0) < 10.0, true)


func test_a_guard_shuts_a_door_that_was_left_open() -> void:
	lay_floor()
	var door := level.attach(LookoutDoor.new(), level.add_wall(Vector2(4, -1), Vector2(4, 1), Builder.TALL, Builder.DOORS))
	await until(0.1)
	door.open = true
	user_of("open door")
	expect(await time_when(func() -> bool: return not door.open, 10.0) < 10.0, true)


func test_a_place_is_told_who_used_it() -> void:
	lay_floor()
	var bell := level.attach(LookoutPlace.new(), level.add_marker("bell", Vector2(4, 0), 1.5))
	bell.tags = ["alarm"]
	var guard := user_of("alarm")
	var uses := []
	bell.used.connect(func(by: LookoutGuard, tag: StringName) -> void: uses.append([by, tag]))
	await until(6.0)
	expect(uses, [[guard, &"alarm"]])


func test_sound_goes_round_a_wall_over_cover_and_through_a_door() -> void:
	level.add_wall(Vector2(4, -3), Vector2(4, 3))
	level.add_wall(Vector2(-4, -3), Vector2(-4, 3), 1.1)
	level.attach(LookoutDoor.new(), level.add_wall(Vector2(-19, 6), Vector2(19, 6), Builder.TALL, Builder.DOORS))
	lay_floor()
	await until(0.1)
	var sound := func(to: Vector3) -> float: return level.world._level.sound_path(Vector3.ZERO, to, 30.0)
	# Two legs of 5 m, and a little more for the body's width that the mesh keeps from the wall.
	expect_near(sound.call(Vector3(8, 0, 0)), 10.25, 0.25)
	expect_near(sound.call(Vector3(-8, 0, 0)), 8.0, 0.001)
	expect_near(sound.call(Vector3(0, 0, -8)), 8.0 + 3.0, 0.001)
