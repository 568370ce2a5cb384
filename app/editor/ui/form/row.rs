//! One row: a label in the shared column, a control, and buttons at the end.

use eframe::egui::{
    Align, Id, Label, Layout, Popup, PopupCloseBehavior, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo,
    WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icon;

use super::{
    name_controls::ask_name,
    reset::{self, Source},
};
use crate::editor::ui::{theme, widgets};

/// The label column's share of the width.
const LABEL_SHARE: f32 = 0.47;
const CARET: f32 = 14.0;

pub struct Row<'a> {
    pub id: Id,
    pub name: &'a str,
    pub help: String,
    pub depth: usize,
    pub changed: bool,
    /// The different values, if several things are shown and they disagree.
    pub mixed: Option<String>,
    /// What it can go back to, and the words for that.
    pub resets: Vec<(Source, String)>,
    pub removable: bool,
    pub renamable: bool,
    pub movable: bool,
    /// For a row that folds away the rows under it.
    pub fold: Option<Fold>,
    pub scroll_to: bool,
}

#[derive(Clone, Copy)]
pub struct Fold {
    pub default_open: bool,
    pub force_open: bool,
    /// Whether it stays open after being forced open.
    pub remember: bool,
}

pub enum RowAction {
    Reset(Source),
    /// Gives all the things the value that is shown.
    Share,
    Remove,
    Rename(String),
    MoveUp,
}

impl Row<'_> {
    /// Returns what was clicked, and whether the rows under this one show.
    pub fn show(&self, ui: &mut Ui, control: impl FnOnce(&mut Ui)) -> (Option<RowAction>, bool) {
        let palette = theme::of(ui);
        let section = self.fold.is_some() && self.depth == 0;
        if section {
            ui.add_space(2.0);
        }
        let (_, rect) =
            ui.allocate_space(vec2(ui.available_width(), theme::ROW + if section { 2.0 } else { 0.0 }));
        if self.scroll_to {
            ui.scroll_to_rect(rect, Some(Align::Center));
        }
        let open = self.fold.is_none_or(|fold| self.unfold(ui, rect, fold));
        if !ui.is_rect_visible(rect)
            && ui.memory(|memory| memory.focused().is_none())
            && ui.ctx().dragged_id().is_none()
        {
            return (None, open);
        }
        if section {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if ui.rect_contains_pointer(rect) { palette.field } else { palette.popup },
            );
        }
        if self.changed {
            ui.painter().rect_filled(
                Rect::from_min_size(rect.min + vec2(0.0, 4.0), vec2(2.0, rect.height() - 8.0)),
                1.0,
                palette.accent,
            );
        }
        let left = rect.left() + 4.0 + self.depth as f32 * theme::INDENT;
        let split = if self.fold.is_some() {
            rect.right() - 3.0 * theme::ROW
        } else {
            rect.left() + rect.width() * LABEL_SHARE
        };
        let part = |ui: &mut Ui, salt, from: f32, to: f32, layout| {
            let area = Rect::from_x_y_ranges(from..=to.max(from), rect.y_range());
            ui.new_child(UiBuilder::new().id(self.id.with(salt)).max_rect(area).layout(layout))
        };

        if self.fold.is_some() {
            let caret = if open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
            ui.painter().text(
                pos2(left, rect.center().y),
                eframe::egui::Align2::LEFT_CENTER,
                caret,
                theme::SMALL,
                palette.weak,
            );
        }
        let text_left = left + if self.fold.is_some() { CARET } else { 4.0 };
        let name = if self.mixed.is_some() { format!("{} (mixed)", self.name) } else { self.name.to_owned() };
        let text = RichText::new(name).color(if section { palette.strong } else { palette.text });
        let mut label_ui = part(ui, "label", text_left, split - 4.0, Layout::left_to_right(Align::Center));
        label_ui
            .add(Label::new(text).truncate().show_tooltip_when_elided(false))
            .on_hover_ui(|ui| self.tooltip(ui));

        let mut tail = part(ui, "tail", split, rect.right(), Layout::right_to_left(Align::Center));
        let action = self.buttons(&mut tail, rect);
        let layout = if self.fold.is_some() {
            Layout::right_to_left(Align::Center)
        } else {
            Layout::left_to_right(Align::Center)
        };
        control(&mut part(ui, "control", split, tail.cursor().right(), layout));
        (action, open)
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.strong(self.name);
        if !self.help.is_empty() {
            ui.label(&self.help);
        }
    }

    fn unfold(&self, ui: &mut Ui, rect: Rect, fold: Fold) -> bool {
        let response = ui.interact(rect, self.id.with("fold"), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::CollapsingHeader, true, format!("{} section", self.name))
        });
        let stored = ui.data(|data| data.get_temp(self.id)).unwrap_or(fold.default_open);
        let open = (stored || fold.remember) != response.clicked();
        if open != stored {
            ui.data_mut(|data| data.insert_temp(self.id, open));
        }
        open || fold.force_open
    }

    fn buttons(&self, ui: &mut Ui, row: Rect) -> Option<RowAction> {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let mut action = None;
        if self.removable && widgets::icon_button(ui, icon::X, &format!("Remove {}", self.name)).clicked() {
            action = Some(RowAction::Remove);
        }
        if self.renamable {
            let button = widgets::icon_button(ui, icon::TEXT_AA, &format!("Rename {}", self.name));
            let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let name = menu.show(|ui| ask_name(ui, "Type its new name, then Enter")).and_then(|it| it.inner);
            action = action.or(name.map(RowAction::Rename));
        }
        if self.movable
            && ui.rect_contains_pointer(row)
            && widgets::icon_button(ui, icon::ARROW_UP, "Move up").clicked()
        {
            action = Some(RowAction::MoveUp);
        }
        if !self.resets.is_empty() {
            action = action.or(reset::button(ui, self.name, &self.resets).map(RowAction::Reset));
        } else if !self.removable {
            ui.add_space(theme::ROW - 1.0);
        }
        if let Some(values) = &self.mixed {
            ui.visuals_mut().override_text_color = Some(theme::of(ui).warning);
            let button = widgets::icon_button(ui, icon::NOT_EQUALS, &format!("{} differs", self.name));
            let tip = format!("They have {values}. Click to give them all the first.");
            action = action.or(button.on_hover_text(tip).clicked().then_some(RowAction::Share));
        }
        action
    }
}
