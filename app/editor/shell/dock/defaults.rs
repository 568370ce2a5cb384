//! Each workspace's default layout. The side panes get the room that they need, and the main pane all the rest.

use eframe::egui::Vec2;
use egui_tiles::{Linear, LinearDir, TileId, Tiles, Tree};

use crate::editor::session::{Workspace, pane::Pane};

/// In a lower window than this, the card is a tab behind the inspector.
const ROOM_FOR_CARD: f32 = 960.0;
/// In a narrower window than this, Logic gives the project's column to the graph.
const ROOM_FOR_PROJECT: f32 = 1400.0;

pub fn layout(workspace: Workspace, size: Vec2) -> Tree<Pane> {
    let mut dock = Builder { tiles: Tiles::default(), size };
    let root = match workspace {
        Workspace::Tune => dock.tune(),
        Workspace::Logic => dock.logic(),
        Workspace::Level => dock.level(),
        Workspace::Review => dock.review(),
    };
    Tree::new(eframe::egui::Id::new(("dock", workspace)), root, dock.tiles)
}

struct Builder {
    tiles: Tiles<Pane>,
    size: Vec2,
}

/// How much of a row or a column a tile takes.
#[derive(Clone, Copy)]
enum Extent {
    Points(f32),
    Rest,
}

use Extent::{Points, Rest};

impl Builder {
    fn tune(&mut self) -> TileId {
        let files = self.tabs(&[Pane::Project, Pane::Outliner]);
        let main = self.tabs(&[Pane::Preview, Pane::Compare]);
        let time = self.tabs(&[Pane::Timeline, Pane::Events, Pane::Problems]);
        let middle = self.column(&[(main, Rest), (time, Points((self.size.y * 0.19).max(150.0)))]);
        let settings = if self.size.y < ROOM_FOR_CARD {
            self.tabs(&[Pane::Inspector, Pane::Card, Pane::Why])
        } else {
            let (inspector, card) = (self.tabs(&[Pane::Inspector, Pane::Why]), self.tabs(&[Pane::Card]));
            self.column(&[(inspector, Rest), (card, Points(self.size.y * 0.38))])
        };
        self.row(&[(files, self.width(228.0, 0.18)), (middle, Rest), (settings, self.width(360.0, 0.27))])
    }

    fn logic(&mut self) -> TileId {
        let main = self.tabs(&[Pane::Machine, Pane::Curves, Pane::Overview]);
        let is_wide = self.size.x >= ROOM_FOR_PROJECT;
        let preview = self.tabs(&[Pane::Preview, Pane::Timeline, Pane::Problems]);
        let settings = match is_wide {
            true => self.tabs(&[Pane::Inspector, Pane::Why]),
            false => self.tabs(&[Pane::Inspector, Pane::Why, Pane::Project]),
        };
        let side = self.column(&[(preview, Points(self.size.y * 0.38)), (settings, Rest)]);
        let mut parts = vec![(main, Rest), (side, self.width(440.0, 0.28))];
        if is_wide {
            parts.insert(0, (self.tabs(&[Pane::Project]), self.width(228.0, 0.15)));
        }
        self.row(&parts)
    }

    fn level(&mut self) -> TileId {
        let things = self.tabs(&[Pane::Outliner, Pane::Mission, Pane::Project]);
        let main = self.tabs(&[Pane::Preview]);
        let settings = self.tabs(&[Pane::Inspector, Pane::Problems]);
        self.row(&[(things, self.width(290.0, 0.2)), (main, Rest), (settings, self.width(340.0, 0.25))])
    }

    fn review(&mut self) -> TileId {
        let main = self.tabs(&[Pane::Timeline, Pane::Checks, Pane::Analysis, Pane::Playtests]);
        let lists = self.tabs(&[Pane::Events, Pane::Variables, Pane::Problems]);
        let left = self.column(&[(main, Rest), (lists, Points((self.size.y * 0.23).max(180.0)))]);
        let preview = self.tabs(&[Pane::Preview]);
        let why = self.tabs(&[Pane::Why, Pane::Inspector, Pane::Project]);
        let right = self.column(&[(preview, Points(self.size.y * 0.44)), (why, Rest)]);
        self.row(&[(left, Rest), (right, self.width(520.0, 0.32))])
    }

    /// So many points, but no more than a share of the window's width.
    fn width(&self, points: f32, share: f32) -> Extent {
        Points(points.min(self.size.x * share))
    }

    fn tabs(&mut self, panes: &[Pane]) -> TileId {
        let panes = panes.iter().map(|pane| self.tiles.insert_pane(*pane)).collect();
        self.tiles.insert_tab_tile(panes)
    }

    fn row(&mut self, parts: &[(TileId, Extent)]) -> TileId {
        self.split(LinearDir::Horizontal, self.size.x, parts)
    }

    fn column(&mut self, parts: &[(TileId, Extent)]) -> TileId {
        self.split(LinearDir::Vertical, self.size.y, parts)
    }

    fn split(&mut self, direction: LinearDir, room: f32, parts: &[(TileId, Extent)]) -> TileId {
        let share = |extent| match extent {
            Points(points) => Some((points / room).min(0.45)),
            Rest => None,
        };
        let rest = 1.0 - parts.iter().filter_map(|(_, extent)| share(*extent)).sum::<f32>();
        let mut linear = Linear::new(direction, parts.iter().map(|(tile, _)| *tile).collect());
        for (tile, extent) in parts {
            // The shares average 1, which is what a pane gets when it is docked beside these.
            linear.shares.set_share(*tile, share(*extent).unwrap_or(rest) * parts.len() as f32);
        }
        self.tiles.insert_container(linear)
    }
}
