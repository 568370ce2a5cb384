use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec2;
use lookout_project::{FileId, Project};
use lookout_schema::{Diagnostic, Name, Problem, Severity};
use lookout_sim::{
    Stage,
    analysis::Progress,
    def::{LevelDef, ScenarioDef},
    mission::{self, Answer, Difficulty, Finder, Pinch, Route, Window},
};
use serde_json::{Value, json};

use super::{Failure, Outcome, json::short, open, output::with_progress, warn};
use crate::{
    analysis::as_written,
    text::{mission as text, words::capitalised},
};

/// Find the quickest way through a scenario's mission that no guard notices
#[derive(clap::Args)]
pub(super) struct FindRoute {
    /// A scenario's file, or its name in this project or the stock one
    scenario: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Save a copy of the scenario, with the route as the target's script
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Also measure other routes, choke points, each guard's blame, start times and slips
    #[arg(long)]
    difficulty: bool,
    /// Put a layer, such as `hard`, over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Allow glimpses that leave every guard short of Suspicious
    #[arg(long)]
    glimpses: bool,
    /// Allow so many throws, in place of the mission's number
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(0..=2))]
    throws: Option<u32>,
    /// Allow so many takedowns, in place of the mission's number
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(0..=2))]
    takedowns: Option<u32>,
    /// The distance between the places that are tried, in place of the mission's
    #[arg(long, value_name = "METRES")]
    grid: Option<f32>,
}

struct Findings {
    answer: Answer,
    window: Option<Window>,
    difficulty: Option<Difficulty>,
    grid: f32,
    horizon: f32,
}

impl FindRoute {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (project, id, stage) = open::staged(&self.scenario, &self.layer)?;
        let as_error =
            |problem| project.document().locate(&id, Problem { severity: Severity::Error, ..problem });
        let problems = Vec::from_iter(mission::problems(&stage).into_iter().map(as_error));
        if !problems.is_empty() {
            return Err(problems.into());
        }
        let stage = self.with_options(&stage)?;
        let found = with_progress("Searching", |progress| {
            let mut finder = Finder::new(&stage, progress)?;
            Ok(Findings {
                answer: finder.quickest(progress)?,
                window: finder.window(progress)?,
                difficulty: self.difficulty.then(|| finder.difficulty(progress)).transpose()?,
                grid: finder.grid(),
                horizon: finder.horizon(),
            })
        })?;
        if let Some((path, route)) = self.write.as_ref().zip(found.answer.route()) {
            self.save(&project, &id, &stage, route, path)?;
        }
        if self.json {
            found.json(stage.def()).try_for_each(|line| writeln!(out, "{line}"))?;
        } else {
            found.print(stage.def(), out)?;
        }
        found.answer.route().map(drop).ok_or(Failure::Check)
    }

    fn with_options(&self, stage: &Stage) -> Result<Arc<Stage>, Failure> {
        let mut def = stage.def().clone();
        if let Some(mission) = &mut def.mission {
            mission.glimpses |= self.glimpses;
            mission.throws = self.throws.unwrap_or(mission.throws);
            mission.takedowns = self.takedowns.unwrap_or(mission.takedowns);
            mission.grid = self.grid.unwrap_or(mission.grid);
        }
        let staged = Stage::new(def, stage.library().clone(), &mut stage.level().clone().into());
        staged.map_err(|problems| lookout_sim::analysis::Stopped::from(problems).into())
    }

    fn save(&self, project: &Project, id: &FileId, stage: &Stage, route: &Route, path: &Path) -> Outcome {
        let own = as_written(project.document(), id);
        let mut own = own.ok_or_else(|| Diagnostic::about(id.path(), "this scenario cannot be read"))?;
        // The route holds only with the layers that it was found under.
        stage.library().switch_on(&mut own, &self.layer);
        route.apply(stage, &mut own, &Progress::default())?;
        warn(&project.write_copy(id, &own, path)?);
        Ok(())
    }
}

fn point(at: Vec2) -> [f64; 2] {
    at.to_array().map(|metres| short((metres * 100.0).round() / 100.0))
}

fn steps(route: &Route) -> Vec<String> {
    route.script.iter().map(text::step).collect()
}

impl Findings {
    fn verdict(&self, def: &ScenarioDef) -> String {
        let glimpses = def.mission.as_ref().is_some_and(|mission| mission.glimpses);
        text::verdict(&def.level, glimpses, &self.answer, self.window.as_ref())
    }

    fn print(&self, def: &ScenarioDef, out: &mut impl Write) -> std::io::Result<()> {
        writeln!(out, "{}", self.verdict(def))?;
        for step in self.answer.route().iter().flat_map(|route| steps(route)) {
            writeln!(out, "  {step}")?;
        }
        self.difficulty.as_ref().map_or(Ok(()), |difficulty| print_difficulty(&def.level, difficulty, out))
    }

    fn json(&self, def: &ScenarioDef) -> impl Iterator<Item = Value> {
        let route = self.answer.route();
        let mut first = json!({
            "found": route.is_some(),
            "seconds": route.map(|route| short(route.seconds)),
            "grid": short(self.grid),
            "horizon": short(self.horizon),
            "verdict": self.verdict(def),
        });
        match &self.answer {
            Answer::Beatable(route) => {
                first["goals"] = json!(Vec::from_iter(route.goals.iter().copied().map(short)));
                first["steps"] = json!(steps(route));
            }
            Answer::Unbeatable(none) => {
                first["furthest"] = json!(point(none.furthest));
                first["goals_reached"] = json!(none.goals_reached);
                first["closed_by"] = json!(none.closure.guards());
            }
        }
        if let Some(window) = &self.window {
            first["window"] = json!(short(window.seconds));
            if let Some(Pinch::At { place, guards }) = &window.pinch {
                first["tightest"] = json!({"at": point(*place), "guards": guards});
            }
        }
        std::iter::once(first).chain(self.difficulty.iter().flat_map(difficulty_json))
    }
}

fn difficulty_json(difficulty: &Difficulty) -> Vec<Value> {
    let routes = difficulty.routes.iter().map(|it| {
        json!({
            "route": format!("{:?}", it.kind).to_lowercase(),
            "seconds": short(it.route.seconds),
            "start_times": short(it.start_times),
            "with_slips": short(it.with_slips),
            "closeness": short(it.closeness.total),
            "steps": steps(&it.route),
        })
    });
    let choke_points = difficulty.choke_points.iter().map(|&at| json!({"choke_point": point(at)}));
    let guards = difficulty.blame.iter().map(|it| {
        json!({
            "guard": it.guard,
            "blame": short(it.share),
            "saves": it.saves.map(short),
            "closes_the_way": it.closes_the_way,
            "makes_a_difference": it.makes_a_difference(),
        })
    });
    routes.chain(choke_points).chain(guards).collect()
}

fn print_difficulty(level: &LevelDef, difficulty: &Difficulty, out: &mut impl Write) -> std::io::Result<()> {
    if !difficulty.routes.is_empty() {
        writeln!(
            out,
            "\n{:<18}{:>8}{:>13}{:>12}{:>11}  nearest",
            "route", "time", "start times", "with slips", "closeness"
        )?;
    }
    for (index, it) in difficulty.routes.iter().enumerate() {
        let [starts, slips] = [it.start_times, it.with_slips].map(text::share);
        let (name, time) = (text::route_name(difficulty, index), text::seconds(it.route.seconds));
        let (closeness, nearest) = (it.closeness.total, text::nearest(level, &it.closeness));
        writeln!(out, "{name:<18}{time:>8}{starts:>13}{slips:>12}{closeness:>11.2}  {nearest}")?;
    }
    for &at in &difficulty.choke_points {
        writeln!(out, "Every route passes a choke point {}.", text::place(level, at))?;
    }
    if let Some(warning) = text::bypass(difficulty) {
        writeln!(out, "{}.", capitalised(&warning))?;
    }
    let width = difficulty.blame.iter().map(|it| it.guard.chars().count()).max();
    for (index, it) in difficulty.blame.iter().enumerate() {
        let (gap, width) = (if index == 0 { "\n" } else { "" }, width.unwrap_or(0));
        writeln!(out, "{gap}{:<width$}{:>6}  {}", it.guard.as_str(), text::share(it.share), text::blame(it))?;
    }
    Ok(())
}
