//! The queue through which a pane changes the session, and the actions that edit the document.

use lookout_project::{Document, FileId};
use lookout_schema::Node;

use super::Session;

pub(super) type Action = Box<dyn FnOnce(&mut Session)>;

impl Session {
    /// Queues a change. Each one brings another frame, so a pane must not queue one while it is idle.
    pub(crate) fn queue(&self, action: impl FnOnce(&mut Session) + 'static) {
        self.actions.borrow_mut().push(Box::new(action));
    }

    /// Applies the queued actions. It is called after each pane, so that the next one edits the new document.
    pub(crate) fn apply_actions(&mut self) {
        if !self.actions.get_mut().is_empty() {
            self.drain_actions();
            self.revalidate();
            self.ctx.request_repaint();
        }
    }

    /// What an action queues runs before the next action, so that effects come in the order of the code.
    fn drain_actions(&mut self) {
        for action in self.actions.take() {
            action(self);
            self.drain_actions();
        }
    }

    /// Takes an edited document. Edits with one label make one undo step for as long as a drag or typing lasts.
    pub(crate) fn edit(&self, label: &str, edited: Result<Document, String>) {
        let (label, document) = match edited {
            Ok(document) => (label.to_owned(), document),
            Err(why) => return self.tell("That change could not be made", vec![why]),
        };
        self.queue(move |session| {
            // A rename or a deletion reaches files that are not on show.
            let names: Vec<_> = document.changed_since(session.document()).map(FileId::name).collect();
            if names.len() > 1 {
                session.window.status = format!("{label}: this changed {}", names.join(", "));
            }
            session.project.apply_ongoing(&label, document);
        });
    }

    /// Makes a file resolve to `values`. Use `def.to_node()` for a typed value.
    pub(crate) fn edit_values(&self, label: &str, id: &FileId, values: &Node) {
        self.edit(label, self.document().with_values(id, values));
    }

    /// Makes the next edit an undo step of its own, whatever its label.
    pub(crate) fn end_gesture(&self) {
        self.queue(|session| session.project.end_gesture());
    }
}
