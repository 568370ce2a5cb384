//! The other stock guards, and one mixed from their parts.

mod civilian_and_tracker;
mod inherited;
mod mixed;
mod night_watch;
mod stalker;
mod trooper;
mod trooper_ranking;
mod trooper_squad;
mod warden;
mod warden_search;
