//! What is amiss in any scenario: failed checks first, then moved outcomes.

use eframe::egui::{AtomExt, Button, Color32, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Audit, Moved};
use lookout_schema::Diagnostic;
use lookout_sim::{
    checks::{Breach, Verdict},
    def::CheckDef,
};

use super::{go_to, go_to_breach, rows, running};
use crate::{
    editor::{
        session::Session,
        ui::{theme, widgets},
    },
    text::explain::{changes, checks},
};

enum Item<'a> {
    Failed(usize, &'a CheckDef, &'a Verdict, &'a Breach),
    Broken(&'a Diagnostic),
    Moved(&'a Moved),
    Unapproved,
}

fn items(audits: &[Audit]) -> Vec<(&Audit, Item<'_>)> {
    let any_approved = audits.iter().any(Audit::is_approved);
    let (mut failed, mut moved, mut unapproved) = (Vec::new(), Vec::new(), Vec::new());
    for audit in audits {
        failed.extend(audit.checks().enumerate().filter_map(|(index, (check, verdict))| {
            Some((audit, Item::Failed(index, check, verdict, verdict.breach.as_ref()?)))
        }));
        failed.extend(audit.errors.first().map(|error| (audit, Item::Broken(error))));
        moved.extend(audit.moved().iter().map(|moved| (audit, Item::Moved(moved))));
        if any_approved
            && audit.errors.is_empty()
            && (!audit.is_approved() || audit.unapproved().next().is_some())
        {
            unapproved.push((audit, Item::Unapproved));
        }
    }
    failed.into_iter().chain(moved).chain(unapproved).collect()
}

pub fn show(ui: &mut Ui, session: &Session) {
    let (audits, current) = (session.checks.audits(), session.checks.is_current(session.document()));
    let items = items(&audits);
    if items.is_empty() {
        let advice = match session.checks.totals().approved {
            _ if !current => "",
            0 => "No check fails. Approve the outcomes to hear of changes that nobody thought to check.",
            _ => "No check fails, and everything happens as it was approved.",
        };
        return widgets::empty_pane(ui, advice);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("project checks").auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, theme::ROW, items.len(), |ui, rows| {
        for (audit, item) in &items[rows] {
            rows::line(ui, |ui| show_item(ui, session, audit, item, current));
        }
    });
}

fn show_item(ui: &mut Ui, session: &Session, audit: &Audit, item: &Item, current: bool) {
    let (palette, scenario) = (theme::of(ui), &audit.scenario);
    let line = |ui: &mut Ui, glyph: &str, colour: Color32, run: &str, text: &str| {
        let (text, glyph) = (text.replace('`', "\""), RichText::new(glyph));
        let parts = (
            glyph.color(if current { colour } else { palette.weak }),
            RichText::new(format!("{run}:")).strong(),
            text.as_str().atom_shrink(true),
        );
        let name = format!("{run}: {text}");
        rows::row(ui, false, parts, RichText::new(""), &name).on_hover_text(&name)
    };
    match *item {
        Item::Failed(index, check, verdict, breach) => {
            let text = format!(
                "\"{}\" fails: {}",
                checks::expectation(&check.expect),
                checks::failure(verdict, breach)
            );
            let run = checks::run_name(audit, &breach.variation.layer);
            if line(ui, icon::X_CIRCLE, palette.error, &run, &text).clicked() {
                go_to_breach(session, scenario, index, breach);
            }
        }
        Item::Broken(error) => {
            let text = format!("cannot be checked: {}", error.message);
            if line(ui, icon::WARNING, palette.error, scenario.name(), &text).clicked() {
                session.go_to_problem(error);
            }
        }
        Item::Moved(moved) => {
            let accept = ui.add_enabled(current, Button::new("Accept").small());
            let accept = widgets::named(accept, &format!("Accept {}", checks::moved(audit, moved)));
            if accept
                .on_hover_text("This is meant. Right-click the row to accept the whole scenario")
                .clicked()
            {
                running::accept(session, scenario, std::slice::from_ref(moved));
            }
            let (run, change) = (checks::run_name(audit, &moved.layer), &moved.change);
            let row = line(ui, icon::ARROWS_LEFT_RIGHT, palette.warning, &run, &changes::sentence(change));
            if row.clicked() {
                go_to(
                    session,
                    scenario,
                    &moved.layer,
                    change.after.unwrap_or(change.seconds()),
                    Some(&change.guard),
                );
            }
            row.context_menu(|ui| {
                if ui.add_enabled(current, Button::new(format!("Accept all of {scenario}"))).clicked() {
                    running::accept(session, scenario, audit.moved());
                }
            });
        }
        Item::Unapproved => {
            let layers: Vec<_> =
                audit.unapproved().map(|layer| layer.as_deref().unwrap_or("no layer")).collect();
            let with = if layers.is_empty() { String::new() } else { format!(" with {}", layers.join(", ")) };
            if line(ui, icon::SEAL, palette.weak, scenario.name(), &format!("not approved yet{with}"))
                .clicked()
            {
                session.open_file(scenario);
            }
        }
    }
}
