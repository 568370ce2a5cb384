//! The live link to the editor.

use bevy_app::{App, First, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeSystems, Virtual};
use lookout_runtime::{Layer, link::Link};

use crate::{Lookout, LookoutSystems};

/// Shows the guards live in the editor, and lets the designer tune them as they run. It needs the feature `link`.
///
/// When the editor pauses the game, it pauses Bevy's virtual time and the guards' steps.
/// Layers that the editor switches stay until [`Layers`](crate::Layers) next changes.
///
/// ```no_run
/// # use bevy_lookout::{LinkPlugin, LookoutPlugin};
/// # let mut app = bevy_app::App::new();
/// app.add_plugins((LookoutPlugin::default(), LinkPlugin::new("Heist")));
/// ```
#[derive(Clone, Debug)]
pub struct LinkPlugin(Link);

impl LinkPlugin {
    /// Takes the game's name, or a [`Link`] with the address of another machine.
    pub fn new(link: impl Into<Link>) -> Self {
        Self(link.into())
    }
}

#[derive(Resource)]
struct LinkState {
    link: Link,
    paused: bool,
    /// False if the game had paused its own time already, which is then not the link's to start again.
    stopped_time: bool,
}

impl Plugin for LinkPlugin {
    fn build(&self, app: &mut App) {
        use LookoutSystems::{Answer, Ask, Think};
        app.insert_resource(LinkState { link: self.0.clone(), paused: false, stopped_time: false })
            .add_systems(First, follow_editors.before(TimeSystems))
            .configure_sets(PostUpdate, (Ask, Answer, Think).run_if(|state: Res<LinkState>| !state.paused));
    }
}

fn follow_editors(
    mut lookout: ResMut<Lookout>,
    mut state: ResMut<LinkState>,
    mut time: ResMut<Time<Virtual>>,
) {
    // Also after `Lookout::resume`, since a restored world is not linked.
    if !lookout.is_linked() {
        lookout.link(state.link.clone());
    }
    state.paused = lookout.link_paused();
    if state.paused && !time.is_paused() {
        time.pause();
        state.stopped_time = true;
    } else if !state.paused && std::mem::take(&mut state.stopped_time) {
        time.unpause();
    }
    while let Some(line) = lookout.next_link_message() {
        log::info!("{line}");
    }
}

/// The layers that the game last asked for. Until it asks for others, an editor may switch them.
#[derive(Debug, Default)]
pub(crate) struct AskedLayers(Option<Vec<Layer>>);

impl AskedLayers {
    /// Returns whether that is a change.
    pub fn change_to<'a>(&mut self, layers: impl Iterator<Item = &'a Layer> + Clone) -> bool {
        let is_same = |old: &Vec<Layer>| old.iter().map(Layer::def).eq(layers.clone().map(Layer::def));
        let changed = !self.0.as_ref().is_some_and(is_same);
        if changed {
            self.0 = Some(layers.cloned().collect());
        }
        changed
    }
}
