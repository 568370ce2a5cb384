//! Describes each setting once, and moves settings between typed values and RON text.
//!
//! [`described!`] declares a type together with its units, ranges, defaults and help. Validation,
//! inheritance, the inspector and the reference page all read that one description.
//!
//! # What games can rely on
//!
//! `lookout-runtime` hands out [`Name`], [`Diagnostic`], [`Problem`], [`Path`] and [`Node`], and re-exports them with
//! their parts. Everything that is documented here stays compatible, as that crate does.
//!
//! Programs may build and match the types whose fields or variants are all public, so those never change:
//! they grow by methods. [`Diagnostic`], [`Shape`] and [`Unit`] are non-exhaustive, and can gain more.

mod check;
mod described;
mod encoding;
mod format;
mod json;
mod limits;
mod literal;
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
pub use format::{FIRST_FORMAT, FORMAT, check_header};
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
pub use value::{Entry, Node, Span, Value};
pub use walk::{Place, names_for, walk};

// For the other Lookout crates alone. These may change in any release.
#[doc(hidden)]
pub use {
    format::{FileType, Migration},
    since::{Addition, register},
};
