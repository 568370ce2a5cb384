//! Opening and saving, with the questions that they need answered first.

mod new_project;

use std::path::PathBuf;

use eframe::egui::{Ui, ViewportCommand};
use lookout_project::{Project, Start};
use lookout_schema::Diagnostic;
use rfd::FileDialog;

use crate::{
    editor::{
        features::{
            dialogs::{PathPrompt, file_list},
            export::export_to,
            import,
        },
        session::{Dialog, Flow, Session},
        ui::widgets::{Choice, buttons},
    },
    stock,
};

/// What to do once unsaved edits have been dealt with.
#[derive(Clone, Debug)]
pub enum Next {
    Nothing,
    Open(PathBuf),
    OpenStock,
    Start(PathBuf, Start),
    Quit,
}

/// Goes on to `next`, after asking about unsaved edits.
pub fn after_saving(session: &Session, next: Next) {
    match next {
        // A capture, a map or a picture joins the open project, so no edit is at risk.
        Next::Open(path) if crate::capture::is_capture(&path) => super::capture::open(session, &path),
        Next::Open(path) if crate::capture::is_folder(&path) => session.open_playtests(&path),
        Next::Open(path) if import::takes(&path) => import::offer(session, &path),
        _ if session.has_unsaved() => session.ask(Unsaved(next)),
        _ => carry_on(session, next),
    }
}

pub fn carry_on(session: &Session, next: Next) {
    match next {
        Next::Nothing => {}
        Next::OpenStock => session.open(Project::stock(stock())),
        Next::Open(path) => match Project::open(&path, stock()) {
            Ok(project) => session.open(project),
            Err(fault) => session.tell("That could not be opened", vec![fault]),
        },
        Next::Start(folder, start) => match Project::starting_with(stock(), &start) {
            Ok(mut project) => match project.save_as(&folder) {
                Ok(()) => session.open(project),
                Err(faults) => session.tell("No project was made", faults),
            },
            Err(why) => session.tell("No project was made", vec![why]),
        },
        Next::Quit => {
            session.queue(|session| session.window.quitting = true);
            session.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

pub fn save(session: &Session, next: Next) {
    if session.project.root().is_none() {
        return ask_where(session, next);
    }
    session.queue(|session| {
        let result = session.project.save();
        finish_saving(session, result, next);
    });
}

pub fn save_as(session: &Session, folder: PathBuf, next: Next) {
    session.queue(move |session| {
        let result = session.project.save_as(&folder);
        session.preferences.remember(session.project.root());
        finish_saving(session, result, next);
    });
}

fn finish_saving(session: &Session, result: Result<(), Vec<Diagnostic>>, next: Next) {
    if let Err(faults) = result {
        return session.tell("Not everything was saved. Your edits are still here.", faults);
    }
    session.set_status("");
    let mut targets = session.document().settings().exports;
    targets.retain(|target| target.on_save);
    if targets.is_empty() || export_to(session, &targets, false) {
        carry_on(session, next);
    }
}

pub fn ask_for_new_project(session: &Session) {
    new_project::NewProject::ask(session);
}

pub fn ask_for_project(session: &Session) {
    PathPrompt::ask(
        session,
        "Open a project",
        "Type the path of its folder, or drop it on the window.",
        FileDialog::pick_folder,
        open,
    );
}

pub fn ask_for_file(session: &Session) {
    PathPrompt::ask(
        session,
        "Open a file",
        "Type its path, or drop it on the window.",
        FileDialog::pick_file,
        open,
    );
}

pub fn ask_where(session: &Session, next: Next) {
    let advice = "Type a folder for the project. It is made if need be.";
    PathPrompt::ask(
        session,
        "Save a copy as my project",
        advice,
        FileDialog::pick_folder,
        move |session, folder| {
            save_as(session, folder, next.clone());
        },
    );
}

fn open(session: &Session, path: PathBuf) {
    after_saving(session, Next::Open(path));
}

struct Unsaved(Next);

impl Dialog for Unsaved {
    fn title(&self) -> String {
        "Save your changes?".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        file_list(ui, &session.project.unsaved());
        match buttons(ui, "Save", true, &["Discard them", "Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => save(session, self.0.clone()),
            Some(Choice::Other(0)) => carry_on(session, self.0.clone()),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
