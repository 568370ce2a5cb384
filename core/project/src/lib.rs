//! A Lookout project: a folder of presets, layers and scenarios.
//!
//! A [`Document`] is the text of every file at one moment, and everything else is derived from it.
//! A [`Project`] ties a document to its folder and its undo history.

mod approved;
mod audit;
mod disk;
mod document;
mod edit;
mod entries;
mod export;
mod file;
mod history;
mod import;
mod layer_problems;
mod link;
mod lookup;
mod names;
mod outcomes_file;
mod parts;
mod placement;
mod playtest;
mod project;
mod relays;
mod renames;
mod resolve;
mod resolved;
mod run_problems;
mod settings;
mod survey;
mod tuning;

pub use approved::{MoveGroup, Moved};
pub use audit::{Audit, Auditor};
pub use disk::{Listing, is_project, resolved, write_atomically};
pub use document::{Document, Stock};
pub use export::{Export, ExportPlan, Freshness, Needs};
pub use file::{FileId, Kind};
pub use import::{Imported, Map, MapFormat, Part, PartKind, Role};
pub use names::normalised;
pub use parts::{PartDef, inlined_key, is_unwired_exit, unwired_path};
pub use playtest::{Adopted, Brought};
pub use project::{Project, Refresh, Start, UnsavedEdits, check_report_path};
pub use resolve::Setup;
pub use resolved::{Resolved, Sheet};
pub use run_problems::add_run_warnings;
pub use settings::{ExportFormat, ExportTarget, ProjectDef};
pub use tuning::{GameTuning, InGame, Standing, TriedChange, Tunable, TuningRow};
