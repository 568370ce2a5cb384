//! What the session does before and after the panes are drawn.

use std::cell::RefCell;

use eframe::egui::Key;
use lookout_project::{Document, FileId};
use lookout_schema::{Name, Path};

use super::{Item, Session, hide_and_seek::HideOverlay, level_map::MapOverlay, mission::MissionSearch};

/// What lasts only while a pane asks for it in every frame. Unlike an action, asking brings no new frame.
#[derive(Clone, Default, PartialEq)]
struct Asked {
    hover: Option<Hovered>,
    explanation: bool,
    difficulty: bool,
    trial: Option<Document>,
}

#[derive(Clone, PartialEq)]
enum Hovered {
    /// By name, which is all that a run knows of it.
    Actor(Name),
    /// A door, a lamp or the like.
    Part(Path),
}

#[derive(Default)]
pub(super) struct Requests {
    last_frame: Asked,
    this_frame: RefCell<Asked>,
}

impl Requests {
    pub fn ask_for_explanation(&self) {
        self.this_frame.borrow_mut().explanation = true;
    }

    pub fn wants_difficulty(&self) -> bool {
        self.last_frame.difficulty
    }

    pub fn wants_explanation(&self) -> bool {
        self.last_frame.explanation
    }
}

impl Session {
    /// Lights up a guard or a target in every pane.
    pub(crate) fn hover(&self, name: &Name) {
        self.requests.this_frame.borrow_mut().hover = Some(Hovered::Actor(name.clone()));
    }

    pub(crate) fn is_hovered(&self, name: &Name) -> bool {
        matches!(&self.requests.last_frame.hover, Some(Hovered::Actor(hovered)) if hovered == name)
    }

    /// Lights up the thing that a path in the scenario leads to or into.
    pub(crate) fn hover_part(&self, path: &Path) {
        match self.item_at(path).and_then(Item::actor) {
            Some(name) => self.hover(name),
            None => self.requests.this_frame.borrow_mut().hover = Some(Hovered::Part(path.clone())),
        }
    }

    /// The thing that the pointer is over, in whichever pane.
    pub(crate) fn hovered_item(&self) -> Option<&Item> {
        match self.requests.last_frame.hover.as_ref()? {
            Hovered::Actor(name) => self.item_of_actor(name),
            Hovered::Part(path) => self.item_at(path),
        }
    }

    pub fn is_part_hovered(&self, path: &Path) -> bool {
        self.hovered_item().is_some_and(|item| item.path() == *path)
    }

    /// Has the mission's difficulty measured, which takes too long to do while no pane shows it.
    pub(crate) fn ask_for_difficulty(&self) {
        self.requests.this_frame.borrow_mut().difficulty = true;
    }

    /// Has the preview run `document` in place of the project's, for as long as this is called in every frame.
    pub(crate) fn try_out(&self, document: &Document) {
        self.requests.this_frame.borrow_mut().trial = Some(document.clone());
    }

    pub(crate) fn begin_frame(&mut self) {
        self.apply_actions();
        if self.ctx.input(|input| input.pointer.any_down() && input.key_pressed(Key::Escape)) {
            self.project.cancel_gesture();
            self.ctx.stop_dragging();
        }
        if self.watcher.poll(&self.ctx, self.project.root(), self.project.document().linked_folders()) {
            self.reload();
        }
        self.take_updates();
        self.poll_games();
        self.follow_game();
        self.playtests.work.poll();
        self.apply_actions();
        self.revalidate();
        self.advance_playhead();
        self.keep_watching();
        self.follow_playhead();
        self.refresh_explanation();
    }

    pub(crate) fn end_frame(&mut self) {
        self.apply_actions();
        if !self.ctx.input(|input| input.pointer.any_down()) && !self.ctx.text_edit_focused() {
            self.project.end_gesture();
        }
        let asked = self.requests.this_frame.take();
        if asked != self.requests.last_frame {
            self.ctx.request_repaint();
        }
        HideOverlay::follow(self);
        self.showing.set_trial(asked.trial.clone().or_else(|| self.hide_and_seek.trial()));
        self.requests.last_frame = asked;
        MapOverlay::follow(self);
        MissionSearch::follow(self);
        self.tune_game();
        self.submit_job();
    }

    fn reload(&mut self) {
        let found = self.project.refresh();
        let maps = found.maps.iter().filter_map(|path| path.file_name()?.to_str());
        let (kept, gone): (Vec<_>, Vec<_>) = found.reloaded.iter().partition(|id| self.document().has(id));
        let names: Vec<_> = kept.into_iter().map(FileId::name).chain(maps).take(4).collect();
        if !names.is_empty() {
            self.window.status = format!("Reloaded {} from disk", names.join(", "));
        } else if let Some(first) = gone.first() {
            self.window.status = format!("{first} was deleted on disk. Undo brings it back");
        }
    }
}
