//! Saved group searches.

use glam::Vec3;
use lookout_schema::Name;

use super::{
    hunt::{SavedFloorMap, SavedHunt},
    stored::{SavedTime, Stored, stored_enum, stored_struct},
};
use crate::{
    GuardId, Source, def,
    search::{
        Area, Cell, CellKey, CellState, Clue, Detour, Lead, Member, Search, Searches, Squad, Task, Walks,
    },
};

stored_struct! {
    pub(super) SavedSearches for Searches {
        "active" => active: Vec<SavedSearch>,
        #[serde(default)]
        "hunts" => hunts: Vec<SavedHunt>,
        #[serde(default)]
        "floor_map" => floor_map: Option<SavedFloorMap>,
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
        "key" => key: SavedCellKey,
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
        #[serde(default)]
        "walks_to" => walks_to: SavedWalks,
    }

    SavedWalks for Walks {
        "from" => from: Vec3,
        "detours" => detours: Vec<SavedDetour>,
    }

    SavedDetour for Detour {
        "cell" => cell: SavedCellKey,
        "metres" => metres: Option<f32>,
        "query" => query: Option<u32>,
    }
}

stored_enum! {
    pub(super) SavedSquad for Squad {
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
        "Sounding" => UnknownStorey,
        "NoFloor" => NoFloor,
        "Open" => Open,
        "Searched" => Searched,
    }

    SavedTask for Task {
        "Approach" => Approach,
        "Check" => Check(cell: SavedCellKey),
        "Pause" => Pause,
        "Watch" => Watch,
    }
}

impl Default for SavedWalks {
    fn default() -> Self {
        Self::store(&Walks::default())
    }
}

/// The first cell of a column has only the column's two numbers, as in the first release.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct SavedCellKey(Vec<i32>);

impl Stored<CellKey> for SavedCellKey {
    fn store(live: &CellKey) -> Self {
        Self(live[..if live[2] == 0 { 2 } else { 3 }].to_vec())
    }

    fn load(self) -> CellKey {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0))
    }
}
