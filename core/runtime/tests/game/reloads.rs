//! Presets and layers that a game loaded before a reload.

use lookout_runtime::*;

use crate::yard::*;

fn seeing(range: f32) -> Preset {
    Preset::from_ron("watchman", &format!("Preset(format: 1, sight: (range: {range}))")).unwrap()
}

fn spawned_range(world: &mut World, preset: &Preset) -> f32 {
    let id = world.add_guard(GuardDef::new("gate", preset, AHEAD)).unwrap();
    world.guard(id).unwrap().preset().unwrap().def().sight.range
}

#[test]
fn a_guard_spawned_after_a_reload_gets_the_new_preset_and_layers() {
    let add = |metres| layer("keen", &format!(r#""sight.range": Add({metres})"#));
    let (mut world, old, old_layer) = (World::new(1), seeing(10.0), add(1));
    world.reload(&seeing(20.0));
    world.reload_layer(&add(2));
    assert_eq!(spawned_range(&mut world, &old), 20.0);
    assert_eq!(spawned_range(&mut world, &old.with_layers(std::slice::from_ref(&old_layer))), 22.0);
    world.set_layers(&[old_layer]);
    assert_eq!(spawned_range(&mut world, &old), 22.0);
}

#[test]
fn a_preset_loaded_after_the_reload_is_the_newer_one_also_in_a_capture() {
    let (mut world, old) = (World::new(1), seeing(10.0));
    world.start_tape(std::time::Duration::MAX);
    world.reload(&seeing(20.0));
    assert_eq!([spawned_range(&mut world, &seeing(30.0)), spawned_range(&mut world, &old)], [30.0, 20.0]);
    wait(&mut world, 1);
    assert_eq!(
        Capture::open(&world.capture().unwrap()).unwrap().frame(0).unwrap().world.save(),
        world.save()
    );
}

#[cfg(feature = "watch")]
#[test]
fn one_watcher_serves_worlds_that_were_paused_or_not_yet_made() {
    let folder = tempfile::TempDir::new().unwrap();
    let write = |range| {
        let text = format!("Preset(format: 1, sight: (range: {range}))");
        std::fs::write(folder.path().join("watchman.preset.ron"), text).unwrap();
    };
    write(10);
    let mut watcher = PresetWatcher::new(folder.path()).unwrap();
    let old = watcher.preset("watchman").unwrap().clone();
    let mut worlds = vec![duel(&old).0, duel(&old).0];
    let untouched = worlds[0].save();
    watcher.update(&mut worlds[0]);
    assert_eq!(worlds[0].save(), untouched);

    write(20);
    watcher.poll(TICK * 10);
    worlds.push(World::new(1));
    for world in &mut worlds {
        watcher.update(world);
        spawned_range(world, &old);
        assert!(world.guards().all(|guard| guard.preset().unwrap().def().sight.range == 20.0));
    }
}
