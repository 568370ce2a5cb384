//! Zones, each in the colour of what it mainly does.

use eframe::egui::Color32;
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_sim::def::{ObjectKind, ZoneDef};

use super::Scene;
use crate::editor::ui::theme::{self, Palette};

fn badge(zone: &ZoneDef, has_facts: bool, palette: &Palette) -> (&'static str, Color32) {
    if has_facts {
        (icon::TAG, palette.error)
    } else if zone.hides_below > 0.0 {
        (icon::PLANT, palette.good)
    } else if zone.trail.is_some() {
        (icon::SNOWFLAKE, palette.weak)
    } else if zone.masking > 0.0 {
        (icon::ENGINE, palette.relay)
    } else if zone.footsteps != 1.0 {
        (icon::FOOTPRINTS, palette.door)
    } else {
        (icon::POLYGON, palette.weak)
    }
}

pub(super) fn draw(scene: &Scene) {
    let (canvas, level) = (&scene.canvas, &scene.moment.stage().def().level);
    let live: Vec<_> = scene.moment.world().zones().collect();
    for (index, zone) in scene.visible(ObjectKind::Zone, &level.zones) {
        let facts = live.get(index).map_or(&[][..], |zone| zone.facts());
        let facts: Vec<_> =
            facts.iter().filter(|(_, value)| *value > 0.0).map(|(name, _)| name.as_str()).collect();
        let (glyph, colour) = badge(zone, !facts.is_empty(), canvas.palette);
        canvas.fill(&zone.points, colour.gamma_multiply(0.12));
        canvas.dashed(
            zone.points.iter().chain(zone.points.first()).copied(),
            1.0,
            colour.gamma_multiply(0.7),
        );

        let mut words: Vec<_> = zone.name.as_deref().into_iter().chain(facts).collect();
        words.dedup();
        let caption = format!("{glyph} {}", words.join(", "));
        let area = lookout_sim::Rect::around(zone.points.iter().map(|&point| point.into()));
        let (corner, room) = (Vec2::new(area.min.x, area.max.y), (area.max - area.min) * canvas.view.scale);
        let texts =
            [caption, glyph.to_owned()].map(|text| canvas.painter.layout_no_wrap(text, theme::SMALL, colour));
        if let Some(text) =
            texts.into_iter().find(|it| it.size().x + 8.0 < room.x && it.size().y + 4.0 < room.y)
        {
            canvas.painter.galley(canvas.at(corner) + eframe::egui::vec2(4.0, 2.0), text, colour);
        }
    }
}
