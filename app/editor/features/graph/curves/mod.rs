//! The curve graphs: one on the canvas, with the selected curve or the whole response plotted beside it.

mod diagram;
pub mod roles;

use eframe::egui::{ComboBox, Popup, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Graph, GraphNode, Name, Wire};
use lookout_schema::Described;

use self::{diagram::CurveDiagram, roles::Role};
use super::{
    Inspector,
    canvas::{Canvas, Command, GroupCommand},
    subject::{Origin, Subject, graphs, key_in},
};
use crate::editor::{
    session::Session,
    ui::{plot, widgets},
};

/// A graph of more nodes than this starts without the response plot, unless its pane is maximised.
const MOST_BESIDE_PLOT: usize = 14;

#[derive(Default)]
pub struct CurvesPane {
    canvas: Canvas,
    /// The key of the graph on show.
    chosen: Option<Name>,
    editor: plot::CurveEditor,
    response: plot::Response,
    /// Whether the designer has switched the response plot on or off for this graph.
    plotted: Option<bool>,
    cache: diagram::WireCache,
    cursor: lookout_sim::Cursor,
}

impl CurvesPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, inspector: Inspector) {
        let Some(subject) = super::subject_or_advice(ui, session) else { return };
        if subject.is_part() && subject.def.graphs.is_empty() {
            return widgets::empty_pane(
                ui,
                "This part is a group of states. It is in the State machine pane.",
            );
        }
        let part = session.inspected_part();
        let inspected = Some(&part).filter(|part| part.starts_with(&graphs()));
        let wishes = [inspected.and_then(|part| part.key_at(1)), self.chosen.as_deref()];
        let shown = wishes.into_iter().flatten().find_map(|key| subject.def.graphs.get_key_value(key));
        let Some((key, graph)) = shown.or(subject.def.graphs.first()) else {
            super::toolbar(ui, |ui| {
                ui.strong(subject.file.name());
                new_graph_menu(ui, session, &subject, "New graph");
            });
            let advice = "A curve graph turns distance, angle, light and the rest into one number, such as how fast \
                          the guard notices. This preset has none yet: choose New graph.";
            return widgets::empty_pane(ui, advice);
        };
        if self.chosen.replace(key.clone()).as_ref() != Some(key) {
            self.plotted = None;
        }
        let plotted = self.plotted.unwrap_or(session.window.maximised || graph.len() <= MOST_BESIDE_PLOT);
        let inputs = subject.live.as_ref().and_then(|live| live.inputs(&subject.def, key, &mut self.cursor));
        let selected = self.canvas.selected().and_then(|path| key_in(&graphs().key(key), path));
        let curve = selected
            .and_then(|node| graph.get_key_value(node))
            .filter(|(_, node)| matches!(node, GraphNode::Curve { .. }));
        let has_settings = selected.is_some() && curve.is_none();
        super::toolbar(ui, |ui| {
            self.toolbar(ui, session, &subject, key);
            let toggle =
                widgets::named(ui.selectable_label(plotted, format!("{} Plot", icon::CHART_LINE)), "Plot");
            if toggle.on_hover_text("Plot the graph's output beside it").clicked() {
                self.plotted = Some(!plotted);
            }
            ui.separator();
            self.canvas.tools(ui, &subject, &hint(&subject, key, inputs.is_some()));
        });
        if plotted || curve.is_some() {
            super::side_panel(ui, "plot", 330.0, |ui| match curve {
                Some((node, _)) => {
                    let (document, preset) = (&subject.document, (&subject.file, &*subject.sheet));
                    if let Some((label, edited)) =
                        self.editor.show(ui, document, preset, key, node, inputs.as_ref())
                    {
                        session.edit(label, edited);
                    }
                }
                None if has_settings && session.window.maximised => inspector(ui, session),
                None => self.response.show(ui, &subject.document, &subject.file, key, inputs.as_ref()),
            });
        }
        // The guard's own preset has the scenario's layers on it.
        let running = subject.live.as_ref().and_then(|live| live.guard()?.preset()?.graph(key));
        let values =
            running.zip(inputs.as_ref()).map(|(graph, inputs)| graph.values(inputs)).unwrap_or_default();
        let values = values.into_iter().collect();
        self.canvas.show(
            ui,
            session,
            &subject,
            &mut CurveDiagram { key, graph, values, cache: &mut self.cache },
        );
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session, subject: &Subject, key: &Name) {
        let (file, path) = (&subject.file, graphs().key(key));
        self.canvas.breadcrumb(ui, session, subject);
        if subject.is_part() {
            return;
        }
        let picker = ComboBox::from_id_salt("graph").selected_text(key.as_str()).show_ui(ui, |ui| {
            for other in subject
                .def
                .graphs
                .keys()
                .filter(|other| ui.selectable_label(*other == key, other.as_str()).clicked())
            {
                (self.chosen, self.plotted) = (Some(other.clone()), None);
                session.inspect(file.clone());
            }
        });
        widgets::named(picker.response, "Curve graph");
        self.role_menu(ui, subject, key);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            new_graph_menu(ui, session, subject, "");
            if widgets::icon_button(ui, icon::TEXT_AA, "Rename graph").clicked() {
                self.canvas.request(Command::AskName(path.clone()));
            }
            if widgets::icon_button(ui, icon::PUZZLE_PIECE, "Turn into a shared part").clicked() {
                self.canvas.request(Command::Group(GroupCommand::MakePart(path.clone())));
            }
            if subject.origin(&path) == Some(Origin::Overridden)
                && widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Revert graph to the parent's")
                    .clicked()
            {
                self.canvas.request(Command::Revert(path.clone()));
            }
            if widgets::icon_button(ui, icon::TRASH, "Delete graph").clicked() {
                session.edit(
                    &format!("Delete graph {key}"),
                    subject.document.without_entries(file, std::slice::from_ref(&path)),
                );
            }
        });
    }

    fn role_menu(&mut self, ui: &mut Ui, subject: &Subject, key: &Name) {
        let plays = |role: &Role| role.graph(subject) == Some(key);
        let own = subject.def.senses.iter().filter(|(_, sense)| sense.graph.as_ref() == Some(key));
        let used = roles::ALL.iter().filter(|role| plays(role)).map(|role| role.label.to_lowercase());
        let used: Vec<_> = used.chain(own.map(|(name, _)| name.to_string())).collect();
        let shown = if used.is_empty() { "not used".to_owned() } else { format!("for {}", used.join(", ")) };
        let menu = ComboBox::from_id_salt("roles").selected_text(shown).show_ui(ui, |ui| {
            for role in roles::ALL {
                let mut on = plays(role);
                if ui.checkbox(&mut on, role.label).on_hover_text(role.help(subject)).changed() {
                    let value = on.then(|| key.clone()).to_node();
                    self.canvas.request(Command::Set {
                        label: format!("Change what {key} is for"),
                        path: role.path(),
                        value,
                    });
                }
            }
        });
        widgets::named(menu.response, "Used for");
    }
}

fn hint(subject: &Subject, key: &Name, is_live: bool) -> String {
    let pair = subject.live.as_ref().and_then(|live| Some((&live.name, live.target()?.name())));
    match (pair, is_live, roles::DANGER.graph(subject) == Some(key)) {
        (Some((guard, target)), true, true) => format!("Live for {guard} and {target}'s latest shot."),
        (Some((_, target)), false, true) => format!("Live once {target} has fired."),
        (Some((guard, target)), true, false) => format!("Live for {guard} and {target}."),
        _ => "Drag from a node's right edge to wire it.".to_owned(),
    }
}

fn new_graph_menu(ui: &mut Ui, session: &Session, subject: &Subject, text: &str) {
    let button = match text {
        "" => widgets::icon_button(ui, icon::FILE_PLUS, "New graph"),
        text => widgets::named(ui.button(format!("{} {text}", icon::FILE_PLUS)), text),
    };
    Popup::menu(&button).show(|ui| {
        for role in roles::ALL {
            if ui
                .button(format!("For {}", role.label.to_lowercase()))
                .on_hover_text(role.help(subject))
                .clicked()
            {
                new_graph(session, subject, Some(role));
            }
        }
        if ui.button("Empty").on_hover_text("Only an output, and not used for anything yet.").clicked() {
            new_graph(session, subject, None);
        }
        let inherited = subject.inherited(&graphs()).map_or(&[][..], |graphs| graphs.entries());
        for entry in inherited.iter().filter(|entry| !subject.def.graphs.contains_key(entry.key.as_str())) {
            let label = format!("Restore {}", entry.key);
            if ui.button(&label).clicked() {
                session.edit(
                    &label,
                    subject.document.without_override(&subject.file, &graphs().key(&entry.key)),
                );
            }
        }
    });
}

fn new_graph(session: &Session, subject: &Subject, role: Option<&Role>) -> Option<()> {
    let key = subject.free_key(&graphs(), &subject.def.graphs, role.map_or("graph", |role| role.names.0));
    let mut def = subject.def.clone();
    match role {
        Some(role) => def = role.with_new_graph(def, &key)?,
        None => {
            _ = def.graphs.insert(
                key.clone(),
                Graph::from_iter([("result".into(), GraphNode::Output(Wire::Number(1.0)))]),
            )
        }
    }
    session.edit_values(&format!("Add graph {key}"), &subject.file, &def.to_node());
    session.inspect_part(subject.file.clone(), graphs().key(&key));
    Some(())
}
