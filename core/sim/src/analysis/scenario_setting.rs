//! The settings that an analysis can vary and that a scenario holds itself.

use lookout_schema::{Name, Setting, setting};

use super::{Owner, SweptSetting};
use crate::def::{FURTHEST, GuardDef, Library, ScenarioDef};

/// How far from his post a guard is usually tried, in metres.
const NEARBY: f64 = 5.0;

/// A number in a `T`. Its description may depend on the present value and the scenario.
struct Field<T> {
    key: &'static str,
    read: fn(&T) -> Option<f32>,
    write: fn(&mut T, f32),
    describe: fn(f64, &ScenarioDef) -> Setting,
}

const OF_A_SCENARIO: [Field<ScenarioDef>; 2] = [
    Field {
        key: "ambient_light",
        read: |def| Some(def.level.ambient_light),
        write: |def, light| def.level.ambient_light = light,
        describe: |_, _| setting::share(),
    },
    Field {
        key: "start_time",
        read: ScenarioDef::start_time,
        write: ScenarioDef::set_start_time,
        describe: |now, def| {
            let duration = f64::from(def.duration);
            setting::seconds(duration / 2.0).legal(0.0, duration.max(now))
        },
    },
];

const OF_A_GUARD: [Field<GuardDef>; 3] = [
    Field {
        key: "post.facing",
        read: |guard| Some(guard.facing),
        write: |guard, facing| guard.facing = facing,
        describe: |_, _| setting::degrees(-180.0, 180.0).legal(-360.0, 360.0),
    },
    Field {
        key: "post.x",
        read: |guard| Some(guard.at[0]),
        write: |guard, x| guard.at[0] = x,
        describe: nearby,
    },
    Field {
        key: "post.y",
        read: |guard| Some(guard.at[1]),
        write: |guard, y| guard.at[1] = y,
        describe: nearby,
    },
];

fn nearby(now: f64, _: &ScenarioDef) -> Setting {
    setting::metres(NEARBY).legal(-FURTHEST, FURTHEST).usual(now - NEARBY, now + NEARBY)
}

impl<T> Field<T> {
    fn swept(&self, owner: &Owner, holder: &T, def: &ScenarioDef) -> Option<SweptSetting> {
        let value = (self.read)(holder)?;
        Some(SweptSetting {
            owner: owner.clone(),
            key: self.key.into(),
            followers: Vec::new(),
            value: Some(value),
            setting: (self.describe)(value.into(), def),
            whole: false,
            switch: false,
        })
    }
}

impl SweptSetting {
    /// The ambient light, and the start time if there is an intruder.
    pub fn of_scenario(def: &ScenarioDef) -> Vec<Self> {
        OF_A_SCENARIO.iter().filter_map(|field| field.swept(&Owner::Scenario, def, def)).collect()
    }

    /// One guard's post, and every setting of his preset for him alone.
    pub fn of_guard(def: &ScenarioDef, library: &Library, name: &Name) -> Vec<Self> {
        let Some(guard) = def.guards.iter().find(|guard| guard.name == *name) else { return Vec::new() };
        let owner = Owner::Guard(name.clone());
        let post = OF_A_GUARD.iter().filter_map(|field| field.swept(&owner, guard, def));
        let tuned = library.presets.get(&guard.preset).map(Self::all).unwrap_or_default();
        post.chain(tuned.into_iter().map(|swept| Self { owner: owner.clone(), ..swept })).collect()
    }

    /// Sets it in the scenario, and says whether it is one that a scenario holds.
    pub fn write(&self, def: &mut ScenarioDef, value: f32) -> bool {
        fn write<T>(fields: &[Field<T>], swept: &SweptSetting, holder: &mut T, value: f32) -> bool {
            let field = fields.iter().find(|field| swept.key == field.key);
            field.inspect(|field| (field.write)(holder, swept.nearest(value))).is_some()
        }
        match &self.owner {
            Owner::Preset(_) => false,
            Owner::Guard(name) => {
                let guard = def.guards.iter_mut().find(|guard| guard.name == *name);
                guard.is_some_and(|guard| write(&OF_A_GUARD, self, guard, value))
            }
            Owner::Scenario => write(&OF_A_SCENARIO, self, def, value),
        }
    }
}
