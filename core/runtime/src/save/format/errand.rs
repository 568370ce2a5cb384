//! Saved places, routes and traces, and a guard's progress among them.

use glam::Vec3;
use lookout_schema::Name;

use super::stored::{SavedTime, Stored, stored_enum, stored_struct};
use crate::{
    Cause, GuardId, PlaceId, TargetId,
    guard::{Aim, Clue, Errand, OwnLook, Subject, Tracking},
    place::{Place, Route},
    trace::{Trace, Traces},
};

stored_struct! {
    pub(super) SavedPlace for Place {
        "name" => name: Name,
        "position" => position: Vec3,
        "tags" => tags: Vec<Name>,
        #[serde(default)]
        "thing" => thing: Option<TargetId>,
    }

    pub(super) SavedRoute for Route {
        "name" => name: Name,
        "points" => points: Vec<Vec3>,
        "looped" => looped: bool,
    }

    pub(super) SavedTrace for Trace {
        "serial" => serial: u64,
        "trail" => trail: u64,
        "next" => next: Option<u64>,
        "kind" => kind: Name,
        "maker" => maker: Option<TargetId>,
        "position" => position: Vec3,
        "laid" => laid: SavedTime,
        "fades" => fades: SavedTime,
    }

    pub(super) SavedErrand for Errand {
        "name" => name: Option<Name>,
        "aim" => aim: Option<SavedAim>,
        "missed" => missed: Vec<SavedAim>,
        "began" => began: SavedTime,
        "moved" => moved: (SavedTime, Vec3),
        "reached" => reached: Option<SavedTime>,
        "end" => end: Option<Cause>,
    }

    pub(super) SavedTracking for Tracking {
        "clue" => clue: Option<SavedClue>,
        "followed" => followed: Vec<(u64, u64)>,
    }

    SavedClue for Clue {
        "trace" => trace: u64,
        "at" => at: SavedTime,
        "cause" => cause: Cause,
    }

    pub(super) SavedOwnLook for OwnLook {
        "guard" => guard: GuardId,
        "sense" => sense: Name,
        "subject" => subject: SavedSubject,
        "place" => place: Vec3,
        "line" => line: Option<u32>,
    }
}

stored_enum! {
    SavedAim for Aim {
        "Place" => Place(id: PlaceId),
        "Ally" => Ally(id: GuardId),
        "Point" => Point(passed: usize),
        "Trace" => Trace(serial: u64),
        "Away" => Away {
            "threat" => threat: Vec3,
            "to" => to: Vec3,
            "furthest" => furthest: f32,
        },
        "Task" => Task,
    }

    SavedSubject for Subject {
        "Target" => Target(id: TargetId),
        "Trace" => Trace(serial: u64),
    }
}

/// How many have ever been laid, and those that are kept.
pub(super) type SavedTraces = (u64, Vec<SavedTrace>);

impl Stored<Traces> for SavedTraces {
    fn store(live: &Traces) -> Self {
        (live.laid, live.kept.iter().map(SavedTrace::store).collect())
    }

    fn load(self) -> Traces {
        Traces { laid: self.0, kept: self.1.into_iter().map(SavedTrace::load).collect() }
    }
}
