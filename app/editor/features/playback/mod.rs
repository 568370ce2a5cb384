//! The commands that move the playhead, which the transport bar, the timeline and the menus share.

use eframe::egui::Key;
use egui_phosphor::regular as icon;

use crate::editor::session::{
    Playback, SPEEDS, Session,
    command::{CTRL, Command, PLAIN, SHIFT, has_run},
};

pub const PLAY: Command =
    Command::new(icon::PLAY, "Play or pause", "Play or pause", |session| session.steer(Playback::toggle))
        .key(PLAIN, Key::Space)
        .when(has_run);
pub const TO_START: Command =
    Command::new(icon::SKIP_BACK, "Go to the start", "Go to the start", |session| {
        session.steer(|playback, run| playback.go_to(0, run))
    })
    .key(PLAIN, Key::Home)
    .when(has_run);
pub const TO_END: Command = Command::new(icon::SKIP_FORWARD, "Go to the end", "Go to the end", |session| {
    if session.live().is_some() {
        return session.jump_to_now();
    }
    session.steer(|playback, run| playback.go_to(run.ticks(), run))
})
.key(PLAIN, Key::End)
.when(has_run);
pub const TICK_BACK: Command = Command::new(icon::CARET_LEFT, "Back one tick", "Back one tick", |session| {
    session.steer(|playback, run| playback.step(-1, run))
})
.key(PLAIN, Key::ArrowLeft)
.when(has_run);
pub const TICK_FORWARD: Command =
    Command::new(icon::CARET_RIGHT, "Forward one tick", "Forward one tick", |session| {
        session.steer(|playback, run| playback.step(1, run))
    })
    .key(PLAIN, Key::ArrowRight)
    .when(has_run);
pub const EVENT_BACK: Command =
    Command::new(icon::CARET_DOUBLE_LEFT, "Previous event", "Back to the previous event", |session| {
        session.steer(|playback, run| playback.step_to_event(false, run))
    })
    .key(SHIFT, Key::ArrowLeft)
    .when(has_run);
pub const EVENT_FORWARD: Command =
    Command::new(icon::CARET_DOUBLE_RIGHT, "Next event", "Forward to the next event", |session| {
        session.steer(|playback, run| playback.step_to_event(true, run))
    })
    .key(SHIFT, Key::ArrowRight)
    .when(has_run);
pub const LOOP: Command = Command::new(
    icon::REPEAT,
    "Loop",
    "Play the seconds round the playhead over and over. Shift-drag on the timeline marks any loop",
    |session| session.steer(Playback::toggle_loop),
)
.when(has_run);
pub const PIN: Command = Command::new(
    icon::PUSH_PIN,
    "Pin or unpin the baseline",
    "Pin this run as the baseline, to see what later edits change",
    Session::toggle_baseline,
)
.key(CTRL, Key::B)
.when(Session::can_pin);
pub const SLOWER: Command =
    Command::new(icon::MINUS, "Slower", "Play more slowly", |session| change_speed(session, -1))
        .key(PLAIN, Key::OpenBracket);
pub const FASTER: Command =
    Command::new(icon::PLUS, "Faster", "Play faster", |session| change_speed(session, 1))
        .key(PLAIN, Key::CloseBracket);

fn change_speed(session: &Session, steps: isize) {
    let index = SPEEDS.iter().position(|speed| *speed >= session.playback.speed).unwrap_or(0);
    set_speed(session, SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)]);
}

pub fn set_speed(session: &Session, speed: f32) {
    session.queue(move |session| session.playback.speed = speed);
}
