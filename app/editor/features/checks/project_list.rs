//! What is amiss in any scenario: failed checks first, then moved outcomes by their first cause.

use eframe::egui::{Align, AtomExt, Button, Color32, Id, Layout, Response, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Audit, MoveGroup, Moved};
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
    /// The heading of several moves: its number in the scenario from 1, and whether they are shown.
    Group(usize, MoveGroup<'a>, bool),
    /// With whether it stands under a heading.
    Moved(&'a Moved, bool),
    Unapproved,
}

/// A longer group starts out folded.
const MOST_UNFOLDED: usize = 8;

fn fold_id(audit: &Audit, group: &MoveGroup) -> Id {
    Id::new(("group of moves", &audit.scenario, &group.first.layer))
}

fn group_items<'a>(ui: &Ui, audit: &'a Audit) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for (group, number) in audit.move_groups().into_iter().zip(1..) {
        if let [only] = group.moves[..] {
            items.push(Item::Moved(only, false));
            continue;
        }
        let chosen = ui.data(|data| data.get_temp(fold_id(audit, &group)));
        let is_open = chosen.unwrap_or(group.moves.len() <= MOST_UNFOLDED);
        let shown = if is_open { group.moves.clone() } else { Vec::new() };
        items.push(Item::Group(number, group, is_open));
        items.extend(shown.into_iter().map(|moved| Item::Moved(moved, true)));
    }
    items
}

fn items<'a>(ui: &Ui, audits: &'a [Audit]) -> Vec<(&'a Audit, Item<'a>)> {
    let any_approved = audits.iter().any(Audit::is_approved);
    let (mut failed, mut moved, mut unapproved) = (Vec::new(), Vec::new(), Vec::new());
    for audit in audits {
        failed.extend(audit.checks().enumerate().filter_map(|(index, (check, verdict))| {
            Some((audit, Item::Failed(index, check, verdict, verdict.breach.as_ref()?)))
        }));
        failed.extend(audit.errors.first().map(|error| (audit, Item::Broken(error))));
        moved.extend(group_items(ui, audit).into_iter().map(|item| (audit, item)));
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
    let items = items(ui, &audits);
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
        Item::Group(number, ref group, is_open) => {
            let name = format!("group {number} of {scenario}");
            if accept_button(ui, current, "Accept all", &name).clicked() {
                running::accept(session, scenario, &Vec::from_iter(group.moves.iter().copied().cloned()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (glyph, verb) =
                    if is_open { (icon::CARET_DOWN, "Fold") } else { (icon::CARET_RIGHT, "Unfold") };
                if widgets::icon_button(ui, glyph, &format!("{verb} {name}")).clicked() {
                    ui.data_mut(|data| data.insert_temp(fold_id(audit, group), !is_open));
                }
                let (name, text) = (checks::group_name(audit, group), checks::move_group(group));
                let row = line(ui, icon::ARROWS_LEFT_RIGHT, palette.warning, &name, &text);
                follow_move(&row, session, audit, group.first, current);
            });
        }
        Item::Moved(moved, is_in_group) => {
            if accept_button(ui, current, "Accept", &checks::moved(audit, moved)).clicked() {
                running::accept(session, scenario, std::slice::from_ref(moved));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if is_in_group {
                    ui.add_space(2.0 * theme::ROW);
                }
                let (run, text) = (checks::run_name(audit, &moved.layer), changes::sentence(&moved.change));
                let row = line(ui, icon::ARROWS_LEFT_RIGHT, palette.warning, &run, &text);
                follow_move(&row, session, audit, moved, current);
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

fn accept_button(ui: &mut Ui, enabled: bool, text: &str, what: &str) -> Response {
    let button = ui.add_enabled(enabled, Button::new(text).small());
    widgets::named(button, &format!("Accept {what}"))
        .on_hover_text("This is meant. Right-click the row to accept the whole scenario")
}

/// A click on a move's row goes to its moment, and a right-click offers to accept its whole scenario.
fn follow_move(row: &Response, session: &Session, audit: &Audit, moved: &Moved, current: bool) {
    let (scenario, change) = (&audit.scenario, &moved.change);
    if row.clicked() {
        go_to(session, scenario, &moved.layer, change.after.unwrap_or(change.seconds()), Some(&change.guard));
    }
    row.context_menu(|ui| {
        if ui.add_enabled(current, Button::new(format!("Accept all of {scenario}"))).clicked() {
            running::accept(session, scenario, audit.moved());
        }
    });
}
