//! For how much of an undisturbed patrol each place is watched, and by whom.

use std::sync::Arc;

use glam::Vec2;
use lookout_runtime::Stance;
use lookout_schema::Name;

use super::{Grid, LevelMap, Progress, Spot, Stopped};
use crate::{
    def::{Action, TargetDef, TimedAction},
    exposure::{Place, Places, Posture, Rounds, SLOT_SECONDS, Table, away},
    host::{Simulation, Stage},
    run::varied,
};

/// A longer patrol is sampled more thinly.
const MOST_SLOTS: f64 = 3600.0;
/// The map is made in bands of so many cells, so that its memory does not grow with the number of guards.
const BAND: usize = 1024;

/// Who watches one place in an undisturbed patrol.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Watchers {
    /// Each guard's name and his share of the time, the greatest first.
    pub guards: Vec<(Name, f32)>,
    /// The share of the time for which any of them does, from 0 to 1.
    pub share: f32,
    /// The longest stretch in which none does, in seconds.
    pub longest_gap: f32,
}

/// The watchers of each cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WatchedMap {
    /// The share of the time for which each cell is watched.
    pub map: LevelMap,
    /// One for each cell. A solid one has none.
    pub watchers: Vec<Option<Watchers>>,
}

/// For how much of the scenario's length some guard would sense a test target at each place, from 0 to 1.
///
/// The guards patrol with nobody to notice: targets, lures and the timeline's noises are left out.
pub fn watched_map(
    stage: &Stage,
    grid: Grid,
    stance: Stance,
    progress: &Progress,
) -> Result<LevelMap, Stopped> {
    Ok(WatchedMap::new(stage, grid, stance, progress)?.map)
}

impl WatchedMap {
    /// The map of [`watched_map`], with who watches each cell.
    pub fn new(stage: &Stage, grid: Grid, stance: Stance, progress: &Progress) -> Result<Self, Stopped> {
        let duration = f64::from(stage.def().duration);
        let slot = SLOT_SECONDS.max(duration / MOST_SLOTS);
        let mut rounds = Rounds::new(undisturbed(stage)?, stage.def().targets.len(), slot);
        rounds.extend(((duration / slot).round() as usize).max(1), progress)?;

        let cells = grid.columns * grid.rows;
        let mut map = LevelMap::new(grid, std::iter::repeat_n(None, cells), &stage.def().level);
        let floor = Vec::from_iter((0..cells).filter(|&cell| map.spots[cell] != Spot::Solid));
        let bands = progress.each(&Vec::from_iter(floor.chunks(BAND)), |band| {
            let places = band.iter().map(|&cell| Place::open(stage.level().on_floor(grid.centre(cell))));
            let mut table = Table::new(Arc::new(Places::new(places.collect())), vec![Posture::still(stance)]);
            table.catch_up(&rounds, &progress.part())?;
            Ok(Vec::from_iter(
                (0..band.len()).map(|place| Watchers::of(&rounds, &table, place, stance, slot)),
            ))
        })?;
        let mut watchers = vec![None; cells];
        for (cell, found) in floor.into_iter().zip(bands.into_iter().flatten()) {
            if found.share > 0.0 {
                map.spots[cell] = Spot::Exposed(found.share);
            }
            watchers[cell] = Some(found);
        }
        Ok(Self { map, watchers })
    }

    /// Who watches a point, if it is on the map's floor.
    pub fn at(&self, point: Vec2) -> Option<&Watchers> {
        self.watchers.get(self.map.grid.index_at(point)?)?.as_ref()
    }
}

impl Watchers {
    fn of(rounds: &Rounds, table: &Table, place: usize, stance: Stance, slot: f64) -> Self {
        let defs = &rounds.stage().def().guards;
        let (mut watched, mut by_guard) = (vec![false; rounds.slots()], vec![0; defs.len()]);
        for watch in table.watches(rounds, place).filter(|it| it.levels[Posture::still(stance) as usize] > 0)
        {
            by_guard[watch.guard] += watch.length();
            watch.slots.iter().for_each(|span| watched[span.clone()].fill(true));
        }
        let share = |slots: usize| slots as f32 / watched.len() as f32;
        let watching = defs.iter().zip(by_guard).filter(|(_, slots)| *slots > 0);
        let mut guards = Vec::from_iter(watching.map(|(def, slots)| (def.name.clone(), share(slots))));
        guards.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let gaps = watched.split(|is_watched| *is_watched).map(<[bool]>::len);
        let (unwatched, longest) = gaps.fold((0, 0), |(sum, longest), gap| (sum + gap, gap.max(longest)));
        Self { guards, share: share(watched.len() - unwatched), longest_gap: (longest as f64 * slot) as f32 }
    }
}

/// A run whose last target is a stranger like the first, who keeps away. The others leave at once.
fn undisturbed(stage: &Stage) -> Result<Simulation, Stopped> {
    let calm = varied(stage, |def, _| {
        let is_free = |name: &Name| def.objects().all(|object| object.name != Some(name));
        let name = (1..).map(|it| Name::from(format!("stranger {it}"))).find(is_free).unwrap_or_default();
        let mut stranger = TargetDef::new(name, [0.0; 2]);
        if let Some(like) = def.targets.first() {
            (stranger.team, stranger.tags, stranger.large) = (like.team, like.tags.clone(), like.large);
            stranger.facts = like.facts.clone();
        }
        def.lures.clear();
        def.targets.iter_mut().for_each(|target| target.script.clear());
        def.timeline.retain(|timed| !matches!(timed.action, Action::Noise { .. } | Action::TakeDown(_)));
        // They stay in the scenario, because the timeline may name them.
        let leave = |name| TimedAction::new(0.0, Action::RemoveTarget(name));
        let leaving: Vec<_> = def.targets.iter().map(|target| leave(target.name.clone())).collect();
        def.timeline.splice(0..0, leaving);
        def.targets.push(stranger);
    })?;
    Ok(Simulation::new(calm.with_script(stage.def().targets.len(), vec![away()])))
}
