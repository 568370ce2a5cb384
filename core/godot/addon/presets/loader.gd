@tool
class_name LookoutLoader
extends ResourceFormatLoader
## Makes resources of exported presets and layers, so that scenes can use them and exports pack them.

const PRESET := "res://addons/lookout/presets/preset.gd"
const LAYER := "res://addons/lookout/presets/layer.gd"


func _get_recognized_extensions() -> PackedStringArray:
	return ["ron"]


func _recognize_path(path: String, _type: StringName) -> bool:
	return not _get_resource_script_class(path).is_empty()


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"LookoutPreset", &"LookoutLayer"]


func _get_resource_type(path: String) -> String:
	return "Resource" if _recognize_path(path, &"") else ""


func _get_resource_script_class(path: String) -> String:
	if path.ends_with(".preset.ron"):
		return "LookoutPreset"
	return "LookoutLayer" if path.ends_with(".layer.ron") else ""


# A broken file loads too. Otherwise its scene would not open, and nothing would say where the mistake is.
func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	# By path, because this script is loaded before Godot knows any of a new project's classes.
	var file: Resource = load(PRESET if path.ends_with(".preset.ron") else LAYER).new()
	file.bytes = FileAccess.get_file_as_bytes(path)
	file.source = path
	file.resource_name = file.lookout_name()
	return file
