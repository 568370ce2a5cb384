//! What a state attends to.

use crate::fixture::{Scene, assert_place};

#[test]
fn with_no_ally_or_thing_to_attend_to_it_does_not_go_to_the_intruder() {
    for (focus, x) in [("Threat", 7.5), ("Ally", 0.0), ("Thing", 0.0)] {
        for filter in [true, false] {
            let preset = format!(
                r#"Preset(format: 1, targeting: (filter: {filter}),
                    machine: (states: {{"Help": (behaviour: Investigate, speed: 4.0, focus: {focus})}}))"#
            );
            let scene = Scene::new("medic", 5.0).file("medic.preset.ron", &preset).walking();
            assert_place(scene.thief((8.0, 0.0), "").run().end().position("gate"), (x, 0.0), 0.1);
        }
    }
}
