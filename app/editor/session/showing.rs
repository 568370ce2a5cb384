//! What is on show: where the run in the panes comes from.

use lookout_project::{Document, FileId, Kind};

use super::{Playback, Playing, Session, capture::OpenCapture, live::Live};

#[derive(Default)]
pub enum Showing {
    #[default]
    Nothing,
    /// A scenario, which the worker runs as the document has it.
    Scenario(FileId),
    /// A scenario, which the worker runs with a change that has not been applied.
    Trial { scenario: FileId, document: Document },
    /// A scenario, while the designer plays one of its targets.
    Take(Box<Playing>),
    /// A game's capture. It has no scenario, so nothing in the preview can be edited.
    Capture(OpenCapture),
    /// The game that is being tuned, as it plays. It has no scenario either.
    Live(Live),
}

impl Showing {
    fn scenario(&self) -> Option<&FileId> {
        match self {
            Self::Scenario(scenario) | Self::Trial { scenario, .. } => Some(scenario),
            Self::Take(playing) => Some(&playing.file),
            Self::Nothing | Self::Capture(_) | Self::Live(_) => None,
        }
    }

    pub(super) fn trial(&self) -> Option<&Document> {
        let Self::Trial { document, .. } = self else { return None };
        Some(document)
    }

    /// Begins, changes or ends a trial. A take and a game have none.
    pub(super) fn set_trial(&mut self, trial: Option<Document>) {
        if let Self::Scenario(scenario) | Self::Trial { scenario, .. } = self {
            let scenario = scenario.clone();
            *self = match trial {
                Some(document) => Self::Trial { scenario, document },
                None => Self::Scenario(scenario),
            };
        }
    }
}

impl Session {
    pub(crate) fn showing(&self) -> &Showing {
        &self.showing
    }

    /// Whether the run is a game's, captured or live.
    pub(crate) fn shows_a_game(&self) -> bool {
        matches!(self.showing, Showing::Capture(_) | Showing::Live(_))
    }

    /// The scenario in the preview.
    pub fn scenario(&self) -> Option<&FileId> {
        self.showing.scenario()
    }

    pub(super) fn show_scenario(&mut self, id: Option<FileId>) {
        if !self.shows_a_game() && self.scenario() == id.as_ref() {
            return;
        }
        if let Some((root, id)) = self.project.root().zip(id.as_ref()) {
            self.preferences.last_scenarios.insert(root.to_owned(), id.name().to_owned());
        }
        self.show(id.map_or(Showing::Nothing, Showing::Scenario));
    }

    /// Forgets all that belonged to what was on show. A take in progress is kept first.
    pub(super) fn show(&mut self, showing: Showing) {
        self.end_take();
        if let Some(tuned) =
            self.tuned().filter(|_| self.live().is_some() && !matches!(showing, Showing::Live(_)))
        {
            tuned.game.resume();
        }
        self.showing = showing;
        self.explanations.forget();
        self.run.clear();
        self.baseline = None;
        self.selection.forget_actors();
        self.playback = Playback { speed: self.playback.speed, ..Playback::default() };
    }

    /// Follows a stock scenario to the project's own copy, and turns to another if it has gone.
    pub(super) fn revalidate_showing(&mut self) {
        match self.scenario().and_then(|id| self.current_file(id)) {
            Some(current) => {
                if let Showing::Scenario(scenario) | Showing::Trial { scenario, .. } = &mut self.showing {
                    *scenario = current;
                }
            }
            None if self.shows_a_game() => {}
            None => self.show_scenario(self.document().own(Kind::Scenario).first().cloned()),
        }
    }

    /// The file that now goes by this one's name: the project's own, or else the stock one.
    pub(super) fn current_file(&self, id: &FileId) -> Option<FileId> {
        let (document, own) = (self.document(), id.editable());
        if document.has(&own) { Some(own) } else { document.find(id.kind(), id.name()).ok() }
    }
}
