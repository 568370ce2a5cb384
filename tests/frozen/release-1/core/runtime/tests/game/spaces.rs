use lookout_runtime::*;

use crate::yard::*;

/// Each event with its tick, and apart from it the place that it names, in the yard's own metres.
fn run(up: Up, units_per_metre: f32) -> Vec<(String, glam::Vec3)> {
    let axes = Axes(Space::new(up, units_per_metre).unwrap());
    let describe = |tick: usize, event: Event| {
        let (what, place) = match event.kind {
            EventKind::Awareness { source, from, to, place, .. } => {
                (format!("{source:?} {from:?} {to:?}"), place)
            }
            EventKind::Heard { kind, place, .. } => (format!("heard {kind}"), place),
            EventKind::Search { centre, radius, .. } => {
                (format!("search {:.2}", radius / units_per_metre), centre)
            }
            EventKind::RelaySent { relay, radius, .. } => {
                (format!("{relay} {:.2}", radius / units_per_metre), [0.0; 3])
            }
            EventKind::State { from, to, .. } => (format!("{from} {to}"), [0.0; 3]),
            EventKind::Cue { cue, .. } => (format!("cue {cue}"), [0.0; 3]),
            other => (format!("{other:.3?}"), [0.0; 3]),
        };
        (format!("{tick} {:?} {what}", event.guard), axes.back(place))
    };
    let ticks = play(&mut yard(axes.0), 300).into_iter().enumerate();
    ticks.flat_map(|(tick, events)| events.into_iter().map(move |event| describe(tick, event))).collect()
}

#[test]
fn y_up_metres_and_z_up_centimetres_give_the_same_events() {
    let (metres, centimetres) = (run(Up::Y, 1.0), run(Up::Z, 100.0));
    assert!(metres.len() > 100 && metres.iter().any(|(what, _)| what.contains("search ")));
    for (one, other) in metres.iter().zip(&centimetres) {
        assert_eq!(one.0, other.0);
        assert!(one.1.distance(other.1) < 0.01, "{one:?} and {other:?}");
    }
    assert_eq!(metres.len(), centimetres.len());
}

#[test]
fn views_give_back_poses_in_the_games_own_space() {
    let mut world = World::in_space(0, Space::new(Up::Y, 100.0).unwrap());
    let pose = Pose { position: [100.0, 200.0, 300.0], forward: [0.0, -50.0, -800.0] };
    let gate = world.add_guard(GuardDef::new("gate", &stock()[0], pose)).unwrap();
    let player = world.add_target(TargetDef::new("player", [400.0, 500.0, 600.0])).unwrap();
    assert_eq!(world.guard(gate).unwrap().pose(), Pose { forward: [0.0, 0.0, -1.0], ..pose });
    let figure = world.target(player).unwrap().pose();
    assert_eq!((figure.position, figure.height), ([400.0, 500.0, 600.0], Some(180.0)));
}
