//! What is said of a game's run: the scenario made of it, and the changes that are tried in it.

use lookout_project::{Brought, TriedChange};
use lookout_runtime::Sense;
use lookout_schema::{Node, Value};
use lookout_sim::{
    Spotting,
    playtest::{Reenactment, Spotted},
};

use super::words::{self, count};

pub fn is_true_to_the_game(made: &Reenactment) -> bool {
    made.miss() <= Reenactment::TOLERANCE
}

/// Such as "12.5 s from 30 s on, with 3 guards and 14 walls."
pub fn contents(made: &Reenactment) -> String {
    let (length, from) = (words::number(made.def.duration), words::number(made.from as f32));
    let (guards, walls) = (count(made.def.guards.len(), "guard"), count(made.def.level.walls.len(), "wall"));
    format!("It covers {length} s of the game from {from} s on, with {guards} and {walls}.")
}

/// How its run compares with the game's.
pub fn comparison(made: &Reenactment) -> String {
    let spots = |it: &Spotted| format!("{} spots {} at {:.2} s", it.guard, it.target, it.seconds);
    match (&made.in_run, &made.in_game) {
        (None, None) => "Nobody is spotted in it, as in the game.".to_owned(),
        (Some(run), None) => format!("In it, {}. In the game, nobody was spotted.", spots(run)),
        (None, Some(game)) => format!("In the game, {}. That does not happen in the scenario.", spots(game)),
        (Some(run), Some(game)) if run.guard == game.guard => {
            format!("In it, {}. In the game that was at {:.2} s.", spots(run), game.seconds)
        }
        (Some(run), Some(game)) => format!("In it, {}. In the game, {}.", spots(run), spots(game)),
    }
}

/// What a designer should know before trusting it.
pub fn notes(made: &Reenactment, brought: &[Brought]) -> Vec<String> {
    let brought = brought.iter().map(|Brought { name, file }| {
        let noun = file.kind().noun();
        match *name == *file.name() {
            true => format!("The project lacks the game's {noun} {name}, so that comes with it."),
            false => format!("The project's {noun} {name} is not the game's, so it uses {file}, which is."),
        }
    });
    let left_out =
        (!made.left_out.is_empty()).then(|| format!("It leaves out {}.", made.left_out.join("; ")));
    brought.chain(left_out).collect()
}

/// Such as "gate saw player".
pub fn spotting(spotting: &Spotting) -> String {
    let verb = match spotting.sense {
        Sense::Sight => "saw",
        Sense::Hearing => "heard",
        Sense::Hit | Sense::Danger => "was attacked by",
        Sense::Ally | Sense::Squad => "was told of",
        _ => "sensed",
    };
    format!("{} {verb} {}", spotting.guard, spotting.target)
}

/// Such as "Sight: range from 15 to 20".
pub fn change(change: &TriedChange) -> String {
    let value = |node: &Node| match &node.value {
        Value::None => Some("not set".to_owned()),
        Value::Bool(on) => Some(if *on { "on" } else { "off" }.to_owned()),
        Value::Word(word) => Some(word.clone()),
        _ => node.number().map(|number| (number as f32).to_string()),
    };
    let setting = words::setting(&change.path.to_string());
    match (&change.from, &change.to) {
        (None, _) => format!("{setting} added"),
        (_, None) => format!("{setting} removed"),
        (Some(from), Some(to)) => match value(from).zip(value(to)) {
            Some((from, to)) => format!("{setting} from {from} to {to}"),
            None => format!("{setting} changed"),
        },
    }
}
