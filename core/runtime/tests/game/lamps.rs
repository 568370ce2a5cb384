use lookout_runtime::*;

use crate::yard::*;

/// The meter fills by the light level each second.
fn owl() -> Preset {
    let graph = r#"graphs: {"lit": {"light": Input(Light), "output": Output("light")}}"#;
    let text = format!(r#"Preset(format: 1, meter: (fill_rate: 1), sight: (graph: "lit"), {graph})"#);
    Preset::from_ron("owl", &text).unwrap()
}

/// A high wall runs along y = 2.
struct Screened;

impl Host for Screened {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        (from[1] < 2.0) == (to[1] < 2.0)
    }
}

/// The player is at (10, 0), where the light is 0.1 + 0.5 × (1 − 3/6) + (1 − 4/5) = 0.55.
fn dusk() -> (World, GuardId, TargetId) {
    let (mut world, guard, player) = duel(&owl());
    world.set_ambient_light(Some(0.1)).unwrap();
    let mut dim = LampDef::new("dim", [13.0, 0.0, 0.0], 6.0);
    dim.brightness = 0.5;
    let mut out = LampDef::new("out", [10.0, 1.0, 0.0], 6.0);
    out.on = false;
    let others = [("near", [10.0, -4.0, 0.0]), ("far", [10.0, -5.0, 0.0]), ("screened", [10.0, 3.0, 0.0])];
    for lamp in others.map(|(name, at)| LampDef::new(name, at, 5.0)).into_iter().chain([dim, out]) {
        world.add_lamp(lamp).unwrap();
    }
    (world, guard, player)
}

#[test]
fn lamps_that_are_lit_near_and_unscreened_add_to_the_ambient_light() {
    let (mut world, guard, player) = dusk();
    let gem = world.light_at([10.0, 0.0, 0.9], |from, to| Screened.line_is_clear(from, to));
    assert!((gem.unwrap() - 0.55).abs() < 1e-5);
    let gates = world.guard(guard).unwrap().sight_gates(player, |query| query.ask(&mut Screened));
    assert_eq!(gates.unwrap().light, gem);

    let mut meter_after_a_second = || {
        (0..20).for_each(|_| _ = world.step(TICK, &mut Screened));
        world.guard(guard).unwrap().most_aware().unwrap().meter
    };
    let meter = meter_after_a_second();
    assert!((0.49..=0.551).contains(&meter), "{meter}");
    assert_eq!(world.take_notices(), []);
}

#[test]
fn a_lamp_shines_onto_a_ledge_and_not_through_a_floor() {
    let mut world = World::new(1);
    world.set_ambient_light(Some(0.0)).unwrap();
    world.add_lamp(LampDef::new("yard", [0.0; 3], 8.0)).unwrap();
    // Each is 5 m up. The ledge is solid, and begins at x = 1.
    let ledge = |from: [f32; 3], to: [f32; 3]| from[2].min(to[2]) > 5.0 || from[0].max(to[0]) < 1.0;
    let floor = |from: [f32; 3], to: [f32; 3]| (from[2] < 5.0) == (to[2] < 5.0);
    let upstairs = [2.0, 0.0, 5.9];
    assert_eq!([world.light_at(upstairs, ledge), world.light_at(upstairs, floor)], [Some(0.75), Some(0.0)]);
}

#[test]
fn guards_share_a_targets_lamp_rays_and_the_game_is_asked_no_light() {
    let (mut world, ..) = dusk();
    world.add_guard(GuardDef::new("other", &owl(), AHEAD)).unwrap();
    let kinds: Vec<_> = world.begin_step(TICK * 4).iter().map(Query::kind).collect();
    assert_eq!(kinds, [[QueryKind::Line; 2].as_slice(), &[QueryKind::CloseLine; 3]].concat());
}

#[test]
fn lamps_survive_a_save_in_the_middle_of_a_step_and_a_capture() {
    let (mut world, ..) = dusk();
    world.start_tape(std::time::Duration::MAX);
    let answers: Vec<_> = world.begin_step(TICK * 8).iter().map(|query| query.ask(&mut Screened)).collect();
    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    assert_eq!(restored.finish_step(&answers), world.finish_step(&answers));
    let frame = Capture::open(&world.capture().unwrap()).unwrap().frame(0).unwrap();
    assert_eq!([restored.save(), frame.world.save()], [world.save(), world.save()]);
    assert_eq!(frame.sight_lines.iter().map(|line| line.clear).collect::<Vec<_>>(), [Some(true)]);
}

#[test]
fn a_guard_notices_a_lamp_that_is_out_and_lights_it_again() {
    let text = r#"Preset(format: 2, machine: (
        states: {"Idle": (behaviour: Hold), "Light": (behaviour: UsePlace(seconds: 1), place: "unlit lamp")},
        transitions: {"dark": (from: "Idle", to: "Light", when: Notices("unlit lamp"))},
    ))"#;
    let mut world = World::new(1);
    world.add_guard(GuardDef::new("keeper", &Preset::from_ron("keeper", text).unwrap(), AHEAD)).unwrap();
    let mut def = LampDef::new("porch", [0.5, 0.0, 0.0], 6.0);
    def.on = false;
    let lamp = world.add_lamp(def).unwrap();
    let thing = world.targets().next().unwrap();
    assert_eq!(
        (thing.name().as_str(), thing.disturbance()),
        ("unlit porch", world.places().next().map(|it| it.0))
    );

    let events = wait(&mut world, 100);
    assert!(
        events.iter().any(|event| matches!(&event.kind, EventKind::Used { name, .. } if name == "porch"))
    );
    assert_eq!((world.lamp(lamp).unwrap().on, world.places().count(), world.targets().count()), (true, 0, 0));
}

#[test]
fn a_disturbance_moves_and_goes_with_its_place() {
    let (mut world, door) =
        (World::new(1), |x| PlaceDef::new("cellar", [x, 0.0, 0.0]).tagged(PlaceDef::OPEN_DOOR));
    let id = world.add_disturbance(door(1.0)).unwrap();
    world.set_place(id, door(2.0)).unwrap();
    assert_eq!(world.targets().map(|thing| thing.pose().position).collect::<Vec<_>>(), [[2.0, 0.0, 0.0]]);
    world.remove_place(id).unwrap();
    assert_eq!(world.targets().count(), 0);
}

#[test]
fn bad_light_is_refused() {
    let mut world = World::new(1);
    for light in [-0.1, 1.1, f32::NAN] {
        assert_eq!(world.set_ambient_light(Some(light)), Err(Error::BadNumber));
    }
    assert_eq!(world.add_lamp(LampDef::new("lamp", [0.0; 3], -1.0)), Err(Error::BadNumber));
    assert_eq!((world.remove_lamp(LampId::from(1)), world.lamps().count()), (Err(Error::NoSuchLamp), 0));
}
