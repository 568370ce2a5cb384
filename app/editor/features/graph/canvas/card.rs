//! A node as it is drawn: a title over some rows. Its size is known before it is shown.

use eframe::egui::{
    Align2, Color32, CornerRadius, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lookout_runtime::def::Curve;
use lookout_schema::{Described, Path, Shape, Value};

use super::{Command, Ink};
use crate::editor::{
    features::graph::subject::{self, Origin, Subject},
    ui::{
        plot,
        theme::{self, Badge, CARD_TEXT, CARD_TITLE},
        widgets::{self, number_field},
    },
};

const HEAD: f32 = 22.0;
const LINE: f32 = 14.0;
const PAD: f32 = 6.0;
const NUMBER_WIDTH: f32 = 56.0;
const NOTE_WIDTH: f32 = 170.0;

#[derive(Clone)]
pub struct Card {
    pub key: Path,
    pub title: String,
    pub badge: Badge,
    pub tip: String,
    pub width: f32,
    pub rows: Vec<Row>,
    /// Whether the title takes a wire.
    pub inlet: bool,
    pub outlet: bool,
    /// A live value, at the end of the title.
    pub reading: Option<String>,
    /// Whether it is active at the playhead.
    pub lit: bool,
    pub faded: bool,
    pub at: Pos2,
}

#[derive(Clone)]
pub struct Row {
    pub text: String,
    pub field: Field,
    /// Whether the row takes a wire.
    pub inlet: bool,
    /// If a wire can be drawn from the row, the path that it starts at.
    pub outlet: Option<Path>,
}

#[derive(Clone)]
pub enum Field {
    None,
    Text(String),
    /// The number at this path, to drag or type.
    Number(Path),
    /// A bar behind the row's text, filled to this share.
    Bar(f32, Color32),
    /// A curve, and the value going into it.
    Curve(Curve, Option<f32>),
}

impl Row {
    pub fn new(text: impl Into<String>, field: Field) -> Self {
        Self { text: text.into(), field, inlet: false, outlet: None }
    }

    fn height(&self) -> f32 {
        match self.field {
            Field::Number(_) => 21.0,
            Field::Curve(..) => 36.0,
            _ if self.inlet || self.outlet.is_some() => 17.0,
            _ => LINE,
        }
    }
}

impl Card {
    pub fn new(key: Path, title: impl Into<String>, badge: Badge, width: f32) -> Self {
        Self {
            key,
            title: title.into(),
            badge,
            tip: String::new(),
            width,
            rows: Vec::new(),
            inlet: false,
            outlet: false,
            reading: None,
            lit: false,
            faded: false,
            at: Pos2::ZERO,
        }
    }

    /// The width that a card needs for this title, and `spare` beside it.
    pub fn width_for(title: &str, spare: f32, ink: &Ink) -> f32 {
        (ink.width(title, &CARD_TITLE) + 30.0 + spare).min(220.0).ceil()
    }

    pub fn size(&self) -> Vec2 {
        let body: f32 = self.rows.iter().map(Row::height).sum();
        vec2(self.width, HEAD + if self.rows.is_empty() { 0.0 } else { body + 5.0 })
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.at, self.size())
    }

    /// Each row, and its rectangle within the card.
    fn placed_rows(&self) -> impl Iterator<Item = (&Row, Rect)> {
        self.rows.iter().scan(HEAD + 2.0, |top, row| {
            let rect = Rect::from_min_size(pos2(PAD, *top), vec2(self.width - 2.0 * PAD, row.height()));
            *top = rect.bottom();
            Some((row, rect))
        })
    }

    /// How far down the card each input is.
    pub fn inputs(&self) -> Vec<f32> {
        let rows = self.placed_rows().filter(|(row, _)| row.inlet).map(|(_, rect)| rect.center().y);
        self.inlet.then_some(HEAD / 2.0).into_iter().chain(rows).collect()
    }

    pub fn output(&self) -> f32 {
        HEAD / 2.0
    }

    /// Each place that a wire can be drawn from: how far down the card it is, and its path.
    pub fn outputs(&self) -> Vec<(f32, &Path)> {
        let rows = self.placed_rows().filter_map(|(row, rect)| Some((rect.center().y, row.outlet.as_ref()?)));
        self.outlet.then_some((self.output(), &self.key)).into_iter().chain(rows).collect()
    }

    pub fn is_outlet_near(&self, point: Pos2, reach: f32) -> bool {
        self.outputs()
            .iter()
            .any(|(down, _)| (self.rect().right_top() + Vec2::DOWN * *down).distance(point) < reach)
    }

    /// Returns the edit, if a number on the card was changed.
    pub(super) fn show(&self, ui: &mut Ui, ink: &Ink, subject: &Subject, selected: bool) -> Option<Command> {
        let (rect, palette, colour) = (self.rect(), ink.palette, self.badge.colour);
        let radius = theme::RADIUS as u8;
        if self.lit {
            ink.painter.rect_filled(rect.expand(4.0), radius + 4, colour.gamma_multiply(0.3));
        }
        let outline = match (selected, self.lit) {
            (true, _) => Stroke::new(ink.at_least(2.0, 2.0), palette.accent),
            (_, true) => Stroke::new(1.0, colour),
            _ => Stroke::new(1.0, palette.line.lerp_to_gamma(colour, 0.3)),
        };
        ink.painter.rect(rect, radius, palette.popup, outline, StrokeKind::Outside);
        let is_picture = |row: &Row| matches!(row.field, Field::Curve(..) | Field::Bar(..));
        let is_all_title = !ink.is_legible() && !self.rows.iter().any(is_picture);
        let foot = if self.rows.is_empty() || is_all_title { radius } else { 0 };
        let head = if is_all_title { rect } else { rect.with_max_y(rect.top() + HEAD) };
        let tint = palette.popup.lerp_to_gamma(
            colour,
            if self.lit {
                1.0
            } else if self.faded {
                0.08
            } else {
                0.22
            },
        );
        ink.painter.rect_filled(head, CornerRadius { nw: radius, ne: radius, sw: foot, se: foot }, tint);
        if is_all_title {
            self.paint_large_title(ink, rect.shrink(2.0));
        } else {
            self.paint_title(ink, head.shrink2(vec2(PAD, 0.0)));
        }
        marks(ink, subject, &self.key, rect);
        let rows = self
            .placed_rows()
            .filter(|(row, _)| ink.is_legible() || is_picture(row))
            .map(|(row, at)| self.show_row(ui, ink, subject, row, at.translate(self.at.to_vec2())));
        rows.flatten().last()
    }

    /// For a card whose rows are too small to read: its title on one or two lines, or failing that its glyph.
    fn paint_large_title(&self, ink: &Ink, room: Rect) {
        let tone = |usual| if self.lit { ink.palette.on_colour } else { usual };
        let split = self.title.split_once(' ').map(|(first, rest)| vec![first, rest]);
        let fitting = |lines: &[&str]| {
            let widest = lines.iter().map(|line| ink.width(line, &CARD_TITLE)).fold(1.0, f32::max);
            let scale = (room.width() / widest).min(room.height() / (lines.len() as f32 * LINE));
            FontId::proportional((CARD_TITLE.size * scale).min(ink.at_least(0.0, CARD_TEXT.size)).floor())
        };
        let layouts =
            split.into_iter().chain([vec![self.title.as_str()]]).map(|lines| (fitting(&lines), lines));
        match layouts.max_by(|a, b| a.0.size.total_cmp(&b.0.size)).filter(|(font, _)| ink.can_read(font)) {
            Some((font, lines)) => {
                for (index, line) in lines.iter().enumerate() {
                    let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * font.size;
                    let at = room.center() + Vec2::DOWN * down;
                    ink.text(at, Align2::CENTER_CENTER, line, &font, tone(ink.palette.strong));
                }
            }
            None => {
                let font = FontId::proportional(room.height().min(ink.at_least(0.0, 16.0)));
                ink.text(
                    room.center(),
                    Align2::CENTER_CENTER,
                    self.badge.glyph,
                    &font,
                    tone(self.badge.colour),
                );
            }
        }
    }

    fn paint_title(&self, ink: &Ink, head: Rect) {
        let palette = ink.palette;
        let tone = |usual| {
            if self.lit {
                palette.on_colour
            } else if self.faded {
                palette.weak
            } else {
                usual
            }
        };
        ink.text(
            head.left_center(),
            Align2::LEFT_CENTER,
            self.badge.glyph,
            &CARD_TITLE,
            tone(self.badge.colour),
        );
        let reading = self.reading.as_ref().map_or(0.0, |reading| {
            ink.text(head.right_center(), Align2::RIGHT_CENTER, reading, &CARD_TEXT, tone(palette.target))
                .width()
                + 2.0
        });
        let title = ink.fitted(&self.title, &CARD_TITLE, head.width() - 15.0 - reading);
        ink.text(
            head.left_center() + vec2(17.0, 0.0),
            Align2::LEFT_CENTER,
            &title,
            &CARD_TITLE,
            tone(palette.strong),
        );
    }

    fn show_row(&self, ui: &mut Ui, ink: &Ink, subject: &Subject, row: &Row, rect: Rect) -> Option<Command> {
        let (palette, mut edit) = (ink.palette, None);
        let mut colour = palette.weak;
        let taken = match &row.field {
            Field::None => 0.0,
            Field::Text(text) => {
                let room = rect.width() - ink.width(&row.text, &CARD_TEXT) - 4.0;
                let text = ink.fitted(text, &CARD_TEXT, room.max(rect.width() / 2.0));
                ink.text(rect.right_center(), Align2::RIGHT_CENTER, &text, &CARD_TEXT, palette.text).width()
            }
            Field::Bar(share, fill) => {
                let track = rect.expand2(vec2(2.0, -0.5));
                ink.painter.rect_filled(track, 2.0, palette.field);
                let filled = track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0));
                ink.painter.rect_filled(filled, 2.0, fill.gamma_multiply(0.45));
                colour = palette.text;
                0.0
            }
            Field::Curve(curve, live) => {
                plot::thumbnail(&ink.painter, rect.shrink2(vec2(0.0, 1.0)), curve, *live, palette);
                0.0
            }
            Field::Number(path) => {
                let width = if row.text.is_empty() { rect.width() } else { NUMBER_WIDTH };
                let name = format!("{} {}", self.title, row.text);
                edit = number(ui, subject, path, name.trim(), rect.with_min_x(rect.right() - width));
                width
            }
        };
        let text = ink.fitted(&row.text, &CARD_TEXT, rect.width() - taken + 2.0);
        ink.text(rect.left_center(), Align2::LEFT_CENTER, &text, &CARD_TEXT, colour);
        edit
    }
}

fn number(ui: &mut Ui, subject: &Subject, path: &Path, name: &str, rect: Rect) -> Option<Command> {
    let place = subject.place(path)?;
    let (mut number, whole) = (place.node.number()?, matches!(place.shape.required(), Shape::Whole));
    let mut ui = ui.new_child(UiBuilder::new().id(ui.id().with(path)).max_rect(rect));
    ui.style_mut().drag_value_text_style = eframe::egui::TextStyle::Small;
    ui.spacing_mut().button_padding.x = 2.0;
    let field = number_field(&mut ui, &mut number, &place.setting(), whole, rect.width());
    let value = if whole { Value::Whole(number.round() as i128).into() } else { (number as f32).to_node() };
    let label = format!("Change {}", name.to_lowercase());
    widgets::named(field, name).changed().then(|| Command::Set { label, path: path.clone(), value })
}

/// The small signs on the corners of a card or a label: a breakpoint, a problem, and a variant's own changes.
pub(super) fn marks(ink: &Ink, subject: &Subject, key: &Path, rect: Rect) {
    let palette = ink.palette;
    let sign = |at: Pos2, glyph: &str, colour| {
        ink.painter.circle(at, 6.0, colour, Stroke::new(1.0, palette.canvas));
        ink.text(at, Align2::CENTER_CENTER, glyph, &theme::CARD_SIGN, palette.on_colour);
    };
    if subject.breakpoints.contains(key) {
        sign(rect.left_top(), icon::PAUSE, palette.error);
    }
    // The any-state node stands for all the transitions, which carry their own signs.
    if *key == subject::transitions() {
        return;
    }
    if let Some(problem) = subject.problem(key) {
        let colour = if problem.is_error() { palette.error } else { palette.warning };
        sign(rect.left_bottom() + vec2(-3.0, -1.0), icon::EXCLAMATION_MARK, colour);
    }
    let corner = rect.right_bottom() + vec2(3.0, -1.0);
    match subject.origin(key) {
        Some(Origin::Overridden) => sign(corner, icon::PENCIL_SIMPLE, palette.accent),
        Some(Origin::Added) => sign(corner, icon::PLUS, palette.accent),
        Some(Origin::Inherited) | None => {}
    }
}

/// The tooltip of a card or a label.
pub(super) fn explain(ui: &mut Ui, subject: &Subject, key: &Path, title: &str, tip: &str) {
    ui.strong(title);
    if !tip.is_empty() {
        ui.label(tip);
    }
    if *key == subject::transitions() {
        return;
    }
    if let Some(problem) = subject.problem(key) {
        ui.colored_label(theme::of(ui).warning, crate::text::words::message(&problem.message));
    }
    if let Some(provenance) = subject.provenance(key) {
        ui.weak(provenance);
    }
}

/// The notes on the graph at `home`.
pub(super) fn notes(subject: &Subject, home: &Path, ink: &Ink) -> Vec<Card> {
    let badge = Badge { colour: ink.palette.watchful, glyph: icon::NOTE };
    let here = subject.def.notes.iter().filter(|(_, note)| note.on == home.to_string());
    here.map(|(key, note)| {
        let text = if note.text.is_empty() { "Double-click to write." } else { &note.text };
        let lines = ink.lines(text, &CARD_TEXT, NOTE_WIDTH - 2.0 * PAD, 20);
        let rows = lines.into_iter().map(|line| Row::new(line, Field::None)).collect();
        Card { rows, ..Card::new(subject::notes().key(key), "Note", badge, NOTE_WIDTH) }
    })
    .collect()
}
