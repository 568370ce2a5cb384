//! Who would sense a target at each place and time of a run that it does not disturb.
//!
//! The run is made once. Patrols repeat, so its moments come down to few [outlooks](rounds::Outlook), and the
//! runtime's own rules are then asked about each place from each of those.

mod places;
mod posture;
mod rounds;
mod scan;
mod table;

pub(crate) use places::{Place, Places};
pub(crate) use posture::{AT_ONCE, Levels, Posture, TRAIL};
pub(crate) use rounds::{Rounds, SLOT_SECONDS, away};
pub(crate) use table::{Table, Watch};
