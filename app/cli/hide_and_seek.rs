use std::{io::Write, path::PathBuf};

use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::{
    Simulation,
    analysis::{self, Grid, HideRules, LevelMap, Progress, Round},
};
use serde_json::json;

use super::{Failure, Outcome, json::short, map, open};
use crate::{
    editor::ui::level_view::{hiding_places, map_image},
    text::{hide_and_seek as said, words::number},
};

/// Find how often and how soon a squad finds an intruder who runs and hides
#[derive(clap::Args)]
pub(super) struct HideAndSeek {
    /// A scenario's file, or its name in this project or the stock one
    scenario: PathBuf,
    /// Put a layer over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Also save the map as a picture with a legend
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one JSON object with every hiding place
    #[arg(long)]
    json: bool,
    /// How he hides: stand, crouch or prone
    #[arg(long, default_value = "crouch", value_parser = open::stance)]
    stance: Stance,
    #[command(flatten)]
    rules: Rules,
}

// For every command that plays it. A doc comment here would take the place of their own in the help.
#[derive(clap::Args)]
#[command(next_help_heading = "Hide and seek")]
pub(super) struct Rules {
    /// How many hiding places to try
    #[arg(long, default_value_t = HideRules::default().places)]
    places: u16,
    /// He has got away if he is not found within this time
    #[arg(long, value_name = "SECONDS", default_value_t = HideRules::default().within)]
    within: f32,
    /// The furthest that he runs
    #[arg(long, value_name = "METRES", default_value_t = HideRules::default().reach)]
    reach: f32,
    /// The squad or lone guard to whom he gives himself away [default: the nearest]
    #[arg(long, value_name = "NAME")]
    squad: Option<Name>,
}

impl Rules {
    pub fn with_stance(&self, stance: Option<Stance>) -> HideRules {
        let mut rules = HideRules::default();
        (rules.places, rules.within, rules.reach) = (self.places, self.within, self.reach);
        (rules.squad, rules.stance) = (self.squad.clone(), stance.unwrap_or(rules.stance));
        rules
    }
}

impl HideAndSeek {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (project, _, stage) = open::staged(&self.scenario, &self.layer)?;
        let rules = self.rules.with_stance(Some(self.stance));
        let game = analysis::HideAndSeek::play(&stage, &rules, &Progress::default())?;
        if let Some(path) = &self.png {
            let picture = map_image::hide_and_seek_png(&game, &stage).map_err(Failure::usage)?;
            project.write_report(path, &picture)?;
        }
        if self.json {
            return Ok(writeln!(out, "{}", as_json(&game))?);
        }
        let floor = LevelMap::blank(Grid::over(game.area(&stage), 0.5)?, &stage.def().level);
        let scale = hiding_places::scale(&game);
        let glyph = |round: &Round| round.seconds().map_or('o', |seconds| map::digit(seconds, scale));
        let marks = game.rounds.iter().map(|round| (round.place.at, glyph(round)));
        let marks = Vec::from_iter([(game.start, 'S')].into_iter().chain(marks));
        let corners = map::print_cells(&floor, scale, &Simulation::new(stage), &marks, out)?;
        let step = number(scale.most / 10.0);
        writeln!(
            out,
            "{corners} Digits count steps of {step} s until he is found; o gets away, S start, G guard."
        )?;
        Ok(writeln!(out, "{}\n{}\n{}", said::opening(&game), said::verdict(&game), said::details(&game))?)
    }
}

fn as_json(game: &analysis::HideAndSeek) -> serde_json::Value {
    let place = |round: &Round| {
        json!({
            "at": round.place.at.to_array().map(short),
            "seed": round.seed,
            "hidden": short(round.hidden),
            "found": round.seconds().map(short),
            "by": round.found.as_ref().map(|(guard, _)| guard),
        })
    };
    json!({
        "intruder": game.intruder,
        "start": game.start.to_array().map(short),
        "alarm": short(game.alarm),
        "seekers": game.seekers,
        "within": short(game.rules.within),
        "found": short(game.percent_found()),
        "time_to_find": game.median_seconds().map(short),
        "places": Vec::from_iter(game.rounds.iter().map(place)),
    })
}
