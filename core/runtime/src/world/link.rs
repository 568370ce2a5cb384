//! Where the live link meets a step.

use super::World;
use crate::link::{Edit, Link, Linked};

/// A copy of a world is a snapshot, so it is not linked.
#[derive(Debug, Default)]
pub(super) struct LinkSlot(pub Option<Box<Linked>>);

impl Clone for LinkSlot {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl World {
    /// Shows this world live in the editor, and lets the designer tune it as it runs.
    ///
    /// It links to every editor that this user has open, now or later. No call waits for one, except
    /// [`unlink`](Self::unlink). A cloned or restored world is not linked until this is called on it.
    ///
    /// ```no_run
    /// # let mut world = lookout_runtime::World::new(7);
    /// world.link("Heist");
    /// ```
    pub fn link(&mut self, link: impl Into<Link>) {
        self.link.0 = Some(Box::new(Linked::start(link.into())));
    }

    /// Whether [`link`](Self::link) has been called, whether or not an editor is there.
    pub fn is_linked(&self) -> bool {
        self.link.0.is_some()
    }

    /// Ends the link, and waits up to a second for editors to get the last steps and for its threads to end.
    ///
    /// Call it before the game exits or unloads this library. Dropping the world ends the link with no wait.
    pub fn unlink(&mut self) {
        if let Some(link) = self.link.0.take() {
            link.finish();
        }
    }

    /// Whether an editor asks the game to stand still. Ask before each frame, and skip the frame if so.
    ///
    /// It also takes in the editor's changes, as a step does. A game that never asks is never paused.
    /// A pause ends by itself when its editor has been quiet for three seconds.
    pub fn link_paused(&mut self) -> bool {
        self.follow_editors();
        self.link.0.as_mut().is_some_and(|link| link.stop_if_asked())
    }

    /// The next line for the game's log: an editor came, went or was refused, and why. The latest 32 are kept.
    pub fn next_link_message(&mut self) -> Option<String> {
        self.link.0.as_mut()?.next_message()
    }

    /// Applies what editors have sent, and gives a snapshot to those that need one.
    pub(super) fn follow_editors(&mut self) {
        let Some(link) = &mut self.link.0 else { return };
        let (edits, needs_snapshot) = (link.receive(), link.needs_snapshot());
        for edit in edits {
            match edit {
                Edit::Preset(preset) => _ = self.reload(&preset),
                Edit::Layer(layer) => _ = self.reload_layer(&layer),
                Edit::Layers(layers) => self.set_layers(&layers),
            }
        }
        if needs_snapshot {
            let capture = self.capture.take();
            let snapshot = self.clone();
            self.capture = capture;
            if let Some(link) = &mut self.link.0 {
                link.resume_from(snapshot);
            }
        }
    }

    pub(super) fn send_finished_step(&mut self) {
        if let Some(mut link) = self.link.0.take() {
            link.step_finished(self);
            self.link.0 = Some(link);
        }
    }
}
