extends CharacterBody3D
## Shows what a guard is thinking. The thinking, and the walking, are all the LookoutGuard3D's.

const MARKS: Array[String] = ["", "", "?", "?", "!"]
const COLOURS: Array[Color] = [Color.WHITE, Color.WHITE, Color.GOLD, Color.DARK_ORANGE, Color.TOMATO]

@onready var mind: LookoutGuard3D = $LookoutGuard3D
@onready var mark: Label3D = $Mark
@onready var bark: Label3D = $Bark
@onready var bark_timer: Timer = $Bark/Timer


func _process(_delta: float) -> void:
	mark.text = MARKS[mind.get_awareness()]
	mark.modulate = COLOURS[mind.get_awareness()]
	mark.scale = Vector3.ONE * (0.6 + 0.6 * mind.get_meter())
	bark.visible = not bark_timer.is_stopped()


func _on_cue(_cue: StringName, text: String) -> void:
	bark.text = text
	bark_timer.start()
