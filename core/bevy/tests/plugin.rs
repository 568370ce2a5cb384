#![allow(clippy::unwrap_used)]

use std::{fs, thread, time::Duration};

use bevy_app::{TaskPoolPlugin, prelude::*};
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_lookout::{
    runtime::{self, Awareness, EventKind, Source, Space, Up},
    *,
};
use bevy_math::Vec3;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use tempfile::TempDir;

const SENTRY: &str = include_str!("../../../presets/guards/sentry.preset.ron");

struct Game {
    app: App,
    folder: TempDir,
    guard: Entity,
    player: Entity,
}

fn walk(mut bodies: Query<(&Walk, &mut Transform)>, time: Res<Time>) {
    for (walk, mut transform) in &mut bodies {
        transform.translation += walk.velocity() * time.delta_secs();
    }
}

impl Game {
    fn transform(&self, entity: Entity) -> Transform {
        *self.app.world().get::<Transform>(entity).unwrap()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    fn new() -> Self {
        Self::with(LookoutPlugin::default(), Transform::from_xyz(0.0, 0.0, -10.0))
    }

    /// The guard's preset has loaded, and no time has passed.
    fn with(plugin: LookoutPlugin, player: Transform) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("sentry.preset.ron"), SENTRY).unwrap();
        let file_path = folder.path().canonicalize().unwrap().to_string_lossy().into_owned();
        let assets = AssetPlugin { file_path, ..AssetPlugin::default() };
        let open_field = |mut questions: ResMut<Questions>| questions.answer_lines(|_, _| true);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets, plugin))
            .add_systems(Update, walk.in_set(LookoutSystems::Move))
            .add_systems(PostUpdate, open_field.in_set(LookoutSystems::Answer));
        let preset = app.world().resource::<AssetServer>().load("sentry.preset.ron");
        let guard = app.world_mut().spawn(Guard::new("gate", preset)).id();
        let player = app.world_mut().spawn((Target::new("player"), player)).id();
        let mut game = Self { app, folder, guard, player };
        game.wait_until(|game| game.lookout().guard_id(game.guard).is_some());
        game
    }

    fn lookout(&self) -> &Lookout {
        self.app.world().resource()
    }

    fn view(&self) -> runtime::GuardView<'_> {
        self.lookout().guard(self.lookout().guard_id(self.guard).unwrap()).unwrap()
    }

    fn meter(&self) -> f32 {
        let player = Source::Target(self.lookout().target_id(self.player).unwrap());
        self.view().memory(player).map_or(0.0, |memory| memory.meter)
    }

    fn fill_rate(&self) -> f32 {
        self.view().preset().unwrap().def().meter.fill_rate
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    fn play(&mut self, tenths: u32) -> Vec<GuardEvent> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        let frame = |_| {
            self.app.update();
            self.app.world_mut().resource_mut::<Messages<GuardEvent>>().drain().collect::<Vec<_>>()
        };
        (0..tenths).flat_map(frame).collect()
    }

    /// Lets Bevy's loading threads work while the game's time stands still.
    fn wait_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let came = (0..12_000).any(|_| {
            thread::sleep(Duration::from_millis(5));
            self.app.update();
            done(self)
        });
        assert!(came, "it never happened");
    }
}

#[test]
fn a_sentry_spots_a_target_ahead_and_wants_to_fight_it() {
    let mut game = Game::new();
    game.play(10);
    assert_eq!(game.view().highest(), Awareness::Suspicious);
    let (guard, events) = (game.guard, game.play(3));
    let fights = |event: &GuardEvent| matches!(&event.kind, EventKind::State { to, .. } if to == "Combat");
    assert!(events.iter().any(|event| event.guard == guard && fights(event)));
    let intent = game.app.world().get::<GuardIntent>(guard).unwrap().0.unwrap();
    assert_eq!(intent.fight.and_then(|id| game.lookout().target_entity(id)), Some(game.player));
}

#[test]
fn a_state_event_has_the_keys_beside_the_labels() {
    let mut game = Game::new();
    let states = r#""idle": (label: "Dozing", behaviour: Hold), "up": (label: "Awake", behaviour: Hold)"#;
    let wake = r#""wake": (from: "idle", to: "up", when: Flag("bell"))"#;
    let machine = format!("machine: (states: {{ {states} }}, transitions: {{ {wake} }})");
    game.write("sentry.preset.ron", &format!("Preset(format: 1, {machine})"));
    game.wait_until(|game| game.view().state_key() == "idle");
    game.play(1);
    let (id, bell) = (game.view().id(), runtime::GuardCommand::Flag("bell".into(), true));
    game.app.world_mut().resource_mut::<Lookout>().command(id, bell).unwrap();
    let event = game.play(5).into_iter().find(|event| event.state_keys.is_some()).unwrap();
    assert!(matches!(&event.kind, EventKind::State { from, to, .. } if from == "Dozing" && to == "Awake"));
    let keys = event.state_keys.unwrap();
    assert_eq!((keys.from.as_str(), keys.to.as_str()), ("idle", "up"));
}

#[test]
fn in_2d_a_guard_looks_along_its_x_axis() {
    for (x, awareness) in [(320.0, Awareness::Detected), (-320.0, Awareness::Unknown)] {
        let pixels = LookoutPlugin::new(0, Space::new(Up::Z, 32.0).unwrap());
        let mut game = Game::with(pixels, Transform::from_xyz(x, 0.0, 0.0));
        game.play(13);
        assert_eq!(game.view().highest(), awareness);
    }
}

#[test]
fn a_changed_file_retunes_the_guard_and_a_broken_one_does_not() {
    let mut game = Game::new();
    game.play(5);
    let meter = game.meter();
    assert!(meter > 0.3);

    game.write("sentry.preset.ron", &SENTRY.replace("fill_rate: 0.9", "fill_rate: fast"));
    let mut told = String::new();
    game.wait_until(|game| {
        let failures = game.app.world().resource::<Messages<AssetLoadFailedEvent<PresetAsset>>>();
        told.extend(failures.get_cursor().read(failures).map(|failure| failure.error.to_string()));
        told.contains("`meter.fill_rate` must be a number")
    });
    assert_eq!(game.fill_rate(), 0.9);

    game.write("sentry.preset.ron", &SENTRY.replace("fill_rate: 0.9", "fill_rate: 0.3"));
    game.wait_until(|game| game.fill_rate() == 0.3);
    assert_eq!(game.meter(), meter);
    game.play(10);
    assert!((game.meter() - meter - 0.3).abs() < 1e-3);
}

#[test]
fn a_layer_counts_from_when_it_loads_until_it_is_taken_off() {
    let mut game = Game::new();
    game.write("dim.layer.json", r#"{"format": 1, "changes": {"meter.fill_rate": {"Set": 0.5}}}"#);
    let dim = game.app.world().resource::<AssetServer>().load("dim.layer.json");
    game.app.insert_resource(Layers(vec![dim]));
    game.wait_until(|game| game.fill_rate() == 0.5);
    game.app.insert_resource(Layers::default());
    game.play(1);
    assert_eq!(game.fill_rate(), 0.9);
}

#[test]
fn despawned_entities_leave_the_world() {
    let mut game = Game::new();
    game.play(13);
    game.app.world_mut().despawn(game.player);
    game.play(1);
    assert_eq!((game.view().highest(), game.view().target()), (Awareness::Unknown, None));
    game.app.world_mut().entity_mut(game.guard).remove::<Guard>();
    game.play(1);
    assert_eq!((game.lookout().guards().count(), game.lookout().guard_id(game.guard)), (0, None));
}

#[test]
fn a_target_that_joins_the_guards_team_is_not_sensed() {
    let mut game = Game::new();
    game.app.world_mut().get_mut::<Target>(game.player).unwrap().team = Some(1);
    game.play(13);
    assert_eq!(game.view().highest(), Awareness::Unknown);
}

#[test]
fn a_restored_save_goes_on_in_new_entities_of_the_same_names() {
    let mut game = Game::new();
    game.play(6);
    let mut later = Game::new();
    let saved = runtime::World::restore(&game.lookout().save(), &[], &[]).unwrap();
    later.app.world_mut().resource_mut::<Lookout>().resume(saved);
    let kinds = |events: Vec<GuardEvent>| events.into_iter().map(|event| event.kind).collect::<Vec<_>>();
    assert_eq!(kinds(later.play(7)), kinds(game.play(7)));
    assert_eq!(later.view().state(), "Combat");
}

#[test]
fn a_place_follows_its_entity() {
    let mut game = Game::new();
    let bell =
        game.app.world_mut().spawn((Place::new("bell", "alarm"), Transform::from_xyz(1.0, 0.0, 2.0))).id();
    game.app.update();
    let (id, place) = game.lookout().places().next().unwrap();
    assert_eq!(place, runtime::PlaceDef::new("bell", [1.0, 0.0, 2.0]).tagged("alarm"));
    assert_eq!(game.lookout().place_entity(id), Some(bell));

    game.app.world_mut().get_mut::<Place>(bell).unwrap().tags.clear();
    game.app.update();
    assert!(game.lookout().place(id).unwrap().tags.is_empty());
    game.app.world_mut().despawn(bell);
    game.app.update();
    assert_eq!(game.lookout().places().count(), 0);
}

#[test]
fn a_targets_facts_reach_the_guard_who_sees_it() {
    let mut game = Game::new();
    game.app.world_mut().get_mut::<Target>(game.player).unwrap().facts.insert("armed".into(), 1.0);
    game.play(3);
    let player = game.lookout().target_id(game.player).unwrap();
    assert_eq!(game.view().known_facts(player), [("armed".into(), 1.0)]);
}

/// The player is out of reach, and the guard has had its first intent.
fn on_patrol(plugin: LookoutPlugin, to: [f32; 3]) -> Game {
    let mut game = Game::with(plugin, Transform::from_xyz(-9000.0, 0.0, 0.0));
    let mut stop = runtime::PatrolPoint::at(to);
    stop.wait = 60.0;
    game.insert(
        game.guard,
        Body(runtime::BodyDef::patrolling(vec![stop, runtime::PatrolPoint::at([0.0; 3])])),
    );
    game.play(1);
    game
}

#[test]
fn a_body_follows_the_games_path_at_its_states_speed_and_is_turned_along_it() {
    let mut game = on_patrol(LookoutPlugin::default(), [1.4, 0.0, -2.8]);
    let round_a_corner = |mut walk: Single<&mut Walk>| {
        if let Some(goal) = walk.needs_path_to() {
            walk.set_path([goal.with_x(0.0), goal], false);
        }
    };
    game.app.add_systems(Update, round_a_corner.in_set(LookoutSystems::Navigate));
    // At 1.4 m/s.
    for (tenths, x, z) in [(10, 0.0, -1.4), (15, 0.7, -2.8), (30, 1.4, -2.8)] {
        game.play(tenths);
        let at = game.transform(game.guard).translation;
        assert!(at.distance(Vec3::new(x, 0.0, z)) < 0.01, "{at}");
    }
    assert!(game.transform(game.guard).forward().dot(Vec3::X) > 0.999);
}

#[test]
fn with_z_up_in_3d_z_is_height() {
    let plugin = LookoutPlugin::new(0, Space::new(Up::Z, 1.0).unwrap());
    // The sentry sees 15 m. The second is 22 m away.
    for (height, awareness) in [(2.0, Awareness::Detected), (20.0, Awareness::Unknown)] {
        let mut game = Game::with(plugin, Transform::from_xyz(10.0, 0.0, height));
        game.play(13);
        assert_eq!(game.view().highest(), awareness);
    }
}

#[test]
fn in_2d_z_only_orders_sprites() {
    let pixels = LookoutPlugin::new(0, Space::new(Up::Z, 32.0).unwrap().flattened());
    let mut game = Game::with(pixels, Transform::from_xyz(320.0, 0.0, 900.0));
    game.play(13);
    assert_eq!(game.view().highest(), Awareness::Detected);

    let mut game = on_patrol(pixels, [0.0, 32.0, 0.0]);
    game.insert(game.guard, Transform::from_xyz(0.0, 0.0, 500.0));
    game.play(20);
    let transform = game.transform(game.guard);
    assert!(transform.translation.distance(Vec3::new(0.0, 32.0, 500.0)) < 0.7, "{transform:?}");
    assert!(transform.right().dot(Vec3::Y) > 0.999);
}

#[test]
fn a_target_with_footsteps_is_heard_from_behind() {
    let mut game = Game::with(LookoutPlugin::default(), Transform::from_xyz(0.0, 0.0, 4.0));
    let heard = |game: &mut Game| {
        game.play(11).iter().filter(|it| matches!(it.kind, EventKind::Heard { .. })).count()
    };
    game.app.world_mut().get_mut::<Target>(game.player).unwrap().speed = 2.0;
    assert_eq!(heard(&mut game), 0);
    game.insert(game.player, Footsteps::default());
    assert_eq!(heard(&mut game), 3);
    game.app.world_mut().entity_mut(game.player).remove::<Footsteps>();
    assert_eq!(heard(&mut game), 0);
}

#[test]
fn a_guard_looks_from_its_head() {
    let mut game = Game::new();
    let head = game.app.world_mut().spawn((Transform::from_xyz(0.0, 4.0, -1.0), ChildOf(game.guard))).id();
    game.insert(game.guard, Eye(head));
    game.play(1);
    assert_eq!(game.view().eye(), [0.0, 4.0, -1.0]);
}

#[test]
fn a_zone_follows_its_entity() {
    let mut game = Game::new();
    let mut def = runtime::ZoneDef::new("vault", vec![[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0]]);
    def.facts.push(("restricted".into(), 1.0));
    let vault = game.app.world_mut().spawn(Zone(def)).id();
    for (z, fact) in [(0.0, 0.0), (-10.0, 1.0), (-20.0, 0.0)] {
        game.insert(vault, Transform::from_xyz(0.0, 0.0, z));
        game.play(1);
        assert_eq!(game.lookout().targets().next().unwrap().fact("restricted"), fact);
    }
    assert_eq!(game.lookout().zones().count(), 1);
    game.app.world_mut().despawn(vault);
    game.play(1);
    assert_eq!(game.lookout().zones().count(), 0);
}

#[test]
fn a_guard_lights_a_lamp_again_and_its_entity_says_so() {
    let mut game = Game::with(LookoutPlugin::default(), Transform::from_xyz(0.0, 0.0, 90.0));
    let states =
        r#""idle": (behaviour: Hold), "light": (behaviour: UsePlace(seconds: 1), place: "unlit lamp")"#;
    let dark = r#""dark": (from: "idle", to: "light", when: Notices("unlit lamp"))"#;
    game.write(
        "sentry.preset.ron",
        &format!("Preset(format: 2, machine: (states: {{ {states} }}, transitions: {{ {dark} }}))"),
    );
    game.wait_until(|game| game.view().state_key() == "idle");
    let mut lamp = Lamp::new("porch", 6.0);
    lamp.on = false;
    let lamp = game.app.world_mut().spawn((lamp, Transform::from_xyz(0.0, 0.0, -0.5))).id();
    game.play(5);
    assert!(!game.app.world().get::<Lamp>(lamp).unwrap().on);
    game.play(50);
    assert!(game.app.world().get::<Lamp>(lamp).unwrap().on);
}

#[test]
fn one_entity_spawns_an_exported_level() {
    let mut game = Game::new();
    game.write("keen.layer.ron", r#"Layer(format: 1, changes: {"sight.range": Set(30)})"#);
    let post = r#"(name: "yard", preset: "sentry", layers: ["keen"], at: (50, 0), facing: 90, patrol: [(at: (50, 9))])"#;
    let lamp = r#"(name: "porch", at: (0, 10), radius: 4)"#;
    game.write(
        "keep.layout.ron",
        &format!("Layout(format: 2, ambient_light: 0.25, posts: [{post}], lamps: [{lamp}])"),
    );
    let layout = game.app.world().resource::<AssetServer>().load("keep.layout.ron");
    let level = game.app.world_mut().spawn(LevelLayout(layout)).id();
    game.wait_until(|game| game.lookout().guards().count() == 2);
    game.play(11);
    let yard = game.lookout().guards().find(|guard| guard.name() == "yard").unwrap();
    assert!(Vec3::from(yard.pose().position).distance(Vec3::new(50.0, 0.0, -1.4)) < 0.15);
    assert_eq!(yard.preset().unwrap().def().sight.range, 30.0);
    assert_eq!(game.lookout().light_at([0.0, 0.9, -12.0], |_, _| true), Some(0.75));
    game.app.world_mut().despawn(level);
    game.play(1);
    assert_eq!((game.lookout().guards().count(), game.lookout().lamps().count()), (1, 0));
}

#[test]
fn a_game_with_only_a_ray_cast_is_told_once_of_what_it_assumes() {
    let mut game = Game::new();
    game.write("sentry.preset.ron", include_str!("../../../presets/guards/night-watch.preset.ron"));
    game.wait_until(|game| game.view().preset().unwrap().reads_light());
    let mut told = Vec::new();
    for _ in 0..5 {
        game.play(1);
        told.extend(game.app.world_mut().resource_mut::<Messages<GameNotice>>().drain());
    }
    assert_eq!(told, [GameNotice(runtime::Notice::Unanswered(runtime::QueryKind::Light))]);
}
