//! Checks and approved outcomes: made here, re-run in the background, and listed in the Checks pane.

mod making;
mod own_list;
mod pane;
mod project_list;
mod rows;
mod running;

use eframe::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};
use lookout_schema::Name;
use lookout_sim::{
    checks::{Breach, Reason},
    def::ScenarioDef,
};
pub use making::{event_menu, inspected, mission_menu};
pub use pane::show;
pub use running::update;

use crate::{
    editor::{
        session::{Session, command::Command, pane::Pane},
        ui::theme,
    },
    text::words::count,
};

pub const RUN: Command =
    Command::new(icon::LIST_CHECKS, "Run checks", "Run the checks of every scenario now", |session| {
        session.queue(|session| session.checks.run_now(false));
        session.show_pane(Pane::Checks);
    });

pub const APPROVE: Command = Command::new(
    icon::SEAL_CHECK,
    "Approve outcomes",
    "Save what happens in every scenario, with each layer. From then on, whatever moves is listed",
    |session| {
        session.queue(|session| session.checks.run_now(true));
        session.show_pane(Pane::Checks);
    },
)
.when(|session| session.document().files().any(|id| id.kind() == Kind::Scenario));

pub fn tab_title(session: &Session) -> String {
    let totals = session.checks.totals();
    match totals.failed + totals.moved {
        0 => "Checks".to_owned(),
        count => format!("Checks ({count})"),
    }
}

/// Links in the status bar, while anything fails or has moved.
pub fn status(ui: &mut Ui, session: &Session) {
    let (totals, palette) = (session.checks.totals(), theme::of(ui));
    let links = [
        (totals.failed, icon::X_CIRCLE, "failed check", palette.error),
        (totals.moved, icon::ARROWS_LEFT_RIGHT, "moved outcome", palette.warning),
    ];
    for (number, glyph, noun, colour) in links.into_iter().filter(|link| link.0 > 0) {
        if ui.link(RichText::new(format!("{glyph} {}", count(number, noun))).color(colour)).clicked() {
            session.show_pane(Pane::Checks);
        }
    }
}

/// Previews a scenario with just this layer, paused at a time, with a guard selected.
fn go_to(session: &Session, scenario: &FileId, layer: &Option<Name>, seconds: f64, guard: Option<&Name>) {
    if session.scenario() != Some(scenario) {
        session.open_file(scenario);
    }
    let layers = layer.iter().cloned().collect();
    session.queue(move |session| {
        (session.run.layers, session.run.seed) = (layers, None);
        (session.playback.seconds, session.playback.playing) = (seconds, false);
    });
    if let Some(guard) = guard {
        session.select_guard(guard);
    }
    session.show_pane(Pane::Preview);
}

/// Goes to the moment at which the check with this index fails, or to the check if it has no moment.
fn go_to_breach(session: &Session, scenario: &FileId, index: usize, breach: &Breach) {
    let Breach { variation, failure, .. } = breach;
    go_to(session, scenario, &variation.layer, failure.seconds.unwrap_or(0.0), failure.guard.as_ref());
    let own = session.def::<ScenarioDef>(scenario).map(|def| def.seed);
    let seed = Some(variation.seed).filter(|seed| Some(*seed) != own);
    session.queue(move |session| session.run.seed = seed);
    // The preview draws an area while its check is inspected.
    if failure.seconds.is_none() || matches!(failure.reason, Reason::Seen(_)) {
        making::inspect(session, scenario, index);
    }
}
