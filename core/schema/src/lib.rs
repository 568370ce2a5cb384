//! Describes each setting once, and moves settings between typed values and RON text.
//!
//! [`described!`] declares a type together with its units, ranges, defaults and help. Validation,
//! inheritance, the inspector and the reference page all read that one description.
//!
//! This crate serves the other Lookout crates. Games use `lookout-runtime`.

mod check;
mod described;
mod encoding;
mod format;
mod json;
mod limits;
mod macros;
mod merge;
mod name;
mod parse;
mod path;
mod print;
mod problem;
mod rewrite;
mod scan;
mod shape;
mod since;
mod splice;
mod value;
mod walk;

pub use check::read;
pub use described::{Described, Map};
pub use encoding::{Encoding, decode};
pub use format::{FIRST_FORMAT, FORMAT, FileType, Migration, check_header};
pub use json::{json_schema, parse_json, print_json};
pub use limits::MOST_PROBLEMS;
pub use merge::merge;
pub use name::Name;
pub use parse::parse;
pub use path::{Path, Step};
pub use print::print;
pub use problem::{Diagnostic, Problem, Severity, did_you_mean, if_misspelt};
pub use rewrite::{remove, rewrite};
pub use shape::{Field, Refers, Setting, Shape, Unit, Variant, setting};
pub use since::{Addition, register};
pub use value::{Entry, Node, Span, Value};
pub use walk::{Place, names_for, walk};
