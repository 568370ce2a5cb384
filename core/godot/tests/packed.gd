extends SceneTree
# Runs against the demo's pack: in each scene a guard patrols, and spots a player who is put in his way.

const SCENES: Dictionary[String, String] = {
	"res://courtyard/courtyard.tscn": "Yard",
	"res://warehouse/warehouse.tscn": "Aisles",
}


func _initialize() -> void:
	var passed := true
	await process_frame
	for path in SCENES:
		var scene: Node = load(path).instantiate()
		root.add_child(scene)
		var body := scene.get_node(SCENES[path])
		var guard: LookoutGuard = body.find_child("LookoutGuard?D")
		var target: LookoutTarget = scene.get_node("Player/LookoutTarget")
		await guard._find_world().started
		var start: Variant = body.position
		await create_timer(1.0).timeout
		var stride: Variant = body.position - start
		scene.get_node("Player").position = body.position + stride * 2.0
		await create_timer(2.0).timeout
		print("%s: %s walked %s, and is in %s" % [path, body.name, stride, guard.get_state()])
		passed = passed and stride.length() > 1.0 and guard.get_state() == &"Combat" and target.is_detected()
		scene.free()
	quit(0 if passed else 1)
