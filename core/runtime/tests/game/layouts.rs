use lookout_runtime::*;

use crate::{bodies::frame, yard::*};

const KEEP: &str = r#"Layout(
    format: 2,
    ambient_light: 0.2,
    posts: [(name: "gate", preset: "sentry", layers: ["keen"], at: (1, 2), floor: 3, facing: 90, facts: {"rank": 2},
        patrol: [(at: (4, 5), wait: 2, facing: 90)])],
    zones: [(name: "hay", outline: [(0, 0), (2, 0), (2, 2)], facts: {"restricted": 1})],
    places: [(name: "bell", at: (6, 7), tags: ["alarm"])],
    lamps: [(name: "porch", at: (8, 9), radius: 4)],
)"#;

/// Each with where the editor's (1, 2) at a height of 3 is in it, in metres.
fn engines() -> [(Space, [f32; 3]); 4] {
    let space = |up, units, handedness| Space::new(up, units).unwrap().with_handedness(handedness);
    [
        (space(Up::Z, 1.0, Handedness::Right), [1.0, 2.0, 3.0]),
        (space(Up::Y, 1.0, Handedness::Right), [1.0, 3.0, -2.0]),
        (space(Up::Y, 1.0, Handedness::Left), [1.0, 3.0, 2.0]),
        (space(Up::Z, 100.0, Handedness::Left), [1.0, -2.0, 3.0]),
    ]
}

fn keep() -> Layout {
    Layout::from_bytes("ai/keep.layout.ron", KEEP.as_bytes()).unwrap()
}

#[test]
fn one_call_loads_a_level_in_the_games_own_axes_and_units() {
    for (space, metres) in engines() {
        let (mut world, units) = (World::in_space(0, space), space.units_per_metre());
        let keen = layer("keen", r#""sight.range": Set(30)"#);
        let loaded = world.load_layout(&keep(), &stock(), &[keen]).unwrap();
        let guard = world.guard(loaded.guards[0]).unwrap();
        assert_eq!(guard.pose().position, metres.map(|it| it * units));
        assert_eq!((guard.preset().unwrap().def().sight.range, guard.counter("rank")), (30.0, 2.0));
        let stop = guard.body().unwrap().patrol[0];
        assert_eq!((space.in_metres(stop.position), stop.wait), ([4.0, 5.0, 0.0], 2.0));
        assert_eq!(space.in_metres(world.place(loaded.places[0]).unwrap().position), [6.0, 7.0, 0.0]);
        assert_eq!(world.light_at(space.from_metres([8.0, 11.0, 0.9]), |_, _| true), Some(0.7));
        let thief = world.add_target(TargetDef::new("thief", space.from_metres([1.5, 0.5, 0.0]))).unwrap();
        assert_eq!(world.target(thief).unwrap().fact("restricted"), 1.0);
    }
}

#[test]
fn a_layout_whose_preset_or_layer_is_missing_names_it_and_adds_nothing() {
    let mut world = World::new(0);
    for (presets, lacks) in [(Vec::new(), "preset `sentry`"), (stock(), "layer `keen`")] {
        let error = world.load_layout(&keep(), &presets, &[]).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the guard `gate` needs the {lacks}; export it and load it too")
        );
        assert_eq!(world.save(), World::new(0).save());
    }
}

#[test]
fn a_broken_layout_names_the_file_the_place_and_the_cause() {
    let error = Layout::from_bytes("keep.layout.ron", KEEP.replace(", (2, 2)]", "]").as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "keep.layout.ron:6:36: a zone needs at least three corners");
}

#[test]
fn a_camera_sweeps_to_the_same_side_first_in_any_axes() {
    let text = r#"Preset(format: 1, sight: (half_angle: 20), meter: (fill_rate: 2),
        machine: (states: {"Scan": (behaviour: Sweep(half_angle: 60, period: 12))}))"#;
    let camera = Preset::from_ron("camera", text).unwrap();
    let seconds = engines().map(|(space, [_, y, z])| {
        // The thief is 55° to its left, seen from above. Only the table says where that is.
        let left =
            if space.up() == Up::Y { [4.0, 0.0, 5.7 * z.signum()] } else { [4.0, 5.7 * y.signum(), 0.0] };
        let (mut world, mut def) = (World::in_space(0, space), GuardDef::new("camera", &camera, AHEAD));
        def.body = Some(BodyDef::default());
        world.add_guard(def).unwrap();
        let thief =
            world.add_target(TargetDef::new("thief", left.map(|it| it * space.units_per_metre()))).unwrap();
        while !world.indicator(thief).detected && world.now().as_secs() < 15 {
            frame(&mut world);
        }
        world.now().as_secs_f32()
    });
    // 35° at 20° a second, then half a second to fill the meter.
    assert!(seconds.iter().all(|it| (it - 2.25).abs() < 0.16 && *it == seconds[0]), "{seconds:?}");
}
