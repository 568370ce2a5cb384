//! Squads and relays keep their timings at any tick rate.

use proptest::prelude::*;

use crate::fixture::{KINDS, LEAVE, Run, Scene, seeded};

/// Guards a metre apart, who face the thief or away from it. Their names decide when each one thinks.
fn line_up(kind: &str, guards: &[(String, bool)], distance: f32) -> Scene {
    let scene = (0_u8..).zip(guards).fold(Scene::empty(kind, 6.0), |scene, (place, (name, watches))| {
        let facing = if *watches || place == 0 { "" } else { "facing: 180.0" };
        scene.guard(&format!("{name}{place}"), (0.0, place.into()), facing)
    });
    scene.thief((distance, 0.0), &format!("Wait(4.0), {LEAVE}"))
}

fn guards() -> impl Strategy<Value = Vec<(String, bool)>> {
    prop::collection::vec(
        (any::<u16>().prop_map(|number| format!("g{number}-")), prop::bool::weighted(0.7)),
        2..7,
    )
}

fn at_rate(scene: &Scene, rate: u32) -> Run {
    scene.clone().with(&format!("tick_rate: {rate}")).run()
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_squad_that_shares_its_meters_takes_as_long_to_detect_as_one_guard(guards in guards(), rate in 0.4_f32..2.0) {
        let scene = line_up("trooper", &guards, 10.0).changed(&format!("meter: (fill_rate: {rate:?})")).one_squad();
        for ticks in [30, 60, 120, 240] {
            let run = at_rate(&scene, ticks);
            for (place, (name, _)) in guards.iter().enumerate() {
                let detected = run.awareness(&format!("{name}{place}")).time("Detected");
                // One evaluation, the tick that it falls in, and a tick for the message.
                prop_assert!((-0.001..0.101 + 2.0 / ticks as f32).contains(&(detected - 1.0 / rate)), "{detected} at {ticks}");
            }
        }
    }

    #[test]
    fn squads_and_relays_give_the_same_timings_at_any_tick_rate(guards in guards(), distance in 5.0_f32..9.0, squad: bool) {
        for kind in KINDS.into_iter().chain(["camp-sentry"]) {
            let scene = line_up(kind, &guards, distance);
            let scene = if squad { scene.one_squad() } else { scene };
            let finest = at_rate(&scene, 240);
            for run in [30, 60].map(|rate| at_rate(&scene, rate)) {
                for (place, (name, _)) in guards.iter().enumerate() {
                    let name = format!("{name}{place}");
                    let (coarse, fine) = (run.awareness(&name), finest.awareness(&name));
                    for level in ["Detected", "Lost"] {
                        prop_assert_eq!(coarse.has(level), fine.has(level));
                        if fine.has(level) {
                            coarse.reaches(level, fine.time(level));
                        }
                    }
                    // The same tick can hold a glimpse and a message, so only where it ends up is compared.
                    let (coarse, fine) = (run.at(3.9), finest.at(3.9));
                    prop_assert_eq!(coarse.mind(&name).state(), fine.mind(&name).state());
                }
            }
        }
    }
}
