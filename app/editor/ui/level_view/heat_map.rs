//! A level map as a texture, and the legend that reads it.

use eframe::egui::{
    Align2, Color32, ColorImage, Context, Painter, Rect, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use lookout_sim::analysis::{LevelMap, Spot};

use super::map_image::Scale;
use crate::editor::ui::theme;

const BAR_HEIGHT: f32 = 8.0;
const SLICES: u16 = 48;

/// A map that is ready to draw. Safe cells are clear.
pub struct Painted {
    pub map: LevelMap,
    pub scale: Scale,
    texture: TextureHandle,
}

impl Painted {
    pub fn new(ctx: &Context, map: LevelMap, scale: Scale) -> Self {
        let colour = |spot: &Spot| match spot {
            Spot::Exposed(value) => scale.colour(*value),
            _ => Color32::TRANSPARENT,
        };
        let pixels = map.spots.chunks(map.grid.columns).rev().flatten().map(colour).collect();
        let image = ColorImage::new([map.grid.columns, map.grid.rows], pixels);
        Self { texture: ctx.load_texture("level map", image, TextureOptions::NEAREST), map, scale }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, opacity: f32) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(self.texture.id(), rect, whole, Color32::WHITE.gamma_multiply(opacity));
    }
}

/// A strip of the scale's colours over its values.
pub fn legend(ui: &mut Ui, scale: Scale, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, BAR_HEIGHT + 15.0), Sense::hover());
    let bar = Rect::from_min_size(rect.min, vec2(width, BAR_HEIGHT));
    for slice in 0..SLICES {
        let share = f32::from(slice) / f32::from(SLICES);
        let rest = Rect::from_min_max(bar.lerp_inside([share, 0.0]), bar.max);
        ui.painter().rect_filled(rest, 0.0, scale.colour(scale.most * share));
    }
    for (share, align) in [(0.0, Align2::LEFT_TOP), (0.5, Align2::CENTER_TOP), (1.0, Align2::RIGHT_TOP)] {
        let (at, text) = (bar.lerp_inside([share, 1.2]), scale.text(scale.most * share));
        ui.painter().text(at, align, text, theme::SMALL, theme::of(ui).weak);
    }
}
