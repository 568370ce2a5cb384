//! Saved hunts.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{
    search::SavedSquad,
    stored::{SavedTime, Stored, stored_enum, stored_struct},
};
use crate::{
    GuardId, Source, def,
    search::hunt::{
        Belief, FloorCell, FloorMap, Goal, HidingPlace, Hunt, HuntRay, Hunter, Probe, Purpose, Question,
        Sign, Survey, Wave,
    },
};

stored_struct! {
    pub(super) SavedHunt for Hunt {
        "id" => id: u32,
        "starter" => starter: GuardId,
        "squad" => squad: SavedSquad,
        #[serde(with = "crate::save::as_ron")]
        "settings" => settings: def::Hunt,
        "sign" => sign: SavedSign,
        "started" => started: SavedTime,
        "clock" => clock: SavedTime,
        "survey" => survey: SavedSurvey,
        "waves" => waves: Vec<SavedWave>,
        "waves_begun" => waves_begun: u32,
        "beliefs" => beliefs: Vec<SavedBelief>,
        "laid" => laid: f32,
        "peak" => peak: f32,
        "hiding_places" => hiding_places: Vec<SavedHidingPlace>,
        "members" => members: Vec<SavedHunter>,
        "outdated" => outdated: bool,
        "called_off" => called_off: bool,
    }

    SavedSign for Sign {
        "source" => source: Source,
        "place" => place: Vec3,
        "heading" => heading: Vec2,
        "at" => at: SavedTime,
        "confirmed" => confirmed: bool,
    }

    SavedSurvey for Survey {
        "map" => map: SavedFloorMap,
        "pending" => pending: Vec<Option<u8>>,
        "probes" => probes: Vec<SavedProbe>,
    }

    SavedFloorCell for FloorCell {
        "column" => column: [i32; 2],
        "place" => place: Vec3,
        "links" => links: Vec<(usize, f32)>,
    }

    SavedProbe for Probe {
        "purpose" => purpose: SavedPurpose,
        "start" => start: Vec3,
        "column" => column: [i32; 2],
        "aim" => aim: Vec3,
        "second_aim" => second_aim: Option<Vec3>,
        "found" => found: Option<Vec3>,
        "failed" => failed: Vec<Vec3>,
        "question" => question: SavedQuestion,
        "query" => query: Option<u32>,
    }

    SavedWave for Wave {
        "id" => id: u32,
        "sign" => sign: SavedSign,
        "begun" => begun: SavedTime,
        "rooting" => rooting: bool,
        "root" => root: Option<usize>,
        "ways" => ways: Vec<f32>,
        "flows" => flows: Vec<Option<f32>>,
        "open" => open: Vec<usize>,
        "ahead" => ahead: Vec<usize>,
    }

    SavedBelief for Belief {
        "weight" => weight: f32,
        "reached" => reached: bool,
        "seen" => seen: SavedTime,
    }

    SavedHidingPlace for HidingPlace {
        "cell" => cell: usize,
        "place" => place: Vec3,
        "checked" => checked: bool,
    }

    SavedHunter for Hunter {
        "id" => id: GuardId,
        "seed" => seed: u32,
        "position" => position: Vec3,
        "course" => course: Vec2,
        "thought" => thought: SavedTime,
        "cell" => cell: Option<usize>,
        "walks" => walks: bool,
        "goal" => goal: Option<SavedGoal>,
        "stopped" => stopped: SavedTime,
        "review" => review: SavedTime,
    }

    SavedGoal for Goal {
        "cell" => cell: usize,
        "place" => place: Vec3,
        "picked" => picked: SavedTime,
        "is_hiding_place" => is_hiding_place: bool,
        "peek" => peek: bool,
        "weight" => weight: f32,
        "likelihood" => likelihood: f32,
        "walk" => walk: f32,
        "spacing" => spacing: Option<f32>,
        "scores" => scores: [f32; 4],
    }

    pub(super) SavedHuntRay for HuntRay {
        "guard" => guard: GuardId,
        "hunt" => hunt: u32,
        "cell" => cell: usize,
        "line" => line: u32,
        "light" => light: Option<u32>,
    }
}

stored_enum! {
    SavedPurpose for Purpose {
        "Neighbour" => Neighbour(cell: usize),
        "Storey" => Storey(cell: usize),
        "Root" => Root(wave: u32),
    }

    SavedQuestion for Question {
        "Floor" => Floor,
        "Walk" => Walk(to: Vec3),
        "Line" => Line(to: Vec3),
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct SavedFloorMap {
    cell_size: f32,
    cells: Vec<SavedFloorCell>,
}

impl Stored<Arc<FloorMap>> for SavedFloorMap {
    fn store(live: &Arc<FloorMap>) -> Self {
        Self { cell_size: live.cell_size, cells: live.cells().iter().map(Stored::store).collect() }
    }

    fn load(self) -> Arc<FloorMap> {
        Arc::new(FloorMap::new(self.cell_size, self.cells.load()))
    }
}
