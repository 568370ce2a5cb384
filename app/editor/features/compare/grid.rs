//! Lays the table out, with its heading and its names staying in view.

use eframe::egui::{
    Align, Button, Label, Layout, Pos2, Rect, RichText, ScrollArea, StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Kind};

use super::{
    cells::Cell,
    table::{Column, Content, Row, Table},
};
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

const LINE: f32 = theme::ROW + 2.0;
const NAME_WIDTHS: [f32; 2] = [170.0, 300.0];

/// How much wider a column gets when there are few.
const MOST_SPARE: f32 = 120.0;

enum Line<'a> {
    Section(&'a str),
    Setting(&'a Row),
}

fn width(column: &Column) -> f32 {
    if column.file.kind() == Kind::Layer { 186.0 } else { 140.0 }
}

/// A child that shows only within `clip`, and keeps its identity as rows scroll by.
fn part(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, rect: Rect, clip: Rect) -> Ui {
    let builder = UiBuilder::new().id(ui.id().with(salt)).max_rect(rect.shrink2(vec2(4.0, 0.0)));
    let mut child = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    child.shrink_clip_rect(clip.intersect(rect));
    child
}

struct Grid<'a> {
    table: &'a Table,
    /// Where the top left of the table is, once scrolled.
    origin: Pos2,
    /// The part of the screen that cells scroll in.
    cells: Rect,
    view: Rect,
    /// Added to the width of each column.
    spare: f32,
}

/// Returns a column that was closed.
pub fn show(ui: &mut Ui, session: &Session, table: &Table, rows: &[&Row]) -> Option<FileId> {
    let sections = rows.chunk_by(|a, b| a.section == b.section);
    let lines: Vec<_> = sections
        .flat_map(|rows| {
            [Line::Section(&rows[0].section)].into_iter().chain(rows.iter().map(|row| Line::Setting(row)))
        })
        .collect();
    let columns: f32 = table.columns.iter().map(width).sum();
    let room = ui.available_width() - columns - ui.spacing().scroll.bar_width - theme::GAP;
    let names = room.clamp(NAME_WIDTHS[0], NAME_WIDTHS[1]);
    let spare = ((room - names) / table.columns.len() as f32).clamp(0.0, MOST_SPARE).floor();
    let shown = ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, viewport| {
        let origin = ui.max_rect().min;
        ui.set_min_size(vec2(names + columns, LINE * (lines.len() + 1) as f32));
        let view = viewport.translate(origin.to_vec2());
        let grid = Grid {
            table,
            spare,
            origin: origin + vec2(names, LINE),
            cells: Rect { min: view.min + vec2(names, LINE), ..view },
            view,
        };
        let visible = lines.iter().enumerate().skip((viewport.top() / LINE) as usize);
        for (index, line) in visible.take((viewport.height() / LINE) as usize + 2) {
            grid.line(ui, session, line, grid.origin.y + LINE * index as f32);
        }
        if rows.is_empty() {
            part(ui, "empty", grid.band(grid.origin.y), view).weak("No setting to show.");
        }
        grid.heading(ui, session)
    });
    shown.inner
}

impl Grid<'_> {
    fn band(&self, top: f32) -> Rect {
        Rect::from_x_y_ranges(self.view.x_range(), top..=top + LINE)
    }

    fn columns(&self, top: f32) -> impl Iterator<Item = (&Column, Rect)> {
        self.table.columns.iter().scan(self.origin.x, move |left, column| {
            let rect = Rect::from_min_size(pos2(*left, top), vec2(width(column) + self.spare, LINE));
            *left = rect.right();
            Some((column, rect))
        })
    }

    fn line(&self, ui: &mut Ui, session: &Session, line: &Line, top: f32) {
        let (palette, band, body) = (theme::of(ui), self.band(top), self.view.with_min_y(self.cells.top()));
        let painter = ui.painter_at(body);
        let row = match line {
            Line::Setting(row) => *row,
            Line::Section(name) => {
                painter.rect_filled(band.shrink2(vec2(0.0, 1.0)), theme::RADIUS, palette.popup);
                return drop(part(ui, name, band, body).strong(*name));
            }
        };
        if row.differs {
            painter.rect_filled(
                band.with_max_x(band.left() + 2.0).shrink2(vec2(0.0, 4.0)),
                1.0,
                palette.accent,
            );
        }
        let name_area = band.with_min_x(band.left() + theme::GAP).with_max_x(self.cells.left());
        let label = Label::new(&row.name).truncate().show_tooltip_when_elided(false);
        part(ui, &row.path, name_area, body).add(label).on_hover_ui(|ui| {
            ui.strong(row.full_name());
            ui.label(&row.help);
        });
        for (column, rect) in self.columns(top).filter(|(_, rect)| rect.intersects(self.cells)) {
            if column.differs(&self.table.base, &row.path) {
                let [fill, edge] =
                    [0.05, 0.6].map(|share| palette.panel.lerp_to_gamma(palette.accent, share));
                ui.painter_at(self.cells).rect(
                    rect.shrink2(vec2(1.0, 0.0)),
                    theme::RADIUS,
                    fill,
                    (1.0, edge),
                    StrokeKind::Inside,
                );
            }
            let salt = (&row.path, column.file.kind(), column.file.name());
            Cell { row, column, base: &self.table.base }.show(&mut part(ui, salt, rect, self.cells), session);
        }
    }

    fn heading(&self, ui: &mut Ui, session: &Session) -> Option<FileId> {
        let (palette, band) = (theme::of(ui), self.band(self.view.top()));
        ui.painter().hline(band.x_range(), band.bottom() - 1.0, (1.0, palette.line));
        let mut closed = None;
        for (Column { file, content }, rect) in self.columns(band.top()) {
            let ui = &mut part(ui, file, rect, band.with_min_x(self.cells.left()));
            let (colour, tip) = match content {
                Content::Unreadable => (palette.error, "This file has errors. Click to see them."),
                _ => (palette.strong, "Show it in the inspector"),
            };
            let title =
                RichText::new(format!("{} {}", widgets::kind_glyph(file.kind()), file.name())).color(colour);
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().item_spacing.x = 1.0;
            let size = vec2(ui.available_width() - theme::ROW, LINE);
            let button =
                ui.allocate_ui(size, |ui| ui.add(Button::new(title).frame_when_inactive(false).truncate()));
            if button.inner.on_hover_text(tip).clicked() {
                session.inspect(file.clone());
            }
            if widgets::icon_button(ui, icon::X, &format!("Close the column {}", file.name())).clicked() {
                closed = Some(file.clone());
            }
        }
        closed
    }
}
