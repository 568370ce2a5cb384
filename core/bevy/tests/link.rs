#![allow(clippy::unwrap_used)]

use std::{thread, time::Duration};

use bevy_app::{TaskPoolPlugin, prelude::*};
use bevy_asset::AssetPlugin;
use bevy_lookout::{
    runtime::{Layer, World, link::*},
    *,
};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_transform::prelude::*;
use tempfile::TempDir;

const FRAME: Duration = Duration::from_millis(100);

struct Linked {
    app: App,
    listener: Listener,
    games: Vec<Game>,
    _folder: TempDir,
}

impl Linked {
    fn new() -> Self {
        let (folder, mut options) = (TempDir::new().unwrap(), ListenOptions::default());
        options.folder = Some(folder.path().into());
        let listener = Listener::open(options, || ()).unwrap();
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AssetPlugin::default()))
            .add_plugins((
                LookoutPlugin::default(),
                LinkPlugin::new(Link::new("Heist").in_folder(folder.path())),
            ))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let mut linked = Self { app, listener, games: Vec::new(), _folder: folder };
        linked.run_until(|linked| linked.games.len() == 1);
        linked
    }

    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let came = (0..60_000).any(|_| {
            thread::sleep(Duration::from_millis(1));
            self.app.update();
            for news in self.listener.poll() {
                let News::Joined(game) = news else { panic!("{news:?}") };
                self.games.push(game);
            }
            done(self)
        });
        assert!(came, "it never happened");
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    fn lookout(&self) -> &Lookout {
        self.app.world().resource()
    }

    /// Bevy's and the guards'.
    fn clocks(&self) -> [Duration; 2] {
        [self.app.world().resource::<Time<Virtual>>().elapsed(), self.lookout().now()]
    }
}

#[test]
fn a_pause_stops_virtual_time_and_a_step_is_one_frame_of_it() {
    let mut linked = Linked::new();
    linked.games[0].pause();
    linked.run_until(|linked| linked.games[0].status().playback == Playback::Paused);
    let (before, steps) = (linked.clocks(), linked.games[0].capture().unwrap().steps());
    linked.games[0].step();
    linked.run_until(|linked| linked.games[0].capture().unwrap().steps() > steps);
    linked.frames(3);
    assert_eq!(linked.clocks(), before.map(|clock| clock + FRAME));
    linked.games[0].resume();
    linked.run_until(|linked| linked.clocks()[0] > before[0] + FRAME * 5);
}

#[test]
fn layers_that_the_editor_switches_on_stay_on() {
    let mut linked = Linked::new();
    let fog =
        Layer::from_ron("fog", r#"Layer(format: 1, changes: { "sight.range": Multiply(0.5) })"#).unwrap();
    linked.games[0].set_layers(&[fog]).unwrap();
    linked.run_until(|linked| !linked.games[0].status().layers.is_empty());
    linked.frames(3);
    assert_eq!(linked.lookout().layers()[0].name(), "fog");
}

#[test]
fn a_restored_world_links_again() {
    let mut linked = Linked::new();
    let restored = World::restore(&linked.lookout().save(), &[], &[]).unwrap();
    linked.app.world_mut().resource_mut::<Lookout>().resume(restored);
    linked.run_until(|linked| linked.games.len() == 2 && linked.games[0].status().ended.is_some());
    assert_eq!(linked.games[1].name(), "Heist");
}
