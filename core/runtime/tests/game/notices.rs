use lookout_runtime::*;

use crate::yard::*;

#[test]
fn a_game_is_told_once_that_it_leaves_light_unanswered_whichever_way_it_steps() {
    let by_default = |world: &mut World| _ = wait(world, 1);
    let in_halves = |world: &mut World| {
        let answers = vec![Answer::Clear(true); world.begin_step(TICK).len()];
        world.finish_step(&answers);
    };
    for step in [by_default, in_halves] {
        let (mut world, ..) = duel(&stock()[4]);
        let mut told = Vec::new();
        for _ in 0..20 {
            step(&mut world);
            told.extend(world.take_notices());
        }
        assert_eq!(told, [Notice::Unanswered(QueryKind::Light)]);
        assert!(told[0].to_string().contains("Light query unanswered, so everywhere counts as fully lit"));
    }
}

#[test]
fn a_preset_lists_every_kind_of_query_that_its_guards_ask() {
    for preset in stock() {
        let (mut world, mut asked) = (yard(Space::default()), Vec::new());
        for id in world.guards().map(|guard| guard.id()).collect::<Vec<_>>() {
            world.command(id, GuardCommand::Preset(Some(preset.clone()))).unwrap();
        }
        for _ in 0..300 {
            prepare(&mut world);
            let queries = world.begin_step(TICK).to_vec();
            asked.extend(queries.iter().map(Query::kind));
            world.finish_step(&Vec::from_iter(queries.iter().map(|it| it.ask(&mut Axes(Space::default())))));
        }
        asked.retain(|kind| !preset.queries().contains(kind));
        assert_eq!(asked, [], "{preset:?}");
    }
    assert_eq!(Preset::from_ron("plain", "Preset(format: 1)").unwrap().queries(), [QueryKind::Line]);
}

#[test]
fn a_game_is_told_once_of_each_noise_flag_and_fact_that_no_preset_knows() {
    let text = r#"Preset(format: 2, noises: (other: {"cough": 3}), disguises: {"cook": (fact: "apron")}, machine: (
        states: {"Idle": (behaviour: Hold), "Up": (behaviour: Hold)},
        transitions: {"wake": (from: "Idle", to: "Up", when: Flag("bell"))},
    ))"#;
    let mut world = World::new(1);
    let mut def = TargetDef::new("player", [99.0, 0.0, 0.0]);
    def.facts = vec![("apron".into(), 1.0), ("aporn".into(), 1.0)];
    world.add_target(def).unwrap();
    wait(&mut world, 1);
    assert_eq!(world.take_notices(), [], "there is no preset to ask yet");

    let guard =
        world.add_guard(GuardDef::new("gate", &Preset::from_ron("cook", text).unwrap(), AHEAD)).unwrap();
    for _ in 0..3 {
        for (kind, range) in [("cough", None), ("cuogh", None), ("own range", Some(3.0))] {
            let mut noise = Noise::new(kind, [99.0, 0.0, 0.0], None);
            noise.range = range;
            world.report(Report::Noise(noise)).unwrap();
        }
        for flag in ["bell", "bel"] {
            world.command(guard, GuardCommand::Flag(flag.into(), false)).unwrap();
        }
        wait(&mut world, 1);
    }
    let told = [
        Notice::UnknownFact("aporn".into()),
        Notice::UnknownNoise("cuogh".into()),
        Notice::UnknownFlag("bel".into()),
    ];
    assert_eq!(world.take_notices(), told);
    assert_eq!(world.take_notices(), []);
}

#[test]
fn a_game_is_told_of_a_target_whose_footsteps_are_lost_for_want_of_a_speed() {
    let (mut world, _, player) = duel(&stock()[0]);
    world.command_target(player, TargetCommand::Footsteps(Some(FootstepsDef::default()))).unwrap();
    for tick in 0..30_u8 {
        world.command_target(player, TargetCommand::Pose(TargetPose::at([99.0, tick.into(), 0.0]))).unwrap();
        wait(&mut world, 1);
    }
    assert_eq!(world.take_notices(), [Notice::NoSpeed("player".into())]);
}
