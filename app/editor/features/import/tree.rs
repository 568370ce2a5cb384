//! The linked maps and pictures, as rows of the project tree.

use std::{collections::BTreeMap, path::PathBuf};

use eframe::egui::{AtomExt, Button, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use super::{file_name, is_picture, offer, takes};
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

/// Shows those whose names contain `search`, which is in lower case.
pub fn linked_maps(ui: &mut Ui, session: &Session, search: &str) {
    let document = session.document().clone();
    let mut users = BTreeMap::<PathBuf, Vec<FileId>>::new();
    for id in document.own(Kind::Scenario) {
        for path in
            [document.link_of(&id), document.picture_of(&id)].into_iter().flatten().filter(|it| takes(it))
        {
            users.entry(path).or_default().push(id.clone());
        }
    }
    if users.is_empty() && search.is_empty() && document.own(Kind::Level).is_empty() {
        ui.label(RichText::new("Drop a Tiled or LDtk map here.").small().weak());
    }
    for (path, users) in users.iter().filter(|(path, _)| file_name(path).to_lowercase().contains(search)) {
        let (name, palette) = (file_name(path), theme::of(ui));
        let glyph =
            RichText::new(if is_picture(path) { icon::IMAGE } else { icon::LINK }).color(palette.weak);
        let button =
            Button::selectable(false, (glyph, RichText::new(&name).color(palette.text).atom_shrink(true)))
                .right_text("");
        let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), theme::ROW - 1.0)));
        let names = Vec::from_iter(users.iter().map(FileId::name)).join(", ");
        let tip = format!("{}\nUsed by {names}. Click to change how.", path.display());
        if widgets::named(response, &format!("linked {name}")).on_hover_text(tip).clicked() {
            if !users.iter().any(|id| session.scenario() == Some(id)) {
                users.iter().take(1).for_each(|id| session.open_file(id));
            }
            let path = path.clone();
            session.queue(move |session| offer(session, &path));
        }
    }
}
