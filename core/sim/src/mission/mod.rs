//! Whether a mission can be done unnoticed, how, and how hard that is.
//!
//! The [`lattice`] of places to stand and their [`hazards`] in an undisturbed run are [searched](search) for the
//! earliest arrival. The plan is [tidied](tidy) into a [`script`], and [replayed](replay) in the runtime before it
//! counts as a route.

mod acts;
mod alternatives;
mod attempt;
mod blame;
mod course;
mod difficulty;
mod finder;
mod hazards;
mod lattice;
mod referee;
mod replay;
mod route;
mod script;
mod search;
mod tidy;
mod time;
mod trials;
mod window;

pub use blame::Blame;
pub use course::{is_same, problems};
pub use difficulty::{Difficulty, Rated, RouteKind};
pub use finder::Finder;
pub use referee::{Ending, Referee};
pub use route::{Answer, Closure, NoRoute, Route, Waypoint};
pub use trials::Closeness;
pub use window::{Pinch, Window};
