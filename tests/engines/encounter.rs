//! Runs the encounter in the editor's simulation, and keeps its inputs and answers for the other hosts.

use std::{fs, path::Path, time::Duration};

use lookout_runtime::{
    Capture, Cause, EventKind, Frame, GuardCommand, GuardId, Movement, Preset, Source, World,
};
use lookout_sim::{LevelCache, Library, Simulation, Stage};

const PRESETS: [(&str, &str); 4] = [
    ("sentry", include_str!("../../presets/guards/sentry.preset.ron")),
    ("warden", include_str!("../../presets/guards/warden.preset.ron")),
    ("trooper", include_str!("../../presets/guards/trooper.preset.ron")),
    ("night-watch", include_str!("../../presets/guards/night-watch.preset.ron")),
];

pub struct Encounter {
    pub seed: u64,
    /// The world before the first tick.
    pub start: World,
    /// One for each tick, with its length.
    pub ticks: Vec<(Duration, Frame)>,
    /// What the simulation's guards did, one event a line.
    pub log: Vec<String>,
}

/// The sentry as the designer exports it half-way.
pub fn retuned() -> String {
    PRESETS[0].1.replace("\"Combat\"", "\"Fight\"").replace("grace: 5.0", "grace: 2.0")
}

/// Writes the presets as they are at the start.
pub fn export(folder: &Path) {
    for (name, text) in PRESETS {
        fs::write(folder.join(format!("{name}.preset.ron")), text).unwrap();
    }
}

impl Encounter {
    pub fn simulate() -> Self {
        let mut cast = Library::default();
        for (name, text) in PRESETS.into_iter().chain([("retuned", &*retuned())]) {
            cast.presets.insert(name.into(), Preset::from_ron(name, text).unwrap());
        }
        let scenario = lookout_schema::parse(include_str!("encounter.scenario.ron"), 0).unwrap();
        let stage =
            Stage::new(lookout_schema::read(&scenario).unwrap(), cast, &mut LevelCache::default()).unwrap();
        let (seed, mut simulation) = (stage.def().seed, Simulation::new(stage));
        let (start, mut log) = (simulation.world().clone(), Vec::new());
        simulation.start_capture();
        while !simulation.finished() {
            simulation.step();
            log.extend(
                simulation
                    .world()
                    .events()
                    .iter()
                    .map(|event| line(simulation.tick() as usize, event.guard, &event.kind)),
            );
        }
        let (mut ticks, mut before) = (Vec::new(), start.clone());
        let capture = Capture::open(&simulation.world().capture().unwrap()).unwrap();
        capture.replay(|step, frame| {
            let mut frame = frame.clone();
            frame.commands.extend(as_commands(&before, &frame.world, || capture.as_asked(step).unwrap()));
            let elapsed = frame.world.now() - before.now();
            before = frame.world.clone();
            ticks.push((elapsed, frame));
        });
        Self { seed, start, ticks, log }
    }
}

/// What the preview's bodies did in a tick, as a game that moves its guards by itself would say it.
fn as_commands(before: &World, after: &World, unsensed: impl Fn() -> World) -> Vec<(GuardId, GuardCommand)> {
    let mut commands = Vec::new();
    for (old, new) in before.guards().zip(after.guards()) {
        let (id, movement) = (new.id(), old.intent().movement);
        if old.pose() != new.pose() {
            commands.push((id, GuardCommand::Pose(new.pose())));
        }
        if old.home() != new.home() {
            commands.push((id, GuardCommand::Home(new.home())));
        }
        if matches!(movement, Movement::GoTo { .. })
            && new.intent().movement != movement
            && unsensed().guard(id).unwrap().intent().movement == Movement::Stay
        {
            commands.push((id, GuardCommand::Arrived));
        }
    }
    commands
}

/// `TICK GUARD KIND TARGET ALLY FROM TO CAUSE X Y VALUE NAME|TEXT`, by the descriptions in `lookout.h`.
/// Kinds and causes are its words in lower case, and lengths are whole millimetres.
pub fn line(tick: usize, guard: GuardId, event: &EventKind) -> String {
    #[derive(Default)]
    struct Fields<'a> {
        source: Option<Source>,
        change: [u8; 2],
        cause: Option<&'a Cause>,
        place: [f32; 3],
        value: f32,
        words: [&'a str; 2],
    }
    let none = Fields::default();
    let (kind, fields) = match event {
        EventKind::Awareness { source, from, to, place, cause, .. } => {
            let (source, change) = (Some(*source), [*from as u8, *to as u8]);
            ("awareness", Fields { source, change, place: *place, cause: Some(cause), ..none })
        }
        EventKind::Meter { source, mark, rising, .. } => (
            if *rising { "meterrose" } else { "meterfell" },
            Fields { source: Some(*source), value: *mark, ..none },
        ),
        EventKind::Highest { from, to, .. } => {
            ("highest", Fields { change: [*from as u8, *to as u8], ..none })
        }
        EventKind::State { from, to, cause, .. } => {
            ("state", Fields { words: [to, from], cause: Some(cause), ..none })
        }
        EventKind::Target { to, .. } => ("target", Fields { source: to.map(Source::Target), ..none }),
        EventKind::Cue { cue, text, cause, .. } => {
            ("cue", Fields { words: [cue, text], cause: Some(cause), ..none })
        }
        EventKind::Heard { kind, source, place, .. } => {
            ("heard", Fields { source: Some(*source), words: [kind, ""], place: *place, ..none })
        }
        EventKind::Danger { source, level, .. } => {
            ("danger", Fields { source: Some(*source), value: *level, ..none })
        }
        EventKind::RelaySent { relay, radius, .. } => {
            ("relaysent", Fields { words: [relay, ""], value: *radius, ..none })
        }
        EventKind::RelayReceived { relay, from, .. } => {
            ("relayreceived", Fields { source: Some(Source::Ally(*from)), words: [relay, ""], ..none })
        }
        EventKind::Search { centre, radius, .. } => {
            ("search", Fields { place: *centre, value: *radius, ..none })
        }
        EventKind::SearchEnd => ("searchend", none),
        other => panic!("the C interface and this test need to learn of {other:?}"),
    };
    let Fields { source, change: [from, to], cause, place: [x, y, _], value, words: [name, text] } = fields;
    let target = source.and_then(Source::target).map_or(0, u64::from);
    let ally = if let Some(Source::Ally(ally)) = source { ally.into() } else { 0_u64 };
    let cause = cause.map_or("Other".to_owned(), |cause| format!("{cause:?}"));
    let cause: String = cause.to_lowercase().chars().take_while(char::is_ascii_alphabetic).collect();
    let [x, y, value] = [x, y, value].map(|number| (f64::from(number) * 1000.0) as i64);
    let guard = u64::from(guard);
    format!("{tick} {guard} {kind} {target} {ally} {from} {to} {cause} {x} {y} {value} {name}|{text}")
}
