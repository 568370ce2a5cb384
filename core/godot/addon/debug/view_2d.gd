@tool
extends Node2D
# Draws a 2D world's debug view.

const Cones := preload("cones.gd")

const FONT_SIZE := 13
const LABEL_WIDTH := 600.0

var _world: LookoutWorld
var _cones: Cones
var _marks := []
var _drawn_frame := -1


func _init(world: LookoutWorld) -> void:
	_world = world
	top_level = true
	z_index = 1
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = world.process_physics_priority + 1
	var unlit := CanvasItemMaterial.new()
	unlit.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	material = unlit


# Rays may be cast only in a physics frame, and one drawing is enough for each frame that is shown.
func _physics_process(_delta: float) -> void:
	visible = _world.debug_view != LookoutWorld.DebugView.OFF
	if not visible or _drawn_frame == Engine.get_process_frames():
		return
	_drawn_frame = Engine.get_process_frames()
	_cones = Cones.new(_world)
	_marks = _world._runtime.marks() if _world.debug_view == LookoutWorld.DebugView.EVERYTHING else []
	queue_redraw()


func _draw() -> void:
	if _cones != null and not _cones.triangles.is_empty():
		RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), [], _pixels(_cones.triangles), _cones.triangle_colours)
		draw_multiline_colors(_pixels(_cones.lines), _cones.line_colours)
	if _marks.is_empty():
		return
	if not _marks[0].is_empty():
		draw_multiline_colors(_pixels(_marks[0]), _marks[1])
	var font := ThemeDB.fallback_font
	var places := _pixels(_marks[2])
	for index in places.size():
		var at := places[index] + Vector2(-LABEL_WIDTH / 2.0, -FONT_SIZE * 3.0)
		var text: String = _marks[3][index]
		draw_multiline_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_CENTER, LABEL_WIDTH, FONT_SIZE, -1, 4, Color.BLACK)
		draw_multiline_string(font, at, text, HORIZONTAL_ALIGNMENT_CENTER, LABEL_WIDTH, FONT_SIZE, -1, _marks[4][index])


func _pixels(points: PackedVector3Array) -> PackedVector2Array:
	return Array(points).map(_world._level.to_godot)
