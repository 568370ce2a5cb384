//! Every setting of the selected file, under a heading that says what an edit would touch.

mod objects;
mod outcome;

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Label, Popup, Response, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Kind};
use lookout_schema::{Described, Node, Path};

use crate::{
    editor::{
        features::{dialogs::Naming, graph},
        session::Session,
        ui::{
            form::{self, Filter, Form},
            object_style::style,
            theme, widgets,
        },
    },
    text::words::count,
};

#[derive(Default)]
pub struct Inspector {
    filter: Filter,
    /// The kind of file and the section that the filter was set for.
    filtered: Option<(Kind, Option<String>)>,
    /// The files that the inspected one touches, and what that was worked out for.
    reach: Option<(Document, FileId, Vec<FileId>)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(file) = session.selection.file().cloned() else {
            return widgets::empty_pane(ui, "Pick a guard in the preview or a file in the project.");
        };
        let parts =
            several_alike(session.selection.parts_of(&file)).unwrap_or(vec![session.inspected_part()]);
        let (part, reveal) = (parts[0].clone(), session.selection.reveal());
        if reveal.is_some() {
            session.queue(|session| session.selection.set_reveal(None));
        }
        // A search carries over from one preset to the next, but would hide all of a lamp.
        let sort = Some((file.kind(), part.key_at(0).map(str::to_owned)));
        if std::mem::replace(&mut self.filtered, sort) != self.filtered || reveal.is_some() {
            self.filter = Filter::default();
        }
        orphans(ui, session, &file);
        let Some(sheet) = session.sheet(&file) else { return unreadable(ui, session, &file) };
        let Some(shown) = sheet.values.at(&part) else { return session.inspect(file) };
        objects::guard_or_preset(ui, session, &file, &parts);
        self.heading(ui, session, &file, &parts, shown);
        objects::kinds(ui, session, &file, &part);
        outcome::show(ui, session, &file);
        absence(ui, session, &file);
        if file.kind() == Kind::Preset && !session.run.layers.is_empty() {
            let layers = crate::text::mission::listed(&session.run.layers);
            widgets::note(
                ui,
                &format!("These values are before {layers}, which the preview puts over them."),
            );
        }
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            widgets::search_field(
                ui,
                &mut self.filter.search,
                "Search settings",
                ui.available_width() - 76.0,
            );
            ui.toggle_value(&mut self.filter.changed_only, "Changed")
                .on_hover_text("Show only what differs from the parent or the default");
        });
        ui.add_space(2.0);
        ScrollArea::vertical().id_salt((&file, &part)).auto_shrink(false).show(ui, |ui| {
            let saved = form::saved_sheet(ui.ctx(), &session.project, &file);
            let (document, saved, filter) = (session.document(), saved.as_deref(), &self.filter);
            let (all, name) = (session.problems(), document.shown(&file));
            let problems = &Vec::from_iter(all.iter().filter(|problem| problem.file == name));
            let form = Form { document, file: &file, sheet: &sheet, saved, filter, reveal, problems };
            if !graph::details(ui, session, form, &parts)
                && let Some((label, edited)) = form.show(ui, &parts)
            {
                session.edit(&label, edited);
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, session: &Session, file: &FileId, parts: &[Path], shown: &Node) {
        let part = &parts[0];
        let whole = part.0.is_empty();
        let named = ["label", "name"]
            .iter()
            .find_map(|key| shown.get(key)?.text())
            .or_else(|| part.key_at(part.0.len().checked_sub(1)?));
        let title = named.map_or_else(
            || if whole { file.to_string() } else { crate::text::words::part(part) },
            str::to_owned,
        );
        let list = part.0.len().checked_sub(2).and_then(|depth| part.key_at(depth));
        let title = match (parts.len(), list) {
            (several @ 2.., Some(list)) if part.key_at(0) != Some("graphs") => format!("{several} {list}"),
            (several @ 2.., _) => count(several, "node"),
            _ => title,
        };
        let glyph =
            objects::kind_of(file, part).map_or(widgets::kind_glyph(file.kind()), |it| style(it).glyph);
        ui.add(Label::new(RichText::new(format!("{glyph} {title}")).heading().strong()).truncate());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0, 0.0].into();
            let link = |ui: &mut Ui, before: &str, text: &str| {
                ui.weak(before);
                ui.link(text).clicked()
            };
            if !whole {
                if link(ui, "Part of", file.name()) {
                    session.inspect(file.clone());
                }
                return;
            }
            if let Ok(Some(parent)) = session.document().parent(file) {
                if link(ui, "Variant of", parent.name()) {
                    session.inspect(parent);
                }
                let change = widgets::named(ui.link(icon::CARET_DOWN), "Change the parent");
                parent_menu(&change.on_hover_text("Change the parent. The overrides stay"), session, file);
                ui.end_row();
            }
            self.reach(ui, session.document(), file);
        });
        if file.is_stock() {
            widgets::banner(ui, theme::of(ui).accent, |ui| {
                ui.label("Built in. Changing it makes a copy in your project.")
            });
        }
    }

    fn reach(&mut self, ui: &mut Ui, document: &Document, file: &FileId) {
        if !matches!(file.kind(), Kind::Preset | Kind::Part | Kind::Layer) {
            return;
        }
        // A drag changes numbers, never who uses a file.
        let current = |(known, id, _): &(Document, FileId, _)| {
            id == file && (known == document || ui.ctx().dragged_id().is_some())
        };
        let known = self
            .reach
            .take()
            .filter(current)
            .unwrap_or_else(|| (document.clone(), file.clone(), document.affected_by(file)));
        let (_, _, files) = self.reach.insert(known);
        let of = |kind| files.iter().filter(|id| id.kind() == kind).count();
        let preset = if file.kind() == Kind::Part { "preset" } else { "variant" };
        let counts = [(of(Kind::Part), "part"), (of(Kind::Preset), preset), (of(Kind::Scenario), "scenario")];
        let parts: Vec<_> = counts
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, noun)| count(*number, noun))
            .collect();
        let names: Vec<_> = files.iter().map(FileId::name).collect();
        let label = ui.weak(if parts.is_empty() {
            "No file of this project uses it yet.".to_owned()
        } else {
            format!("Touches {}.", parts.join(" and "))
        });
        if !names.is_empty() {
            label.on_hover_text(names.join("\n"));
        }
    }
}

/// The most selected parts that are in one list or map, if there are several. They are edited together.
fn several_alike(parts: &[Path]) -> Option<Vec<Path>> {
    let mut by_holder: BTreeMap<Path, Vec<Path>> = BTreeMap::new();
    for part in parts {
        // Anything deeper is a point of a route or a wire, and anything shallower is a section of its own.
        if let Some((holder, _)) =
            part.split_last().filter(|_| (2..=3).contains(&part.0.len()) && part.key_at(0) != Some("mission"))
        {
            by_holder.entry(holder).or_default().push(part.clone());
        }
    }
    by_holder.into_values().max_by_key(Vec::len).filter(|alike| alike.len() > 1)
}

/// Tuning a preset that no guard here runs shows nothing, so this offers ways to see it.
fn absence(ui: &mut Ui, session: &Session, file: &FileId) -> Option<()> {
    let scenario = session.scenario().cloned().filter(|_| file.kind() == Kind::Preset)?;
    let (cast, document) = (session.cast(), session.document().clone());
    let presets: BTreeSet<_> = cast.iter().map(|(_, preset)| preset).collect();
    let lineage = |preset: &str| document.lineage(&document.find(Kind::Preset, preset).ok()?).ok();
    if presets.into_iter().any(|preset| lineage(preset).is_none_or(|line| line.contains(file))) {
        return None;
    }
    let index = cast.iter().position(|(guard, _)| Some(guard) == session.guard()).unwrap_or(0);
    let path = Path::dotted("guards").index(index).key("preset");
    // A guard from a linked map is not in the scenario's file.
    let guard =
        cast.get(index).filter(|_| session.sheet(&scenario).is_some_and(|it| it.values.at(&path).is_some()));
    widgets::banner(ui, theme::of(ui).accent, |ui| {
        ui.label("No guard here starts with this preset.");
        ui.end_row();
        if let Some((guard, _)) = guard {
            let label = format!("Give it to {guard}");
            if ui.button(&label).on_hover_text(format!("Changes the scenario {scenario}")).clicked() {
                let preset = file.name().to_owned().to_node();
                session
                    .edit(&format!("Give {file} to {guard}"), document.with_value(&scenario, &path, preset));
                session.select_guard(guard);
            }
        }
        if ui.button("New scenario with it…").clicked() {
            Naming::new_file(session, Kind::Scenario);
        }
    });
    Some(())
}

/// An override of something that the parent has lost has no row, so it is mended from here.
fn orphans(ui: &mut Ui, session: &Session, file: &FileId) {
    for path in session.document().orphans(file) {
        let name = path.0.len().checked_sub(1).and_then(|last| path.key_at(last)).unwrap_or_default();
        widgets::banner(ui, theme::of(ui).warning, |ui| {
            ui.label(format!("This variant overrides \"{name}\", which its parent no longer has."));
            if ui.button("Drop the override").clicked() {
                session.edit("Drop an override", session.document().without_override(file, &path));
            }
        });
    }
}

fn parent_menu(button: &Response, session: &Session, file: &FileId) {
    Popup::menu(button).show(|ui| {
        let document = session.document().clone();
        let can_be = |other: &FileId| document.lineage(other).is_ok_and(|line| !line.contains(file));
        widgets::menu_list(ui).show(ui, |ui| {
            for parent in document.available(Kind::Preset).into_iter().filter(can_be) {
                if ui.button(parent.name()).clicked() {
                    session.edit("Change the parent", document.with_parent(file, &parent));
                }
            }
        });
    });
}

fn unreadable(ui: &mut Ui, session: &Session, file: &FileId) {
    ui.heading(file.to_string());
    let problems = session.document().examine(file).diagnostics;
    for problem in &problems {
        widgets::banner(ui, theme::of(ui).error, |ui| ui.label(problem.to_string()));
    }
    let is_orphan = problems.iter().any(|problem| problem.path == Path::dotted("extends"));
    if is_orphan || matches!(session.document().parent(file), Ok(Some(_))) {
        parent_menu(&ui.button("Choose another parent"), session, file);
    }
    ui.weak("You can mend the file in a text editor. It reloads when you save it there.");
}
