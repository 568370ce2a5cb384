//! Missions: the verdict over the level, the Mission pane, and playing one to its end.

mod bar;
mod pane;
mod summary;
mod takes;

pub use bar::show as bar;
use egui_phosphor::regular as icon;
use lookout_sim::{def::ObjectKind, mission::Answer};
pub use pane::MissionPane;
pub use summary::update;

use super::play;
use crate::{
    editor::session::{Session, command::Command, pane::Pane},
    text::mission as text,
};

pub const WATCH: Command = Command::new(
    icon::PLAY_CIRCLE,
    "Watch the route",
    "Play the finder's route in the preview, without changing the scenario",
    |session| {
        let Some(route) = session.mission.shown() else { return };
        session.watch_route(shown_name(session), route);
        session.show_pane(Pane::Preview);
    },
)
.when(has_route);

pub const EDIT: Command = Command::new(
    icon::PENCIL_SIMPLE,
    "Edit the route",
    "Make the finder's route the target's script. The script that it has now is kept as a take",
    |session| {
        edit_route(session);
    },
)
.when(has_route);

pub const PLAY: Command = Command::new(
    icon::FLAG_CHECKERED,
    "Play the mission",
    "Steer the mission's target from its start, until you win or are caught",
    |session| {
        let Some(player) = session.player().map(|player| player.name.clone()) else { return };
        session.queue(|session| session.mission.watched = None);
        play::start_at(session, &player, 0);
    },
)
.when(|session| session.playing().is_none() && session.run.errors.is_empty() && session.player().is_some());

fn has_route(session: &Session) -> bool {
    session.playing().is_none() && session.mission.shown().is_some_and(|route| !route.script.is_empty())
}

/// What the route that is drawn is called.
fn shown_name(session: &Session) -> String {
    let search = &session.mission;
    match search.difficulty().filter(|difficulty| search.chosen < difficulty.routes.len()) {
        Some(difficulty) => text::route_name(difficulty, search.chosen),
        None if matches!(search.answer(), Some(Answer::Unbeatable(_))) => "Furthest attempt".to_owned(),
        None => "Quickest".to_owned(),
    }
}

fn edit_route(session: &Session) -> Option<()> {
    let (route, player) = session.mission.shown().zip(session.player())?;
    let index = session.mission.stage()?.def().player()?;
    session.end_gesture();
    session
        .edit("Use the route", session.with_steered(player, |own| own.switch_script(route.script.clone())));
    session.pick(vec![ObjectKind::Target.list().index(index)]);
    session.set_status(format!("The route is now the script of {}. Drag its points, or undo", player.name));
    Some(())
}
