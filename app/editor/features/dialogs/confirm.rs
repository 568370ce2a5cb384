use eframe::egui::{ScrollArea, Ui};
use lookout_project::FileId;

use crate::editor::{
    session::{Dialog, Flow, Session},
    ui::{
        theme,
        widgets::{Choice, buttons, kind_glyph},
    },
};

pub fn file_list(ui: &mut Ui, files: &[FileId]) {
    ScrollArea::vertical().max_height(theme::LIST_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
        for file in files {
            ui.label(format!("  {} {file}", kind_glyph(file.kind())));
        }
    });
}

/// It comes back until it is answered.
pub struct Conflict(pub FileId);

impl Dialog for Conflict {
    fn title(&self) -> String {
        format!("{} changed on disk", self.0)
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.label("You also have unsaved edits to it here. If you keep them, saving overwrites the version on disk. If you take that version, Undo brings your edits back.");
        let Some(choice) = buttons(ui, "Keep my edits", true, &["Take the version on disk"]) else {
            return Flow::Stay;
        };
        let file = self.0.clone();
        session.queue(move |session| session.project.settle(&file, choice == Choice::Main));
        Flow::Close
    }
}

pub struct Deletion {
    file: FileId,
    users: Vec<FileId>,
}

impl Deletion {
    pub fn open(session: &Session, file: &FileId) {
        session.ask(Self { file: file.clone(), users: session.document().users(file) });
    }
}

impl Dialog for Deletion {
    fn title(&self) -> String {
        format!("Delete the {} {}?", self.file.kind().noun(), self.file)
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        let without = session.document().with_deletion(&self.file);
        if self.users.is_empty() {
            ui.label("Nothing else uses it.");
        } else {
            let falls_back = without.find(self.file.kind(), self.file.name()).is_ok();
            ui.label(if falls_back {
                "These use it, and will get the stock one instead:"
            } else {
                "These use it, and will stop working:"
            });
            file_list(ui, &self.users);
        }
        ui.weak("The file goes when you save. Undo brings it back.");
        match buttons(ui, "Delete", true, &["Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => session.edit(&format!("Delete {}", self.file), Ok(without)),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
