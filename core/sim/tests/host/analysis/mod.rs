mod cards;
mod hide_and_seek;
mod maps;
mod sweeps;

use std::sync::Arc;

use lookout_runtime::{Awareness, Preset};
use lookout_sim::{EventKind, GuardEvent, LevelCache, Library, Recording, Stage, def::ScenarioDef};

use crate::support::from_text;

/// One evaluation interval and one tick.
const SLACK: f32 = 0.1 + 1.0 / 60.0 + 1e-4;

pub fn stock(name: &str) -> Preset {
    let file = format!("{}/../../presets/guards/{name}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    Preset::from_bytes(&file, &std::fs::read(&file).expect("a stock preset")).expect("a valid preset")
}

pub fn scenario(fields: &str) -> ScenarioDef {
    from_text(&format!("(format: 1, {fields})"))
}

pub fn stage_with(def: ScenarioDef, presets: impl IntoIterator<Item = Preset>) -> Arc<Stage> {
    let mut library = Library::default();
    library.presets.extend(presets.into_iter().map(|preset| (preset.name().clone(), preset)));
    Stage::new(def, library, &mut LevelCache::default()).expect("a valid scenario")
}

pub fn stage(def: ScenarioDef) -> Arc<Stage> {
    let presets: Vec<_> = def.guards.iter().map(|guard| stock(&guard.preset)).collect();
    stage_with(def, presets)
}

/// Read from the events of an ordinary run.
fn first_detection(stage: Arc<Stage>) -> Option<f32> {
    let mut run = Recording::start(stage);
    while !run.finished() {
        run.extend(1);
        let mut events = run.latest().events().iter();
        if events.any(|it| {
            matches!(it.kind, EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }))
        }) {
            return Some(run.latest().seconds() as f32);
        }
    }
    None
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a pool").install(work)
}
