//! What the inspector shows above the settings of a scenario's objects.

use std::collections::BTreeMap;

use eframe::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};
use lookout_schema::Path;
use lookout_sim::def::ObjectKind;

use crate::editor::{
    session::Session,
    ui::{object_style::style, theme, widgets},
};

/// The kind of the object that a part is, or is in.
pub fn kind_of(file: &FileId, part: &Path) -> Option<ObjectKind> {
    if file.kind() == Kind::Scenario { Some(ObjectKind::of(part)?.0) } else { None }
}

/// Two tabs, a guard's own settings and his preset, while either is on show.
pub fn guard_or_preset(ui: &mut Ui, session: &Session, file: &FileId, parts: &[Path]) -> Option<()> {
    let (guard, preset) = (session.guard()?, session.guards_preset()?);
    let shows_guard = parts.len() == 1 && kind_of(file, &parts[0]) == Some(ObjectKind::Guard);
    let shows_preset = *file == preset && parts[0].0.is_empty();
    if !shows_guard && !shows_preset {
        return None;
    }

    ui.columns_const(|[left, right]| {
        let tab = |ui: &mut Ui, on: bool, text: String, name: &str| {
            let button = Button::selectable(on, text).frame_when_inactive(true).truncate();
            widgets::named(ui.add_sized([ui.available_width(), theme::ROW], button), name)
        };
        if !session.item_of_actor(guard).is_some_and(|item| item.is_own) {
            left.disable();
        }
        let his = tab(left, shows_guard, format!("{} {guard}", icon::USER), guard)
            .on_hover_text("This guard alone: his post, squad and patrol")
            .on_disabled_hover_text("This guard is not in the scenario's own file");
        if his.clicked() {
            session.select_items(session.item_of_actor(guard));
        }
        let text = format!("{} Preset: {}", icon::SLIDERS_HORIZONTAL, preset.name());
        let shared = tab(right, shows_preset, text, "The guard's preset")
            .on_hover_text(format!("How every {} senses and behaves", preset.name()));
        if shared.clicked() {
            session.inspect(preset.clone());
        }
    });
    Some(())
}

/// Of a mixed selection only one kind is edited at a time, so each kind has a button that narrows it.
pub fn kinds(ui: &mut Ui, session: &Session, file: &FileId, shown: &Path) {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for part in session.selection.parts_of(file) {
        if let Some((kind, _)) = ObjectKind::of(part).filter(|(kind, at)| kind.list().index(*at) == *part) {
            by_kind.entry(kind).or_default().push(part.clone());
        }
    }
    if by_kind.len() < 2 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (kind, parts) in by_kind {
            let noun = if parts.len() == 1 { kind.noun().to_owned() } else { kind.plural() };
            let text = format!("{} {} {noun}", style(kind).glyph, parts.len());
            let button =
                Button::selectable(kind_of(file, shown) == Some(kind), text).frame_when_inactive(true);
            let name = format!("Select only the {noun}");
            if widgets::named(ui.add(button), &name).on_hover_text(name).clicked() {
                session.pick(parts);
            }
        }
    });
}
