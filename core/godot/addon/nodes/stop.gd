@tool
class_name LookoutStop
extends Resource
## A pause on a guard's patrol.

## Which point of the patrol's path, counted from 0.
@export_range(0, 100, 1, "or_greater") var point := 0
## How long he stands there.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:s") var wait := 2.0
## Whether he turns to [member rotation] meanwhile. Otherwise he looks the way that he came in.
@export var turns := false
## His body's rotation while he waits. In 3D it is the rotation about Y.
@export_range(-180.0, 180.0, 1.0, "radians_as_degrees") var rotation := 0.0
