//! The same trees as JSON, for pipelines that have no RON reader.
//!
//! Fields and maps are objects, and `None` is `null`. A choice is its name, as `"Patrol"`, or an
//! object with its name as the one key, as `{"Wait": 2.0}` or `{"Chase": {"stop_at": 1.5}}`.

mod parse;
mod print;
mod schema;

pub use parse::parse_json;
pub use print::print_json;
pub use schema::json_schema;

/// Top-level keys that say where a file came from. They are no settings, and readers pass over them,
/// except that `lookout.order` lists the keys of each map whose order counts, by its path.
const NOTES: [&str; 2] = ["$schema", "lookout"];
