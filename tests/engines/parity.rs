//! One encounter, with a reload in the middle, gives the same events at the same ticks in every host.
//!
//! The C and C# players need their compilers, so `.ci/engines` builds them and runs those tests.

#![allow(clippy::unwrap_used)]

mod encounter;
mod in_bevy;
mod script;

use std::{env, fs, path::Path, process::Command, time::Duration};

use encounter::{Encounter, line, retuned};
use lookout_runtime::{
    Awareness, BodyPoint, Capture, EventKind, GuardCommand, GuardDef, PresetWatcher, TargetCommand,
    TargetDef, World,
};
use tempfile::TempDir;

/// `play` is given a folder with the exported presets.
fn matches_the_editor(play: impl FnOnce(&Encounter, &Path) -> Vec<String>) {
    let (encounter, folder) = (Encounter::simulate(), TempDir::new().unwrap());
    encounter::export(folder.path());
    let log = play(&encounter, folder.path());
    for (played, simulated) in log.iter().zip(&encounter.log) {
        assert_eq!(played, simulated);
    }
    assert_eq!(log.len(), encounter.log.len());
}

fn in_rust(encounter: &Encounter, folder: &Path) -> Vec<String> {
    let (mut watcher, mut world, mut log) =
        (PresetWatcher::new(folder).unwrap(), World::new(encounter.seed), Vec::new());
    watcher.poll(Duration::ZERO);
    for guard in encounter.start.guards() {
        let preset = watcher.preset(guard.preset().unwrap().name()).unwrap();
        let mut def = GuardDef::new(guard.name().clone(), preset, guard.pose());
        def.squad = guard.squad().cloned();
        world.add_guard(def).unwrap();
    }
    for target in encounter.start.targets() {
        world.add_target(TargetDef::new(target.name().clone(), target.pose().position)).unwrap();
    }
    for (tick, (elapsed, frame)) in (1..).zip(&encounter.ticks) {
        for target in frame.world.targets() {
            world.command_target(target.id(), TargetCommand::Pose(target.pose())).unwrap();
        }
        frame.reports.iter().for_each(|report| world.report(report.clone()).unwrap());
        for (guard, command) in frame.commands.iter().cloned() {
            if let GuardCommand::Preset(_) = command {
                fs::write(folder.join("sentry.preset.ron"), retuned()).unwrap();
                watcher.poll(Duration::MAX).iter().for_each(|reload| reload.apply(&mut world));
            } else {
                world.command(guard, command).unwrap();
            }
        }
        let (queries, answers): (Vec<_>, Vec<_>) = frame.answers.iter().copied().unzip();
        assert_eq!(world.begin_step(*elapsed), queries, "at tick {tick}");
        log.extend(world.finish_step(&answers).iter().map(|event| line(tick, event.guard, &event.kind)));
    }
    log
}

fn built(file: &str) -> std::path::PathBuf {
    Path::new(&env::var_os("LOOKOUT_ENGINES").expect("run .ci/engines, which builds the programs")).join(file)
}

fn in_player(mut player: Command, encounter: &Encounter, folder: &Path) -> Vec<String> {
    fs::write(folder.join("script"), script::script(encounter)).unwrap();
    fs::write(folder.join("retuned"), retuned()).unwrap();
    let output = player.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_encounter_has_every_kind_of_event_and_a_reload_that_matters() {
    let log = Encounter::simulate().log;
    let words = "awareness meterrose meterfell highest state target cue heard danger relaysent relayreceived search searchend stategone Fight|Patrol";
    for word in words.split(' ') {
        assert!(log.iter().any(|line| line.split(' ').any(|own| own == word)), "no {word} in {log:#?}");
    }
}

#[test]
fn the_rust_api_matches_the_editor() {
    matches_the_editor(in_rust);
}

#[test]
fn bevy_matches_the_editor() {
    matches_the_editor(in_bevy::play);
}

#[test]
#[ignore = "needs a C compiler and valgrind: run .ci/engines"]
fn c_matches_the_editor() {
    let mut player = Command::new("valgrind");
    player.args(["--quiet", "--error-exitcode=1", "--leak-check=full"]).arg(built("player"));
    matches_the_editor(|encounter, folder| in_player(player, encounter, folder));
}

#[test]
#[ignore = "needs .NET: run .ci/engines"]
fn csharp_matches_the_editor() {
    let mut player = Command::new(env::var_os("DOTNET").expect("run .ci/engines, which finds .NET"));
    player.arg(built("dotnet/player/Program.dll"));
    matches_the_editor(|encounter, folder| in_player(player, encounter, folder));
}

#[test]
#[ignore = "needs a C compiler: run .ci/engines"]
fn the_c_examples_capture_shows_that_only_the_top_of_the_head_was_seen() {
    let capture = Capture::open(&fs::read(built("game.capture")).unwrap()).unwrap();
    let spotted = |kind: &EventKind| matches!(kind, EventKind::Awareness { to: Awareness::Detected, .. });
    let (step, _) = capture.events().find(|(_, event)| spotted(&event.kind)).unwrap();
    let rays: Vec<_> =
        capture.frame(step).unwrap().sight_lines.iter().map(|line| (line.point, line.clear)).collect();
    assert_eq!(
        rays,
        [(BodyPoint::Middle, Some(false)), (BodyPoint::Top, Some(true)), (BodyPoint::Bottom, Some(false))]
    );
}
