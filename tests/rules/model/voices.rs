//! Cues that only one guard of a squad plays.

use crate::fixture::{Run, Scene};

const NAMES: [&str; 3] = ["ash", "birch", "cedar"];

/// Each calls out whenever it hears something. `birch` is the nearest to (4, 0).
fn listeners(cue: &str) -> Scene {
    let caller = format!(
        r#"Preset(format: 2, cues: {{"hark": ({cue})}}, machine: (
            states: {{"Quiet": (behaviour: Hold), "Calling": (behaviour: Hold, on_entry: [Cue("hark")])}},
            entry: "Quiet",
            transitions: {{
                "heard": (from: "Quiet", to: "Calling", when: Heard),
                "called": (from: "Calling", to: "Quiet", when: InState(seconds: 0.5)),
            }},
        ))"#
    );
    let scene = Scene::empty("caller", 12.0).file("caller.preset.ron", &caller);
    NAMES.into_iter().zip([2.0, 0.0, -2.0]).fold(scene, |scene, (name, y)| scene.guard(name, (0.0, y), ""))
}

fn bottle(scene: Scene, time: f32, y: f32) -> Scene {
    scene.at(time, &format!(r#"Noise(kind: "bottle", at: (4.0, {y:?}))"#))
}

fn calls(run: &Run) -> [usize; 3] {
    NAMES.map(|name| run.cues(name).times("hark").len())
}

#[test]
fn the_nearest_of_a_squad_speaks_for_it_in_whatever_order_they_are_listed() {
    let scene = bottle(listeners("one_voice: true").one_squad(), 1.0, 0.0);
    assert_eq!(calls(&scene.run()), [0, 1, 0]);
    assert_eq!(calls(&scene.reversed().run()), [0, 1, 0]);
}

#[test]
fn of_two_who_are_equally_near_the_first_by_name_speaks() {
    let scene = bottle(listeners("one_voice: true").one_squad(), 1.0, -1.0);
    assert_eq!(calls(&scene.run()), [0, 1, 0]);
    assert_eq!(calls(&scene.reversed().run()), [0, 1, 0]);
}

#[test]
fn the_cooldown_of_a_cue_with_one_voice_runs_for_the_whole_squad() {
    let scene = listeners("one_voice: true, cooldown: 6.0").one_squad();
    let run = bottle(bottle(bottle(scene, 1.0, 0.0), 6.5, 2.0), 10.5, -2.0).run();
    assert_eq!(calls(&run), [0, 1, 1]);
    run.cues("cedar").is(&[("hark", 10.5)]);
}

#[test]
fn everyone_speaks_if_the_cue_has_many_voices_or_they_are_in_no_squad() {
    assert_eq!(calls(&bottle(listeners("").one_squad(), 1.0, 0.0).run()), [1; 3]);
    assert_eq!(calls(&bottle(listeners("one_voice: true"), 1.0, 0.0).run()), [1; 3]);
}

#[test]
fn a_squad_of_troopers_calls_contact_once() {
    let scene = Scene::empty("trooper", 4.0).one_squad().thief((10.0, 0.0), "");
    let place = |scene: Scene, (name, y)| scene.guard(name, (0.0, y), "");
    let run = NAMES.into_iter().zip([2.0, 0.0, -2.0]).fold(scene, place).run();
    assert!(NAMES.iter().all(|name| run.states(name).has("Combat")));
    assert_eq!(NAMES.iter().flat_map(|name| run.cues(name).times("contact")).count(), 1);
}
