use lookout_runtime::Awareness;
use lookout_sim::{Cursor, Recording, Simulation};

use crate::runs::*;

const BREAK_IN: &str = r#"
    duration: 12, tick_rate: 30,
    level: (
        walls: [(points: [(6, -8), (6, -1)]), (points: [(6, 1), (6, 8)])],
        doors: [(name: "door", from: (6, -1), to: (6, 1))],
    ),
    guards: [
        (name: "gate", preset: "watcher", at: (0, 0)),
        (name: "yard", preset: "watcher", at: (0, 4), patrol: [(0, 4), (0, -4)]),
    ],
    targets: [(name: "player", at: (12, 0), script: [
        Move(to: (4, 0), gait: Run), Wait(2), TakeDown("yard"), Move(to: (14, 5), gait: Run), Teleport(to: (90, 0)),
    ])],
"#;

/// Everything about a moment that can change.
pub fn fingerprint(moment: &Simulation) -> String {
    format!(
        "{:?}",
        (
            moment.tick(),
            moment.world(),
            moment.guards(),
            moment.targets(),
            moment.fixtures(),
            moment.events()
        )
    )
}

#[test]
fn seeking_in_any_order_gives_the_state_of_a_straight_run() {
    let recording = record(BREAK_IN);
    let mut run = start(BREAK_IN);
    let mut straight = vec![fingerprint(&run)];
    while !run.finished() {
        run.step();
        straight.push(fingerprint(&run));
    }
    let mut cursor = Cursor::default();
    for tick in [200, 201, 199, 0, 360, 59, 60, 61, 135, 29, 359, 108] {
        assert_eq!(fingerprint(cursor.seek(&recording, tick)), straight[tick as usize]);
    }
}

#[test]
fn a_recording_made_in_pieces_equals_one_made_at_once() {
    let whole = record(BREAK_IN);
    let mut pieces = Recording::start(whole.stage().clone());
    assert!(!pieces.extend(47));
    assert_eq!(Cursor::default().seek(&pieces, 100).tick(), 47);
    while !pieces.extend(47) {}
    assert_eq!((pieces.events(), pieces.lanes(), pieces.ticks()), (whole.events(), whole.lanes(), 360));
}

#[test]
fn a_cursor_never_shows_a_moment_of_another_run() {
    let mut cursor = Cursor::default();
    cursor.seek(&record(BREAK_IN), 10);
    assert!(cursor.seek(&record("duration: 1"), 11).guards().is_empty());
}

#[test]
fn a_lane_follows_its_guard_until_it_is_taken_down() {
    let recording = record(BREAK_IN);
    let [gate, yard] = recording.lanes() else { panic!("two guards") };
    assert_eq!(Vec::from_iter(gate.states.iter().map(|span| span.label.as_str()))[..2], ["Patrol", "Look"]);
    assert!(gate.states.windows(2).all(|pair| pair[0].ticks.end == pair[1].ticks.start));
    let mut cursor = Cursor::default();
    for tick in (0..=360).step_by(3) {
        let moment = cursor.seek(&recording, tick);
        let memory = moment.world().guard(moment.guards()[0].id()).unwrap().most_aware();
        let truth = memory.map_or((Awareness::Unknown, 0.0), |it| (it.awareness, it.meter));
        let before = gate.samples.iter().rfind(|sample| sample.tick <= tick).unwrap();
        let after = gate.samples.iter().find(|sample| sample.tick >= tick).unwrap();
        assert_eq!([before, after].map(|it| (it.awareness, it.meter)), [truth; 2], "at tick {tick}");
    }
    assert!(gate.samples.iter().any(|sample| sample.awareness == Awareness::Detected && sample.meter == 1.0));
    // 8 m at 5 m/s and a wait of 2 s.
    assert_eq!(yard.states.last().unwrap().ticks.end, 108);
}

#[test]
fn what_an_unsensed_target_does_changes_no_guard() {
    let run = |script: &str| {
        let ghost = format!(r#"targets: [(name: "ghost", at: (60, 60), script: [{script}]),"#);
        let recording = record(&BREAK_IN.replace("targets: [", &ghost));
        let events = recording.events().iter().filter(|event| event.who != "ghost");
        format!("{:?}", (Vec::from_iter(events), recording.latest().guards()))
    };
    assert_eq!(run(""), run("Move(to: (60, 70)), Teleport(to: (-5000, 900))"));
}

#[test]
fn a_cone_is_drawn_out_to_its_range_and_up_to_a_wall() {
    let run = start(BREAK_IN);
    let mind = run.world().guard(run.guards()[0].id()).unwrap();
    let rim = run.cone_outline(mind.id(), &mind.cones(false).next().unwrap());
    assert!(
        rim[0].distance((0.0, -15.0).into()) < 1e-3 && rim[rim.len() - 1].distance((0.0, 15.0).into()) < 1e-3
    );
    assert!(rim.iter().all(|point| point.x < 6.001 || point.y.abs() > 8.0));
    assert!(rim.iter().any(|point| point.distance((6.0, 8.0).into()) < 0.01));
}

#[test]
fn a_long_lean_recording_stays_small_and_still_gives_any_moment() {
    let guards = String::from_iter((0..20).map(|it| {
        format!(r#"(name: "g{it}", preset: "watcher", at: ({it}, 0), patrol: [({it}, 0), ({it}, 9)]),"#)
    }));
    let weighed = |seconds: u32| {
        let stage = stage(scenario(&format!("duration: {seconds}, tick_rate: 2, guards: [{guards}]")));
        crate::heap::weighed(|| {
            let mut recording = Recording::start_lean(stage);
            recording.extend(u32::MAX);
            recording
        })
    };
    let ((_, short), (recording, long)) = (weighed(150), weighed(1200));
    assert!(long < 2 * short, "{long} bytes against {short}");
    let mut straight = Simulation::new(recording.stage().clone());
    for tick in [1, 777, 1601, 2400] {
        at(&mut straight, f64::from(tick) / 2.0);
        assert_eq!(fingerprint(Cursor::default().seek(&recording, tick)), fingerprint(&straight));
    }
}
