@tool
extends RefCounted
# Project > Tools > Write Scene as Lookout Scenario.

const ENDING := ".scenario.ron"


static func run() -> void:
	# By name, because an exported game has no such class and must still parse this script.
	var editor: Object = Engine.get_singleton(&"EditorInterface")
	var scene: Node = editor.get_edited_scene_root()
	var world := _world_in(scene)
	if world == null:
		_tell(editor, "Open a scene that has a LookoutWorld2D or a LookoutWorld3D in it.")
		return
	var settings: Object = editor.get_editor_settings()
	var usual := ProjectSettings.globalize_path("res://").path_join(scene.name.to_snake_case() + ENDING)
	var dialog := FileDialog.new()
	dialog.access = FileDialog.ACCESS_FILESYSTEM
	dialog.file_mode = FileDialog.FILE_MODE_SAVE_FILE
	dialog.title = "Write the scenario into your Lookout project"
	dialog.add_filter("*" + ENDING, "Lookout scenario")
	dialog.current_path = settings.get_project_metadata("lookout", scene.scene_file_path, usual)
	dialog.file_selected.connect(func(path: String) -> void:
		path = path.trim_suffix(".ron").trim_suffix(".scenario") + ENDING
		settings.set_project_metadata("lookout", scene.scene_file_path, path)
		var error := world.write_scenario(path)
		if error == OK:
			editor.get_editor_toaster().push_toast("Wrote %s" % path)
		else:
			_tell(editor, "%s cannot be written: %s." % [path, error_string(error)])
	)
	dialog.visibility_changed.connect(func() -> void:
		if not dialog.visible:
			dialog.queue_free()
	)
	editor.popup_dialog_centered_ratio(dialog, 0.6)


static func _world_in(scene: Node) -> LookoutWorld:
	if scene != null:
		for world: LookoutWorld in scene.get_tree().get_nodes_in_group(LookoutWorld.GROUP):
			if world == scene or scene.is_ancestor_of(world):
				return world
	return null


static func _tell(editor: Object, text: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "Lookout"
	dialog.dialog_text = text
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	editor.popup_dialog_centered(dialog)
