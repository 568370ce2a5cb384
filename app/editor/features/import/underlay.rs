//! The picture under a level.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use eframe::egui::{self, Align2, Color32, ColorImage, Id, TextureHandle, TextureOptions, pos2, vec2};
use glam::Vec2;
use lookout_sim::{
    Rect, Stage,
    def::{LevelDef, PictureDef},
};

use crate::editor::{
    session::Session,
    ui::{level_view::Canvas, theme},
};

/// The one in the preview and the one in the dialog.
const MOST_KEPT: usize = 2;

#[derive(Clone)]
struct Loaded {
    file: (PathBuf, Option<SystemTime>),
    texture: Result<TextureHandle, String>,
}

/// Read again only when the file changes.
pub(super) fn texture(ctx: &egui::Context, path: &Path) -> Result<TextureHandle, String> {
    let (id, file) =
        (Id::new("underlays"), (path.to_owned(), path.metadata().and_then(|it| it.modified()).ok()));
    let mut kept: Vec<Loaded> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    if let Some(loaded) = kept.iter().find(|loaded| loaded.file == file) {
        return loaded.texture.clone();
    }
    let texture = load(ctx, path).map_err(|cause| format!("{} cannot be shown: {cause}", path.display()));
    kept.truncate(MOST_KEPT - 1);
    kept.insert(0, Loaded { file, texture: texture.clone() });
    ctx.data_mut(|data| data.insert_temp(id, kept));
    texture
}

fn load(ctx: &egui::Context, path: &Path) -> Result<TextureHandle, Box<dyn std::error::Error>> {
    if !path.is_file() {
        return Err("there is no such file".into());
    }
    let mut picture = image::ImageReader::open(path)?.with_guessed_format()?.decode()?;
    let largest = ctx.input(|input| input.max_texture_side) as u32;
    if picture.width().max(picture.height()) > largest {
        picture = picture.thumbnail(largest, largest);
    }
    let size = [picture.width() as usize, picture.height() as usize];
    let pixels = ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8());
    Ok(ctx.load_texture("underlay", pixels, TextureOptions::LINEAR))
}

/// The ground that a picture covers.
pub(super) fn area(picture: &PictureDef, texture: &TextureHandle) -> Rect {
    let corner = Vec2::from(picture.at);
    Rect::around([corner, corner + Vec2::new(1.0, -1.0 / texture.aspect_ratio()) * picture.width])
}

pub(super) fn paint(canvas: &Canvas, picture: &PictureDef, texture: &TextureHandle) {
    let Rect { min, max } = area(picture, texture);
    let (place, all) = (
        egui::Rect::from_two_pos(canvas.at(min), canvas.at(max)),
        egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
    );
    canvas.painter.image(texture.id(), place, all, Color32::WHITE.gamma_multiply(picture.opacity));
}

fn picture_of<'a>(
    session: &Session,
    level: &'a LevelDef,
) -> Option<(&'a PictureDef, Result<TextureHandle, String>)> {
    let picture = level.picture.as_ref()?;
    let path = session.document().linked_path(session.scenario()?, &picture.file);
    Some((picture, texture(&session.ctx, &path)))
}

pub fn draw(canvas: &Canvas, session: &Session, level: &LevelDef) {
    match picture_of(session, level) {
        Some((picture, Ok(texture))) => paint(canvas, picture, &texture),
        Some((_, Err(why))) => {
            // Below the hint.
            let at = canvas.view.rect.left_top() + vec2(12.0, 36.0);
            canvas.painter.text(at, Align2::LEFT_TOP, why, theme::SMALL, canvas.palette.warning);
        }
        None => {}
    }
}

/// What to frame: the stage, and its picture.
pub fn extent(session: &Session, stage: &Stage) -> Rect {
    let picture =
        picture_of(session, &stage.def().level).and_then(|(picture, it)| Some(area(picture, &it.ok()?)));
    Rect::around(picture.into_iter().chain([stage.floor_extent()]).flat_map(|it| [it.min, it.max]))
}

/// What a level has brought in. When that changes, the old view is of no use.
pub fn brought(level: &LevelDef) -> [Option<String>; 3] {
    let picture = level.picture.as_ref().map(|picture| picture.file.clone());
    [level.file.clone(), level.level_name.as_ref().map(ToString::to_string), picture]
}
