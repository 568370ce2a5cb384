//! Hot reload, while the game runs from its project's folder.

use std::collections::BTreeMap;

use godot::prelude::*;
use lookout_runtime::{PresetWatcher, Reload};

use crate::{convert::to_duration, runtime::LookoutRuntime};

/// By the folder's `res://` path.
pub type Watchers = BTreeMap<String, PresetWatcher>;

#[godot_api(secondary)]
impl LookoutRuntime {
    /// A folder that is not on disk, as in a pack, is not watched.
    #[func]
    fn watch(&mut self, folder: GString, on_disk: GString) {
        if !self.files.watchers.contains_key(&folder.to_string())
            && let Ok(watcher) = PresetWatcher::new(on_disk.to_string())
        {
            self.files.watchers.insert(folder.to_string(), watcher);
        }
    }

    /// Returns the paths of the files that were reloaded.
    #[func]
    fn reload(&mut self, seconds: f64) -> PackedStringArray {
        let (files, mut reloaded) = (&mut self.files, PackedStringArray::new());
        for (folder, watcher) in &mut files.watchers {
            for reload in watcher.poll(to_duration(seconds)) {
                let (file, is_new) = match &reload {
                    Reload::Preset(new) => (
                        format!("{}.preset.ron", new.name()),
                        files.presets.get(new.name()).is_some_and(|old| old.revision() != new.revision()),
                    ),
                    Reload::Layer(new) => (
                        format!("{}.layer.ron", new.name()),
                        files.layers.get(new.name()).is_some_and(|old| old.revision() != new.revision()),
                    ),
                    _ => {
                        godot_warn!("Lookout: {reload}");
                        continue;
                    }
                };
                let source = GString::from(folder).path_join(&file);
                if !is_new || files.sources.get(&file) != Some(&source.to_string()) {
                    continue;
                }
                if let Reload::Preset(new) = &reload {
                    files.presets.insert(new.name().clone(), new.clone());
                } else if let Reload::Layer(new) = &reload {
                    files.layers.insert(new.name().clone(), new.clone());
                }
                reload.apply(&mut self.world);
                godot_print!("Lookout: {reload}");
                reloaded.push(&source);
            }
        }
        reloaded
    }
}
