//! Tuning a running game, and bringing its run into a project.

use std::time::Duration;

use lookout_project::{GameTuning, InGame, Kind, Project, Standing, Tunable};
use lookout_runtime::{Capture, GuardDef, Host, Pose, Preset, TargetDef, World};
use lookout_schema::Described;
use lookout_sim::{
    LevelCache, Recording,
    analysis::Progress,
    playtest::{Reenactment, Stretch},
};

use crate::support::{preset, set, stock};

fn sentry(project: &Project) -> Preset {
    project.document().preset(&preset(project.document(), "sentry")).value.clone().unwrap()
}

fn with_range(preset: &Preset, name: &str, range: f32) -> Preset {
    let mut def = preset.def().clone();
    def.sight.range = range;
    Preset::new(name, def).unwrap()
}

/// The sight ranges that are sent to a game with this preset, and how it then stands.
fn update(tuning: &mut GameTuning, project: &Project, game: &Preset) -> (Vec<f32>, Standing) {
    let in_game = InGame { kind: Kind::Preset, name: game.name().clone(), revision: game.revision() };
    let sent = tuning.update(project, vec![in_game], |_| Some(Tunable::Preset(game.clone())));
    let range = |sent: Tunable| if let Tunable::Preset(it) = sent { it.def().sight.range } else { f32::NAN };
    (sent.into_iter().map(range).collect(), tuning.rows()[0].standing.clone())
}

#[test]
fn an_edit_is_sent_once_and_is_tried_only_when_the_game_has_confirmed_it() {
    let (mut project, mut tuning) = (Project::stock(stock()), GameTuning::default());
    let loaded = sentry(&project);
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![], Standing::Same));
    set(&mut project, "sentry", "sight.range", 9.0);
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![9.0], Standing::Sent));
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![], Standing::Sent));
    let tried = sentry(&project);
    assert_eq!(update(&mut tuning, &project, &tried), (vec![], Standing::Tried));
    let [change] = &tuning.rows()[0].changes[..] else { panic!("{:?}", tuning.rows()) };
    assert_eq!(change.path.to_string(), "sight.range");
    assert_eq!((&change.from, &change.to), (&Some(15f32.to_node()), &Some(9f32.to_node())));

    project.undo();
    assert_eq!(update(&mut tuning, &project, &tried), (vec![15.0], Standing::Sent));
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![], Standing::Same));
    assert!(tuning.rows()[0].changes.is_empty());
}

#[test]
fn looking_at_a_game_changes_nothing_in_it_and_another_editor_is_not_overwritten() {
    let (project, mut tuning) = (Project::stock(stock()), GameTuning::default());
    let other = with_range(&sentry(&project), "sentry", 7.0);
    assert_eq!(update(&mut tuning, &project, &other), (vec![], Standing::Differs));
    tuning.send(Kind::Preset, &"sentry".into());
    assert_eq!(update(&mut tuning, &project, &other), (vec![15.0], Standing::Sent));
    assert_eq!(update(&mut tuning, &project, &sentry(&project)), (vec![], Standing::Tried));
    assert_eq!(update(&mut tuning, &project, &other), (vec![], Standing::Differs));
    assert_eq!(update(&mut tuning, &project, &with_range(&other, "ogre", 7.0)), (vec![], Standing::Missing));
}

#[test]
fn unsaved_edits_reach_a_game_that_starts_later_and_again_after_it_restarts() {
    let (mut project, mut tuning) = (Project::stock(stock()), GameTuning::default());
    let loaded = sentry(&project);
    set(&mut project, "sentry", "sight.range", 9.0);
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![9.0], Standing::Sent));
    assert_eq!(update(&mut tuning, &project, &sentry(&project)), (vec![], Standing::Tried));
    tuning.relink();
    assert_eq!(
        update(&mut tuning, &project, &sentry(&project)),
        (vec![], Standing::Tried),
        "it only reconnected"
    );
    tuning.relink();
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![9.0], Standing::Sent));
}

#[test]
fn an_invalid_preset_is_never_sent() {
    let (mut project, mut tuning) = (Project::stock(stock()), GameTuning::default());
    let loaded = sentry(&project);
    update(&mut tuning, &project, &loaded);
    let (document, file) = (project.document(), preset(project.document(), "sentry"));
    let text = document.text(&file).unwrap().replace("range: 15.0", "range: 9.0");
    project
        .apply("break it", document.with_text(&file, text.replace(r#"entry: "Patrol""#, r#"entry: "Nap""#)));
    let (sent, standing) = update(&mut tuning, &project, &loaded);
    assert!(
        sent.is_empty() && matches!(&standing, Standing::Invalid(why) if why.contains("Nap")),
        "{standing:?}"
    );
    project.apply("mend it", project.document().with_text(&file, text));
    assert_eq!(update(&mut tuning, &project, &loaded), (vec![9.0], Standing::Sent));
}

/// A guard with this preset sees a player at 17 m, or does not.
fn reenactment(preset: &Preset) -> Reenactment {
    struct OpenField;
    impl Host for OpenField {
        fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
            true
        }
    }
    let mut world = World::new(1);
    world
        .add_guard(GuardDef::new("gate", preset, Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] }))
        .unwrap();
    world.add_target(TargetDef::new("player", [17.0, 0.0, 0.0])).unwrap();
    world.start_tape(Duration::MAX);
    (0..40).for_each(|_| _ = world.step(Duration::from_millis(50), &mut OpenField));
    let recording = Recording::of_capture(Capture::open(&world.capture().unwrap()).unwrap()).unwrap();
    Reenactment::of(&recording, &Stretch::Around(0), &Progress::default()).unwrap()
}

#[test]
fn a_scenario_uses_the_projects_preset_only_where_that_is_the_games() {
    let project = Project::stock(stock());
    let (own, mut document) = (sentry(&project), project.document().clone());
    for (index, (played, file, brought)) in [
        (own.clone(), "sentry", 0),
        (with_range(&own, "sentry", 17.5), "sentry-as-played", 1),
        (with_range(&own, "sentry", 17.5), "sentry-as-played", 1),
        (with_range(&own, "sentry", 18.0), "sentry-as-played-2", 1),
        (with_range(&own, "ogre", 18.0), "ogre", 1),
        (with_range(&own, "../up: there", 18.0), "preset-as-played", 1),
    ]
    .into_iter()
    .enumerate()
    {
        let adopted = document.with_reenactment(&format!("run {index}"), &reenactment(&played)).unwrap();
        document = adopted.document;
        let stage = document.stage(&adopted.scenario, &[], &mut LevelCache::default()).value.unwrap();
        assert_eq!((stage.def().guards[0].preset.as_str(), adopted.brought.len()), (file, brought));
        let spots = Recording::complete(stage).events().iter().any(|event| event.detected().is_some());
        assert_eq!(spots, played.def().sight.range > 17.0);
    }
    let variant = document.text(&preset(&document, "sentry-as-played")).unwrap();
    assert!(variant.contains(r#"extends: "sentry""#) && variant.lines().count() < 10, "{variant}");
}
