//! Draws a pane by its name.

use std::collections::BTreeMap;

use eframe::egui::Ui;

use crate::editor::{
    features::{
        analysis, checks, compare, events, graph, inspector, mission, outliner, playtests, preview::Preview,
        problems, project_tree, timeline, variables, why,
    },
    session::{Session, Workspace, pane::Pane},
};

/// Each pane's own view: what is open, searched for or zoomed into.
#[derive(Default)]
pub struct Views {
    project: project_tree::ProjectTree,
    outliner: outliner::Outliner,
    mission: mission::MissionPane,
    /// Each workspace has its own camera, since its preview has its own size and purpose.
    previews: BTreeMap<Workspace, Preview>,
    compare: compare::Compare,
    machine: graph::MachinePane,
    curves: graph::CurvesPane,
    overview: graph::OverviewPane,
    inspector: inspector::Inspector,
    card: analysis::CardPane,
    analysis: analysis::AnalysisPane,
    timeline: timeline::Timeline,
    events: events::Events,
    playtests: playtests::Playtests,
}

impl Views {
    pub fn show(&mut self, pane: Pane, ui: &mut Ui, session: &Session) {
        self.previews.values_mut().for_each(|preview| preview.forget_other_runs(session));
        let inspector = &mut |ui: &mut Ui, session: &Session| self.inspector.show(ui, session);
        match pane {
            Pane::Project => self.project.show(ui, session),
            Pane::Outliner => self.outliner.show(ui, session),
            Pane::Mission => self.mission.show(ui, session),
            Pane::Preview => self.previews.entry(session.workspace()).or_default().show(ui, session),
            Pane::Compare => self.compare.show(ui, session),
            Pane::Machine => self.machine.show(ui, session, inspector),
            Pane::Curves => self.curves.show(ui, session, inspector),
            Pane::Overview => self.overview.show(ui, session, inspector),
            Pane::Inspector => inspector(ui, session),
            Pane::Why => why::show(ui, session),
            Pane::Card => self.card.show(ui, session),
            Pane::Analysis => self.analysis.show(ui, session),
            Pane::Timeline => self.timeline.show(ui, session),
            Pane::Variables => variables::show(ui, session),
            Pane::Events => self.events.show(ui, session),
            Pane::Problems => problems::show(ui, session),
            Pane::Checks => checks::show(ui, session),
            Pane::Playtests => self.playtests.show(ui, session),
        }
    }
}
