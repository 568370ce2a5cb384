use lookout_runtime::Layer;
use lookout_sim::{
    Simulation, Stage,
    analysis::Progress,
    checks::{Reason, examine},
    def::{Gait, ScriptStep},
    mission::{Ending, Referee},
};

use super::{CAMERA, gate, with_own};
use crate::support::{assert_near, from_text};

#[test]
fn mission_checks_hold_or_fail_for_each_layer() {
    let stage = gate(12.0, &[[4.0, 6.0]], "");
    let (mut def, mut library) = (stage.def().clone(), stage.library().clone());
    // All round and 10 m, the camera's cone takes 4 s to cross.
    let wide = r#"Layer(format: 1, changes: {"sight.half_angle": Set(180.0), "sight.range": Set(10.0)})"#;
    library.layers.insert("hard".into(), Layer::from_ron("hard.layer.ron", wide).unwrap());
    let checks = [
        ("Beatable", true),
        ("Unbeatable", false),
        (r#"Unbeatable, only_layer: "hard""#, true),
        (r#"Beatable, layers: ["hard"]"#, false),
        ("NoQuickerThan(seconds: 6.0), every_layer: true", true),
        ("NoQuickerThan(seconds: 7.0)", false),
        ("WindowAtLeast(seconds: 1.2)", true),
        ("WindowAtLeast(seconds: 1.8)", false),
    ];
    def.checks = checks.iter().map(|(check, _)| from_text(&format!("(expect: {check})"))).collect();
    let stage = Stage::new(def, library, &mut Default::default()).unwrap();
    let verdicts = examine(&stage, false, &Progress::default()).unwrap().verdicts;
    assert_eq!(Vec::from_iter(verdicts.iter().map(|it| it.breach.is_none())), checks.map(|it| it.1));
    let breach = verdicts[3].breach.as_ref().unwrap();
    assert!(
        matches!(breach.failure.reason, Reason::NoRoute(_)) && breach.variation.layer == Some("hard".into())
    );
}

#[test]
fn a_check_that_there_is_no_route_does_not_pass_for_want_of_a_mission() {
    let mut def = gate(12.0, &[], "").def().clone();
    (def.mission, def.checks) = (None, vec![from_text("(expect: Unbeatable)")]);
    let report = examine(&with_own(def, CAMERA), false, &Progress::default()).unwrap();
    assert!(matches!(report.verdicts[0].breach.as_ref().unwrap().failure.reason, Reason::NoMission(_)));
}

#[test]
fn a_run_of_a_mission_ends_in_a_win_a_capture_or_the_clock() {
    let played = |to: f32, gait| {
        let mut def = gate(14.0, &[], "").def().clone();
        def.targets[0].script = vec![ScriptStep::Move { to: [to, 2.5], gait }];
        let mut run = Simulation::new(with_own(def, CAMERA));
        let mut referee = Referee::new(run.stage()).unwrap();
        while !run.finished() {
            run.step();
            referee.note(&run);
        }
        (referee.ending.unwrap(), referee.suspicious.len())
    };
    let ((won, seconds), suspicious) = played(23.0, Gait::Run);
    assert_eq!((won, suspicious), (Ending::Won, 1));
    assert_near(seconds as f32, 4.23, 0.03);
    assert!(matches!(played(12.0, Gait::Run), ((Ending::Caught(event), _), 1) if event.who == "camera"));
    assert_eq!(played(5.0, Gait::Walk), ((Ending::OutOfTime, 14.0), 0));
}

#[test]
fn sweep_and_solve_take_a_missions_outcomes() {
    use lookout_sim::analysis::{Measure, Study, Sweep, SweepAxis, SweptSetting, solve_outcome};
    let (stage, progress) = (gate(9.0, &[[4.0, 6.0]], "grid: 1.0"), &Progress::default());
    let start = SweptSetting::of_scenario(stage.def()).into_iter().find(|it| it.key == "start_time").unwrap();
    let (axis, study) = (SweepAxis::new(start.clone(), [0.0, 4.5], 2).unwrap(), Study::of(Measure::Route));
    let sweep = Sweep::run(&stage, vec![axis], 1, &study, progress).unwrap();
    let [early, late] = [0, 1].map(|point| sweep.points[point].tallies[0]);
    // The cone ends 2.2 s from the goal. Someone who sets off at 4.5 s gets to it too late.
    assert_near(early.get(Measure::Route).unwrap(), 6.2, 0.3);
    assert_eq!([late.get(Measure::Route), late.get(Measure::Window)], [None, Some(0.0)]);
    let solved = solve_outcome(&stage, &start, (&study, 5.2), progress).unwrap();
    assert!(solved.reached && (solved.value - 1.0).abs() < 0.5, "{solved:?}");
}
