extends "suite.gd"

const WRITTEN := "res://ai/written.scenario.ron"


func written() -> String:
	await until(1.0 / 60.0)
	expect(level.world.write_scenario(WRITTEN), OK)
	return FileAccess.get_file_as_string(WRITTEN)


# Each wall as its box in Lookout's coordinates, its height and whether it is a block.
func walls() -> Array:
	var found := []
	for wall in level.world._outline().walls:
		var box := Rect2(wall.points[0] * Vector2(1, -1), Vector2.ZERO)
		for point in wall.points:
			box = box.expand(point * Vector2(1, -1))
		found.append([Rect2(box.position.snappedf(0.1), box.size.snappedf(0.1)), snappedf(wall.height, 0.01), wall.closed])
	return found


func has_wall(box: Rect2, height: float, closed: bool) -> bool:
	return walls().any(func(wall: Array) -> bool:
		return box.is_equal_approx(wall[0]) and is_equal_approx(wall[1], height) and wall[2] == closed
	)


func add_csg(rect: Rect2, bottom: float, top: float, parent: Node) -> CSGBox3D:
	var box := CSGBox3D.new()
	box.size = Vector3(rect.size.x, top - bottom, rect.size.y)
	box.position = level.to_godot(rect.get_center(), (top + bottom) / 2.0)
	parent.add_child(box)
	return box


func test_the_written_scenario_plays_as_the_scene_does() -> void:
	level.add_block(Builder.corners(Rect2(4, 1, 2, 8)))
	level.add_block(Builder.corners(Rect2(-6, 2, 2, 1)), 1.1)
	lay_floor()
	var guard := post("night-watch", Vector2.ZERO)
	guard.key = 'the "night" \\ watch'
	guard.patrol = level.add_path([Vector2(0, 0), Vector2(8, 0), Vector2(8, 4)])
	guard.stops = [LookoutStop.new()]
	level.world.ambient_light = 0.05
	level.attach(LookoutLamp.new(), level.add_marker("lamp", Vector2(8, 9), 2.0))
	level.attach(LookoutZone.new(), level.add_area(Builder.corners(Rect2(-9, -9, 2, 3)), 0)).set_fact(&"restricted")
	var player := level.add_target("player", Vector2(8, 8))
	var text := await written()
	expect(has_wall(Rect2(4, 1, 2, 8), INF, true) and has_wall(Rect2(-6, 2, 2, 1), 1.1, true), true)
	expect(walls().size(), 2)
	expect('facts: {"restricted": 1.0}' in text, true)
	var spottings := preview(WRITTEN).filter(func(event: Dictionary) -> bool: return event.get("to") is String and event.to == "Detected")
	expect(spottings[0].who, guard.key)
	expect_near(await time_when(player.is_detected, 20.0), spottings[0].t, 0.25)
	expect_told("`restricted`")


func test_csg_is_cut_into_walls_with_their_heights_in_3d() -> void:
	var house := CSGCombiner3D.new()
	house.use_collision = true
	add_csg(Rect2(-10, -10, 20, 20), -1.0, 0.0, house)
	add_csg(Rect2(2, 2, 6, 5), 0.0, 3.0, house)
	add_csg(Rect2(2.5, 2.5, 5, 4), 0.0, 2.5, house).operation = CSGShape3D.OPERATION_SUBTRACTION
	add_csg(Rect2(-6, 2, 2, 1), 0.0, 1.1, house)
	add_csg(Rect2(-6, -6, 4, 1), 2.2, 3.0, house)
	level.add_child(house)
	level.add_target("player", Vector2.ZERO)
	var text := await written()
	expect(has_wall(Rect2(2, 2, 6, 5), INF, false) and has_wall(Rect2(2.5, 2.5, 5, 4), INF, false), true)
	expect(has_wall(Rect2(-6, 2, 2, 1), 1.1, true), true)
	expect(walls().size(), 3)
	expect("bounds: (min: (-10.0, -10.0), max: (10.0, 10.0))" in text, true)
	preview(WRITTEN)


func test_a_slope_onto_a_platform_is_a_ramp_and_a_ledge_in_3d() -> void:
	level.add_block(Builder.corners(Rect2(6, -2, 4, 4)), 2.0)
	var wedge := level.add_block(Builder.corners(Rect2(0, -1, 6, 2)), 2.0)
	var shape: ConvexPolygonShape3D = wedge.get_child(0).shape
	shape.points = Array(shape.points).filter(func(point: Vector3) -> bool: return point.x > 1.0 or point.y == 0.0)
	lay_floor()
	level.add_target("player", Vector2(-4, 0))
	var text := await written()
	expect("(from: (0.0, 0.0), to: (6.0, 0.0), width: 2.0)" in text, true)
	expect([level.world._outline().ledges.size(), walls()], [1, []])
	preview(WRITTEN)


func test_every_one_of_3000_walls_is_found() -> void:
	for index in 3000:
		level.add_block(Builder.corners(Rect2(index % 60 * 2, floori(index / 60.0) * 2, 1, 1)))
	await until(0.1)
	expect(walls().size(), 3000)
