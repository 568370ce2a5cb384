use std::{io::Write, path::PathBuf};

use glam::Vec2;
use lookout_runtime::Stance;
use lookout_schema::Name;
use lookout_sim::{
    Simulation,
    analysis::{Grid, LevelMap, Progress, Spot, detection_map, watched_map},
};
use serde_json::json;

use super::{Failure, Outcome, json::short, open};
use crate::{
    editor::ui::level_view::map_image::{self, MapKind, Scale},
    text::words::number,
};

/// The most characters across that a map takes as text.
const TEXT_WIDTH: usize = 100;

/// Map how soon a target is detected at each place, or how much each place is watched
#[derive(clap::Args)]
pub(super) struct Map {
    /// A scenario's file, or its name in this project or the stock one
    scenario: PathBuf,
    /// Map the share of an undisturbed patrol for which each place is watched
    #[arg(long, conflicts_with_all = ["at", "within"])]
    watched: bool,
    /// Hold the guards as they are at this time
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    at: f64,
    /// A place where nobody is detected within this time is safe
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    within: f32,
    /// stand, crouch or prone
    #[arg(long, default_value = "stand", value_parser = open::stance)]
    stance: Stance,
    /// The width of a cell
    #[arg(long, value_name = "METRES", default_value_t = 0.5)]
    cell: f32,
    /// Put a layer over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Also save it as a picture with a legend
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one JSON object with every cell
    #[arg(long)]
    json: bool,
}

impl Map {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let (project, _, stage) = open::staged(&self.scenario, &self.layer)?;
        let (duration, progress) = (stage.def().duration, &Progress::default());
        if !(0.0..=duration).contains(&(self.at as f32)) {
            return Err(Failure::usage(format!("--at must be from 0 to {duration} s, not {}", self.at)));
        }
        if !(0.0..=600.0).contains(&self.within) {
            return Err(Failure::usage(format!("--within must be from 0 to 600 s, not {}", self.within)));
        }
        let (grid, mut moment) = (Grid::of_level(&stage, self.cell)?, Simulation::new(stage.clone()));
        while moment.tick() < stage.tick_at(self.at) {
            moment.step();
        }
        let (kind, map) = if self.watched {
            (MapKind::Watched, watched_map(&stage, grid, self.stance, progress)?)
        } else {
            (MapKind::Detection, detection_map(&moment, grid, self.stance, self.within, progress)?)
        };
        let scale = Scale::of(kind, &map);
        if let Some(path) = &self.png {
            project.write_report(
                path,
                &map_image::png(&map, scale, self.stance, &moment).map_err(Failure::usage)?,
            )?;
        }
        if self.json {
            writeln!(out, "{}", self.as_json(&map))?;
        } else {
            writeln!(out, "{}", scale.title(self.stance))?;
            print(&map, scale, &moment, out)?;
        }
        Ok(())
    }

    fn as_json(&self, map: &LevelMap) -> serde_json::Value {
        let cell = |spot: &Spot| match spot {
            Spot::Exposed(value) => json!(short(*value)),
            Spot::Safe if self.watched => json!(0),
            Spot::Safe => json!(null),
            Spot::Solid => json!("solid"),
        };
        let rows = map.spots.chunks(map.grid.columns).map(|row| Vec::from_iter(row.iter().map(cell)));
        json!({
            "map": if self.watched { "watched" } else { "detection" },
            "stance": self.stance,
            "origin": map.grid.origin.to_array().map(short),
            "cell": short(map.grid.cell),
            "safe_share": short(map.safe_share()),
            "rows": Vec::from_iter(rows),
        })
    }
}

/// Which tenth of the scale a value is in.
pub(super) fn digit(value: f32, scale: Scale) -> char {
    char::from(b'0' + ((value / scale.most * 10.0) as u8).min(9))
}

/// Draws a map in characters, with `marks` and then the guards over it. Returns a sentence that gives its corners.
pub(super) fn print_cells(
    map: &LevelMap,
    scale: Scale,
    moment: &Simulation,
    marks: &[(Vec2, char)],
    out: &mut impl Write,
) -> std::io::Result<String> {
    let (grid, area) = (map.grid, map.grid.area());
    // A character is about twice as tall as it is wide.
    let across = grid.columns.div_ceil(TEXT_WIDTH);
    let block = |index: usize| (index / grid.columns / (2 * across), index % grid.columns / across);
    let guards = moment.guards().iter().filter(|guard| !guard.is_down()).map(|guard| (guard.position(), 'G'));
    let marks = marks.iter().copied().chain(guards);
    let marks = Vec::from_iter(marks.filter_map(|(at, mark)| Some((block(grid.index_at(at)?), mark))));
    for row in (0..grid.rows).step_by(2 * across).rev() {
        let glyph = |index: usize| match (marks.iter().find(|(at, _)| *at == block(index)), map.spots[index])
        {
            (Some(&(_, mark)), _) => mark,
            (None, Spot::Solid) => '#',
            (None, Spot::Safe) => '.',
            (None, Spot::Exposed(value)) => digit(value, scale),
        };
        let cells = (row * grid.columns..(row + 1) * grid.columns).step_by(across);
        writeln!(out, "{}", cells.map(glyph).collect::<String>())?;
    }
    let [from, to] =
        [area.min, area.max].map(|corner| format!("({}, {})", number(corner.x), number(corner.y)));
    Ok(format!("From {from} to {to}."))
}

fn print(map: &LevelMap, scale: Scale, moment: &Simulation, out: &mut impl Write) -> std::io::Result<()> {
    let (corners, step) = (print_cells(map, scale, moment, &[], out)?, scale.text(scale.most / 10.0));
    writeln!(out, "{corners} Digits count steps of {step}; G guard, # solid, . {}.", scale.safe())?;
    writeln!(out, "{}", crate::text::measures::safe_share(map, moment.stage()))
}
