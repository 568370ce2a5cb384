//! The values of variables and countdowns at the playhead, and who holds which role.

use std::collections::BTreeMap;

use eframe::egui::{Grid, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::{GuardView, VariableValue, def::Scope};
use lookout_schema::Name;
use lookout_sim::Simulation;

use crate::{
    editor::{
        session::{Session, pane::Pane},
        ui::{theme, widgets},
    },
    text::words,
};

/// One variable, with the first guard that has it.
struct Row {
    guard: Name,
    variable: VariableValue,
}

pub fn show(ui: &mut Ui, session: &Session) {
    let Some(moment) = session.moment() else {
        return widgets::empty_pane(ui, "Open a scenario to watch its guards' variables.");
    };
    let rows = rows(&moment);
    let holds_roles = |(_, mind): &(&Name, GuardView)| mind.roles().next().is_some();
    let holders: Vec<_> = minds(&moment).filter(holds_roles).collect();
    if rows.is_empty() && holders.is_empty() {
        let advice =
            "No guard has a variable at this moment. Add one under Variables in a preset's settings.";
        return widgets::empty_pane(ui, advice);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Grid::new("variables").striped(true).min_col_width(90.0).show(ui, |ui| {
            for ((_, owner, _), row) in &rows {
                show_row(ui, session, owner, row);
                ui.end_row();
            }
            for (guard, mind) in holders {
                for role in mind.roles() {
                    ui.weak(guard.as_str());
                    ui.label(format!("{} {role}", icon::IDENTIFICATION_BADGE));
                    ui.weak("holds the role");
                    ui.end_row();
                }
            }
        });
    });
}

fn minds(moment: &Simulation) -> impl Iterator<Item = (&Name, GuardView<'_>)> {
    moment.guards().iter().filter_map(|guard| Some((guard.name(), moment.world().guard(guard.id())?)))
}

/// By owner and name, with teams first, then squads, then guards. A shared one is listed once.
fn rows(moment: &Simulation) -> BTreeMap<(u8, String, Name), Row> {
    let mut rows = BTreeMap::new();
    for (guard, mind) in minds(moment) {
        for variable in mind.variables() {
            let (rank, owner) = match (variable.scope, mind.squad()) {
                (Scope::Team, _) => (0, format!("Team {}", mind.team())),
                (Scope::Squad, Some(squad)) => (1, format!("Squad {squad}")),
                _ => (2, guard.to_string()),
            };
            rows.entry((rank, owner, variable.name.clone()))
                .or_insert(Row { guard: guard.clone(), variable });
        }
    }
    rows
}

fn show_row(ui: &mut Ui, session: &Session, owner: &str, Row { guard, variable }: &Row) {
    let palette = theme::of(ui);
    let (glyph, value) = match variable.countdown {
        true => (icon::TIMER, format!("{:.1} s", variable.value)),
        false => (icon::HASH, words::number(variable.value)),
    };
    ui.weak(owner);
    ui.label(format!("{glyph} {}", variable.name));
    let colour = if variable.value == 0.0 { palette.weak } else { palette.strong };
    ui.label(RichText::new(value).monospace().color(colour));

    let plot = (guard.clone(), variable.name.clone());
    let mut is_plotted = session.plotted.contains(&plot);
    let checkbox = ui.checkbox(&mut is_plotted, "Plot").on_hover_text("Draw it on the timeline");
    if widgets::named(checkbox, &format!("Plot {} of {owner}", variable.name)).changed() {
        session.queue(move |session: &mut Session| {
            session.plotted.retain(|old| *old != plot);
            session.plotted.extend(is_plotted.then_some(plot));
        });
        if is_plotted {
            session.show_pane(Pane::Timeline);
        }
    }
}
