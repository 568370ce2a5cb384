//! The other stock guards, and one mixed from their parts.

mod civilian;
mod doorman;
mod hunter;
mod inherited;
mod mixed;
mod near_on_foot;
mod night_watch;
mod soldier;
mod stalker;
mod tracker;
mod trooper;
mod trooper_ranking;
mod trooper_squad;
mod warden;
mod warden_search;
