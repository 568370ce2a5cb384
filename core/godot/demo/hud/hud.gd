extends CanvasLayer
## The stealth meter, the light gem and the keys that both scenes share.

@export var world: LookoutWorld
@export var target: LookoutTarget
@export var goal := ""
@export var keys := ""
@export_file("*.tscn") var other_scene := ""

@onready var attention: ProgressBar = %Attention
@onready var light: ProgressBar = %Light
@onready var message: Label = %Message
@onready var ending: Label = %Ending
@onready var help: Label = %Help


func _ready() -> void:
	get_tree().paused = false
	say(goal)
	help.text = keys
	world.reloaded.connect(func(path: String) -> void: say("Reloaded %s" % path.get_file()))


func _physics_process(_delta: float) -> void:
	attention.value = target.get_attention()
	attention.self_modulate = Color.TOMATO if target.is_detected() else Color.GOLD
	light.value = target.get_light()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"view"):
		world.debug_view = (world.debug_view + 1) % LookoutWorld.DebugView.size() as LookoutWorld.DebugView
	elif event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"switch"):
		get_tree().change_scene_to_file(other_scene)


func say(text: String) -> void:
	message.text = text


func finish(text: String) -> void:
	ending.text = "%s\nPress R to play again" % text
	get_tree().paused = true
