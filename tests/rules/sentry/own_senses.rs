//! A game that senses for its guards.

use lookout_runtime::{Effect, GuardId, Host, Report, Sense, TargetDef, TargetId};

use crate::fixture::{Game, preset, variant};

const AHEAD: [f32; 3] = [5.0, 0.0, 0.0];

fn senseless(changes: &str) -> Game {
    let off = "sight: (enabled: false), hearing: (enabled: false), proximity: (range: 0.0)";
    Game::new(&variant("sentry", &format!("{off}, {changes}")), AHEAD)
}

/// Reports a stimulus ten times a second for two seconds, then waits.
fn feed(mut game: Game, sense: Sense, effect: Effect) -> Game {
    for _ in 0..20 {
        game.play(0.1);
        let (guard, target, sense) = (game.gate, Some(game.thief), sense.clone());
        game.world.report(Report::Stimulus { guard, target, sense, place: AHEAD, effect }).unwrap();
    }
    game.play(9.0);
    game
}

#[test]
fn with_the_built_in_senses_off_nothing_is_noticed() {
    let mut game = senseless("");
    game.noise("gunshot", |_| ());
    game.play(3.0);
    assert_eq!(game.memory(), None);
}

#[test]
fn reported_sightings_fill_the_meter_and_are_lost_and_forgotten_as_usual() {
    let story = feed(senseless(""), Sense::Sight, Effect::Fill(0.1)).awareness();
    story.is(&[("Suspicious", 0.22), ("Detected", 1.11), ("Lost", 2.5), ("Forgotten", 7.5)]);
}

#[test]
fn a_sense_of_the_games_own_stops_at_suspicious_unless_its_ceiling_is_raised() {
    let smell = || Sense::Other("smell".into());
    for effect in [Effect::Fill(0.1), Effect::Lift(1.0), Effect::Confirm] {
        assert_eq!(feed(senseless(""), smell(), effect).awareness().names(), ["Suspicious", "Forgotten"]);
    }
    let keen = senseless(r#"ceilings: (other: {"smell": Detected})"#);
    feed(keen, smell(), Effect::Fill(0.1)).awareness().reaches("Detected", 1.11);
}

#[test]
fn by_default_only_sight_proximity_the_close_sense_hits_and_allies_can_detect() {
    for (sense, detects) in [
        (Sense::Sight, true),
        (Sense::Proximity, true),
        (Sense::Close, true),
        (Sense::Hit, true),
        (Sense::Ally, true),
        (Sense::Hearing, false),
        (Sense::Danger, false),
    ] {
        let story = feed(senseless(""), sense.clone(), Effect::Confirm).awareness();
        assert_eq!(story.has("Detected"), detects, "{sense:?}");
    }
}

#[test]
fn a_lowered_ceiling_keeps_plain_view_at_suspicious() {
    let mut game = Game::new(&variant("sentry", "ceilings: (sight: Suspicious)"), AHEAD);
    game.play(5.0);
    assert_eq!(game.awareness().names(), ["Suspicious"]);
}

#[test]
fn a_target_can_answer_for_its_own_visibility() {
    struct HalfHidden;
    impl Host for HalfHidden {
        fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
            false
        }
        fn visibility(&mut self, _: GuardId, _: TargetId) -> f32 {
            0.5
        }
    }
    let mut thief = TargetDef::new("thief", AHEAD);
    thief.answers_visibility = true;
    let mut game = Game::against(&preset("sentry"), thief);
    game.play_in(&mut HalfHidden, 3.0);
    game.awareness().reaches("Detected", 2.22);
}
