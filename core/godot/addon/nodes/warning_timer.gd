@tool
extends Timer
# Keeps its parent's configuration warnings true in the editor. They depend on files, other nodes and baking,
# none of which tell the parent when they change.

var _shown := PackedStringArray()


func _init() -> void:
	timeout.connect(_check)


func _enter_tree() -> void:
	start(1.0)


func _check() -> void:
	var warnings: PackedStringArray = get_parent()._get_configuration_warnings()
	if warnings != _shown:
		_shown = warnings
		get_parent().update_configuration_warnings()
