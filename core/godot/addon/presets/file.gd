@tool
@abstract
class_name LookoutFile
extends Resource
## A file that Lookout exported.

## The file's contents.
@export_storage var bytes := PackedByteArray()
## Where it was loaded from.
@export_storage var source := ""

var _checked := PackedByteArray()
var _problem := ""


## What Lookout calls it: [code]sentry[/code] for [code]res://ai/sentry.preset.ron[/code].
func lookout_name() -> String:
	return source.get_file().get_basename().get_basename()


## Why it cannot be used, as [code]FILE:LINE:COLUMN: cause[/code]. It is empty if all is well.
func problem() -> String:
	if source.is_empty():
		return "This resource is blank. Export from Lookout into the project, and use the file that it writes."
	if bytes != _checked or bytes.is_empty():
		_checked = bytes.duplicate()
		_problem = LookoutRuntime.problem_in(source, bytes)
	return _problem
