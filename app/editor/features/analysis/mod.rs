//! Tuning by intent: the guard's card, level maps, hide and seek, sweeps, rankings and solving.
//!
//! Each view puts a question to `lookout_sim::analysis` in the background, and draws the latest answer.

mod card;
mod hide_and_seek;
mod map;
mod owner;
mod picker;
mod rank;
mod solve;
mod solve_outcome;
mod spotting;
mod sweep;
mod sweep_plot;

use std::path::PathBuf;

pub use card::CardPane;
use eframe::egui::{ComboBox, Label, Response, RichText, ScrollArea, Ui, vec2};
use lookout_project::{Document, Kind};
use lookout_runtime::{Layer, Preset, Stance};
use lookout_schema::{Name, Setting};
use lookout_sim::analysis::{Measure, Owner, STANCES, Source, Stopped, Study, SweptSetting};

use crate::{
    analysis::{self, refusal},
    editor::{
        features::dialogs::PathPrompt,
        session::{Session, Subject},
        ui::{
            theme,
            widgets::{self, number_field},
        },
    },
    text::{
        measures::{self, naming},
        words,
    },
};

const CONTROLS_WIDTH: f32 = 290.0;
const LABEL_WIDTH: f32 = 62.0;
const NUMBER_WIDTH: f32 = 66.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Map,
    HideAndSeek,
    Sweep,
    Rank,
    Solve,
}

#[derive(Default)]
pub struct AnalysisPane {
    tab: Tab,
    /// The generation of the run that the views are about.
    showing: u64,
    sweep: sweep::SweepView,
    rank: rank::RankView,
    solve: solve::SolveView,
}

impl AnalysisPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        if self.showing != session.run.generation {
            *self = Self { tab: self.tab, showing: session.run.generation, ..Self::default() };
        }
        ui.horizontal(|ui| {
            for (tab, name, help) in [
                (Tab::Map, "Map", "Where is a target spotted, and where is it safe?"),
                (Tab::HideAndSeek, "Hide and seek", "How often and how soon is an intruder who hides found?"),
                (Tab::Sweep, "Sweep", "What happens over a range of one or two settings?"),
                (Tab::Rank, "Rank", "Which settings matter in this scenario?"),
                (Tab::Solve, "Solve", "Which value gives the time or the outcome that I want?"),
            ] {
                ui.selectable_value(&mut self.tab, tab, name).on_hover_text(help);
            }
        });
        ui.separator();
        match (self.tab, Subject::of(session)) {
            (Tab::Solve, _) => self.solve.show(ui, session),
            (_, None) => widgets::empty_pane(ui, "Pick a scenario in the project."),
            (Tab::Map, _) => map::show(ui, session),
            (Tab::HideAndSeek, _) => hide_and_seek::show(ui, session),
            (Tab::Sweep, Some(subject)) => self.sweep.show(ui, session, subject),
            (Tab::Rank, Some(subject)) => {
                if let Some((swept, measure)) = self.rank.show(ui, session, subject.clone()) {
                    self.sweep.begin(session, subject, &swept, measure);
                    self.tab = Tab::Sweep;
                }
            }
        }
    }
}

fn load_preset(document: &Document, name: &str) -> Result<Preset, Stopped> {
    let id = document.find(Kind::Preset, name).map_err(Stopped::Refused)?;
    document.preset(&id).to_result().cloned().map_err(refusal)
}

fn load_layers(document: &Document, names: &[Name]) -> Result<Vec<Layer>, Stopped> {
    let load = |name: &Name| {
        let id = document.find(Kind::Layer, name).map_err(Stopped::Refused)?;
        document.layer(&id).to_result().cloned().map_err(refusal)
    };
    names.iter().map(load).collect()
}

/// Sets each setting, all as one undo step. Returns the new document.
fn apply<'a>(
    session: &Session,
    label: &str,
    values: impl IntoIterator<Item = (&'a SweptSetting, f32)>,
) -> Option<Document> {
    let (mut edited, mut said) = (Ok(session.document().clone()), Vec::new());
    let mut values = Vec::from_iter(values);
    // A variant holds only what differs from its parent, so the parent is changed first.
    values.sort_by_key(|(swept, _)| matches!(swept.owner, Owner::Guard(_)));
    for (swept, value) in values {
        edited = edited.and_then(|document| analysis::applied(&document, session.scenario(), swept, value));
        let shown = measures::value(swept, Some(value));
        said.push(format!("\"{}\" of {} to {shown}", measures::label(swept), measures::whose(swept)));
    }
    if edited.is_ok() {
        session.set_status(format!("Set {}", said.join(" and ")));
    }
    session.edit(label, edited.clone());
    edited.ok()
}

/// Asks where to save, and adds the extension if it is missing, so that no project file is written over.
fn save_as(
    session: &Session,
    title: &'static str,
    extension: &'static str,
    bytes: impl Fn() -> Result<Vec<u8>, String> + 'static,
) {
    let save = move |session: &Session, mut path: PathBuf| {
        if path.extension().is_none_or(|given| !given.eq_ignore_ascii_case(extension)) {
            path.as_mut_os_string().push(format!(".{extension}"));
        }
        let path = session.project.root().map_or(path.clone(), |root| root.join(&path));
        let write = |bytes: Vec<u8>| session.project.write_report(&path, &bytes).map_err(|it| it.to_string());
        match bytes().and_then(write) {
            Ok(()) => session.set_status(format!("Saved {}", path.display())),
            Err(why) => session.tell("That could not be saved", vec![why]),
        }
    };
    PathPrompt::ask(session, title, "Type the path of the file.", rfd::FileDialog::save_file, save);
}

/// The column of controls at the left. What follows it in a horizontal layout gets the rest.
fn controls(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(CONTROLS_WIDTH, ui.available_height());
    ui.allocate_ui(size, |ui| {
        ui.vertical(|ui| ScrollArea::vertical().id_salt("controls").auto_shrink(false).show(ui, contents))
    });
    ui.separator();
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let room = ui.allocate_ui(vec2(LABEL_WIDTH, theme::ROW), |ui| ui.add(Label::new(label).truncate()));
        ui.add_space(LABEL_WIDTH - room.response.rect.width());
        contents(ui)
    });
    line.inner
}

fn number(ui: &mut Ui, name: &str, value: &mut f32, setting: &Setting) -> Response {
    let mut shown = f64::from(*value);
    let response = widgets::named(number_field(ui, &mut shown, setting, false, NUMBER_WIDTH), name);
    *value = setting.clamp(shown) as f32;
    response
}

fn count(ui: &mut Ui, name: &str, value: &mut u16, [least, most]: [u16; 2]) {
    let (mut shown, setting) = (f64::from(*value), Setting::default().legal(least.into(), most.into()));
    widgets::named(number_field(ui, &mut shown, &setting, true, NUMBER_WIDTH / 1.5), name);
    *value = setting.clamp(shown).round() as u16;
}

/// `owner` tells one view's buttons from another's, for screen readers.
fn stance_chips(ui: &mut Ui, owner: &str, chosen: &mut Stance) {
    for stance in STANCES {
        let name = measures::stance(stance);
        widgets::named(
            ui.selectable_value(chosen, stance, words::capitalised(name)),
            &format!("{owner}: {name}"),
        );
    }
}

fn measure_picker(ui: &mut Ui, chosen: &mut Measure) {
    let combo = ComboBox::from_id_salt("outcome").width(150.0).selected_text(naming(*chosen).label);
    let list =
        |ui: &mut Ui| Measure::ALL.map(|measure| ui.selectable_value(chosen, measure, naming(measure).label));
    widgets::named(combo.show_ui(ui, list).response, "Outcome");
}

/// The study of a measure, by the session's rules.
fn study(session: &Session, measure: Measure) -> Study {
    let mut study = Study::of(measure);
    study.hiding = session.hide_and_seek.rules.clone();
    study
}

/// Says what work a measure takes, if that is more than a run.
fn study_note(ui: &mut Ui, session: &Session, measure: Measure) {
    match measure.source() {
        Source::Run | Source::Finder | Source::Difficulty => {}
        Source::HideAndSeek => {
            let rules = crate::text::hide_and_seek::rules(&session.hide_and_seek.rules);
            widgets::note(ui, &format!("Each value takes {rules}, as set under Hide and seek."));
        }
    }
}

fn out_of_date(ui: &mut Ui) {
    ui.label(
        RichText::new("The project has changed since. Run it again.").small().color(theme::of(ui).warning),
    );
}
