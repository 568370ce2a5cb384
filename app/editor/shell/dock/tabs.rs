//! How the tabs look, and what their bars offer.

use eframe::egui::{self, Color32, Popup, Response, Sense, Stroke, Ui, Visuals, WidgetInfo, WidgetType};
use egui_phosphor::regular as icon;
use egui_tiles::{EditAction, SimplificationOptions, TabState, Tile, TileId, Tiles, UiResponse};

use super::views::Views;
use crate::editor::{
    features::checks,
    session::{
        Session,
        pane::{Pane, Request},
    },
    ui::{theme, widgets},
};

/// The titles of the panes that are visible in a tile.
fn titles(tiles: &Tiles<Pane>, tile: TileId) -> Vec<&'static str> {
    match tiles.get(tile) {
        Some(Tile::Pane(pane)) => vec![pane.title()],
        Some(Tile::Container(group)) => {
            group.active_children(tiles).flat_map(|it| titles(tiles, it)).collect()
        }
        None => Vec::new(),
    }
}

pub struct Tabs<'a> {
    pub views: &'a mut Views,
    pub session: &'a mut Session,
    pub palette: &'static theme::Palette,
    /// Whether the designer moved a tab or a divider in this frame.
    pub rearranged: bool,
}

impl egui_tiles::Behavior<Pane> for Tabs<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        ui.painter().rect_filled(ui.max_rect(), 0.0, self.palette.panel);
        let area = ui.interact(ui.max_rect(), ui.id().with("pane"), Sense::hover());
        area.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, format!("{} pane", pane.title())));
        let margin = if pane.is_canvas() { 0 } else { theme::PANE_MARGIN };
        egui::Frame::new().inner_margin(margin).show(ui, |ui| self.views.show(*pane, ui, self.session));
        self.session.apply_actions();
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> egui::WidgetText {
        match (pane, self.session.problems().len()) {
            (Pane::Problems, count @ 1..) => format!("Problems ({count})").into(),
            (Pane::Checks, _) => checks::tab_title(self.session).into(),
            _ => pane.title().into(),
        }
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        _: TileId,
        tabs: &egui_tiles::Tabs,
        _: &mut f32,
    ) {
        let Some(&pane) = tabs.active.and_then(|tile| tiles.get_pane(&tile)) else { return };
        let session = &*self.session;
        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.visuals_mut().widgets.inactive.fg_stroke.color = self.palette.weak;
        let (glyph, verb) = if session.window.maximised {
            (icon::CORNERS_IN, "Restore")
        } else {
            (icon::CORNERS_OUT, "Maximise")
        };
        if widgets::icon_button(ui, glyph, &format!("{verb} {}", pane.title())).clicked() {
            session.ask_dock(Request::ToggleMaximised(pane));
        }
        let absent = || Pane::ALL.into_iter().filter(|pane| tiles.find_pane(pane).is_none());
        if !session.window.maximised && absent().next().is_some() {
            let add = widgets::icon_button(ui, icon::PLUS, &format!("Add a pane beside {}", pane.title()));
            Popup::menu(&add).show(|ui| {
                for other in absent().filter(|other| ui.button(other.title()).clicked()) {
                    session.ask_dock(Request::Add { pane: other, beside: pane });
                }
            });
        }
    }

    fn on_tab_button(&mut self, tiles: &mut Tiles<Pane>, tile: TileId, button: Response) -> Response {
        if let Some(&pane) = tiles.get_pane(&tile) {
            button.context_menu(|ui| {
                if ui.button(format!("Close {} in this workspace", pane.title())).clicked() {
                    self.session.ask_dock(Request::Close(pane));
                }
            });
        }
        button
    }

    fn on_edit(&mut self, edit: EditAction) {
        self.rearranged |= matches!(edit, EditAction::TileResized | EditAction::TileDropped);
    }

    /// A stray drag on a tab bar would otherwise bury whole groups of panes in one another.
    fn is_tile_draggable(&self, tiles: &Tiles<Pane>, tile: TileId) -> bool {
        tiles.get_pane(&tile).is_some()
    }

    fn tab_title_for_tile(&mut self, tiles: &Tiles<Pane>, tile: TileId) -> egui::WidgetText {
        match tiles.get_pane(&tile) {
            Some(pane) => self.tab_title_for_pane(pane),
            None => titles(tiles, tile).join(", ").into(),
        }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        theme::TAB_HEIGHT
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        10.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.palette.recess
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, tab: &TabState) -> Color32 {
        if tab.active { self.palette.strong } else { self.palette.weak }
    }
}
