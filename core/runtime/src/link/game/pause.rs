//! Pausing, stepping and breakpoints. A game has one pause, which any editor can step or end.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use super::EditorId;
use crate::{
    GuardId, World,
    link::{
        Breakpoint, Playback,
        message::{Order, PauseReport},
    },
};

/// A pause ends when its editor has been quiet for this long.
const LEASE: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct Pauses {
    pause: Option<Pause>,
    breakpoints: BTreeMap<EditorId, Breakpoints>,
}

#[derive(Debug)]
struct Pause {
    by: EditorId,
    renewed: Instant,
    /// How many steps the game may take before it stops.
    steps: u32,
    stopped: bool,
    hit: Option<(GuardId, Breakpoint)>,
}

#[derive(Debug)]
struct Breakpoints {
    list: Vec<Breakpoint>,
    /// Its editor let a pause run out. A hung one would otherwise stop the game again and again.
    muted: bool,
}

impl Pauses {
    pub fn take_order(&mut self, editor: EditorId, order: Order, heard: Instant) {
        let new = Pause { by: editor, renewed: heard, steps: 0, stopped: false, hit: None };
        match order {
            Order::Pause => self.pause.get_or_insert(new).by = editor,
            Order::Step => {
                let steps = self.pause.take().map_or(0, |pause| pause.steps.saturating_add(1));
                self.pause = Some(Pause { steps, ..new });
            }
            Order::Resume => self.pause = None,
            Order::Breakpoints(list) => {
                _ = self.breakpoints.insert(editor, Breakpoints { list, muted: false })
            }
            Order::Heartbeat | Order::Edit(_) => {}
        }
        if let Some(pause) = self.pause.as_mut().filter(|pause| pause.by == editor) {
            pause.renewed = heard;
        }
        if let Some(breakpoints) = self.breakpoints.get_mut(&editor) {
            breakpoints.muted = false;
        }
    }

    pub fn forget(&mut self, editor: EditorId) {
        self.breakpoints.remove(&editor);
        self.pause.take_if(|pause| pause.by == editor);
    }

    pub fn end_if_quiet(&mut self) {
        let Some(pause) = self.pause.take_if(|pause| pause.renewed.elapsed() > LEASE) else { return };
        if let Some(breakpoints) = self.breakpoints.get_mut(&pause.by) {
            breakpoints.muted = true;
        }
    }

    pub fn step_finished(&mut self, world: &World) {
        if let Some(pause) = &mut self.pause {
            (pause.steps, pause.stopped) = (pause.steps.saturating_sub(1), false);
        }
        for (&editor, breakpoints) in self.breakpoints.iter().filter(|(_, it)| !it.muted) {
            let hit = world.events().iter().find_map(|event| {
                let breakpoint = breakpoints.list.iter().find(|it| it.is_hit_by(event, world))?;
                Some((event.guard, breakpoint.clone()))
            });
            if hit.is_some() {
                self.pause =
                    Some(Pause { by: editor, renewed: Instant::now(), steps: 0, stopped: false, hit });
            }
        }
    }

    pub fn stop_if_asked(&mut self) -> bool {
        let Some(pause) = &mut self.pause else { return false };
        pause.stopped = pause.steps == 0;
        pause.stopped
    }

    pub fn report(&self) -> PauseReport {
        let Some(pause) = &self.pause else { return PauseReport::default() };
        let playback = if pause.stopped { Playback::Paused } else { Playback::Pausing };
        PauseReport { playback, hit: pause.hit.clone() }
    }
}
