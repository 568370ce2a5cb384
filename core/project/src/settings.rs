use lookout_runtime::def::NameKind;
use lookout_schema::{FIRST_FORMAT, FORMAT, Name, described};

use crate::Kind;

described! {
    /// What `lookout.ron` says.
    pub struct ProjectDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// The games that presets are exported to.
        exports: Vec<ExportTarget> = Vec::new(),
        /// An approved outcome may come this much sooner or later without counting as moved.
        tolerance: f32 = 0.25 => seconds(2.0),
    }

    /// One place to export to.
    pub struct ExportTarget {
        /// The folder that the game loads presets from. It may be relative to the project.
        folder: String,
        /// Whether saving also exports.
        on_save: bool = false => plain().label("Export on every save"),
        /// The kind of file to write.
        file_type: ExportFormat = ExportFormat::Ron,
        /// Which presets to export. With none listed, all of the project's own.
        presets: Vec<Name> = Vec::new() => outside(NameKind::Preset),
        /// Which layers to export. If not set, all of the project's own.
        #[since(2)]
        layers: Option<Vec<Name>> = None => outside(NameKind::Layer),
        /// The scenarios whose posts, patrols, zones, places and lamps to export, with the presets that they use.
        #[since(2)]
        levels: Vec<Name> = Vec::new() => outside(NameKind::Scenario),
        /// The newest format that the game can load. An export that needs a newer one is refused.
        #[since(2)]
        pinned_format: Option<u32> = None => number(FIRST_FORMAT.into(), FORMAT.into()),
    }

    /// The kind of file that an export writes. The runtime loads both.
    #[derive(Copy, Eq)]
    pub enum ExportFormat {
        /// The same form as the project's own files.
        Ron,
        /// For pipelines that read the numbers themselves. It comes with a JSON Schema.
        Json,
    }
}

impl ExportTarget {
    /// The names of the presets, the layers or the scenarios that go here. `None` is all of the project's own.
    pub fn chosen(&self, kind: Kind) -> Option<&[Name]> {
        match kind {
            Kind::Layer => self.layers.as_deref(),
            Kind::Scenario => Some(&self.levels),
            _ => (!self.presets.is_empty()).then_some(&self.presets),
        }
    }
}
