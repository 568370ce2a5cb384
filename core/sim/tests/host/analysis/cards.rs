use lookout_runtime::{Layer, Preset, Stance};
use lookout_sim::analysis::{Card, Feel, Progress, Solution, SweptSetting, solve};

use super::{SLACK, first_detection, on_threads, scenario, stage_with, stock};
use crate::support::assert_near;

const CROUCHING: Feel = Feel::Spot { stance: Stance::Crouch, metres: 10.0 };

fn card(name: &str) -> Card {
    Card::of(&stock(name), &Progress::default()).expect("a card")
}

fn solved(preset: &Preset, layers: &[Layer], key: &str, goal: (Feel, f32)) -> Solution {
    solve(preset, layers, &SweptSetting::named(preset, key).expect("a setting"), goal, &Progress::default())
        .expect("a solution")
}

#[test]
fn the_sentrys_card_shows_its_rate_its_range_its_ears_and_its_grace() {
    let card = card("sentry");
    for curve in &card.spotting {
        let (metres, seconds) = curve.furthest().unwrap();
        assert_eq!(metres, 15.0);
        assert_near(seconds, 1.0 / 0.9, 0.02);
    }
    let noises: Vec<_> = card.noises.iter().map(|(kind, metres)| (kind.as_str(), *metres)).collect();
    assert_eq!(noises, [("walk", 4.5), ("run", 11.0), ("gunshot", 12.0), ("bottle", 8.0)]);
    let states: Vec<_> = card.hunt.states.iter().map(|stay| stay.label.as_str()).collect();
    assert_eq!(states, ["Combat", "Search", "Return"]);
    assert_near(card.hunt.gives_up.unwrap(), 0.5 + 5.0, SLACK);
    assert!(card.hunt.calm > card.hunt.gives_up);
}

#[test]
fn the_stalker_is_slower_far_off_and_for_a_crouching_target_and_stays_wary() {
    let card = card("stalker");
    let at = |stance: usize, metres| {
        card.spotting[stance].points.iter().find(|it| it.0 == metres).unwrap().1.unwrap()
    };
    assert_near(at(0, 2.0), 0.5, 0.1);
    assert_near(at(0, 14.0), 3.0, 0.1);
    assert!(at(1, 8.0) > at(0, 8.0));
    assert!(card.hunt.calm.unwrap() >= card.hunt.gives_up.unwrap() + 20.0 - SLACK);
}

#[test]
fn solving_the_sentrys_fill_rate_for_two_seconds_gives_a_half_which_detects_in_two_seconds() {
    let sentry = stock("sentry");
    let found = solved(&sentry, &[], "meter.fill_rate", (CROUCHING, 2.0));
    assert_eq!((found.value, found.reached), (0.5, true));
    for name in ["gate", "yard", "tower"] {
        let def = scenario(&format!(
            r#"duration: 5.0, guards: [(name: "{name}", preset: "sentry", at: (0.0, 0.0), pinned: true)],
            targets: [(name: "player", at: (10.0, 0.0), stance: Crouch)]"#
        ));
        let tuned = SweptSetting::named(&sentry, "meter.fill_rate").unwrap().applied_to(&sentry, found.value);
        assert_near(first_detection(stage_with(def, [tuned])).unwrap(), 2.0, SLACK);
    }
}

#[test]
fn a_solution_allows_for_layers_and_may_lie_beyond_the_usual_range() {
    let text = r#"Layer(format: 1, changes: {"meter.fill_rate": Multiply(0.1)})"#;
    let fog = Layer::from_ron("fog.layer.ron", text).unwrap();
    assert_eq!(solved(&stock("sentry"), &[fog], "meter.fill_rate", (CROUCHING, 2.0)).value, 5.0);
}

#[test]
fn when_no_value_will_do_the_nearest_is_given() {
    let sentry = stock("sentry");
    let too_far = Feel::Spot { stance: Stance::Stand, metres: 20.0 };
    let found = solved(&sentry, &[], "sight.range", (too_far, 0.5));
    assert!(!found.reached && found.has_effect && found.before.is_none());
    assert_near(found.value, 20.0, 0.01);
    assert_near(found.gives.unwrap(), 1.0 / 0.9, 0.02);
    let found = solved(&sentry, &[], "hearing.lift", (CROUCHING, 2.0));
    assert_eq!((found.reached, found.has_effect, found.value), (false, false, 0.45));
}

#[test]
fn cards_and_solutions_are_the_same_on_any_number_of_threads() {
    let work = || (card("warden"), solved(&stock("stalker"), &[], "meter.fill_rate", (CROUCHING, 1.3)));
    assert_eq!(on_threads(1, work), on_threads(5, work));
}
