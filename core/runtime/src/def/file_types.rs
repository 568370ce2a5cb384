//! Presets and layers as files. Their migrations are listed here.

use lookout_schema::{Addition, Described, FIRST_FORMAT, FileType, Node, Path, Shape, Step, Value};

use super::{LayerDef, PresetDef};

impl PresetDef {
    /// How preset files of every format are read and written.
    #[doc(hidden)]
    pub const FILE_TYPE: FileType = FileType::new("Preset", Self::shape, &[]);
}

impl LayerDef {
    /// How layer files of every format are read and written.
    #[doc(hidden)]
    pub const FILE_TYPE: FileType =
        FileType::new("Layer", Self::shape, &[]).naming_additions(changes_to_newer_settings);
}

/// An older runtime refuses a layer that changes a setting which its presets lack.
fn changes_to_newer_settings(layer: &Node) -> Vec<Addition> {
    let changes = layer.get("changes").map(Node::entries).unwrap_or_default();
    let addition = |key: &str| {
        let format = format_of_setting(PresetDef::shape(), key).filter(|format| *format > FIRST_FORMAT)?;
        Some(Addition::new(Path::dotted("changes").key(key), format))
    };
    changes.iter().filter_map(|change| addition(&change.key)).collect()
}

/// The oldest format that has the setting at a dotted path.
fn format_of_setting(mut shape: Shape, path: &str) -> Option<u32> {
    let (mut format, blank) = (FIRST_FORMAT, Node::from(Value::None));
    for key in path.split('.') {
        let (inner, field) = shape.child(&blank, &Step::Key(key.to_owned()))?;
        (shape, format) = (inner, field.map_or(format, |field| field.since().max(format)));
    }
    Some(format)
}

#[cfg(test)]
mod tests {
    use lookout_schema::{Map, described};

    use super::*;

    described! {
        pub struct Dog {
            speed: f32 = 1.0,
            #[since(2)]
            noses: Map<Nose> = Map::new(),
        }

        pub struct Nose {
            range: f32 = 1.0,
        }
    }

    #[test]
    fn a_setting_is_as_new_as_the_newest_field_on_its_path() {
        let formats = ["speed", "noses.left.range", "tail"].map(|path| format_of_setting(Dog::shape(), path));
        assert_eq!(formats, [Some(1), Some(2), None]);
    }
}
