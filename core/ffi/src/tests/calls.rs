use std::{ffi::CStr, mem::MaybeUninit, ptr};

use crate::{
    boundary::*, events::*, facts::*, guards::*, lists::*, places::*, presets::*, step::*, targets::*,
    updates::*, values::*, views::*, world::*,
};

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(lookout_last_error()) }.to_string_lossy().into_owned()
}

pub fn made<T>(call: impl FnOnce(Out<T>) -> LookoutStatus) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut out)), LookoutStatus::Ok, "{}", last_error());
    unsafe { out.assume_init() }
}

#[test]
fn a_panic_becomes_an_error_code() {
    assert_eq!(guarded(|| panic!("oh dear")), LookoutStatus::Internal);
    assert_eq!(last_error(), "a bug in Lookout: oh dear");
}

#[test]
fn a_broken_preset_is_named_with_its_line() {
    let (text, mut out) = (b"Preset(\nformat: 1,\nsight: (range: -2))", MaybeUninit::uninit());
    let status =
        unsafe { lookout_preset_load(c"a.preset.ron".as_ptr(), text.as_ptr(), text.len(), Some(&mut out)) };
    assert_eq!(status, LookoutStatus::BadFile);
    assert!(last_error().starts_with("a.preset.ron:3:16: `sight.range`"), "{}", last_error());
}

#[test]
fn each_kind_of_mistake_has_its_code_and_changes_nothing() {
    use LookoutStatus::*;
    let text = b"Preset(format: 1)";
    let preset = made(|out| unsafe { lookout_preset_load(c"a".as_ptr(), text.as_ptr(), text.len(), out) });
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let (pose, name) = (LookoutPose::default(), c"gate".as_ptr());
    let guard =
        made(|out| unsafe { lookout_guard_add(Some(&mut world), name, Some(&preset), pose, false, out) });
    let target =
        made(|out| unsafe { lookout_target_add(Some(&mut world), name, Default::default(), 0, out) });
    let before = world.world.save();

    assert_eq!(lookout_guard_arrived(None, guard), BadArgument);
    assert_eq!(last_error(), "`world` is null");
    assert_eq!(
        unsafe { lookout_guard_add(Some(&mut world), name, Some(&preset), pose, false, None) },
        BadArgument
    );
    assert_eq!(unsafe { lookout_guard_set_flag(Some(&mut world), guard, ptr::null(), true) }, BadArgument);
    assert_eq!(
        unsafe { lookout_guard_set_flag(Some(&mut world), guard, c"\xff".as_ptr(), true) },
        BadArgument
    );
    assert_eq!(unsafe { lookout_world_set_layers(Some(&mut world), [None].as_ptr(), 1) }, BadArgument);
    assert_eq!(lookout_guard_force(Some(&mut world), guard, target, 99), BadArgument);
    assert_eq!(last_error(), "`awareness` cannot be 99");
    assert_eq!(lookout_answer_clear(Some(&mut world), 0, true), BadArgument);
    assert_eq!(lookout_guard_intent(Some(&world), 0, Some(&mut MaybeUninit::uninit())), NoSuchGuard);
    assert_eq!(lookout_target_remove(Some(&mut world), target + 1), NoSuchTarget);
    assert_eq!(lookout_target_set_team(Some(&mut world), target, -2), BadNumber);
    assert_eq!(lookout_world_capture(Some(&mut world), Some(&mut MaybeUninit::uninit())), NotFound);
    for seconds in [f64::NAN, -0.1, f64::INFINITY] {
        assert_eq!(
            lookout_step_begin(Some(&mut world), seconds, Some(&mut MaybeUninit::uninit())),
            BadNumber
        );
    }
    assert_eq!(world.world.save(), before);
}

#[test]
fn the_ray_limit_holds_until_it_is_set_to_0() {
    let text =
        b"Preset(format: 1, meter: (interval: 0.0), sight: (half_angle: 180.0, later_sightings: Middle))";
    let preset = made(|out| unsafe { lookout_preset_load(c"a".as_ptr(), text.as_ptr(), text.len(), out) });
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let (pose, name) = (LookoutPose::default(), c"gate".as_ptr());
    for _ in 0..5 {
        made(|out| unsafe { lookout_guard_add(Some(&mut world), name, Some(&preset), pose, false, out) });
    }
    made(|out| unsafe { lookout_target_add(Some(&mut world), name, Default::default(), 0, out) });
    for (limit, rays) in [(2, 2), (0, 5)] {
        assert_eq!(lookout_world_set_ray_limit(Some(&mut world), limit), LookoutStatus::Ok);
        assert_eq!(made(|out| lookout_step_begin(Some(&mut world), 0.1, out)), rays);
    }
}

#[test]
fn the_version_is_the_packages() {
    let version = crate::version::lookout_version();
    let dotted = format!("{}.{}.{}", version / 1_000_000, version / 1000 % 1000, version % 1000);
    assert_eq!(dotted, env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_guard_uses_a_tagged_place_and_then_waits_for_the_games_task() {
    let text = br#"Preset(format: 2, machine: (
        states: {"Ring": (behaviour: UsePlace(seconds: 0.0), place: "bell"), "Bow": (behaviour: Custom, task: "bow")},
        transitions: {"rung": (from: "Ring", to: "Bow", when: Done)}))"#;
    let preset = made(|out| unsafe { lookout_preset_load(c"a".as_ptr(), text.as_ptr(), text.len(), out) });
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let (pose, name) = (LookoutPose::default(), c"gate".as_ptr());
    let guard =
        made(|out| unsafe { lookout_guard_add(Some(&mut world), name, Some(&preset), pose, false, out) });
    let bell = made(|out| unsafe { lookout_place_add(Some(&mut world), name, pose.position, out) });
    unsafe { lookout_place_set_tag(Some(&mut world), bell, c"bell".as_ptr(), true) };
    let step = |world: &mut LookoutWorld| {
        made(|out| lookout_step_begin(Some(world), 0.1, out));
        let count = made(|out| lookout_step_finish(Some(world), out));
        Vec::from_iter((0..count).map(|index| made(|out| lookout_step_event(Some(world), index, out)).kind))
    };
    assert_eq!(step(&mut world), [LookoutEventKind::Using, LookoutEventKind::Used]);
    assert_eq!(made(|out| lookout_step_event_place(Some(&world), 1, out)), bell);
    assert_eq!(step(&mut world), [LookoutEventKind::State, LookoutEventKind::Task]);

    let task = made(|out| lookout_guard_task(Some(&mut world), guard, out));
    assert_eq!(unsafe { CStr::from_ptr(task) }, c"bow");
    unsafe { lookout_guard_task_done(Some(&mut world), guard, c"bow".as_ptr(), true) };
    assert!(
        unsafe { CStr::from_ptr(made(|out| lookout_guard_task(Some(&mut world), guard, out))) }.is_empty()
    );
    assert_eq!(lookout_place_remove(Some(&mut world), bell), LookoutStatus::Ok);
    assert_eq!(lookout_place_remove(Some(&mut world), bell), LookoutStatus::NotFound);
}

#[test]
fn a_target_has_its_own_facts_and_those_of_its_zone() {
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let name = c"vault".as_ptr();
    let target =
        made(|out| unsafe { lookout_target_add(Some(&mut world), name, Default::default(), 0, out) });
    let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]].map(LookoutVec3::from);
    let zone = made(|out| unsafe {
        lookout_zone_add(
            Some(&mut world),
            name,
            corners.as_ptr(),
            3,
            2.0,
            0.0,
            0.0,
            1.0,
            0.0,
            std::ptr::null(),
            out,
        )
    });
    unsafe {
        lookout_zone_set_fact(Some(&mut world), zone, c"restricted".as_ptr(), 2.0);
        lookout_target_set_fact(Some(&mut world), target, c"armed".as_ptr(), 1.0);
    }
    let facts = world.world.target(target.into()).unwrap().facts();
    assert_eq!(facts, [("armed".into(), 1.0), ("restricted".into(), 2.0)]);
    assert_eq!(lookout_zone_remove(Some(&mut world), zone + 1), LookoutStatus::NotFound);
}

#[test]
fn a_refused_update_is_named_and_does_not_stop_the_rest() {
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let name = c"armed".as_ptr();
    let id = made(|out| unsafe { lookout_target_add(Some(&mut world), name, Default::default(), 0, out) });
    // SAFETY: numbers and a pointer can all be 0.
    let blank: LookoutUpdate = unsafe { std::mem::zeroed() };
    let fact = LookoutUpdate { id, name, change: LookoutChange::TargetFact as u32, value: 2.0, ..blank };
    let updates = [LookoutUpdate { value: 1.0, ..fact }, LookoutUpdate { change: 99, ..fact }, blank, fact];
    assert_eq!(
        unsafe { lookout_world_update(Some(&mut world), updates.as_ptr(), 4) },
        LookoutStatus::BadArgument
    );
    assert_eq!(last_error(), "update 1: `change` cannot be 99");
    assert_eq!(world.world.target(id.into()).unwrap().fact("armed"), 2.0);
}

#[test]
fn a_list_is_counted_whole_and_written_only_as_far_as_it_fits() {
    let mut world = made(|out| lookout_world_new(1, LookoutUp::Z as u32, 1.0, out));
    let places = [c"a", c"b", c"c"].map(|name| {
        made(|out| unsafe { lookout_place_add(Some(&mut world), name.as_ptr(), Default::default(), out) })
    });
    let mut results = [0; 3];
    assert_eq!(made(|out| unsafe { lookout_world_places(Some(&world), ptr::null_mut(), 0, out) }), 3);
    assert_eq!(made(|out| unsafe { lookout_world_places(Some(&world), results.as_mut_ptr(), 2, out) }), 3);
    assert_eq!(results, [places[0], places[1], 0]);
    let status =
        unsafe { lookout_world_places(Some(&world), ptr::null_mut(), 2, Some(&mut MaybeUninit::uninit())) };
    assert_eq!(status, LookoutStatus::BadArgument);
}
