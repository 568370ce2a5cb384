//! Playing as the intruder. While a take lasts, its own run stands in for the worker's.

use std::{cell::Cell, sync::Arc};

use eframe::egui::{Button, Event, InputState, Key, PointerButton, Rect, Response, RichText, Ui};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::{
    Controls, Cursor, Interaction, Recording, Take,
    def::{Gait, ScriptStep},
    mission::Referee,
};

use crate::editor::{
    features::author::tidy,
    session::{
        Playing, Session,
        command::{Command, PLAIN},
        pane::Pane,
    },
    ui::{level_view::View, theme, widgets},
};
use crate::text::words;

/// After a stall, a take skips no more than this many seconds, so that the player can still react.
const LONGEST_FRAME: f32 = 0.1;
const STEERING: [([Key; 2], Vec2); 4] = [
    ([Key::W, Key::ArrowUp], Vec2::Y),
    ([Key::A, Key::ArrowLeft], Vec2::NEG_X),
    ([Key::S, Key::ArrowDown], Vec2::NEG_Y),
    ([Key::D, Key::ArrowRight], Vec2::X),
];

const INTERACTIONS: [(Key, Interaction); 3] =
    [(Key::E, Interaction::Use), (Key::T, Interaction::TakeDown), (Key::G, Interaction::Drag)];

/// The digits switch facts, counting from 1.
fn interaction(key: Key) -> Option<Interaction> {
    let digit = key.name().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
    digit.map(Interaction::Fact).or(INTERACTIONS.into_iter().find(|(own, _)| *own == key).map(|(_, it)| it))
}

pub const TAKE_OVER: Command = Command::new(
    icon::GAME_CONTROLLER,
    "Play as the intruder",
    "Steer the selected target from the playhead on. What you do becomes its script",
    |session| {
        start(session);
    },
)
.key(PLAIN, Key::P)
.when(|session| {
    session.run.errors.is_empty()
        && session.recording().is_some_and(|run| !run.stage().def().targets.is_empty())
});

fn start(session: &Session) -> Option<()> {
    let moment = session.moment()?;
    let def = moment.stage().def();
    let name = &def.targets.get(session.chosen_target(def)?)?.name;
    start_at(session, name, if moment.finished() { 0 } else { moment.tick() })
}

/// Takes a target over at a tick.
pub fn start_at(session: &Session, name: &Name, first_tick: u32) -> Option<()> {
    let (file, before) = (session.scenario().cloned()?, session.recording()?);
    let Some(take) = Take::start(&before, name, first_tick) else {
        session.set_status(format!("{name} has left the level by then"));
        return None;
    };
    let crouching = take.recording().latest().target(name)?.stance() != Stance::Stand;
    session.show_pane(Pane::Preview);
    let playing = Playing {
        referee: referee(&before, name, first_tick),
        take,
        file,
        document: session.document().clone(),
        before,
        first_tick,
        paused: true,
        crouching,
        led: None,
        owed: 0.0,
        view: Cell::new(None),
        stop_button: Cell::new(Rect::NOTHING),
    };
    session.queue(|session| session.begin_take(playing));
    Some(())
}

/// The score so far, if this target plays the mission and that is still open.
fn referee(run: &Recording, name: &Name, tick: u32) -> Option<Referee> {
    let (def, mut cursor) = (run.stage().def(), Cursor::default());
    let mut referee =
        Referee::new(run.stage()).filter(|_| def.player().is_some_and(|it| def.targets[it].name == *name))?;
    (1..=tick).for_each(|tick| referee.note(cursor.seek(run, tick)));
    Some(referee).filter(|referee| referee.ending.is_none())
}

/// Plays this frame's share of the take. It runs before the shortcuts, and takes the plain keys from them.
pub fn update(session: &mut Session) {
    let (ctx, speed, document) = (session.ctx.clone(), session.playback.speed, session.document().clone());
    let has_dialog = !session.window.dialogs.is_empty();
    let Some(playing) = session.playing_mut() else { return };
    ctx.memory_mut(|memory| memory.stop_text_input());
    if has_dialog || playing.document != document || !ctx.input_mut(|input| playing.play(input, speed)) {
        session.end_take();
        return session.apply_actions();
    }
    if !playing.paused {
        ctx.request_repaint();
    }
    let Some(run) = session.playing().map(|playing| playing.take.recording()) else { return };
    if session.recording().is_none_or(|shown| shown.ticks() != run.ticks()) {
        let (run, tick) = (Arc::new(run.clone()), run.ticks());
        session.show_run(run, tick);
    }
}

impl Playing {
    /// Returns whether the take goes on.
    fn play(&mut self, input: &mut InputState, speed: f32) -> bool {
        let aim =
            self.view.get().zip(input.pointer.latest_pos()).filter(|(view, at)| view.rect.contains(*at));
        let aim = aim.map(|(view, at)| tidy(view.to_ground(at)));
        let (throw, shot) = (
            aim.map(|to| ScriptStep::Throw { kind: "bottle".into(), to }),
            aim.map(|at| ScriptStep::Shoot { at }),
        );
        let player = self.take.recording().latest().target(self.take.target()).map(|it| it.position());
        let toward = aim.zip(player).map(|(aim, player)| (Vec2::from(aim) - player).normalize_or_zero());
        let (mut goes_on, mut acts) = (true, Vec::new());
        for event in &input.events {
            match *event {
                // Undo, Save and the rest then act on the finished take.
                Event::Key { pressed: true, modifiers, .. } if modifiers.command => goes_on = false,
                Event::Key { key, pressed: true, repeat: false, .. } => match key {
                    Key::Escape | Key::Enter | Key::P => goes_on = false,
                    Key::Space => self.paused = !self.paused,
                    Key::C => (self.crouching, self.paused) = (!self.crouching, false),
                    Key::Q => acts.extend(throw.clone()),
                    Key::F => acts.extend(shot.clone()),
                    _ if let Some(interaction) = interaction(key) => acts.extend(self.step_for(interaction)),
                    _ => self.paused &= !STEERING.iter().any(|(keys, _)| keys.contains(&key)),
                },
                Event::PointerButton { button, pressed: true, pos, .. } => match button {
                    _ if aim.is_none() => goes_on &= self.stop_button.get().contains(pos),
                    PointerButton::Primary => (self.led, self.paused) = (toward, false),
                    PointerButton::Secondary => acts.extend(throw.clone()),
                    _ => {}
                },
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    self.led = None
                }
                Event::PointerMoved(_) if self.led.is_some() => self.led = toward.or(self.led),
                _ => {}
            }
        }
        input.events.retain(|event| !matches!(event, Event::Key { modifiers, .. } if !modifiers.command));
        self.paused &= acts.is_empty();
        acts.into_iter().for_each(|step| self.take.act(step));

        let held = STEERING.iter().filter(|(keys, _)| keys.iter().any(|key| input.key_down(*key)));
        let direction = self.led.unwrap_or_else(|| held.map(|(_, direction)| direction).sum());
        let gait = match self.crouching {
            _ if input.modifiers.shift && direction != Vec2::ZERO => Gait::Run,
            true => Gait::Crouch,
            false => Gait::Walk,
        };
        if goes_on && !self.paused {
            self.owed +=
                input.stable_dt.min(LONGEST_FRAME) * speed * self.before.stage().def().tick_rate as f32;
            for _ in 0..self.owed as u32 {
                self.take.step(Controls { direction, gait });
                if let Some(referee) = &mut self.referee {
                    referee.note(self.take.recording().latest());
                    if referee.ending.is_some() {
                        return false;
                    }
                }
            }
            self.owed = self.owed.fract();
        }
        goes_on && !self.take.recording().finished()
    }

    fn step_for(&self, interaction: Interaction) -> Option<ScriptStep> {
        self.take.recording().latest().step_for(self.take.target(), interaction)
    }

    /// Learns where the canvas is, to aim by. Returns where the player is.
    pub fn watch(&self, response: &Response, view: View) -> Option<Vec2> {
        self.view.set(Some(view));
        response.clone().on_hover_cursor(eframe::egui::CursorIcon::Crosshair);
        Some(self.take.recording().latest().target(self.take.target())?.position())
    }

    pub fn hint(&self) -> String {
        let lead =
            if self.paused { "WASD or hold the mouse to go, Space to wait" } else { "WASD or mouse move" };
        let now = self.take.recording().latest();
        let in_reach = INTERACTIONS.into_iter().filter_map(|(key, interaction)| {
            Some(format!("{} {} · ", key.name(), words::choice(&self.step_for(interaction)?).to_lowercase()))
        });
        let facts =
            now.switchable_facts().into_iter().zip(1..=9).map(|(fact, digit)| format!(" · {digit} {fact}"));
        let (in_reach, facts) = (String::from_iter(in_reach), String::from_iter(facts));
        let keys = format!("{in_reach}{lead} · Shift run · C crouch · Q throw · F silent shot{facts}");
        match self.first_spotting() {
            Some(event) => format!("Spotted by {}! Esc to keep the take and see why · {keys}", event.who),
            None => format!("{keys} · Esc keep the take"),
        }
    }
}

/// Starts a take, or ends the one in progress. In a narrow pane it is only a glyph until then.
pub fn button(ui: &mut Ui, session: &Session, glyph_only: bool) {
    let Some(playing) = session.playing() else {
        let button = match glyph_only {
            true => Button::new(TAKE_OVER.glyph).frame_when_inactive(false).small(),
            false => Button::new(format!("{} Take over", TAKE_OVER.glyph)),
        };
        let button = ui.add_enabled((TAKE_OVER.enabled)(session), button);
        let button = widgets::named(button, TAKE_OVER.label).on_hover_text(TAKE_OVER.tooltip(ui.ctx()));
        if button.on_disabled_hover_text("Playing needs a target, and a scenario that runs").clicked() {
            start(session);
        }
        return;
    };
    let palette = theme::of(ui);
    let text = RichText::new(format!("{} Stop", icon::RECORD)).color(palette.on_colour);
    let button = widgets::named(ui.add(Button::new(text).fill(palette.error)), "Stop and keep the take");
    playing.stop_button.set(button.rect);
    if button.on_hover_text("Keep the take as the target's script (Escape)").clicked() {
        session.queue(Session::end_take);
    }
}
