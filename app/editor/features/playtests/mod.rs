//! Where players were spotted and by whom, over a folder of captures.

mod map;

use std::sync::{Arc, Weak};

use eframe::egui::{Align, Button, ComboBox, Label, Layout, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::Name;
use lookout_sim::playtest::{LevelReport, Mark};

use self::map::Map;
use crate::{
    capture::Folder,
    editor::{
        features::{capture, dialogs::PathPrompt},
        session::{Session, command::Command},
        ui::{theme, widgets},
    },
    text::{playtest, words::count},
};

const LIST_WIDTH: f32 = 260.0;

pub const OPEN: Command = Command::new(
    icon::MAP_PIN_AREA,
    "Open a folder of captures…",
    "See on the level where players were spotted, and by whom",
    |session| {
        let advice = "Type the path of the folder that holds the captures, or drop it on the window.";
        PathPrompt::ask(
            session,
            "Open a folder of captures",
            advice,
            rfd::FileDialog::pick_folder,
            |session, path| session.open_playtests(&path),
        )
    },
);

#[derive(Default)]
pub struct Playtests {
    /// What the rest was chosen for.
    shown: Weak<Folder>,
    level: usize,
    /// Only this guard's spottings are listed and lit.
    guard: Option<Name>,
    map: Option<Map>,
}

/// What the pointer is over in the list.
enum Pointed<'a> {
    Guard(&'a Name),
    Mark(usize),
}

impl Playtests {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some((path, folder)) = session.playtests.work.answer() else { return waiting(ui, session) };
        if !self.shown.ptr_eq(&Arc::downgrade(folder)) {
            *self = Self { shown: Arc::downgrade(folder), ..Self::default() };
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icon::FOLDER_OPEN, "Open another folder of captures").clicked() {
                    (OPEN.run)(session);
                }
                if widgets::icon_button(ui, icon::ARROW_CLOCKWISE, "Read the folder again").clicked() {
                    session.open_playtests(path);
                }
                if widgets::icon_button(ui, icon::FRAME_CORNERS, "Frame the playtests").clicked() {
                    self.map = None;
                }
                self.level_picker(ui, folder);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.title(ui, path, folder));
            });
        });
        if !folder.faults.is_empty() {
            let text =
                format!("{} {} could not be read", icon::WARNING, count(folder.faults.len(), "capture"));
            if ui.link(RichText::new(text).color(theme::of(ui).warning)).clicked() {
                session.tell("These could not be read", folder.faults.clone());
            }
        }
        let Some(report) = folder.levels.get(self.level) else { return };
        let width = LIST_WIDTH.min(ui.available_width() * 0.4);
        let list = Panel::right("spottings").exact_size(width).resizable(false);
        let pointed = list.show(ui, |ui| self.list(ui, session, folder, report)).inner;
        let is_lit = |index: usize, mark: &Mark| match &pointed {
            Some(Pointed::Mark(pointed)) => *pointed == index,
            Some(Pointed::Guard(guard)) => mark.spotting.guard == **guard,
            None => self.guard.as_ref().is_none_or(|guard| mark.spotting.guard == *guard),
        };
        let map = self.map.get_or_insert_with(|| Map::new(report));
        if let Some(mark) = map.show(ui, report, is_lit, |mark| describe(folder, mark)) {
            open(session, folder, mark);
        }
    }

    fn title(&self, ui: &mut Ui, path: &std::path::Path, folder: &Folder) {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        ui.add(Label::new(RichText::new(name).strong()).truncate()).on_hover_text(path.display().to_string());
        let Some(report) = folder.levels.get(self.level) else { return };
        let unseen = report.captures.iter().filter(|&&it| report.marks.iter().all(|mark| mark.capture != it));
        let (marks, captures) =
            (count(report.marks.len(), "spotting"), count(report.captures.len(), "capture"));
        let text = format!("{marks} in {captures}, {} with none", unseen.count());
        ui.add(Label::new(RichText::new(text).weak()).truncate());
    }

    fn level_picker(&mut self, ui: &mut Ui, folder: &Folder) {
        if folder.levels.len() < 2 {
            return;
        }
        let name = |index: usize| {
            format!("Level {} ({})", index + 1, count(folder.levels[index].captures.len(), "capture"))
        };
        let menu = ComboBox::from_id_salt("level").show_index(ui, &mut self.level, folder.levels.len(), name);
        if widgets::named(menu, "Level of the playtests").changed() {
            (self.guard, self.map) = (None, None);
        }
    }

    fn list<'a>(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        folder: &Folder,
        report: &'a LevelReport,
    ) -> Option<Pointed<'a>> {
        let (mut pointed, size) = (None, vec2(ui.available_width(), theme::ROW));
        if report.marks.is_empty() {
            widgets::empty_pane(ui, "Nobody was spotted in this level.");
            return None;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.weak("Spotted by");
        ScrollArea::vertical().id_salt("guards").max_height(ui.available_height() * 0.4).show(ui, |ui| {
            for (guard, spottings) in report.guards() {
                let is_chosen = self.guard.as_ref() == Some(guard);
                let row = Button::selectable(is_chosen, guard.as_str()).right_text(spottings.to_string());
                let name = format!("{guard}: {}", count(spottings, "spotting"));
                let row = widgets::named(ui.add(row.truncate().min_size(size)), &name);
                if row.clicked() {
                    self.guard = (!is_chosen).then(|| guard.clone());
                }
                if row.hovered() {
                    pointed = Some(Pointed::Guard(guard));
                }
            }
        });
        ui.add_space(2.0 * theme::GAP);
        ui.weak("Click one to ask why");
        let is_listed =
            |(_, mark): &(usize, &Mark)| self.guard.as_ref().is_none_or(|it| mark.spotting.guard == *it);
        let marks: Vec<_> = report.marks.iter().enumerate().filter(is_listed).collect();
        ScrollArea::vertical().id_salt("marks").auto_shrink(false).show_rows(
            ui,
            theme::ROW,
            marks.len(),
            |ui, rows| {
                for &(index, mark) in &marks[rows] {
                    let text = format!("{}: {}", folder.name(mark.capture), mark.spotting.guard);
                    let row = Button::selectable(false, text).right_text(format!("{:.1} s", mark.seconds));
                    let row = widgets::named(ui.add(row.truncate().min_size(size)), &describe(folder, mark));
                    if row.hovered() {
                        pointed = Some(Pointed::Mark(index));
                    }
                    if row.on_hover_text(describe(folder, mark)).clicked() {
                        open(session, folder, mark);
                    }
                }
            },
        );
        pointed
    }
}

fn waiting(ui: &mut Ui, session: &Session) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.35);
        match &session.playtests.folder {
            Some(folder) if session.playtests.work.is_running() => {
                ui.weak(format!("Reading {}…", folder.display()))
            }
            _ => ui.weak(
                "Open a folder of captures from playtests, to see where players were spotted and by whom.",
            ),
        };
        if session.playtests.work.progress(ui) {
            session.queue(|session| session.playtests.work.cancel());
        }
        if !session.playtests.work.is_running() && ui.button(OPEN.label).clicked() {
            (OPEN.run)(session);
        }
    });
}

fn describe(folder: &Folder, mark: &Mark) -> String {
    format!(
        "{} at {:.1} s in {}",
        playtest::spotting(&mark.spotting),
        mark.seconds,
        folder.name(mark.capture)
    )
}

fn open(session: &Session, folder: &Folder, mark: &Mark) {
    capture::open_at(session, &folder.files[mark.capture], &mark.spotting);
}
