//! What the add-on does in Godot's editor. A plug-in in a library is always on, so copying the folder is all that installing takes.

use godot::{
    classes::{EditorPlugin, GDScript, IEditorPlugin, ResourceFormatLoader, ResourceLoader},
    prelude::*,
};

const ITEM: &str = "Write Scene as Lookout Scenario...";

fn script(path: &str) -> Option<Gd<GDScript>> {
    let path = format!("res://addons/lookout/{path}");
    let script = try_load(&path).ok();
    if script.is_none() {
        godot_error!("Lookout: {path} is missing. The add-on belongs in res://addons/lookout.");
    }
    script
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct LookoutEditorPlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for LookoutEditorPlugin {
    fn enter_tree(&mut self) {
        // Godot finds the loader by itself, and removes it, but finds it too late for a project's first scan.
        let loader = script("presets/loader.gd").map(|mut script| script.call("new", &[]));
        if let Some(Ok(loader)) = loader.map(|loader| loader.try_to::<Gd<ResourceFormatLoader>>()) {
            ResourceLoader::singleton().add_resource_format_loader(&loader);
        }
        let run = Callable::from_fn("write_scenario", |_| {
            if let Some(mut item) = script("outline/menu_item.gd") {
                item.call("run", &[]);
            }
        });
        self.base_mut().add_tool_menu_item(ITEM, &run);
    }

    fn exit_tree(&mut self) {
        self.base_mut().remove_tool_menu_item(ITEM);
    }
}
