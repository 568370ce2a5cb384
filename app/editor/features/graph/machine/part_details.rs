//! What the inspector shows for a use of a shared part: its parameters, and where its exits lead.

use eframe::egui::{ComboBox, Grid, Popup, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_runtime::def::{Amount, Behaviour, Name, PresetDef, State, Transition};
use lookout_schema::{Described, Path, Setting};

use crate::editor::{
    features::graph::{grouping, subject::Subject},
    session::Session,
    ui::{theme, widgets},
};

const VALUE_WIDTH: f32 = 96.0;

pub fn use_of_part(
    ui: &mut Ui,
    session: &Session,
    subject: &Subject,
    key: &Name,
    state: &State,
) -> Option<()> {
    let name = state.part.as_ref()?;
    let (file, part) = (subject.document.find(Kind::Part, name).ok()?, subject.document.part(name)?);
    widgets::banner(ui, theme::of(ui).accent, |ui| {
        if widgets::named(ui.link(format!("{} {name}", icon::PUZZLE_PIECE)), "Open the part").clicked() {
            session.inspect(file);
        }
        ui.label(&part.description);
    });
    let edit = |label: String, change: &dyn Fn(&mut PresetDef)| {
        let mut def = subject.def.clone();
        change(&mut def);
        session.edit_values(&label, &subject.file, &def.to_node());
    };
    Grid::new("part").num_columns(2).show(ui, |ui| {
        for (parameter, default) in &part.parameters {
            ui.label(parameter.as_str());
            let given = state.arguments.get(parameter);
            if let Some(value) = ui.horizontal(|ui| argument(ui, subject, parameter, given, *default)).inner {
                edit(format!("Change {parameter}"), &|def| {
                    let arguments = &mut def.machine.states[key].arguments;
                    match &value {
                        Some(value) => drop(arguments.insert(parameter.clone(), value.clone())),
                        None => drop(arguments.shift_remove(parameter)),
                    }
                });
            }
            ui.end_row();
        }
        for exit in part.exits() {
            ui.label(format!("{} {exit}", icon::SIGN_OUT));
            if let Some(to) = destination(ui, subject, key, exit) {
                edit(format!("Wire {exit}"), &|def| {
                    grouping::wire_exit(subject, &mut def.machine, key, exit, to);
                });
            }
            ui.end_row();
        }
    });
    for unknown in state.arguments.keys().filter(|it| !part.parameters.contains_key(*it)) {
        if ui.button(format!("Drop {unknown}, which {name} does not have")).clicked() {
            edit(format!("Drop {unknown}"), &|def| {
                drop(def.machine.states[key].arguments.shift_remove(unknown))
            });
        }
    }
    ui.separator();
    Some(())
}

/// The new argument, if it was changed. With none inside, the part's default counts again.
fn argument(
    ui: &mut Ui,
    subject: &Subject,
    name: &Name,
    given: Option<&Amount>,
    default: f32,
) -> Option<Option<Amount>> {
    let mut changed = None;
    match given.cloned().unwrap_or(Amount::Number(default)) {
        Amount::Parameter(own) => drop(ui.label(format!("{} {own}", icon::SLIDERS_HORIZONTAL))),
        Amount::Number(number) => {
            let mut number = f64::from(number);
            let field = widgets::number_field(ui, &mut number, &Setting::default(), false, VALUE_WIDTH);
            if widgets::named(field, &format!("Parameter {name}")).changed() {
                changed = Some(Some(Amount::Number(number as f32)));
            }
        }
    }
    if !subject.def.parameters.is_empty() {
        let tie = widgets::icon_button(
            ui,
            icon::LINK,
            &format!("Take {name} from a parameter of {}", subject.file),
        );
        Popup::menu(&tie).show(|ui| {
            for own in subject.def.parameters.keys().filter(|own| ui.button(own.as_str()).clicked()) {
                changed = Some(Some(Amount::Parameter(own.clone())));
            }
        });
    }
    let reset = format!("Reset {name} to the part's default");
    if given.is_some() && widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &reset).clicked() {
        changed = Some(None);
    }
    changed
}

/// The state that was picked for an exit to lead to.
fn destination<'a>(ui: &mut Ui, subject: &'a Subject, user: &Name, exit: &Name) -> Option<&'a Name> {
    let machine = &subject.def.machine;
    let to = grouping::wire_of(machine, user, exit).map(|wire| &machine.transitions[wire].to);
    let shown = match to {
        Some(to) => RichText::new(machine.label(to).as_str()),
        None => RichText::new("not wired").color(theme::of(ui).error),
    };
    let list = ComboBox::from_id_salt(exit).selected_text(shown).show_ui(ui, |ui| {
        let mut is_picked =
            |key: &&Name| ui.selectable_label(to == Some(key), machine.label(key).as_str()).clicked();
        machine.states.keys().filter(|key| is_picked(key)).last()
    });
    widgets::named(list.response, &format!("Exit {exit}"));
    list.inner.flatten()
}

/// For a transition that enters a part, a list of the states that it can begin at.
pub fn beginning(
    ui: &mut Ui,
    session: &Session,
    subject: &Subject,
    path: &Path,
    transition: &Transition,
) -> Option<()> {
    let part = subject.document.part(subject.def.machine.states.get(&transition.to)?.part.as_ref()?)?;
    let inner = part.machine.states.iter().filter(|(_, state)| state.behaviour != Behaviour::Exit);
    let words =
        |at: Option<&Name>| at.map_or("its first state".to_owned(), |at| part.machine.label(at).to_string());
    ui.horizontal(|ui| {
        ui.label("Enters the part at");
        let list =
            ComboBox::from_id_salt("at").selected_text(words(transition.at.as_ref())).show_ui(ui, |ui| {
                for at in [None].into_iter().chain(inner.map(|(key, _)| Some(key))) {
                    if ui.selectable_label(at == transition.at.as_ref(), words(at)).clicked() {
                        let edited = subject.document.with_value(
                            &subject.file,
                            &path.key("at"),
                            at.cloned().to_node(),
                        );
                        session.edit("Change where it begins", edited);
                    }
                }
            });
        widgets::named(list.response, "Enters the part at");
    });
    Some(())
}
