use ciborium::Value;
use lookout_runtime::*;

use crate::{envelope::*, yard::*};

#[test]
fn a_world_restored_at_any_moment_goes_on_exactly_as_the_original() {
    let (mut world, presets) = (yard(Space::default()), stock());
    world.set_layers(&[layer("keen", r#""meter.fill_rate": Multiply(1.5)"#)]);
    let (mut restored, mut searched) = (world.clone(), false);
    for _ in 0..20 {
        restored = World::restore(&restored.save(), &presets, world.layers()).unwrap();
        assert_eq!(play(&mut restored, 17), play(&mut world, 17));
        searched |= world.searches().next().is_some();
    }
    assert!(searched);
    assert_eq!(restored.save(), world.save());
}

#[test]
fn a_save_between_the_halves_of_a_step_can_be_finished() {
    let mut world = yard(Space::default());
    play(&mut world, 33);
    let answers: Vec<_> = world.begin_step(TICK * 8).iter().map(|query| query.ask(&mut OpenField)).collect();
    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    assert_eq!(restored.queries(), world.queries());
    assert_eq!(restored.finish_step(&answers), world.finish_step(&answers));
    assert!(!world.events().is_empty());
}

#[test]
fn a_restored_world_hands_out_the_same_ids_and_keeps_old_ones_stale() {
    let (mut world, _, player) = duel(&stock()[0]);
    world.remove_target(player).unwrap();
    let mut restored = World::restore(&world.save(), &[], &[]).unwrap();
    let lure = TargetDef::new("lure", [1.0; 3]);
    assert_eq!(restored.add_target(lure.clone()), world.add_target(lure));
    assert!(restored.target(player).is_none());
}

#[test]
fn a_save_under_an_older_preset_keeps_its_memory_and_takes_the_new_numbers() {
    let (mut world, gate, player) = duel(&stock()[0]);
    wait(&mut world, 10);
    let meter = |world: &World| world.guard(gate).unwrap().memory(Source::Target(player)).unwrap().meter;
    let mut restored =
        World::restore(&world.save(), &[sentry("fill_rate: 0.9", "fill_rate: 0.3")], &[]).unwrap();
    assert_eq!(meter(&restored), meter(&world));
    wait(&mut restored, 20);
    assert!((meter(&restored) - meter(&world) - 0.3).abs() < 1e-3);
    assert_eq!(restored.guard(gate).unwrap().state(), "Investigate");
}

#[test]
fn a_saved_state_that_the_new_preset_lacks_falls_to_the_entry_state_and_the_game_is_told() {
    let (mut world, gate, player) = duel(&stock()[0]);
    wait(&mut world, 30);
    let mut restored = World::restore(&world.save(), &[sentry("\"Combat\"", "\"Fight\"")], &[]).unwrap();
    assert_eq!(restored.guard(gate).unwrap().awareness(player), Awareness::Detected);
    let told = wait(&mut restored, 1).remove(0).kind;
    assert!(
        matches!(told, EventKind::State { from, to, cause: Cause::StateGone, .. } if from == "Combat" && to == "Patrol")
    );
}

#[test]
fn a_save_takes_up_changed_layers_over_the_world_and_over_one_guard() {
    let range = |name, metres: u8| layer(name, &format!(r#""sight.range": Add({metres})"#));
    let (mut world, gate, _) = duel(&stock()[0].with_layers(&[range("own", 1)]));
    world.set_layers(&[range("all", 10)]);
    let restored = World::restore(&world.save(), &stock(), &[range("own", 2), range("all", 20)]).unwrap();
    assert_eq!(restored.guard(gate).unwrap().preset().unwrap().def().sight.range, 15.0 + 2.0 + 20.0);
}

#[test]
fn a_file_that_is_cut_changed_newer_or_of_another_kind_is_a_clear_error() {
    let mut world = duel(&stock()[0]).0;
    world.start_tape(TICK);
    let save = world.save();
    let fault = |bytes: &[u8]| World::restore(bytes, &[], &[]).unwrap_err().to_string();
    assert_eq!(fault(&world.capture().unwrap()), "this is not a Lookout save");
    assert_eq!(Capture::open(&save).unwrap_err().to_string(), "this is not a Lookout capture");
    assert_eq!(fault(&save[..save.len() - 1]), "this file is damaged: it was cut short or changed");
    for at in (0..40).chain((40..save.len()).step_by(97)) {
        let mut changed = save.clone();
        changed[at] ^= 4;
        fault(&changed);
        fault(&save[..at]);
    }
    let mut newer = save.clone();
    newer[after_mark(&save)] = 2;
    assert_eq!(fault(&newer), "this file has format 2, from a newer Lookout; this one reads format 1");
}

#[test]
fn a_save_with_any_field_wrong_is_refused_or_runs_without_a_panic() {
    let seeker = Preset::from_ron("seeker", SEEKER).unwrap();
    let (mut world, _, player) = duel(&seeker);
    let spare = world.add_target(TargetDef::new("spare", [0.0; 3])).unwrap();
    world.remove_target(spare).unwrap();
    wait(&mut world, 10);
    world.report(Report::Noise(Noise::new("gunshot", [3.0, 0.0, 0.0], Some(player)))).unwrap();
    world.begin_step(TICK * 2);
    assert_eq!(world.searches().count(), 1);

    let save = world.save();
    let mut body = body(&save);
    assert_eq!(resealed(&save, &body), save);
    let mut faults = std::collections::BTreeMap::new();
    each_value(&mut body, "", &mut |path, value| {
        let wrong = match value {
            Value::Integer(_) => vec![1.into(), u32::MAX.into(), i64::MAX.into(), i64::MIN.into()],
            Value::Float(_) => [0.0, -1.0, 1e30, f64::NAN].map(Value::Float).to_vec(),
            Value::Array(_) => vec![Value::Array(Vec::new())],
            _ => Vec::new(),
        };
        faults.entry(path.to_owned()).or_insert(wrong);
    });
    let mut refused = 0;
    for (field, wrong) in
        faults.iter().flat_map(|(field, wrong)| wrong.iter().map(move |wrong| (field, wrong)))
    {
        let mut changed = body.clone();
        each_value(&mut changed, "", &mut |path, value| {
            if path == field {
                *value = wrong.clone();
            }
        });
        let Ok(mut world) = World::restore(&resealed(&save, &changed), &[], &[]) else {
            refused += 1;
            continue;
        };
        world.add_target(TargetDef::new("late", [0.0; 3])).ok();
        world.report(Report::Noise(Noise::new("gunshot", [0.0, 5.0, 0.0], None))).ok();
        wait(&mut world, 4);
        world.step(TICK * 600, &mut OpenField);
        world.reload(&seeker);
        world.draw(None, |_, _| true);
    }
    assert!(refused > 20 && faults.len() > 100, "{refused} of {}", faults.len());
}

const SEEKER: &str = r#"Preset(format: 1, machine: (
    entry: "Idle",
    states: {"Idle": (behaviour: Hold), "Search": (behaviour: GroupSearch)},
    transitions: {
        "look": (from: "Idle", to: "Search", when: AtLeast(Suspicious)),
        "stop": (from: "Search", to: "Idle", when: InState(seconds: 20.0, hold: HasTarget)),
    },
))"#;

/// The file is the yard after 200 ticks under one layer, in y-up centimetres. It must never be written again.
#[test]
fn a_save_from_the_first_release_still_opens() {
    let mut world = World::restore(include_bytes!("frozen/format-1.save"), &[], &[])
        .expect("a new saved field needs #[serde(default)], and any other change a migration");
    assert_eq!((world.now(), world.space()), (TICK * 200, Space::new(Up::Y, 100.0).unwrap()));
    assert_eq!((world.guards().count(), world.searches().count()), (10, 3));
    let player = world.targets().next().unwrap().id();
    let warden = world.guards().find(|guard| guard.name() == "front warden").unwrap();
    let memory = warden.memory(Source::Target(player)).unwrap();
    assert_eq!((warden.state().as_str(), memory.awareness), ("Search", Awareness::Lost));
    assert_eq!(memory.last_known.map(f32::round), [530.0, 0.0, -60.0]);
    assert!(play(&mut world, 200).concat().iter().any(|event| matches!(event.kind, EventKind::State { .. })));
}

#[test]
fn nothing_in_a_save_from_the_first_release_is_lost_by_opening_it() {
    let leaves = |save: &[u8]| {
        let mut found = Vec::new();
        each_value(&mut body(save), "", &mut |path, value| {
            // Presets and layers are stored as text, in formats with tests of their own.
            if !value.is_map() && !value.is_array() && !path.ends_with("[].def") {
                found.push((path.to_owned(), format!("{value:?}")));
            }
        });
        found.sort();
        found
    };
    let frozen = include_bytes!("frozen/format-1.save");
    let (old, mut new) = (leaves(frozen), leaves(&World::restore(frozen, &[], &[]).unwrap().save()));
    let paths: std::collections::BTreeSet<_> = old.iter().map(|(path, _)| path).collect();
    new.retain(|(path, _)| paths.contains(path));
    assert_eq!(new.len(), old.len());
    assert_eq!(old.iter().zip(&new).find(|(old, new)| old != new), None);
}

#[test]
fn a_change_of_state_has_the_keys_beside_the_labels() {
    let preset = sentry("\"Investigate\": (", "\"Investigate\": (label: \"Prowl\", ");
    let events = wait(&mut duel(&preset).0, 10);
    let event = events.iter().find(|event| event.state_keys.is_some()).unwrap();
    let keys = event.state_keys.as_ref().unwrap();
    assert!(matches!(&event.kind, EventKind::State { to, .. } if to == "Prowl"));
    assert_eq!((keys.from.as_str(), keys.to.as_str()), ("Patrol", "Investigate"));
}
