//! The encounter as words, for the C and C# players to read. A float is its bits, so nothing is rounded.

use lookout_runtime::{Answer, GuardCommand, Pose, Report, TargetId, TargetPose};

use crate::encounter::Encounter;

fn floats(numbers: &[f32]) -> String {
    numbers.iter().map(|number| number.to_bits().to_string()).collect::<Vec<_>>().join(" ")
}

fn pose(pose: Pose) -> String {
    floats(&[pose.position, pose.forward].concat())
}

fn figure(pose: TargetPose) -> String {
    format!(
        "{} {} {}",
        floats(&pose.position),
        pose.stance as u8,
        floats(&[pose.height.unwrap(), pose.speed])
    )
}

fn id(target: Option<TargetId>) -> u64 {
    target.map_or(0, u64::from)
}

fn report(report: &Report) -> String {
    match report {
        Report::Noise(noise) => {
            let numbers = floats(&[&noise.place[..], &[noise.range.unwrap_or(0.0), noise.strength]].concat());
            format!("noise {} {} {numbers}", id(noise.maker), noise.kind)
        }
        Report::Shot { by, from, to } => format!("shot {} {}", id(*by), floats(&[*from, *to].concat())),
        Report::Hit { guard, by } => format!("hit {} {}", u64::from(*guard), u64::from(*by)),
        other => panic!("the players do not know {other:?}"),
    }
}

fn command(guard: u64, command: &GuardCommand) -> String {
    match command {
        GuardCommand::Pose(stand) => format!("pose {guard} {}", pose(*stand)),
        GuardCommand::Home(home) => format!("home {guard} {}", pose(*home)),
        GuardCommand::Arrived => format!("arrived {guard}"),
        GuardCommand::Unreachable => format!("unreachable {guard}"),
        GuardCommand::Preset(_) => "reload".to_owned(),
        other => panic!("the players do not know {other:?}"),
    }
}

fn answer(answer: Answer) -> String {
    match answer {
        Answer::Clear(clear) => format!("clear {}", u8::from(clear)),
        Answer::Amount(amount) => format!("amount {}", floats(&[amount])),
        Answer::Place(place) => format!("place {}", floats(&place)),
        Answer::Nowhere => "nowhere".to_owned(),
        other => panic!("the players do not know {other:?}"),
    }
}

pub fn script(encounter: &Encounter) -> String {
    let mut lines = vec![encounter.seed.to_string()];
    for guard in encounter.start.guards() {
        let (preset, squad) = (guard.preset().unwrap().name(), guard.squad().map_or("-", |squad| squad));
        lines.push(format!("guard {} {preset} {squad} {}", guard.name(), pose(guard.pose())));
    }
    lines.extend(
        encounter.start.targets().map(|target| format!("target {} {}", target.name(), figure(target.pose()))),
    );
    for (elapsed, frame) in &encounter.ticks {
        let moved = |target: lookout_runtime::TargetView| {
            format!("move {} {}", id(Some(target.id())), figure(target.pose()))
        };
        lines.extend(frame.world.targets().map(moved));
        lines.extend(frame.reports.iter().map(report));
        lines.extend(frame.commands.iter().map(|(guard, order)| command((*guard).into(), order)));
        lines.push(format!("step {} {}", elapsed.as_nanos(), frame.answers.len()));
        lines.extend(frame.answers.iter().map(|(_, given)| answer(*given)));
    }
    lines.join("\n")
}
