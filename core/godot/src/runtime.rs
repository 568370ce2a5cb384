//! One world, its step and its saves.

use std::collections::BTreeMap;

use godot::prelude::*;
use lookout_runtime::{Error, Space, Up, World};

use crate::{
    convert::{from_id, to_duration, to_id},
    files::Files,
    queries::Level,
    signals,
};

/// What an id stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, GodotConvert)]
#[godot(via = GString)]
pub enum Kind {
    Guard,
    Target,
    Place,
    Zone,
    Lamp,
}

/// The node behind each id.
#[derive(Default)]
pub struct Nodes(BTreeMap<(Kind, i64), Gd<Node>>);

impl Nodes {
    pub fn get(&self, kind: Kind, id: impl Into<u64>) -> Option<Gd<Node>> {
        self.0.get(&(kind, from_id(id))).filter(|node| node.is_instance_valid()).cloned()
    }
}

/// The runtime behind a LookoutWorld2D or a LookoutWorld3D. Use those nodes: this class changes with them.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct LookoutRuntime {
    pub world: World,
    pub nodes: Nodes,
    pub files: Files,
}

/// The value, or `None` once the refusal has been logged. Godot adds the line of script that made the call.
pub fn logged<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| godot_error!("Lookout: {error}")).ok()
}

#[godot_api]
impl LookoutRuntime {
    #[func]
    fn start(&mut self, seed: i64) {
        let space = logged(Space::new(Up::Y, 1.0)).unwrap_or_default();
        self.world = World::in_space(seed.cast_unsigned(), space);
    }

    /// Scripts answer the queries and hear the signals, and may call back, so nothing is borrowed meanwhile.
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, seconds: f64, level: Gd<RefCounted>) {
        let queries = this.bind_mut().world.begin_step(to_duration(seconds)).to_vec();
        let mut level = Level::new(level);
        let answers: Vec<_> = queries.into_iter().map(|query| level.answer(query, &this)).collect();
        let events = this.bind_mut().world.finish_step(&answers).to_vec();
        let footsteps = this.bind().world.footsteps().to_vec();
        let notices = this.bind_mut().world.take_notices();
        for notice in notices {
            godot_warn!("Lookout: {notice}");
        }
        for footstep in &footsteps {
            signals::emit_footstep(footstep, &this);
        }
        for event in &events {
            signals::emit(event, &this, &mut level);
        }
    }

    #[func]
    fn seconds(&self) -> f64 {
        self.world.now().as_secs_f64()
    }

    #[func]
    fn set_query_limit(&mut self, limit: u32) {
        self.world.set_query_limit((limit > 0).then_some(limit));
    }

    #[func]
    fn attach(&mut self, kind: Kind, id: i64, node: Gd<Node>) {
        self.nodes.0.insert((kind, id), node);
    }

    #[func]
    fn remove(&mut self, kind: Kind, id: i64) {
        self.nodes.0.remove(&(kind, id));
        // The runtime removes some by itself, such as an open door that a guard has shut.
        _ = match kind {
            Kind::Guard => self.world.remove_guard(to_id(id)),
            Kind::Target => self.world.remove_target(to_id(id)),
            Kind::Place => self.world.remove_place(to_id(id)),
            Kind::Zone => self.world.remove_zone(to_id(id)),
            Kind::Lamp => self.world.remove_lamp(to_id(id)),
        };
    }

    #[func]
    fn save(&self) -> PackedByteArray {
        self.world.save().into()
    }

    /// Afterwards no id has a node.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        let (presets, layers) = self.files.all();
        match World::restore(bytes.as_slice(), &presets, &layers) {
            Ok(world) => {
                (self.world, self.nodes) = (world, Nodes::default());
                true
            }
            Err(error) => {
                godot_error!("Lookout: the save cannot be restored: {error}");
                false
            }
        }
    }

    #[func]
    fn start_tape(&mut self, seconds: f64) {
        self.world.start_tape(to_duration(seconds));
    }

    #[func]
    fn capture(&self) -> PackedByteArray {
        self.world.capture().unwrap_or_default().into()
    }
}
