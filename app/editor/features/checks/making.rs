//! New checks, which start out from what happens in the run on screen.

use eframe::egui::Ui;
use egui_phosphor::regular as icon;
use lookout_project::FileId;
use lookout_runtime::{Awareness, Stance};
use lookout_schema::{Described, Path, Step};
use lookout_sim::{
    Event, EventKind, GuardEvent, Recording,
    checks::judge,
    def::{CheckDef, Expectation, ScenarioDef},
    mission::Answer,
};

use crate::{
    editor::session::{Session, pane::Pane},
    text::{explain::checks, words},
};

/// A check made from an event leaves at least this many seconds to each side of it.
const SLACK: f32 = 0.5;
/// From the middle of a new area to its sides, in metres.
const AREA_REACH: f32 = 1.0;

/// The entries for checks in an event's right-click menu.
pub fn event_menu(ui: &mut Ui, session: &Session, run: &Recording, event: &Event) {
    let offers = about(event, run);
    if offers.is_empty() || session.scenario().is_none() {
        return;
    }
    ui.separator();
    for expect in offers {
        if ui.button(format!("{} Check that {}", icon::LIST_CHECKS, checks::expectation(&expect))).clicked() {
            add(session, expect);
        }
    }
}

/// One of each kind.
pub fn add_menu(ui: &mut Ui, session: &Session) {
    let Some(run) = session.recording() else { return };
    let about_mission = run.stage().def().mission.iter().flat_map(|_| mission_starters(session));
    for expect in starters(&run).into_iter().chain(about_mission) {
        let help = Expectation::shape().variant(&expect.to_node()).map_or("", |variant| &variant.help);
        if ui.button(words::choice(&expect)).on_hover_text(help).clicked() {
            add(session, expect);
        }
    }
}

/// The checks on the mission that hold as it is now.
pub fn mission_menu(ui: &mut Ui, session: &Session) {
    let is_beatable = session.mission.answer().and_then(Answer::route).is_some();
    for expect in
        mission_starters(session).into_iter().filter(|it| (*it == Expectation::Unbeatable) != is_beatable)
    {
        if ui.button(format!("Check that {}", checks::expectation(&expect))).clicked() {
            add(session, expect);
        }
    }
}

/// Each leaves a little room below what the finder has measured.
fn mission_starters(session: &Session) -> [Expectation; 4] {
    let below = |seconds: Option<f32>| (seconds.unwrap_or(0.0) * 9.0).floor() / 10.0;
    let quickest = session.mission.answer().and_then(Answer::route).map(|route| route.seconds);
    [
        Expectation::Beatable,
        Expectation::Unbeatable,
        Expectation::NoQuickerThan { seconds: below(quickest) },
        Expectation::WindowAtLeast { seconds: below(session.mission.window().map(|window| window.seconds)) },
    ]
}

/// That the event keeps happening about then, and that it never happens.
fn about(event: &Event, run: &Recording) -> Vec<Expectation> {
    let (guard, seconds) = (Some(event.who.clone()), run.stage().seconds(event.tick) as f32);
    let tenths = [((seconds - SLACK) * 10.0).floor().max(0.0), ((seconds + SLACK) * 10.0).ceil()];
    let [after, by] = tenths.map(|tenths| tenths / 10.0);
    match &event.kind {
        EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }) if event.about.is_some() => {
            let target = &event.about;
            let then = Expectation::Detected { target: target.clone(), guard: guard.clone(), after, by };
            // Only a first detection can be held to its time.
            let then = judge(&then, run).is_ok().then_some(then);
            then.into_iter().chain([Expectation::NeverDetected { target: target.clone(), guard }]).collect()
        }
        EventKind::Guard(GuardEvent::Awareness { to: Awareness::Suspicious, .. }) => {
            vec![Expectation::AtMostAlerted { guards: 0 }]
        }
        EventKind::Guard(GuardEvent::State { to, .. }) => {
            let calm = Some(Expectation::AllCalm { by }).filter(|calm| judge(calm, run).is_ok());
            let reaches = Expectation::Reaches { guard: guard.clone(), state: to.clone(), after, by };
            let never = || Expectation::NeverReaches { guard, state: to.clone() };
            vec![reaches, calm.unwrap_or_else(never)]
        }
        _ => Vec::new(),
    }
}

fn starters(run: &Recording) -> [Expectation; 8] {
    let def = run.stage().def();
    let (target, by) = (def.targets.first(), def.duration);
    let name = || target.map(|target| target.name.clone());
    let state =
        run.lanes().iter().flat_map(|lane| lane.states.iter().skip(1)).map(|span| span.label.clone()).next();
    let preset = def.guards.first().and_then(|guard| run.stage().library().presets.get(&guard.preset));
    let second =
        preset.map(|it| &it.def().machine).and_then(|it| Some(it.label(it.states.keys().nth(1)?).clone()));
    let state = state.or(second).unwrap_or_default();
    let spotted = run
        .events()
        .iter()
        .find(|event| event.awareness() == Some(Awareness::Detected) && event.about == name());
    let detected = spotted.and_then(|event| about(event, run).into_iter().next());
    let alerted = (0..def.guards.len() as u32)
        .find(|&guards| judge(&Expectation::AtMostAlerted { guards }, run).is_ok());
    let variable =
        run.lanes().iter().find_map(|lane| lane.variables.keys().next().cloned()).unwrap_or_default();
    let [from, to] = [-AREA_REACH, AREA_REACH].map(|by| target.map_or([0.0; 2], |it| it.at).map(|x| x + by));
    [
        Expectation::NeverDetected { target: name(), guard: None },
        detected.unwrap_or(Expectation::Detected { target: name(), guard: None, after: 0.0, by }),
        Expectation::Reaches { guard: None, state: state.clone(), after: 0.0, by },
        Expectation::NeverReaches { guard: None, state },
        Expectation::AllCalm { by },
        Expectation::AtMostAlerted { guards: alerted.unwrap_or(def.guards.len() as u32) },
        Expectation::AreaUnseen { from, to, stance: Stance::Stand, guard: None },
        Expectation::Variable {
            guard: None,
            name: variable,
            is: lookout_runtime::def::Relation::Equal,
            value: 0.0,
            time: by,
        },
    ]
}

fn change(
    session: &Session,
    label: &str,
    change: impl FnOnce(&mut Vec<CheckDef>),
) -> Option<(FileId, usize)> {
    let scenario = session.scenario().cloned()?;
    let mut def = session.def::<ScenarioDef>(&scenario)?;
    change(&mut def.checks);
    session.edit_values(label, &scenario, &def.to_node());
    Some((scenario, def.checks.len()))
}

/// It was made from the run on screen, so it is for the layer that is switched on.
fn add(session: &Session, expect: Expectation) {
    let mut check = CheckDef::new(expect);
    check.only_layer = match &session.run.layers[..] {
        [] => None,
        [layer] => Some(layer.clone()),
        _ => {
            return session
                .set_status("A check is held with one layer at a time. Switch the others off first");
        }
    };
    if let Some((scenario, count)) = change(session, "Add a check", |all| all.push(check)) {
        session.show_pane(Pane::Checks);
        inspect(session, &scenario, count - 1);
    }
}

pub fn remove(session: &Session, index: usize) {
    let changed =
        change(session, "Remove a check", |all| drop((index < all.len()).then(|| all.remove(index))));
    session.pick(Vec::new());
    if changed.is_some() && inspected(session).is_some() {
        session.select_first_guard();
    }
}

pub fn inspect(session: &Session, scenario: &FileId, index: usize) {
    session.inspect_part(scenario.clone(), Path::dotted("checks").index(index));
    session.show_pane(Pane::Inspector);
}

/// The index of the open scenario's check that the inspector shows.
pub fn inspected(session: &Session) -> Option<usize> {
    match &session.picked().first()?.0[..] {
        [Step::Key(list), Step::Index(index)] if list == "checks" => Some(*index),
        _ => None,
    }
}
