//! Saved group searches.

use glam::Vec3;
use lookout_schema::Name;

use super::stored::{SavedTime, Stored, stored_enum, stored_struct};
use crate::{
    GuardId, Source, def,
    search::{Area, Cell, CellState, Clue, Lead, Member, Search, Searches, Squad, Task},
};

stored_struct! {
    pub(super) SavedSearches for Searches {
        "active" => active: Vec<SavedSearch>,
        "begun" => begun: u32,
    }

    SavedSearch for Search {
        "id" => id: u32,
        "starter" => starter: GuardId,
        "centre" => centre: Vec3,
        "radius" => radius: f32,
        "area" => area: SavedArea,
        "squad" => squad: SavedSquad,
        #[serde(with = "crate::save::as_ron")]
        "settings" => settings: def::Search,
        "radii" => radii: [f32; 3],
        "lead" => lead: SavedLead,
        "places" => places: Vec<(Source, Vec3)>,
        "faint" => faint: Option<SavedLead>,
        "noticed" => noticed: SavedTime,
        "ever_detected" => ever_detected: bool,
        "started" => started: SavedTime,
        "pass_started" => pass_started: SavedTime,
        "passes" => passes: u32,
        "members" => members: Vec<SavedMember>,
    }

    SavedLead for Lead {
        "clue" => clue: SavedClue,
        "source" => source: Source,
        "centre" => centre: Vec3,
        "at" => at: SavedTime,
        "confirmed" => confirmed: bool,
        #[serde(default)]
        "scored" => scored: bool,
    }

    SavedArea for Area {
        "cell_size" => cell_size: f32,
        "cells" => cells: Vec<SavedCell>,
        "laid_out" => laid_out: SavedTime,
    }

    SavedCell for Cell {
        "key" => key: [i32; 2],
        "place" => place: Vec3,
        "state" => state: SavedCellState,
        "failed" => failed: u64,
        "ticket" => query: Option<u32>,
    }

    SavedMember for Member {
        "id" => id: GuardId,
        "bit" => bit: u64,
        "position" => position: Vec3,
        "walks" => walks: bool,
        "approached" => approached: bool,
        "task" => task: SavedTask,
        "since" => since: SavedTime,
    }
}

stored_enum! {
    SavedSquad for Squad {
        "Named" => Named(name: Name),
        "Alone" => Alone(guard: GuardId),
    }

    SavedClue for Clue {
        "LostTarget" => LostTarget,
        "FaintTarget" => FaintTarget,
        "FaintEvent" => FaintEvent,
        "DetectedEvent" => DetectedEvent,
    }

    SavedCellState for CellState {
        "Unknown" => Unknown,
        "NoFloor" => NoFloor,
        "Open" => Open,
        "Searched" => Searched,
    }

    SavedTask for Task {
        "Approach" => Approach,
        "Check" => Check(cell: [i32; 2]),
        "Pause" => Pause,
        "Watch" => Watch,
    }
}
