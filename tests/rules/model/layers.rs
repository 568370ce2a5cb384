use lookout_runtime::Layer;

use crate::fixture::{Game, KINDS, Scene, preset};

fn layer(changes: &str) -> Layer {
    Layer::from_ron("test.layer.ron", &format!("Layer(format: 1, changes: {{{changes}}})")).unwrap()
}

#[test]
fn a_layer_sets_multiplies_and_adds_to_settings_switches_and_parameters() {
    let changes = r#""sight.range": Set(7.0), "memory.grace": Multiply(0.5), "parameters.search time": Add(2.0),
        "hearing.enabled": Set(0.0), "relays.alert.radius": Add(5.0)"#;
    let layered = preset("trooper").with_layers(&[layer(changes)]);
    let def = layered.def();
    assert_eq!((def.sight.range, def.memory.grace, def.parameters["search time"]), (7.0, 30.0, 17.0));
    assert_eq!((def.hearing.enabled, def.relays["alert"].radius), (false, 25.0));
}

#[test]
fn layers_stack_in_order() {
    let (add, double) = (layer(r#""sight.range": Add(5.0)"#), layer(r#""sight.range": Multiply(2.0)"#));
    let range = |layers: [Layer; 2]| preset("sentry").with_layers(&layers).def().sight.range;
    assert_eq!([range([add.clone(), double.clone()]), range([double, add])], [40.0, 35.0]);
}

#[test]
fn a_layer_keeps_within_limits_and_passes_over_what_a_preset_lacks() {
    let wild = layer(
        r#""sight.half_angle": Multiply(9.0), "sight.range": Add(-99.0), "parameters.skill": Add(1.0)"#,
    );
    let layered = preset("sentry").with_layers(&[wild]);
    let def = layered.def();
    assert_eq!((def.sight.half_angle, def.sight.range, def.parameters.len()), (180.0, 0.0, 0));
}

#[test]
fn a_misspelt_setting_is_an_error_with_a_hint() {
    let text = r#"Layer(format: 1, changes: {"sight.rnage": Add(1.0)})"#;
    let error = Layer::from_ron("fog.layer.ron", text).unwrap_err().to_string();
    assert!(error.starts_with("fog.layer.ron:1:") && error.contains("did you mean `range`"), "{error}");
}

#[test]
fn every_guard_is_slower_to_detect_on_easy_and_quicker_on_hard() {
    for kind in KINDS {
        let times = ["\"hard\"", "", "\"easy\""].map(|layer| {
            let scene = Scene::new(kind, 20.0).with(&format!("layers: [{layer}]"));
            scene
                .thief((16.0, 0.0), "Move(to: (3.0, 0.0), gait: Crouch)")
                .run()
                .awareness("gate")
                .time("Detected")
        });
        assert!(times.is_sorted_by(|a, b| a < b), "{kind}: {times:?}");
    }
}

#[test]
fn a_layer_is_switched_in_the_middle_of_a_scenario() {
    let fog = r#"Layer(format: 1, changes: {"meter.fill_rate": Set(0.1)})"#;
    let scene = Scene::new("sentry", 5.0).file("fog.layer.ron", fog).thief((10.0, 0.0), "");
    let run = scene.at(0.5, r#"Layer(layer: "fog")"#).at(2.5, r#"Layer(layer: "fog", on: false)"#).run();
    run.awareness("gate").reaches("Detected", 2.5 + (1.0 - 0.45 - 0.2) / 0.9);
}

#[test]
fn a_game_switches_layers_and_its_guards_keep_their_memory() {
    let mut game = Game::new(&preset("sentry"), [10.0, 0.0, 0.0]);
    game.play(2.0);
    game.world.set_layers(&[layer(r#""sight.range": Set(5.0), "sight.keep_range": Set(5.0)"#)]);
    game.play(2.0);
    game.world.set_layers(&[]);
    game.play(1.0);
    game.awareness().since(2.0).is(&[("Lost", 2.5), ("Detected", 4.0)]);
}
