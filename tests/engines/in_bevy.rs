//! Plays the encounter through the Bevy plug-in, with y up as a Bevy game has it.

use std::{collections::BTreeMap, fs, path::Path, thread, time::Duration};

use bevy_app::{TaskPoolPlugin, prelude::*};
use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_lookout::{
    Guard, GuardEvent, Lookout, LookoutPlugin, LookoutSystems, PresetAsset, Questions, Target,
};
use bevy_math::{Affine3A, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::GlobalTransform;
use lookout_runtime::{Answer, EventKind, Frame, GuardCommand, Pose, Report, TargetView};

use crate::encounter::{Encounter, line, retuned};

#[derive(Resource, Default)]
struct Playing(Frame);

fn y_up([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, z, -y]
}

fn z_up([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, -z, y]
}

/// Built from axes, because a quaternion would round the facing.
fn transform(pose: Pose) -> GlobalTransform {
    let back = -Vec3::from(y_up(pose.forward));
    Affine3A::from_cols(Vec3::Y.cross(back).into(), Vec3::Y.into(), back.into(), y_up(pose.position).into())
        .into()
}

fn target(view: TargetView) -> (Target, GlobalTransform) {
    let (mut target, pose) = (Target::new(view.name().clone()), view.pose());
    (target.stance, target.height, target.speed) = (pose.stance, pose.height, pose.speed);
    (target, GlobalTransform::from_translation(y_up(pose.position).into()))
}

fn report(playing: Res<Playing>, mut lookout: ResMut<Lookout>) {
    for mut report in playing.0.reports.iter().cloned() {
        match &mut report {
            Report::Noise(noise) => noise.place = y_up(noise.place),
            Report::Shot { from, to, .. } => (*from, *to) = (y_up(*from), y_up(*to)),
            _ => {}
        }
        lookout.report(report).unwrap();
    }
}

fn command(playing: Res<Playing>, mut lookout: ResMut<Lookout>) {
    for (guard, command) in playing.0.commands.iter().cloned() {
        let command = match command {
            GuardCommand::Pose(_) | GuardCommand::Preset(_) => continue,
            GuardCommand::Home(home) => {
                GuardCommand::Home(Pose { position: y_up(home.position), forward: y_up(home.forward) })
            }
            other => other,
        };
        lookout.command(guard, command).unwrap();
    }
}

fn answer(playing: Res<Playing>, mut questions: ResMut<Questions>) {
    for ((_, answer), (_, given)) in questions.iter_mut().zip(&playing.0.answers) {
        *answer = if let Answer::Place(place) = given { Answer::Place(y_up(*place)) } else { *given };
    }
}

/// Runs only the schedule that takes in loaded assets, so that no step is taken meanwhile.
fn wait_for(app: &mut App, preset: &Handle<PresetAsset>, done: impl Fn(&PresetAsset) -> bool) {
    let came = (0..12_000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        app.world_mut().run_schedule(PreUpdate);
        app.world().resource::<Assets<PresetAsset>>().get(preset).is_some_and(&done)
    });
    assert!(came, "the preset never loaded");
}

pub fn play(encounter: &Encounter, folder: &Path) -> Vec<String> {
    let mut plugin = LookoutPlugin::default();
    plugin.seed = encounter.seed;
    let file_path = folder.canonicalize().unwrap().to_string_lossy().into_owned();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
        .init_resource::<Playing>()
        .add_systems(Update, report)
        .add_systems(PostUpdate, command.after(LookoutSystems::Sync).before(LookoutSystems::Ask))
        .add_systems(PostUpdate, answer.in_set(LookoutSystems::Answer));
    // Bevy's first frame takes no time.
    app.update();

    let (mut guards, mut log) = (BTreeMap::new(), Vec::new());
    for view in encounter.start.guards() {
        let preset = app
            .world()
            .resource::<AssetServer>()
            .load(format!("{}.preset.ron", view.preset().unwrap().name()));
        wait_for(&mut app, &preset, |_| true);
        let mut guard = Guard::new(view.name().clone(), preset);
        guard.squad = view.squad().cloned();
        guards.insert(view.id(), app.world_mut().spawn((guard, transform(view.pose()))).id());
    }
    let targets: Vec<_> =
        encounter.start.targets().map(|view| app.world_mut().spawn(target(view)).id()).collect();

    for (tick, (elapsed, frame)) in (1..).zip(&encounter.ticks) {
        for (entity, view) in targets.iter().zip(frame.world.targets()) {
            app.world_mut().entity_mut(*entity).insert(target(view));
        }
        for (guard, command) in &frame.commands {
            match command {
                GuardCommand::Pose(pose) => {
                    _ = app.world_mut().entity_mut(guards[guard]).insert(transform(*pose))
                }
                GuardCommand::Preset(new) => {
                    fs::write(folder.join("sentry.preset.ron"), retuned()).unwrap();
                    let preset = app.world().get::<Guard>(guards[guard]).unwrap().preset.clone();
                    wait_for(&mut app, &preset, |asset| asset.preset().def() == new.as_ref().unwrap().def());
                }
                _ => {}
            }
        }
        app.insert_resource(Playing(frame.clone()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(*elapsed))
            .update();
        let events: Vec<_> = app.world_mut().resource_mut::<Messages<GuardEvent>>().drain().collect();
        for mut event in events {
            if let EventKind::Awareness { place, .. }
            | EventKind::Heard { place, .. }
            | EventKind::Search { centre: place, .. } = &mut event.kind
            {
                *place = z_up(*place);
            }
            log.push(line(
                tick,
                app.world().resource::<Lookout>().guard_id(event.guard).unwrap(),
                &event.kind,
            ));
        }
    }
    log
}
