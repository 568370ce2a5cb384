//! The route finder's findings about the open scenario, kept up to date in the background.

use std::sync::{Arc, Mutex, PoisonError};

use lookout_project::Document;
use lookout_schema::{Described, Name};
use lookout_sim::{
    Stage,
    analysis::{Progress, Stopped},
    def::{ScenarioDef, TargetDef},
    mission::{self, Answer, Difficulty, Finder, Referee, Route, Window},
};

use super::Session;
use crate::editor::ui::background::Background;

/// A stage, which is asked about again only when it changes in a way that matters to its mission.
#[derive(Clone)]
pub struct Question(pub Arc<Stage>);

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The first finding. Its finder goes on to the others.
pub struct Verdict {
    pub answer: Answer,
    finder: Mutex<Finder>,
}

/// A route that the preview plays in place of the target's own script.
pub struct Watched {
    pub name: String,
    /// When it is over, in seconds, until the playhead has got there.
    pub end: Option<f64>,
    /// The document that it was chosen in, and the same with the route in it.
    document: Document,
    trial: Document,
}

/// A take that played the mission to its end.
pub struct Played {
    pub take: Name,
    pub referee: Referee,
}

/// Each finding takes longer than the one before, and starts when that one is there.
#[derive(Default)]
pub struct MissionSearch {
    /// The latest stage, and the question that it comes to.
    asked: Option<(Arc<Stage>, Question)>,
    generation: u64,
    pub verdict: Background<Question, Verdict>,
    pub window: Background<Question, Option<Window>>,
    pub difficulty: Background<Question, Difficulty>,
    /// The index of the route that is drawn, among the difficulty's.
    pub chosen: usize,
    pub watched: Option<Watched>,
    /// It waits here for its summary to be shown.
    pub played: Option<Played>,
}

impl Verdict {
    fn new(Question(stage): &Question, progress: &Progress) -> Result<Self, Stopped> {
        let mut finder = Finder::new(stage, progress)?;
        Ok(Self { answer: finder.quickest(progress)?, finder: Mutex::new(finder) })
    }

    fn ask<T>(&self, ask: impl FnOnce(&mut Finder) -> T) -> T {
        ask(&mut self.finder.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl MissionSearch {
    pub(super) fn follow(session: &mut Session) {
        let has_mission = |stage: &Arc<Stage>| stage.def().mission.is_some() && session.scenario().is_some();
        let stage = session.recording().map(|run| Arc::clone(run.stage())).filter(has_mission);
        let (ctx, generation, wants_difficulty) =
            (&session.ctx, session.run.generation, session.requests.wants_difficulty());
        let search = &mut session.mission;
        if search.generation != generation || stage.is_none() && search.asked.is_some() {
            *search = Self { generation, ..Self::default() };
        }
        let Some(stage) = stage else { return };
        let question = match search.asked.take() {
            Some((last, question)) if Arc::ptr_eq(&last, &stage) || mission::is_same(&last, &stage) => {
                question
            }
            _ => {
                // The later findings are of the old question, and would only keep the cores from the new one.
                (search.window, search.difficulty, search.chosen) = Default::default();
                Question(Arc::clone(&stage))
            }
        };
        search.asked = Some((stage, question.clone()));
        search.verdict.follow(ctx, question.clone(), Verdict::new);
        let Some(verdict) = search.current(&search.verdict).cloned() else { return };
        let asker = Arc::clone(&verdict);
        search.window.follow(ctx, question.clone(), move |_, progress| asker.ask(|it| it.window(progress)));
        if search.window.answer().is_some() && (wants_difficulty || search.difficulty.is_running()) {
            search
                .difficulty
                .follow(ctx, question, move |_, progress| verdict.ask(|it| it.difficulty(progress)));
        }
    }

    fn current<'a, A: Send + 'static>(&self, work: &'a Background<Question, A>) -> Option<&'a Arc<A>> {
        let (asked, answer) = work.answer()?;
        self.asked.as_ref().is_some_and(|(_, question)| question == asked).then_some(answer)
    }

    /// The stage that the findings are about, or will be.
    pub fn stage(&self) -> Option<&Arc<Stage>> {
        self.asked.as_ref().map(|(stage, _)| stage)
    }

    /// There is none while it is out of date, and the same goes for the next two.
    pub fn answer(&self) -> Option<&Answer> {
        self.current(&self.verdict).map(|verdict| &verdict.answer)
    }

    pub fn window(&self) -> Option<&Window> {
        Option::as_ref(self.current(&self.window)?)
    }

    pub fn difficulty(&self) -> Option<&Difficulty> {
        self.current(&self.difficulty).map(Arc::as_ref)
    }

    /// The chosen route, or with no route, the attempt that gets furthest.
    pub fn shown(&self) -> Option<&Route> {
        let chosen = self.difficulty().and_then(|difficulty| difficulty.routes.get(self.chosen));
        chosen.map(|rated| &rated.route).or(match self.answer()? {
            Answer::Beatable(route) => Some(route),
            Answer::Unbeatable(none) => Some(&none.attempt),
        })
    }

    pub fn is_running(&self) -> bool {
        self.verdict.is_running() || self.window.is_running() || self.difficulty.is_running()
    }

    /// Starts whatever was cancelled again.
    pub fn retry(&mut self) {
        (self.verdict, self.window, self.difficulty) = Default::default();
    }
}

impl Session {
    /// The mission's target as the run on screen has it.
    pub(crate) fn player(&self) -> Option<&TargetDef> {
        let def = self.mission.stage()?.def();
        def.targets.get(def.player()?)
    }

    /// The document with a change to one of the open scenario's targets.
    pub(crate) fn with_target(
        &self,
        like: &TargetDef,
        change: impl FnOnce(&mut TargetDef),
    ) -> Result<Document, String> {
        self.with_scenario(|def| change(def.own_target(like)))
    }

    /// The same for a change of where it goes. A mission's target then no longer leaves at its old route's end.
    pub(crate) fn with_steered(
        &self,
        like: &TargetDef,
        change: impl FnOnce(&mut TargetDef),
    ) -> Result<Document, String> {
        self.with_scenario(|def| {
            change(def.own_target(like));
            if self.player().is_some_and(|player| player.name == like.name) {
                def.cancel_removal(&like.name);
            }
        })
    }

    fn with_scenario(&self, change: impl FnOnce(&mut ScenarioDef)) -> Result<Document, String> {
        let scenario = self.scenario().ok_or("no scenario is open")?;
        let mut def: ScenarioDef = self.def(scenario).ok_or("the scenario cannot be read")?;
        change(&mut def);
        self.document().with_values(scenario, &def.to_node())
    }

    /// Plays a route for the mission's target from the start, and changes no file.
    pub(crate) fn watch_route(&self, name: String, route: &Route) {
        let Some((player, stage)) = self.player().zip(self.mission.stage()) else { return };
        let Ok(trial) = self.with_scenario(|def| route.play_and_leave(stage, def)) else { return };
        self.select_target(Some(&player.name));
        let watched =
            Watched { name, end: Some(route.end().into()), document: self.document().clone(), trial };
        self.queue(|session| {
            session.mission.watched = Some(watched);
            (session.playback.seconds, session.playback.playing) = (0.0, true);
        });
    }

    /// Keeps the watched route in the preview until the document changes, and pauses where it ends.
    pub(super) fn keep_watching(&mut self) {
        self.mission.watched.take_if(|watched| watched.document != *self.project.document());
        let Some(watched) = &mut self.mission.watched else { return };
        if let Some(end) = watched.end.take_if(|end| self.playback.playing && self.playback.seconds >= *end) {
            (self.playback.seconds, self.playback.playing) = (end, false);
        }
        let trial = watched.trial.clone();
        self.try_out(&trial);
    }
}
