@tool
extends MeshInstance3D
# Draws a 3D world's debug view.

const Cones := preload("cones.gd")

var _world: LookoutWorld
var _mesh := ArrayMesh.new()
var _labels: Array[Label3D] = []
var _drawn_frame := -1


func _init(world: LookoutWorld) -> void:
	_world = world
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material_override = material
	mesh = _mesh
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = world.process_physics_priority + 1


# Rays may be cast only in a physics frame, and one drawing is enough for each frame that is shown.
func _physics_process(_delta: float) -> void:
	visible = _world.debug_view != LookoutWorld.DebugView.OFF
	if not visible or _drawn_frame == Engine.get_process_frames():
		return
	_drawn_frame = Engine.get_process_frames()
	_mesh.clear_surfaces()
	var cones := Cones.new(_world)
	_add(Mesh.PRIMITIVE_TRIANGLES, cones.triangles, cones.triangle_colours)
	_add_lines(cones.lines, cones.line_colours)
	for label in _labels:
		label.hide()
	if _world.debug_view == LookoutWorld.DebugView.EVERYTHING:
		var marks := _world._runtime.marks()
		_add_lines(marks[0], marks[1])
		_write(marks[2], marks[3], marks[4])


func _add_lines(ends: PackedVector3Array, colours: PackedColorArray) -> void:
	var for_each_end := PackedColorArray()
	for colour in colours:
		for_each_end.append_array([colour, colour])
	_add(Mesh.PRIMITIVE_LINES, ends, for_each_end)


func _add(primitive: Mesh.PrimitiveType, points: PackedVector3Array, colours: PackedColorArray) -> void:
	if points.is_empty():
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_COLOR] = colours
	_mesh.add_surface_from_arrays(primitive, arrays)


func _write(places: PackedVector3Array, texts: PackedStringArray, colours: PackedColorArray) -> void:
	while _labels.size() < places.size():
		var label := Label3D.new()
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
		label.no_depth_test = true
		label.fixed_size = true
		label.pixel_size = 0.0006
		add_child(label)
		_labels.append(label)
	for index in places.size():
		_labels[index].position = places[index]
		_labels[index].text = texts[index]
		_labels[index].modulate = colours[index]
		_labels[index].show()
