//! The stalker's senses, the trooper's ranking and the warden's search, in one file and no Rust.

use crate::fixture::{LEAVE, Scene, assert_place};

fn mongrel(seconds: f32) -> Scene {
    Scene::new("mongrel", seconds).file("mongrel.preset.ron", include_str!("mongrel.preset.ron"))
}

#[test]
fn it_senses_as_the_stalker_does() {
    mongrel(4.0).thief((14.0, 0.0), "").run().awareness("gate").reaches("Detected", 3.0);
    mongrel(1.0).thief((-2.0, 0.0), "").run().awareness("gate").reaches("Detected", 0.5);
}

#[test]
fn it_ranks_as_the_trooper_does() {
    let run = mongrel(5.0).target("ox", (3.0, 0.0), "large: true").thief((10.0, 0.0), "").run();
    assert_eq!(run.choices("gate").names(), ["ox", "thief"]);
}

#[test]
fn it_searches_with_its_squad_as_the_warden_does() {
    let scene = mongrel(70.0).walking().one_squad().guard("mate", (-12.0, 0.0), "facing: 180.0");
    let run = scene.thief((6.0, 0.0), &format!("Wait(1.5), {LEAVE}")).run();
    run.searches("gate").begins(&[("search", 3.5)]);
    assert_place(run.areas("gate")[0].0, (6.0, 0.0), 0.0);
    assert_eq!(run.areas("gate")[0].1, 7.3);
    assert_eq!(run.states("gate").names(), ["Stare", "Chase", "Search", "Wary", "Calm"]);
    assert_eq!(run.states("mate").names(), ["Search", "Wary", "Calm"]);
    assert!(run.at(run.searches("gate").time("end")).position("mate").x > -9.0);
}
