//! What a link's choices come to, as the link dialog draws it.

use glam::Vec2;
use lookout_project::{Imported, Map};
use lookout_sim::{
    Rect,
    def::{GuardDef, LevelDef, PatrolStyle},
    heading,
};

use crate::{
    editor::ui::level_view::{Canvas, Walls},
    text::words::count,
};

/// The radius of a guard, a start or a lamp, in points.
const DOT: f32 = 5.0;

pub struct Preview {
    pub of: LevelDef,
    pub imported: Imported,
    walls: Walls,
}

impl Preview {
    pub fn new(map: &Map, link: &LevelDef) -> Self {
        let imported = map.build(link);
        Self { of: link.clone(), walls: Walls::new(&imported.level.walls), imported }
    }

    pub fn area(&self) -> Rect {
        Rect::around(self.imported.level.bounds.iter().flat_map(|it| [it.min, it.max]).map(Vec2::from))
    }

    /// Such as "3 walls · 1 door".
    pub fn summary(&self) -> String {
        let Imported { level, guards, targets, .. } = &self.imported;
        let low = level.walls.iter().filter(|wall| wall.height.is_some()).count();
        let found = [
            (level.walls.len() - low, "wall"),
            (low, "low wall"),
            (level.doors.len(), "door"),
            (level.lamps.len(), "lamp"),
            (guards.len(), "guard"),
            (guards.iter().filter(|guard| !guard.patrol.is_empty()).count(), "patrol"),
            (targets.len(), "start"),
        ];
        Vec::from_iter(found.iter().filter(|it| it.0 > 0).map(|it| count(it.0, it.1))).join(" · ")
    }

    pub fn draw(&self, canvas: &Canvas) {
        let (Imported { level, guards, targets, .. }, palette) = (&self.imported, canvas.palette);
        let Rect { min, max } = self.area();
        canvas.dashed([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min], 1.0, palette.weak);
        self.walls.draw(canvas);
        for lamp in &level.lamps {
            canvas.dashed_ring(lamp.at.into(), lamp.radius, palette.lamp.gamma_multiply(0.5));
            canvas.painter.circle_filled(canvas.at(lamp.at), DOT - 1.0, palette.lamp);
        }
        for door in &level.doors {
            canvas.line([door.from, door.to], 3.0, palette.door);
        }
        for target in targets {
            canvas.painter.circle_filled(canvas.at(target.at), DOT, palette.target);
        }
        guards.iter().for_each(|it| guard(canvas, it));
    }

    /// Its walls, and a ring at each of its guards.
    pub fn highlight(&self, canvas: &Canvas) {
        let accent = canvas.palette.accent;
        self.walls.draw_in(canvas, |_| (accent, accent.gamma_multiply(0.35)));
        for guard in &self.imported.guards {
            canvas.painter.circle_stroke(canvas.at(guard.at), DOT + 2.0, (1.5, accent));
        }
    }
}

fn guard(canvas: &Canvas, guard: &GuardDef) {
    let (colour, at) = (canvas.palette.calm, Vec2::from(guard.at));
    let back = guard.patrol.first().filter(|_| guard.patrol_style == PatrolStyle::Loop);
    canvas.dashed(guard.patrol.iter().chain(back).copied(), 1.5, colour);
    canvas.arrow(at, at + heading(guard.facing) * 18.0 / canvas.view.scale, colour);
    canvas.painter.circle_filled(canvas.at(at), DOT, colour);
}
