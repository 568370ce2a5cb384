use std::{io::Write, path::PathBuf};

use lookout_project::Kind;
use lookout_schema::Name;
use lookout_sim::analysis::{self, Progress, STANCES};
use serde_json::json;

use super::{Outcome, json::short, open};
use crate::text::{
    measures::{seconds, stance},
    words::number,
};

/// Print how fast a guard spots, how far it hears, and how long it hunts
#[derive(clap::Args)]
pub(super) struct Card {
    /// A preset's name or file. Give several to compare them
    #[arg(required = true)]
    presets: Vec<PathBuf>,
    /// Put a layer over each preset. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Print one JSON object a preset
    #[arg(long)]
    json: bool,
}

impl Card {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        for (index, preset) in self.presets.iter().enumerate() {
            let (project, id) = open::named(preset, &[Kind::Preset])?;
            let layers = open::loaded_layers(&project, &self.layer)?;
            let preset = project.document().preset(&id).to_result()?.with_layers(&layers);
            let card = analysis::Card::of(&preset, &Progress::default())?;
            if self.json {
                writeln!(out, "{}", self.as_json(id.name(), &card))?;
            } else {
                let layers: String = self.layer.iter().map(|layer| format!(" + {layer}")).collect();
                writeln!(out, "{}{}{layers}", if index == 0 { "" } else { "\n" }, id.name())?;
                print(&card, out)?;
            }
        }
        Ok(())
    }

    fn as_json(&self, preset: &str, card: &analysis::Card) -> serde_json::Value {
        let spotting = card.spotting.iter().flat_map(|curve| {
            curve.points.iter().map(|&(metres, seconds)| {
                json!({"stance": curve.stance, "distance": short(metres), "seconds": seconds.map(short)})
            })
        });
        let noises = card.noises.iter().map(|(kind, metres)| json!({"kind": kind, "range": short(*metres)}));
        let states =
            card.hunt.states.iter().map(|stay| json!({"state": stay.label, "seconds": short(stay.seconds)}));
        json!({
            "preset": preset,
            "layers": self.layer,
            "interval": short(card.interval),
            "spotting": Vec::from_iter(spotting),
            "noises": Vec::from_iter(noises),
            "hunt": Vec::from_iter(states),
            "gives_up": card.hunt.gives_up.map(short),
            "calm": card.hunt.calm.map(short),
        })
    }
}

fn print(card: &analysis::Card, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "Spots a still target straight ahead, give or take {}:", seconds(Some(card.interval)))?;
    writeln!(out, "{:>10}{}", "distance", STANCES.map(|held| format!("{:>11}", stance(held))).concat())?;
    let at = |metres: f32| -> Option<Vec<_>> {
        let times = card.spotting.iter().map(|curve| curve.points.iter().find(|point| point.0 == metres));
        times.map(|point| Some(point?.1)).collect()
    };
    let distances = card.spotting.iter().take(1).flat_map(|curve| &curve.points).map(|point| point.0);
    let rows: Vec<_> = distances.filter_map(|metres| Some((metres, at(metres)?))).collect();
    for (index, (metres, times)) in rows.iter().enumerate() {
        // A stretch with no change shows only its ends.
        let same = |other: Option<usize>| other.and_then(|it| rows.get(it)).is_some_and(|it| it.1 == *times);
        if !(same(index.checked_sub(1)) && same(Some(index + 1))) {
            let times: String = times.iter().map(|time| format!("{:>11}", seconds(*time))).collect();
            writeln!(out, "{:>8} m{times}", number(*metres))?;
        }
    }
    let furthest = card.spotting.iter().map(|curve| match curve.furthest() {
        Some((metres, _)) => format!("{:>9} m", number(metres)),
        None => format!("{:>11}", "none"),
    });
    writeln!(out, "{:>10}{}", "furthest", furthest.collect::<String>())?;
    let noises = card.noises.iter().map(|(kind, metres)| format!("{kind} {} m", number(*metres)));
    writeln!(out, "Hears: {}", Vec::from_iter(noises).join(", "))?;
    let states =
        card.hunt.states.iter().map(|stay| format!("{} {}", stay.label, seconds(Some(stay.seconds))));
    writeln!(out, "Once a target vanishes: {}", Vec::from_iter(states).join(", "))?;
    writeln!(out, "Gives up: {}. Calm again: {}.", seconds(card.hunt.gives_up), seconds(card.hunt.calm))
}
