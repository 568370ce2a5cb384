//! A map's colours, and the map as a PNG with its walls, guards and legend.

use std::sync::Arc;

use eframe::egui::{self, Color32, Pos2, Rect, pos2, vec2};
use glam::Vec2;
use image::{ImageFormat, Rgb, RgbImage};
use lookout_runtime::Stance;
use lookout_sim::{
    Simulation, Stage,
    analysis::{Grid, HideAndSeek, LevelMap, Spot},
    heading,
};

use super::hiding_places;
use crate::{
    editor::ui::theme::{self, LIGHT},
    text::{hide_and_seek::verdict, measures::stance, words::number},
};

/// About how many pixels the longer side of the map takes.
const SIDE: usize = 1000;
const LEAST_WIDTH: f32 = 580.0;
const MARGIN: f32 = 16.0;
const MARK_RADIUS: f32 = 8.0;
const LEGEND_HEIGHT: f32 = 76.0;

/// What a map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    Detection,
    Watched,
}

/// From a map's values to colours. The brightest is always the most dangerous.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub kind: MapKind,
    /// The value at the right end of the legend. The left is 0.
    pub most: f32,
}

impl Scale {
    pub fn of(kind: MapKind, map: &LevelMap) -> Self {
        let most = map.values().fold(1.0, f32::max);
        Self { kind, most: most.ceil() }
    }

    pub fn colour(self, value: f32) -> Color32 {
        let share = value / self.most;
        theme::heat(if self.kind == MapKind::Detection { 1.0 - share } else { share })
    }

    /// "1.2 s", or "40%".
    pub fn text(self, value: f32) -> String {
        match self.kind {
            MapKind::Detection => format!("{} s", number(value)),
            MapKind::Watched => format!("{:.0}%", value * 100.0),
        }
    }

    pub fn title(self, held: Stance) -> String {
        match self.kind {
            MapKind::Detection => format!("Seconds to detection, {}", stance(held)),
            MapKind::Watched => format!("Share of the patrol watched, {}", stance(held)),
        }
    }

    /// What a cell with no colour means.
    pub fn safe(self) -> &'static str {
        if self.kind == MapKind::Detection { "not detected" } else { "never watched" }
    }

    /// What a cell says, to follow the pointer.
    pub fn reading(self, spot: Spot) -> String {
        match spot {
            Spot::Exposed(value) => self.text(value),
            Spot::Safe => self.safe().to_owned(),
            Spot::Solid => "inside a block".to_owned(),
        }
    }
}

/// The map with y up, and the walls, doors and guards of `moment` over it.
pub fn png(map: &LevelMap, scale: Scale, held: Stance, moment: &Simulation) -> Result<Vec<u8>, String> {
    let key = Key { title: format!("{}.", scale.title(held)), swatch: (Mark::Cell, scale.safe()) };
    picture(map, scale, moment, &[], key)
}

/// The level with a mark at each hiding place.
pub fn hide_and_seek_png(game: &HideAndSeek, stage: &Arc<Stage>) -> Result<Vec<u8>, String> {
    let (area, scale) = (game.area(stage), hiding_places::scale(game));
    // Eighths of a metre keep the width a round number.
    let eighths = 8.0 * (area.max - area.min).max_element() / (SIDE / 2) as f32;
    let grid = Grid::over(area, eighths.ceil() / 8.0);
    let floor = LevelMap::blank(grid.map_err(|why| why.to_string())?, &stage.def().level);
    let places = game.rounds.iter().map(|round| {
        (round.place.at, round.seconds().map_or(Mark::Diamond, |seconds| Mark::Dot(scale.colour(seconds))))
    });
    let marks = Vec::from_iter(places.chain([(game.start, Mark::Ring)]));
    let key = Key { title: verdict(game), swatch: (Mark::Diamond, "gets away. He starts at the ring") };
    picture(&floor, scale, &Simulation::new(Arc::clone(stage)), &marks, key)
}

#[derive(Clone, Copy)]
enum Mark {
    /// One with no colour.
    Cell,
    Dot(Color32),
    Diamond,
    Ring,
}

/// What the legend says beside the scale.
struct Key {
    title: String,
    swatch: (Mark, &'static str),
}

fn picture(
    map: &LevelMap,
    scale: Scale,
    moment: &Simulation,
    marks: &[(Vec2, Mark)],
    key: Key,
) -> Result<Vec<u8>, String> {
    let (grid, area) = (map.grid, map.grid.area());
    let pixels = (SIDE / grid.columns.max(grid.rows)).max(1) as f32;
    let frame =
        Rect::from_min_size(Pos2::new(MARGIN, MARGIN), vec2(grid.columns as f32, grid.rows as f32) * pixels);
    let size = [(frame.right() + MARGIN).max(LEAST_WIDTH), frame.bottom() + LEGEND_HEIGHT + MARGIN];
    let mut sheet = Sheet(RgbImage::from_pixel(size[0] as u32, size[1] as u32, rgb(LIGHT.panel)));
    let place = |at: Vec2| frame.min + vec2(at.x - area.min.x, area.max.y - at.y) * pixels / grid.cell;
    for (index, spot) in map.spots.iter().enumerate() {
        let colour = match spot {
            Spot::Exposed(value) => scale.colour(*value),
            Spot::Safe => LIGHT.canvas,
            Spot::Solid => LIGHT.block,
        };
        sheet.fill(Rect::from_center_size(place(grid.centre(index)), egui::Vec2::splat(pixels)), colour);
    }
    let level = &moment.stage().def().level;
    for wall in &level.walls {
        let colour = if wall.height.is_some() { LIGHT.low_wall } else { LIGHT.wall };
        for ring in wall.rings() {
            let next = ring.iter().skip(1).chain(ring.first().filter(|_| wall.closed));
            for (from, to) in ring.iter().zip(next) {
                sheet.line(frame, [*from, *to].map(|end| place(end.into())), 3.0, colour);
            }
        }
    }
    for window in &level.windows {
        sheet.line(frame, [window.from, window.to].map(|end| place(end.into())), 3.0, LIGHT.low_wall);
    }
    for door in &level.doors {
        sheet.line(frame, [door.from, door.to].map(|end| place(end.into())), 3.0, LIGHT.door);
    }
    for guard in moment.guards().iter().filter(|guard| !guard.is_down()) {
        let (at, ahead) = (place(guard.position()), heading(guard.facing()) * 16.0);
        for (extra, colour) in [(3.0, LIGHT.panel), (0.0, LIGHT.strong)] {
            sheet.line(frame, [at, at + vec2(ahead.x, -ahead.y)], 3.0 + extra, colour);
            sheet.line(frame, [at; 2], 12.0 + extra, colour);
        }
    }
    marks.iter().for_each(|&(at, mark)| sheet.mark(place(at), mark));
    let caption = format!("{} The map is {} m wide.", key.title, number(area.max.x - area.min.x));
    sheet.legend(frame.left_bottom() + vec2(0.0, 12.0), scale, caption, key.swatch);
    let mut bytes = std::io::Cursor::new(Vec::new());
    sheet.0.write_to(&mut bytes, ImageFormat::Png).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}

struct Sheet(RgbImage);

fn rgb(colour: Color32) -> Rgb<u8> {
    Rgb([colour.r(), colour.g(), colour.b()])
}

impl Sheet {
    /// Lays `colour` over each pixel of `rect` by the share that `cover` gives for its offset.
    fn blend(&mut self, rect: Rect, colour: Color32, cover: impl Fn(egui::Vec2) -> f32) {
        let [min, max] = [rect.min.round(), rect.max.round()];
        for y in min.y as u32..(max.y as u32).min(self.0.height()) {
            for x in min.x as u32..(max.x as u32).min(self.0.width()) {
                let Rgb([r, g, b]) = *self.0.get_pixel(x, y);
                let share = cover(pos2(x as f32, y as f32) - min).clamp(0.0, 1.0);
                self.0.put_pixel(x, y, rgb(Color32::from_rgb(r, g, b).lerp_to_gamma(colour, share)));
            }
        }
    }

    fn fill(&mut self, rect: Rect, colour: Color32) {
        self.blend(rect, colour, |_| 1.0);
    }

    /// With round ends, and cut off at `frame`.
    fn line(&mut self, frame: Rect, [from, to]: [Pos2; 2], width: f32, colour: Color32) {
        let rect = Rect::from_two_pos(from, to).expand(width).intersect(frame.expand(2.0));
        let (start, along) = (from - rect.min.round() - vec2(0.5, 0.5), to - from);
        self.blend(rect, colour, |offset| {
            let share = ((offset - start).dot(along) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
            width / 2.0 + 0.5 - (offset - start - along * share).length()
        });
    }

    fn mark(&mut self, centre: Pos2, mark: Mark) {
        let (rim, fill, distance): (_, _, fn(egui::Vec2) -> f32) = match mark {
            Mark::Cell => ((LIGHT.weak, 1.0), LIGHT.canvas, |to| to.abs().max_elem()),
            Mark::Dot(colour) => ((LIGHT.strong, 1.0), colour, |to| to.length()),
            Mark::Diamond => ((LIGHT.strong, 1.0), LIGHT.error, |to| 0.75 * (to.x.abs() + to.y.abs())),
            Mark::Ring => ((LIGHT.target, 3.5), LIGHT.panel, |to| to.length()),
        };
        let half = egui::Vec2::splat(1.5 * MARK_RADIUS);
        for (colour, radius) in [(rim.0, MARK_RADIUS), (fill, MARK_RADIUS - rim.1)] {
            let cover = |offset| radius + 0.5 - distance(offset - half);
            self.blend(Rect::from_center_size(centre, 2.0 * half), colour, cover);
        }
    }

    fn legend(&mut self, corner: Pos2, scale: Scale, caption: String, (mark, meaning): (Mark, &str)) {
        let bar = Rect::from_min_size(corner + vec2(0.0, 24.0), vec2(280.0, 16.0));
        for x in 0..bar.width() as u16 {
            let slice = Rect::from_min_size(bar.min + vec2(x.into(), 0.0), vec2(1.0, bar.height()));
            self.fill(slice, scale.colour(scale.most * f32::from(x) / bar.width()));
        }
        let swatch = Rect::from_min_size(bar.right_top() + vec2(24.0, 0.0), egui::Vec2::splat(bar.height()));
        self.mark(swatch.center(), mark);
        let ticks = [0.0, 0.5, 1.0].map(|it| (bar.lerp_inside([it, 1.2]), it, scale.text(scale.most * it)));
        let notes = [(corner, 0.0, caption), (swatch.right_top() + vec2(6.0, 0.0), 0.0, meaning.to_owned())];
        // The editor's own font, which needs no window.
        let ctx = egui::Context::default();
        ctx.run_ui(egui::RawInput::default(), |_| {}).drop_without_applying_deltas();
        for (anchor, align, text) in notes.into_iter().chain(ticks) {
            let (galley, atlas) =
                ctx.fonts_mut(|fonts| (fonts.layout_no_wrap(text, theme::BODY, LIGHT.strong), fonts.image()));
            for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
                let (uv, left) = (glyph.uv_rect, anchor - vec2(galley.size().x * align, 0.0));
                let rect = Rect::from_min_size((left + glyph.pos.to_vec2() + uv.offset).round(), uv.size);
                self.blend(rect, LIGHT.strong, |offset| {
                    let [x, y] = [0, 1].map(|side| usize::from(uv.min[side]) + offset[side] as usize);
                    atlas.pixels.get(y * atlas.width() + x).map_or(0.0, |it| f32::from(it.a()) / 255.0)
                });
            }
        }
    }
}
