//! The part of a level that there is to look at and to walk on.

use std::sync::Arc;

use glam::Vec2;
use lookout_schema::Name;

use super::Stage;
use crate::{
    def::LevelDef,
    geometry::{BODY_RADIUS, Rect},
    level::{Fixtures, Level, Navigation},
};

impl Stage {
    /// The ways that can be walked at some time in the run: a locked door bars one only if nothing opens it.
    pub fn eventual_navigation(&self) -> Arc<Navigation> {
        // A game walks its own ways, and its outline may change in every frame.
        if self.captured.is_some() {
            let open = LevelDef::default();
            return Level::new(&open).navigation(&Fixtures::new(&open));
        }
        self.level().navigation(&self.eventual_fixtures())
    }

    /// The same for guards, whom a pinned guard bars unless he is taken down.
    pub(crate) fn eventual_guard_navigation(&self) -> Arc<Navigation> {
        self.level_for_guards(|name| !self.def().takes_down(name)).navigation(&self.eventual_fixtures())
    }

    /// The level with a post for each pinned guard who `stands`, unless nobody walks.
    pub(super) fn level_for_guards(&self, stands: impl Fn(&Name) -> bool) -> Level {
        let guards = &self.def().guards;
        let anyone_walks = guards.iter().any(|guard| !guard.pinned);
        let pinned = guards.iter().filter(|guard| anyone_walks && guard.pinned && stands(&guard.name));
        self.level().with_posts(pinned.map(|guard| guard.at.into()))
    }

    fn eventual_fixtures(&self) -> Fixtures {
        let def = self.def();
        let mut fixtures = Fixtures::new(&def.level);
        for (open, door) in fixtures.doors.iter_mut().zip(&def.level.doors) {
            *open |= door.locked && def.opens(&door.name);
        }
        fixtures
    }

    /// The box round the floor and everyone in the level. Unlike [`Self::extent`], it leaves out solid rock.
    pub fn floor_extent(&self) -> Rect {
        let def = self.def();
        if def.level.bounds.is_none() {
            return self.extent();
        }
        let navigation = self.level().navigation(&Fixtures::new(&def.level));
        let mut pieces: Vec<_> = navigation.pieces().collect();
        // Most of the others then lie within the box already, and need no test.
        pieces.sort_by(|a, b| (b.0.max - b.0.min).length().total_cmp(&(a.0.max - a.0.min).length()));
        let mut floor = None::<Rect>;
        for (Rect { min, max }, point) in pieces {
            let adds = floor.is_none_or(|floor| !floor.contains(min) || !floor.contains(max));
            if adds && !def.level.walls.iter().any(|wall| wall.fills(point)) {
                floor = Some(Rect::around(floor.iter().flat_map(|it| [it.min, it.max]).chain([min, max])));
            }
        }
        let Some(Rect { min, max }) = floor.map(|floor| floor.grown(BODY_RADIUS)) else {
            return self.extent();
        };
        let guards = def.guards.iter().flat_map(|guard| guard.patrol.iter().chain([&guard.at]));
        let others = def.targets.iter().map(|it| &it.at).chain(def.lures.iter().map(|it| &it.at));
        Rect::around(guards.chain(others).map(|&at| Vec2::from(at)).chain([min, max]))
    }
}
