//! The panes, and how they are docked.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals};
use egui_phosphor::regular as icon;
use egui_tiles::{
    Container, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};

use crate::editor::{
    features::{
        analysis, checks, compare, events, graph, inspector, preview::Preview, problems, project_tree,
        timeline, why,
    },
    session::{
        Session,
        pane::{BELOW_CENTRE, BOTTOM, CENTRE, LEFT, Pane, RIGHT, Request},
    },
    ui::{theme, widgets},
};

/// In a lower window than this, the graphs share the preview's tabs instead of standing below it.
const ROOM_TO_STACK: f32 = 760.0;
/// The default layout's sizes. The preview, and the graphs under it, get whatever is left.
const LEFT_WIDTH: f32 = 228.0;
const RIGHT_WIDTH: f32 = 350.0;
const BOTTOM_HEIGHT: f32 = 140.0;
/// The preview's height, as a multiple of the graphs'.
const PREVIEW_SHARE: f32 = 1.25;

/// Each pane's own view: what is open, searched for or zoomed into.
#[derive(Default)]
struct Views {
    project: project_tree::ProjectTree,
    preview: Preview,
    compare: compare::Compare,
    machine: graph::MachinePane,
    curves: graph::CurvesPane,
    overview: graph::OverviewPane,
    inspector: inspector::Inspector,
    card: analysis::CardPane,
    analysis: analysis::AnalysisPane,
    timeline: timeline::Timeline,
    events: events::Events,
}

impl Views {
    fn show(&mut self, pane: Pane, ui: &mut Ui, session: &Session) {
        let inspector = &mut |ui: &mut Ui, session: &Session| self.inspector.show(ui, session);
        match pane {
            Pane::Project => self.project.show(ui, session),
            Pane::Preview => self.preview.show(ui, session),
            Pane::Compare => self.compare.show(ui, session),
            Pane::Machine => self.machine.show(ui, session, inspector),
            Pane::Curves => self.curves.show(ui, session, inspector),
            Pane::Overview => self.overview.show(ui, session, inspector),
            Pane::Inspector => inspector(ui, session),
            Pane::Why => why::show(ui, session),
            Pane::Card => self.card.show(ui, session),
            Pane::Analysis => self.analysis.show(ui, session),
            Pane::Timeline => self.timeline.show(ui, session),
            Pane::Events => self.events.show(ui, session),
            Pane::Problems => problems::show(ui, session),
            Pane::Checks => checks::show(ui, session),
        }
    }
}

pub struct Dock {
    tree: Tree<Pane>,
    maximised: Option<Tree<Pane>>,
    views: Views,
}

impl Dock {
    /// A remembered layout is dropped if it lacks a pane.
    pub fn new(remembered: Option<Tree<Pane>>) -> Self {
        let whole = |tree: &Tree<Pane>| Pane::all().all(|pane| tree.tiles.find_pane(&pane).is_some());
        Self {
            tree: remembered.filter(whole).unwrap_or_else(|| Tree::empty("dock")),
            maximised: None,
            views: Views::default(),
        }
    }

    pub fn layout(&self) -> &Tree<Pane> {
        &self.tree
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        // The default layout waits for the first frame, when the window's size is known.
        if self.tree.is_empty() {
            self.tree = default_layout(ui.available_size());
        }
        for request in std::mem::take(&mut session.window.dock_requests) {
            let was_maximised = self.maximised.take();
            match request {
                Request::Show(pane) => {
                    self.tree.make_active(|_, tile| *tile == Tile::Pane(pane));
                    self.maximised = was_maximised.filter(|tree| tree.tiles.find_pane(&pane).is_some());
                }
                Request::ToggleMaximised(pane) if was_maximised.is_none() => {
                    self.maximised = Some(Tree::new_tabs("maximised", vec![pane]))
                }
                Request::ToggleMaximised(_) => {}
                Request::ResetLayout => self.tree = default_layout(ui.available_size()),
            }
        }
        session.window.maximised = self.maximised.is_some();
        let mut tabs = Tabs { views: &mut self.views, session, palette: theme::of(ui) };
        self.maximised.as_mut().unwrap_or(&mut self.tree).ui(&mut tabs, ui);
        if unnest_tabs(&mut self.tree.tiles).is_some() {
            ui.ctx().request_repaint();
        }
    }
}

fn default_layout(size: egui::Vec2) -> Tree<Pane> {
    fn split(tiles: &mut Tiles<Pane>, direction: LinearDir, parts: &[(TileId, f32)]) -> TileId {
        let mut linear = Linear::new(direction, parts.iter().map(|(tile, _)| *tile).collect());
        parts.iter().for_each(|(tile, share)| linear.shares.set_share(*tile, *share));
        tiles.insert_container(linear)
    }
    let mut tiles = Tiles::default();
    let mut tabs = |group: &[Pane]| {
        let panes = group.iter().map(|pane| tiles.insert_pane(*pane)).collect();
        tiles.insert_tab_tile(panes)
    };
    let [left, right, bottom] = [LEFT, RIGHT, BOTTOM].map(&mut tabs);
    let middle = if size.y < ROOM_TO_STACK {
        tabs(&[CENTRE, BELOW_CENTRE].concat())
    } else {
        let [centre, below] = [CENTRE, BELOW_CENTRE].map(tabs);
        split(&mut tiles, LinearDir::Vertical, &[(centre, PREVIEW_SHARE), (below, 1.0)])
    };
    // Shares stay near 1, which is what a pane gets when it is docked beside these.
    let mut beside = |direction, room: f32, parts: [TileId; 2], fixed: usize, points: f32| {
        let mut shares = [2.0 - (2.0 * points / room).min(0.8); 2];
        shares[fixed] = 2.0 - shares[fixed];
        split(&mut tiles, direction, &[(parts[0], shares[0]), (parts[1], shares[1])])
    };
    let (left_width, right_width) = (LEFT_WIDTH.min(size.x * 0.18), RIGHT_WIDTH.min(size.x * 0.27));
    let top = beside(LinearDir::Horizontal, size.x - left_width, [middle, right], 1, right_width);
    let rest = beside(LinearDir::Vertical, size.y, [top, bottom], 1, BOTTOM_HEIGHT.max(size.y * 0.18));
    let root = beside(LinearDir::Horizontal, size.x, [left, rest], 0, left_width);
    Tree::new("dock", root, tiles)
}

/// A tab that is dropped on a pane gets a bar of its own under that pane's. This makes the two bars one.
fn unnest_tabs(tiles: &mut Tiles<Pane>) -> Option<()> {
    let tabs = |tile: TileId| match tiles.get_container(tile)? {
        Container::Tabs(tabs) => Some(tabs),
        _ => None,
    };
    let nested = tiles.tile_ids().filter_map(|outer| {
        tabs(outer)?
            .children
            .iter()
            .enumerate()
            .find_map(|(at, &inner)| Some((outer, at, tabs(inner)?.clone())))
    });
    let (outer, at, inner) = nested.min_by_key(|(outer, ..)| outer.0)?;
    let Some(Tile::Container(Container::Tabs(outer))) = tiles.get_mut(outer) else { return None };
    outer.children.splice(at..=at, inner.children);
    outer.active = inner.active;
    Some(())
}

/// Those of the panes that show within a tile.
fn titles(tiles: &Tiles<Pane>, tile: TileId) -> Vec<&'static str> {
    match tiles.get(tile) {
        Some(Tile::Pane(pane)) => vec![pane.title()],
        Some(Tile::Container(group)) => {
            group.active_children(tiles).flat_map(|it| titles(tiles, it)).collect()
        }
        None => Vec::new(),
    }
}

struct Tabs<'a> {
    views: &'a mut Views,
    session: &'a mut Session,
    palette: &'static theme::Palette,
}

impl egui_tiles::Behavior<Pane> for Tabs<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _tile: TileId, pane: &mut Pane) -> UiResponse {
        ui.painter().rect_filled(ui.max_rect(), 0.0, self.palette.panel);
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
        let Some(pane) =
            tabs.active.and_then(|tile| tiles.get_pane(&tile)).filter(|pane| **pane != Pane::Project)
        else {
            return;
        };
        let (glyph, verb) = if self.session.window.maximised {
            (icon::CORNERS_IN, "Restore")
        } else {
            (icon::CORNERS_OUT, "Maximise")
        };
        ui.add_space(2.0);
        if widgets::icon_button(ui, glyph, &format!("{verb} {}", pane.title())).clicked() {
            self.session.ask_dock(Request::ToggleMaximised(*pane));
        }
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
