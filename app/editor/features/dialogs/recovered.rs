use eframe::egui::Ui;
use lookout_project::Project;

use crate::{
    editor::{
        session::{Dialog, Flow, Leftover, Session},
        ui::widgets::{Choice, buttons},
    },
    stock,
};

const MOST_LISTED: usize = 10;

/// Offers back what a killed editor had not saved. Left unanswered, it is offered again next time.
pub struct Recovered(pub Option<Leftover>);

impl Dialog for Recovered {
    fn title(&self) -> String {
        "Lookout closed with unsaved edits".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        // One recovery has been taken up already, and this one must not replace it.
        let Some(leftover) = self.0.take().filter(|_| !session.has_unsaved()) else { return Flow::Close };
        let root = leftover.edits.root.clone();
        ui.label(format!(
            "They were in {}:",
            root.as_ref().map_or("the stock project".to_owned(), |root| root.display().to_string())
        ));
        leftover.edits.paths().take(MOST_LISTED).for_each(|path| drop(ui.weak(format!("  {path}"))));
        match buttons(ui, "Bring them back", true, &["Discard them", "Ask me next time"]) {
            None => {
                self.0 = Some(leftover);
                return Flow::Stay;
            }
            Some(Choice::Main) => {
                if root.as_deref() != session.project.root() {
                    // If the folder has gone, the edits go over the stock project, from where they can be saved.
                    let project = root.and_then(|root| Project::open(&root, stock()).ok());
                    session.open(project.unwrap_or_else(|| Project::stock(stock())));
                }
                session.queue(|session| {
                    session.project.restore(&leftover.edits);
                    leftover.discard();
                });
            }
            Some(Choice::Other(0)) => leftover.discard(),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
