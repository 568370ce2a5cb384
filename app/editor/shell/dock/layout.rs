//! One workspace's arrangement of panes.

use eframe::egui::Vec2;
use egui_tiles::{Container, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use super::defaults;
use crate::editor::session::{Workspace, pane::Pane};

#[derive(Serialize, Deserialize)]
pub struct Layout {
    tree: Tree<Pane>,
    /// The size that the default layout was made for. There is none once the designer has rearranged it.
    fitted_to: Option<Vec2>,
    #[serde(skip)]
    maximised: Option<Tree<Pane>>,
}

impl Layout {
    pub fn new(workspace: Workspace, size: Vec2) -> Self {
        Self { tree: defaults::layout(workspace, size), fitted_to: Some(size), maximised: None }
    }

    /// Makes a default layout afresh for another size, so that a larger window goes to the main pane.
    pub fn fit(&mut self, workspace: Workspace, size: Vec2) {
        if self.tree.is_empty() || self.fitted_to.is_some_and(|fitted| fitted != size) {
            let tiles = self.tree.active_tiles();
            let in_front: Vec<_> =
                tiles.iter().filter_map(|it| self.tree.tiles.get_pane(it)).copied().collect();
            (self.tree, self.fitted_to) = (defaults::layout(workspace, size), Some(size));
            // Where two groups have become one, the pane that came first stays in front.
            for pane in Pane::ALL.into_iter().rev().filter(|pane| in_front.contains(pane)) {
                self.activate(pane);
            }
        }
    }

    /// From now on the layout is the designer's, whatever the window's size.
    pub fn keep(&mut self) {
        self.fitted_to = None;
    }

    /// The tree to draw.
    pub fn shown(&mut self) -> &mut Tree<Pane> {
        self.maximised.as_mut().unwrap_or(&mut self.tree)
    }

    pub fn has(&self, pane: Pane) -> bool {
        self.tree.tiles.find_pane(&pane).is_some()
    }

    pub fn bring_to_front(&mut self, pane: Pane) {
        self.activate(pane);
        self.maximised.take_if(|tree| tree.tiles.find_pane(&pane).is_none());
    }

    pub fn raise(&mut self, pane: Pane, unless_over: Pane) {
        let tiles = &self.tree.tiles;
        let group = |pane| tiles.parent_of(tiles.find_pane(&pane)?);
        let is_in_front =
            |pane| tiles.find_pane(&pane).is_some_and(|it| self.tree.active_tiles().contains(&it));
        if !(is_in_front(unless_over) && group(pane) == group(unless_over)) {
            self.activate(pane);
        }
    }

    fn activate(&mut self, pane: Pane) {
        self.tree.make_active(|_, tile| *tile == Tile::Pane(pane));
    }

    pub fn is_maximised(&self) -> bool {
        self.maximised.is_some()
    }

    pub fn toggle_maximised(&mut self, pane: Pane) {
        if self.maximised.take().is_none() {
            self.maximised = Some(Tree::new_tabs("maximised", vec![pane]));
        }
    }

    /// Adds a pane as a tab beside another, or else to the largest group of tabs.
    pub fn add(&mut self, pane: Pane, beside: Option<Pane>) {
        let tiles = &mut self.tree.tiles;
        let area = |tile: &TileId| tiles.rect(*tile).map_or(0.0, |rect| rect.area());
        let groups = tiles.tile_ids().filter(|tile| tabs(tiles, *tile).is_some());
        let largest = groups.max_by(|a, b| area(a).total_cmp(&area(b)));
        let group = beside.and_then(|other| tiles.parent_of(tiles.find_pane(&other)?)).or(largest);
        let added = tiles.insert_pane(pane);
        if let Some(Tile::Container(group)) = group.and_then(|group| tiles.get_mut(group)) {
            group.add_child(added);
        }
        self.keep();
        self.bring_to_front(pane);
    }

    pub fn close(&mut self, pane: Pane) {
        if let Some(tile) = self.tree.tiles.find_pane(&pane) {
            self.tree.remove_recursively(tile);
        }
        self.maximised = None;
        self.keep();
    }

    /// A tab that is dropped on a pane gets a bar of its own under that pane's. This joins the two bars, and
    /// returns whether there were any to join.
    pub fn join_nested_tabs(&mut self) -> bool {
        let tiles = &mut self.tree.tiles;
        let nested = tiles.tile_ids().filter_map(|outer| {
            let mut children = tabs(tiles, outer)?.children.iter().enumerate();
            children.find_map(|(at, &inner)| Some((outer, at, tabs(tiles, inner)?.clone())))
        });
        let Some((outer, at, inner)) = nested.min_by_key(|(outer, ..)| outer.0) else { return false };
        if let Some(Tile::Container(Container::Tabs(outer))) = tiles.get_mut(outer) {
            outer.children.splice(at..=at, inner.children);
            outer.active = inner.active;
        }
        true
    }
}

fn tabs(tiles: &Tiles<Pane>, tile: TileId) -> Option<&egui_tiles::Tabs> {
    let Container::Tabs(tabs) = tiles.get_container(tile)? else { return None };
    Some(tabs)
}
