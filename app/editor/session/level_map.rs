//! The detection or watched map that is drawn over the preview.

use eframe::egui::Context;
use lookout_runtime::Stance;
use lookout_sim::{
    Simulation,
    analysis::{Grid, Progress, Stopped, WatchedMap, detection_map},
};
use std::sync::Arc;

use super::Session;
use crate::editor::ui::{
    background::Background,
    level_view::{
        heat_map::Painted,
        map_image::{MapKind, Scale},
    },
};

/// Cells grow until the map fits a texture that any graphics card can hold.
const MOST_ACROSS: f32 = 1000.0;
/// A draft's cells are this many times as wide.
const DRAFT: f32 = 4.0;

/// It lives in the session, because it stays on the preview while its controls are out of sight.
pub struct MapOverlay {
    /// `None` while it is off.
    pub kind: Option<MapKind>,
    pub options: Options,
    pub work: Background<Question, Painted>,
    /// Who watches each cell, for either kind of map. The Watched map is painted from it.
    pub watched: Background<Question, WatchedMap>,
    /// A coarse Watched map, for while the fine one is under way.
    draft: Background<Question, Painted>,
    wanted: Option<Question>,
}

/// The best map that there is so far.
pub struct Shown<'a> {
    pub asked: &'a Question,
    pub painted: &'a Arc<Painted>,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Current,
    Draft,
    OutOfDate,
}

impl Shown<'_> {
    pub fn title(&self) -> String {
        let title = self.painted.scale.title(self.asked.options.stance);
        match self.standing {
            Standing::Current => title,
            Standing::Draft => format!("Coarse draft. {title}"),
            Standing::OutOfDate => format!("Out of date. {title}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub stance: Stance,
    pub cell: f32,
    pub within: f32,
}

#[derive(Clone)]
pub struct Question {
    pub kind: MapKind,
    pub options: Options,
    pub moment: Arc<Simulation>,
    showing: u64,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.options) == (other.kind, other.options)
            && self.moment.stage().is_set_like(other.moment.stage())
            && (self.kind == MapKind::Watched || self.moment.tick() == other.moment.tick())
    }
}

impl Default for MapOverlay {
    fn default() -> Self {
        let options = Options { stance: Stance::Stand, cell: 0.5, within: 10.0 };
        let (work, watched, draft) = Default::default();
        Self { kind: None, options, work, watched, draft, wanted: None }
    }
}

impl MapOverlay {
    /// Computes the map again when the run or the playhead changes.
    pub(super) fn follow(session: &mut Session) {
        let (moment, showing, ctx) = (session.moment(), session.run.generation, session.ctx.clone());
        let overlay = &mut session.level_map;
        if overlay.kind.is_none() || overlay.work.answer().is_some_and(|(asked, _)| asked.showing != showing)
        {
            (overlay.work, overlay.watched, overlay.draft) = Default::default();
        }
        if let (Some(kind), Some(moment)) = (overlay.kind, moment) {
            let question = Question { kind, options: overlay.options, moment, showing };
            overlay.wanted = Some(question.clone());
            if kind == MapKind::Watched {
                let ctx = ctx.clone();
                overlay.draft.follow(&session.ctx, question.clone(), move |asked, progress| {
                    asked.answer(&ctx, Some(Arc::new(asked.watch(DRAFT, progress)?)), progress)
                });
            }
            let patrols = Question { kind: MapKind::Watched, ..question.clone() };
            overlay
                .watched
                .follow(&session.ctx, patrols.clone(), |asked, progress| asked.watch(1.0, progress));
            let watched = overlay.watched.answer().filter(|(asked, _)| **asked == patrols);
            let watched =
                watched.filter(|_| kind == MapKind::Watched).map(|(_, watched)| Arc::clone(watched));
            if kind == MapKind::Detection || watched.is_some() {
                overlay.work.follow(&session.ctx, question, move |asked, progress| {
                    asked.answer(&ctx, watched, progress)
                });
            }
        }
    }

    pub fn shown(&self) -> Option<Shown<'_>> {
        let is_wanted = |(asked, _): &(&Question, _)| Some(*asked) == self.wanted.as_ref();
        let ((asked, painted), standing) = match (self.work.answer(), self.draft.answer()) {
            (Some(fine), _) if is_wanted(&fine) => (fine, Standing::Current),
            (_, Some(draft)) if is_wanted(&draft) => (draft, Standing::Draft),
            (fine, draft) => (fine.or(draft)?, Standing::OutOfDate),
        };
        Some(Shown { asked, painted, standing })
    }
}

impl Question {
    fn grid(&self, coarseness: f32) -> Result<Grid, Stopped> {
        let floor = Grid::floor(self.moment.stage());
        let cell = self.options.cell.max((floor.max - floor.min).max_element() / MOST_ACROSS);
        Grid::over(floor, cell * coarseness)
    }

    fn watch(&self, coarseness: f32, progress: &Progress) -> Result<WatchedMap, Stopped> {
        WatchedMap::new(self.moment.stage(), self.grid(coarseness)?, self.options.stance, progress)
    }

    fn answer(
        &self,
        ctx: &Context,
        watched: Option<Arc<WatchedMap>>,
        progress: &Progress,
    ) -> Result<Painted, Stopped> {
        let Options { stance, within, .. } = self.options;
        let map = match watched {
            Some(watched) => watched.map.clone(),
            None => detection_map(&self.moment, self.grid(1.0)?, stance, within, progress)?,
        };
        let scale = Scale::of(self.kind, &map);
        Ok(Painted::new(ctx, map, scale))
    }
}
