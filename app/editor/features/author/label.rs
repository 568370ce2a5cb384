//! Typing a label's text where it stands. The field has the keyboard, so no letter takes up a tool.

use eframe::egui::{Align2, Area, Id, Key, Order, TextEdit, Ui, text::CCursorRange};
use lookout_schema::Path;
use lookout_sim::def::{LabelDef, ObjectKind};

use super::{edits, plan::Plan};
use crate::editor::{
    session::Session,
    ui::{level_view::View, typing, widgets},
};

const WIDTH: f32 = 130.0;

pub struct LabelField {
    path: Path,
    /// There is none until the field has been shown.
    text: Option<String>,
}

impl LabelField {
    pub fn new(index: usize) -> Self {
        Self { path: ObjectKind::Label.list().index(index), text: None }
    }

    /// Returns itself for as long as the typing goes on.
    pub fn show(self, ui: &Ui, session: &Session, plan: &Plan, view: View) -> Option<Self> {
        let label: LabelDef = edits::get(plan.values(), &self.path)?;
        let mut text = self.text.clone().unwrap_or_else(|| label.text.clone());
        let area = Area::new(Id::new("label field")).order(Order::Foreground).pivot(Align2::CENTER_CENTER);
        let area = area.fixed_pos(view.to_screen(label.at.into())).constrain_to(view.rect);
        let shown = area.show(ui.ctx(), |ui| {
            // An area is measured unseen first, and a field in it cannot hold the keyboard then.
            (TextEdit::singleline(&mut text).desired_width(WIDTH).show(ui), ui.is_sizing_pass())
        });
        let (mut output, is_unseen) = shown.inner;
        if is_unseen {
            return Some(self);
        }
        let field = widgets::named(output.response.response.clone(), "Text of the label");
        if self.text.is_none() {
            field.request_focus();
            output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), field.id);
        }
        typing::follow(&field);
        if ui.memory(|memory| memory.has_focus(field.id)) {
            return Some(Self { text: Some(text), ..self });
        }
        let text = text.trim().to_owned();
        if !text.is_empty() && text != label.text && !ui.input(|input| input.key_pressed(Key::Escape)) {
            edits::set_all(session, plan, "Name the place", &[self.path.key("text")], &text);
        }
        None
    }
}
