use std::{fs, path::PathBuf, time::Duration};

use lookout_runtime::*;
use lookout_schema::{Described, print_json};
use tempfile::TempDir;

use crate::yard::*;

const FILE: &str = "sentry.preset.ron";

fn with_rate(rate: f32) -> String {
    SENTRY.replace("fill_rate: 0.9", &format!("fill_rate: {rate}"))
}

fn json_with_rate(rate: f32) -> String {
    print_json(&Preset::from_ron(FILE, &with_rate(rate)).unwrap().def().to_node())
}

/// A sentry that is half-way to spotting the player.
struct Game {
    root: TempDir,
    watcher: PresetWatcher,
    world: World,
    gate: GuardId,
}

impl Game {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("ai")).unwrap();
        fs::write(root.path().join("ai").join(FILE), SENTRY).unwrap();
        let mut watcher = PresetWatcher::new(root.path().join("ai")).unwrap();
        let (mut world, gate, _) = duel(watcher.preset("sentry").unwrap());
        assert!(matches!(watcher.poll(Duration::ZERO)[..], [Reload::Preset(_)]));
        wait(&mut world, 10);
        Self { root, watcher, world, gate }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root.path().join("ai").join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// The log lines, without the folder. Whatever happened, the guard must keep its mind.
    fn reload(&mut self) -> Vec<String> {
        let mind =
            |world: &World| world.guard(self.gate).map(|guard| (guard.state().clone(), guard.most_aware()));
        let (before, reloads) = (mind(&self.world), self.watcher.poll(Duration::from_secs(1)));
        reloads.iter().for_each(|reload| reload.apply(&mut self.world));
        assert_eq!(mind(&self.world), before);
        assert!(self.watcher.poll(Duration::from_secs(1)).is_empty(), "each change is reported once");
        reloads.iter().map(|reload| reload.to_string().replace(self.path("").to_str().unwrap(), "")).collect()
    }

    fn rate(&self) -> f32 {
        self.world.guard(self.gate).unwrap().preset().unwrap().def().meter.fill_rate
    }
}

#[test]
fn a_changed_file_retunes_the_guard_and_logs_its_revision() {
    let mut game = Game::new();
    game.write(FILE, &with_rate(0.3));
    let revision = sentry("fill_rate: 0.9", "fill_rate: 0.3").revision();
    assert_eq!(game.reload(), [format!("loaded preset sentry, revision {revision:016x}")]);
    assert_eq!(game.rate(), 0.3);
}

#[test]
fn the_folder_is_read_every_fifth_of_a_second() {
    let mut game = Game::new();
    game.write(FILE, &with_rate(0.3));
    assert_eq!([(); 4].map(|()| game.watcher.poll(TICK).len()), [0, 0, 0, 1]);
}

#[test]
fn a_broken_file_keeps_the_last_good_preset_until_it_is_repaired() {
    let mut game = Game::new();
    game.write(FILE, "Preset(\n    format: 1,\n    meter: (fill_rat: 0.3),\n)");
    assert_eq!(
        game.reload(),
        ["sentry.preset.ron:3:13: unknown field `fill_rat`; did you mean `fill_rate`?"]
    );
    assert_eq!((game.rate(), game.watcher.preset("sentry").unwrap().def().meter.fill_rate), (0.9, 0.9));
    game.write(FILE, &with_rate(0.3));
    game.reload();
    assert_eq!(game.rate(), 0.3);
}

#[test]
fn no_part_of_a_half_written_file_is_ever_taken_up() {
    let mut game = Game::new();
    for (file, text) in [(FILE, with_rate(0.3)), ("sentry.preset.json", json_with_rate(0.3))] {
        let whole = text.trim_end().len();
        for length in (0..whole - 1).step_by(61).chain([whole - 1]) {
            game.write(file, &text[..length]);
            assert!(matches!(&game.reload()[..], [only] if only.starts_with(file)), "{file} cut at {length}");
            assert_eq!(game.rate(), 0.9);
        }
    }
}

#[test]
fn a_deleted_file_keeps_its_preset_and_is_taken_up_when_it_returns() {
    let mut game = Game::new();
    fs::remove_file(game.path(FILE)).unwrap();
    assert_eq!(game.reload(), ["sentry.preset.ron:1:1: the file is gone"]);
    assert!(game.watcher.preset("sentry").is_some());
    game.write(FILE, SENTRY);
    assert!(game.reload()[0].starts_with("loaded preset sentry"));
}

#[test]
fn saves_by_rename_are_taken_up_and_their_scratch_files_ignored() {
    let mut game = Game::new();
    for (scratch, rate) in [("sentry.preset.ron.tmp", 0.3), (".#sentry.preset.ron", 0.4)] {
        game.write(scratch, &with_rate(rate));
        assert!(game.reload().is_empty());
        fs::rename(game.path(scratch), game.path(FILE)).unwrap();
        assert_eq!((game.reload().len(), game.rate()), (1, rate));
    }
}

#[test]
fn new_and_renamed_files_are_loaded_under_their_names() {
    let mut game = Game::new();
    game.write("hound.preset.json", &json_with_rate(2.0));
    game.reload();
    assert_eq!((game.watcher.preset("hound").unwrap().def().meter.fill_rate, game.rate()), (2.0, 0.9));
    fs::remove_file(game.path(FILE)).unwrap();
    fs::rename(game.path("hound.preset.json"), game.path("sentry.preset.json")).unwrap();
    game.reload();
    assert_eq!(game.rate(), 2.0);
}

#[test]
fn a_folder_that_is_swapped_or_removed_and_made_again_is_still_followed() {
    let mut game = Game::new();
    let (root, folder) = (game.root.path().to_owned(), game.root.path().join("ai"));
    fs::create_dir(root.join("next")).unwrap();
    fs::write(root.join("next").join(FILE), with_rate(0.3)).unwrap();
    fs::rename(&folder, root.join("old")).unwrap();
    fs::rename(root.join("next"), &folder).unwrap();
    assert_eq!((game.reload().len(), game.rate()), (1, 0.3));

    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(game.reload(), ["sentry.preset.ron:1:1: the file is gone"]);
    fs::create_dir(&folder).unwrap();
    game.write(FILE, &with_rate(0.4));
    assert_eq!((game.reload().len(), game.rate()), (1, 0.4));
}

#[test]
fn a_layer_reloads_where_it_is_in_use_and_stays_over_a_reloaded_preset() {
    let mut game = Game::new();
    let text = |factor| format!(r#"Layer(format: 1, changes: {{"meter.fill_rate": Multiply({factor})}})"#);
    game.write("hard.layer.ron", &text(2));
    game.reload();
    assert_eq!(game.rate(), 0.9);
    game.world.set_layers(&[game.watcher.layer("hard").unwrap().clone()]);
    game.write("hard.layer.ron", &text(4));
    game.write(FILE, &with_rate(0.5));
    assert_eq!((game.reload().len(), game.rate()), (2, 2.0));
}

#[test]
fn a_folder_that_is_not_there_is_named_in_the_error() {
    assert!(PresetWatcher::new("no/such/folder").unwrap_err().to_string().starts_with("no/such/folder: "));
}
