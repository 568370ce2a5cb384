use std::sync::Arc;

use lookout_runtime::Preset;
use lookout_sim::{
    Recording, Stage,
    analysis::{HideAndSeek, HideRules, Measure, Progress, Stopped, Study, SweptSetting, solve_outcome},
    def::{Action, ScenarioDef, TimedAction},
};

use super::{SLACK, on_threads, scenario, stage, stage_with, stock};
use crate::support::{assert_near, clearance};

/// A wall parts the player from the whole east side, which a camera watches from (30, 0). It reaches 15 m.
fn yard() -> ScenarioDef {
    scenario(
        r#"duration: 5.0, seed: 3, tick_rate: 20,
        level: (bounds: (min: (-4.0, -8.0), max: (30.2, 8.0)), walls: [(points: [(1.0, -6.0), (1.0, 6.0)])]),
        guards: [(name: "camera", preset: "sentry", at: (30.0, 0.0), facing: 180.0, pinned: true)],
        targets: [(name: "player", at: (0.0, 0.0), script: [Wait(1.0), Move(to: (-3.0, 0.0))])]"#,
    )
}

fn rules(places: u16) -> HideRules {
    let mut rules = HideRules::default();
    (rules.places, rules.within) = (places, 16.0);
    rules
}

fn play(stage: &Stage, rules: &HideRules) -> Result<HideAndSeek, Stopped> {
    HideAndSeek::play(stage, rules, &Progress::default())
}

fn with_range(range: f32) -> Arc<Stage> {
    let sentry: Preset = stock("sentry");
    let turned = ["sight.range", "sight.keep_range"].into_iter().fold(sentry, |preset, key| {
        SweptSetting::named(&preset, key).expect("a setting").applied_to(&preset, range)
    });
    stage_with(yard(), [turned])
}

#[test]
fn he_is_found_where_a_guard_can_see_him_and_gets_away_everywhere_else() {
    let game = play(&with_range(15.0), &rules(24)).unwrap();
    assert_eq!((game.rounds.len(), game.alarm, &game.seekers[..]), (24, 1.0, &["camera".into()][..]));
    for round in &game.rounds {
        let at = round.place.at;
        assert!(clearance(&yard().level, game.start, at) == 0.0, "{at} is in sight of the start");
        // Round an end of the wall, at 5 m/s.
        let way = |end: glam::Vec2| end.length() + end.distance(at);
        assert_near(round.hidden, way((1.0, 6.0).into()).min(way((1.0, -6.0).into())) / 5.0, 0.3);
        let in_view = at.distance((30.0, 0.0).into()) < 15.0;
        assert_eq!(round.found.is_some(), in_view, "{at}");
        // The meter takes 1.11 s to fill, and may have begun while he ran.
        assert!(round.seconds().is_none_or(|it| (0.0..1.11 + 2.0 * SLACK).contains(&(it - round.hidden))));
    }
    let found = game.rounds.iter().filter(|round| round.found.is_some()).count();
    assert!((6..18).contains(&found), "{found}");
    assert_near(game.percent_found(), found as f32 / 0.24, 1e-3);
    let median = game.median_seconds().unwrap();
    assert!(game.times().iter().filter(|&&it| it < median).count() <= found / 2);
    assert!(game.times().iter().filter(|&&it| it > median).count() <= found / 2);
}

#[test]
fn the_places_depend_on_the_seed_and_not_on_the_guards_or_the_threads() {
    let places =
        |stage: &Stage| Vec::from_iter(play(stage, &rules(6)).unwrap().rounds.iter().map(|it| it.place));
    assert_eq!(places(&with_range(15.0)), places(&with_range(3.0)));
    assert_ne!(places(&with_range(15.0)), places(&with_range(15.0).with_seed(4)));
    let game = || play(&with_range(15.0), &rules(6));
    assert_eq!(on_threads(1, game), on_threads(5, game));
}

#[test]
fn a_round_written_into_the_scenario_plays_the_same_hunt() {
    let mut def = yard();
    (def.guards[0].pinned, def.guards[0].preset) = (false, "stalker".into());
    let game = play(&stage(def.clone()), &rules(6)).unwrap();
    assert!(game.median_seconds().is_some());
    for round in &game.rounds {
        let mut def = def.clone();
        game.write_round(round, &mut def);
        let run = Recording::complete(stage(def));
        let player = run.latest().target("player").unwrap();
        assert!(player.position().distance(round.place.at) < 0.01);
        let detections = run.events().iter().filter(|event| event.detected().is_some());
        let mut times = detections.map(|event| run.stage().seconds(event.tick) as f32 - game.alarm);
        if !round.was_followed() {
            assert_eq!(times.find(|&it| it > round.hidden), round.seconds());
        }
    }
}

#[test]
fn he_stays_to_be_found_although_the_timeline_removes_him() {
    let mut def = yard();
    let rounds = play(&stage(def.clone()), &rules(24)).unwrap().rounds;
    assert!(rounds.iter().any(|round| round.found.is_some()));
    def.timeline.push(TimedAction::new(2.0, Action::RemoveTarget("player".into())));
    assert_eq!(play(&stage(def), &rules(24)).unwrap().rounds, rounds);
}

#[test]
fn a_round_copies_in_an_intruder_who_comes_from_a_linked_map() {
    let game = play(&stage(yard()), &rules(1)).unwrap();
    let (mut own, mut linking) = (yard(), yard());
    linking.targets.clear();
    game.write_round(&game.rounds[0], &mut own);
    game.write_round(&game.rounds[0], &mut linking);
    assert_eq!(linking, own);
}

#[test]
fn a_locker_is_a_hiding_place_even_in_plain_view() {
    let mut def = yard();
    def.level.walls.clear();
    let refusal = play(&stage(def.clone()), &rules(5)).unwrap_err().to_string();
    assert!(refusal.starts_with("`player` has nowhere to hide"), "{refusal}");
    let locker =
        format!(r#"(name: "locker", at: (8.0, 0.0), tags: [{:?}])"#, lookout_sim::def::PlaceDef::HIDING);
    def.level.places = scenario(&format!("duration: 1, level: (places: [{locker}])")).level.places;
    let game = play(&stage(def), &rules(5)).unwrap();
    assert_eq!(
        Vec::from_iter(game.rounds.iter().map(|it| (it.place.at.x, it.place.enclosed))),
        [(8.0, true)]
    );
}

#[test]
fn solve_gives_a_guard_who_finds_him_half_the_time() {
    let mut study = Study::of(Measure::Found);
    study.hiding = rules(8);
    let range = SweptSetting::named(&stock("sentry"), "sight.range").unwrap();
    let solved = solve_outcome(&with_range(3.0), &range, (&study, 50.0), &Progress::default()).unwrap();
    assert_eq!((solved.reached, solved.gives), (true, Some(50.0)));
    let places = play(&with_range(3.0), &study.hiding).unwrap().rounds;
    let in_range = places.iter().filter(|it| it.place.at.distance((30.0, 0.0).into()) <= solved.value);
    assert_eq!(in_range.count(), 4);
}

#[test]
fn a_game_that_cannot_be_played_says_why() {
    let refusal = |change: fn(&mut ScenarioDef, &mut HideRules)| {
        let (mut def, mut rules) = (yard(), rules(2));
        change(&mut def, &mut rules);
        play(&stage(def), &rules).unwrap_err().to_string()
    };
    assert!(refusal(|def, _| def.targets.clear()).contains("needs a target"));
    assert!(refusal(|def, _| def.guards.clear()).contains("needs a guard"));
    assert!(refusal(|_, rules| rules.squad = Some("camra".into())).ends_with("did you mean `camera`?"));
    assert!(refusal(|_, rules| rules.within = f32::NAN).contains("from 1 to 600 s"));
    assert!(refusal(|_, rules| rules.places = 0).contains("from 1 to 2000"));
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(HideAndSeek::play(&stage(yard()), &rules(2), &cancelled), Err(Stopped::Cancelled));
}
