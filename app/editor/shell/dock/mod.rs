//! The panes, docked in one layout for each workspace.

mod defaults;
mod layout;
mod tabs;
mod views;

use std::collections::BTreeMap;

use eframe::egui::{Ui, Vec2};

use self::{layout::Layout, tabs::Tabs, views::Views};
use crate::editor::{
    session::{
        Session, Workspace,
        pane::{Pane, Request},
    },
    ui::theme,
};

/// What is remembered between launches.
pub type Layouts = BTreeMap<Workspace, Layout>;

pub struct Dock {
    layouts: Layouts,
    views: Views,
    /// The room that the dock has in this frame.
    size: Vec2,
}

impl Dock {
    pub fn new(layouts: Layouts) -> Self {
        Self { layouts, views: Views::default(), size: Vec2::ZERO }
    }

    pub fn layouts(&self) -> &Layouts {
        &self.layouts
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.size = ui.available_size();
        for request in std::mem::take(&mut session.window.dock_requests) {
            self.carry_out(request, &mut session.preferences.workspace);
            ui.ctx().request_repaint();
        }
        let layout = fitted(&mut self.layouts, session.workspace(), self.size);
        session.window.maximised = layout.is_maximised();
        let mut tabs = Tabs { views: &mut self.views, session, palette: theme::of(ui), rearranged: false };
        layout.shown().ui(&mut tabs, ui);
        if tabs.rearranged {
            layout.keep();
        }
        if layout.join_nested_tabs() {
            ui.ctx().request_repaint();
        }
    }

    fn layout(&mut self, workspace: Workspace) -> &mut Layout {
        fitted(&mut self.layouts, workspace, self.size)
    }

    fn carry_out(&mut self, request: Request, workspace: &mut Workspace) {
        match request {
            Request::Show(pane) => self.show_pane(pane, workspace),
            Request::Raise { pane, unless_over } => self.layout(*workspace).raise(pane, unless_over),
            Request::Add { pane, beside } => self.layout(*workspace).add(pane, Some(beside)),
            Request::Close(pane) => self.layout(*workspace).close(pane),
            Request::ToggleMaximised(pane) => self.layout(*workspace).toggle_maximised(pane),
            Request::ResetLayout => drop(self.layouts.remove(workspace)),
        }
    }

    /// Stays in the open workspace if it has the pane. A pane that was closed everywhere comes back in its home.
    fn show_pane(&mut self, pane: Pane, workspace: &mut Workspace) {
        let mut nearest = [*workspace, pane.home()].into_iter().chain(Workspace::ALL);
        let found = nearest.find(|other| self.layout(*other).has(pane));
        *workspace = found.unwrap_or(pane.home());
        match found {
            Some(_) => self.layout(*workspace).bring_to_front(pane),
            None => self.layout(*workspace).add(pane, None),
        }
    }
}

fn fitted(layouts: &mut Layouts, workspace: Workspace, size: Vec2) -> &mut Layout {
    let layout = layouts.entry(workspace).or_insert_with(|| Layout::new(workspace, size));
    layout.fit(workspace, size);
    layout
}
