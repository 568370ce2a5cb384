//! The dialog that scales a picture by two points in it.

use std::path::PathBuf;

use eframe::egui::{self, Align2, CursorIcon, DragValue, Slider, Stroke, TextureHandle, Ui, vec2};
use glam::Vec2;
use lookout_sim::def::{FURTHEST, PictureDef};

use super::{edit_level, file_name, open_scenario, plan, underlay};
use crate::{
    editor::{
        session::{Dialog, Flow, Session},
        ui::{
            level_view::{Camera, Canvas},
            theme, typing,
            widgets::{self, Choice, buttons},
        },
    },
    text::words,
};

pub struct PictureDialog {
    ctx: egui::Context,
    path: PathBuf,
    texture: TextureHandle,
    /// As it lay when the dialog opened, which is how the dialog goes on showing it.
    picture: PictureDef,
    is_laid: bool,
    points: Vec<Vec2>,
    /// The true distance between the two points.
    distance: f32,
    /// The true place of the first.
    anchor: Vec2,
    camera: Camera,
}

impl PictureDialog {
    pub fn open(session: &Session, path: PathBuf) {
        let texture = match underlay::texture(&session.ctx, &path) {
            Ok(texture) => texture,
            Err(why) => return session.tell("That picture could not be read", vec![why]),
        };
        let same = open_scenario(session)
            .filter(|(id, _)| session.document().picture_of(id).as_ref() == Some(&path));
        let laid = same.and_then(|(_, def)| def.level.picture);
        let picture = laid.clone().unwrap_or_else(|| PictureDef::new(String::new()));
        session.ask(Self {
            ctx: session.ctx.clone(),
            camera: Camera::Framing(underlay::area(&picture, &texture)),
            is_laid: laid.is_some(),
            points: Vec::new(),
            distance: 0.0,
            anchor: Vec2::ZERO,
            path,
            texture,
            picture,
        });
    }

    /// A third click starts again.
    fn mark(&mut self, point: Vec2) {
        match self.points[..] {
            [first] if first != point => {
                self.points.push(point);
                self.distance = first.distance(point);
            }
            _ => (self.points, self.anchor) = (vec![point], if self.is_laid { point } else { Vec2::ZERO }),
        }
    }

    /// The picture with the two points where they truly are.
    fn scaled(&self) -> PictureDef {
        let mut picture = self.picture.clone();
        if let [first, second] = self.points[..] {
            let factor = self.distance / first.distance(second);
            picture.width = to_millimetres(picture.width * factor);
            picture.at =
                (self.anchor + (Vec2::from(picture.at) - first) * factor).to_array().map(to_millimetres);
        }
        picture
    }

    fn ruler(&self, canvas: &Canvas, pointer: Option<Vec2>) {
        let palette = canvas.palette;
        let ends: Vec<_> = self.points.iter().copied().chain(pointer).take(2).collect();
        canvas.line(ends.iter().copied(), 4.0, palette.on_colour);
        canvas.line(ends, 2.0, palette.accent);
        for (point, name) in self.points.iter().zip(["A", "B"]) {
            canvas.painter.circle(
                canvas.at(*point),
                9.0,
                palette.accent,
                Stroke::new(1.5, palette.on_colour),
            );
            canvas.painter.text(
                canvas.at(*point),
                Align2::CENTER_CENTER,
                name,
                theme::SMALL,
                palette.on_colour,
            );
        }
    }

    fn measures(&mut self, ui: &mut Ui, just_marked: bool) {
        ui.add_enabled_ui(self.points.len() == 2, |ui| {
            ui.label("A to B is");
            let field = DragValue::new(&mut self.distance).range(0.01..=FURTHEST).speed(0.05).max_decimals(2);
            let response = widgets::metres_field(ui, field, "Distance");
            if just_marked && self.points.len() == 2 {
                typing::start(&response);
            }
            ui.label("and A is at");
            for (value, axis) in [(&mut self.anchor.x, "x"), (&mut self.anchor.y, "y")] {
                let field = DragValue::new(value).range(-FURTHEST..=FURTHEST).speed(0.1).max_decimals(2);
                widgets::metres_field(ui, field.prefix(format!("{axis} ")), &format!("A's {axis}"));
            }
        });
        ui.separator();
        ui.label("Opacity");
        widgets::named(
            ui.add(Slider::new(&mut self.picture.opacity, 0.0..=1.0).show_value(false)),
            "Picture opacity",
        );
        let area = underlay::area(&self.scaled(), &self.texture);
        let size = area.max - area.min;
        ui.weak(format!("It covers {} × {} m.", words::number(size.x), words::number(size.y)));
    }
}

fn to_millimetres(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}

impl Dialog for PictureDialog {
    fn title(&self) -> String {
        format!("Lay {} under the level", file_name(&self.path))
    }

    fn width(&self) -> f32 {
        plan::room(&self.ctx).x
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.label(match self.points.len() {
            0 => "Click one end of something whose length you know. Scroll to zoom, and drag to pan.",
            1 => "Click its other end.",
            _ => "Type how far apart they are. Click the picture again to start over.",
        });
        let size = vec2(ui.available_width(), plan::room(ui.ctx()).y);
        let (response, canvas) = plan::view(ui, &mut self.camera, size, "Picture");
        let pointer = response.hover_pos().map(|it| canvas.view.to_ground(it));
        let marked = pointer.filter(|_| response.clicked());
        marked.into_iter().for_each(|point| self.mark(point));
        underlay::paint(&canvas, &self.picture, &self.texture);
        self.ruler(&canvas, pointer);
        response.on_hover_cursor(CursorIcon::Crosshair);
        plan::fields(ui, |ui| drop(ui.horizontal(|ui| self.measures(ui, marked.is_some()))));

        let others: &[&str] = if self.is_laid { &["Cancel", "Remove the picture"] } else { &["Cancel"] };
        match buttons(ui, "Lay the picture", self.is_laid || self.points.len() == 2, others) {
            None => return Flow::Stay,
            Some(Choice::Main) => edit_level(session, "Lay the picture", |level, document, scenario| {
                level.picture.insert(self.scaled()).file = document.link_text(scenario, &self.path);
            }),
            Some(Choice::Other(1)) => {
                edit_level(session, "Remove the picture", |level, _, _| level.picture = None)
            }
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
