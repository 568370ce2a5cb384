use crate::Document;

const MOST_STEPS: usize = 1000;

/// Undo and redo for a whole project. A step is a snapshot, so it may span files.
#[derive(Debug, Default)]
pub(crate) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the latest step is a gesture that is still going on.
    open: bool,
}

#[derive(Debug)]
struct Step {
    label: String,
    document: Document,
}

impl History {
    /// Records the change from `current` to `next`. With `ongoing`, further changes with this label join it.
    pub fn record(&mut self, label: &str, current: &Document, next: &Document, ongoing: bool) {
        if current == next {
            return;
        }
        if !(self.open && self.undo.last().is_some_and(|step| step.label == label)) {
            self.undo.push(Step { label: label.to_owned(), document: current.clone() });
            self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
        }
        self.redo.clear();
        // A gesture that has come back to where it began leaves no step.
        let cancelled = self.undo.pop_if(|step| step.document == *next).is_some();
        self.open = ongoing && !cancelled;
    }

    pub fn end_gesture(&mut self) {
        self.open = false;
    }

    /// Takes back the gesture that is going on, leaving nothing to redo.
    pub fn cancel_gesture(&mut self, current: &mut Document) {
        if let Some(step) = self.undo.pop_if(|_| std::mem::take(&mut self.open)) {
            restore(current, step.document);
        }
    }

    pub fn undo(&mut self, current: &mut Document) {
        self.open = false;
        shift(&mut self.undo, &mut self.redo, current);
    }

    pub fn redo(&mut self, current: &mut Document) {
        self.open = false;
        shift(&mut self.redo, &mut self.undo, current);
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }
}

fn shift(from: &mut Vec<Step>, to: &mut Vec<Step>, current: &mut Document) {
    if let Some(Step { label, document }) = from.pop() {
        to.push(Step { label, document: restore(current, document) });
    }
}

/// Gives back the document that it replaces. What is known of the disk and of linked maps stays as it is now.
fn restore(current: &mut Document, mut earlier: Document) -> Document {
    earlier.shelf = current.shelf.clone();
    earlier = earlier.with_survey(&current.survey);
    std::mem::replace(current, earlier)
}
