//! A sweep as a line over one setting, or as coloured cells over two.

use eframe::egui::{
    Align2, CursorIcon, Id, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, remap,
    vec2,
};
use lookout_sim::analysis::{Measure, Summary, Sweep, SweepAxis, SweepPoint};

use crate::{
    editor::ui::{
        plot::{Axis, Chart, LEGEND_WIDTH, Mapping, heat_legend, line, padded, span_of},
        theme,
    },
    text::measures::{self, naming},
};

/// Returns the point that was clicked. `present` has the value of each setting in the document.
pub fn show<'a>(
    ui: &mut Ui,
    sweep: &'a Sweep,
    measure: Measure,
    present: Option<&[f32]>,
) -> Option<&'a SweepPoint> {
    let summaries: Vec<_> = sweep.points.iter().map(|point| Summary::of(&point.tallies, measure)).collect();
    let (mapping, places) = match &sweep.axes[..] {
        [across] => curve(ui, across, &summaries, measure),
        [across, up] => cells(ui, [across, up], &summaries),
        _ => return None,
    };
    let palette = theme::of(ui);
    match (present, mapping.frame()) {
        (Some(&[x]), frame) if frame.x_range().contains(mapping.screen([x, 0.0]).x) => {
            let ends = [frame.top(), frame.bottom()].map(|y| Pos2::new(mapping.screen([x, 0.0]).x, y));
            ui.painter().extend(Shape::dashed_line(&ends, Stroke::new(1.0, palette.text), 4.0, 3.0));
        }
        (Some(&[x, y]), frame) if frame.contains(mapping.screen([x, y])) => {
            for stroke in [Stroke::new(4.0, palette.canvas), Stroke::new(2.0, palette.strong)] {
                ui.painter().circle_stroke(mapping.screen([x, y]), 4.5, stroke);
            }
        }
        _ => {}
    }
    let mut clicked = None;
    for (index, (point, (room, outline))) in sweep.points.iter().zip(places).enumerate() {
        let values =
            sweep.axes.iter().zip(&point.values).map(|(axis, it)| measures::value(&axis.swept, Some(*it)));
        let name = format!(
            "{} gives {}",
            Vec::from_iter(values).join(" and "),
            measures::summary(&point.tallies, measure)
        );
        let response = ui.interact(room, Id::new(("sweep point", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        if response.hovered() {
            ui.painter().rect_stroke(outline, 2.0, (2.0, palette.strong), StrokeKind::Outside);
        }
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(name).clicked() {
            clicked = Some(point);
        }
    }
    clicked
}

fn axis(SweepAxis { swept, .. }: &SweepAxis) -> Axis {
    let names: &[_] = if swept.switch { &["Off", "On"] } else { &[] };
    Axis { unit: swept.setting.unit, names, ..Axis::plain("") }
}

/// Where the band of each value begins, and then where the last one ends.
fn edges(SweepAxis { values, .. }: &SweepAxis) -> Vec<f32> {
    let half = |pair: Option<&[f32; 2]>| pair.map_or(0.5, |[low, high]| (high - low) / 2.0);
    let first = values.first().map(|value| value - half(values.first_chunk()));
    let last = values.last().map(|value| value + half(values.last_chunk()));
    first.into_iter().chain(values.windows(2).map(|pair| pair[0].midpoint(pair[1]))).chain(last).collect()
}

/// Each point has the room that takes its clicks, and the outline that lights up.
type Drawn = (Mapping, Vec<(Rect, Rect)>);

fn curve(ui: &mut Ui, across: &SweepAxis, summaries: &[Option<Summary>], measure: Measure) -> Drawn {
    let (palette, edges) = (theme::of(ui), edges(across));
    let most = span_of(summaries.iter().flatten().map(|summary| summary.most).chain([0.0]))[1];
    let view = [span_of(edges.iter().copied()), [padded([0.0, most], 0.08)[0], most * 1.3]];
    let means = across.values.iter().zip(summaries).map(|(x, summary)| summary.map(|it| [*x, it.mean]));
    let means: Vec<_> = means.collect();
    let lines =
        means.split(Option::is_none).map(|stretch| line(stretch.iter().flatten().copied(), palette.accent));
    let axes = [&axis(across), &Axis { unit: naming(measure).unit, ..Axis::plain("") }];
    let size = ui.available_size() - vec2(0.0, theme::ROW);
    let (_, mapping) = Chart { name: "Sweep plot", axes, view, size }.show(ui, lines.collect());
    ui.vertical_centered(|ui| ui.small(measures::label(&across.swept)));
    let frame = mapping.frame();
    let places = across.values.iter().zip(summaries).zip(edges.windows(2)).map(|((&x, summary), band)| {
        let at = |y| mapping.screen([x, y]);
        let centre = summary.map_or(Pos2::new(at(0.0).x, frame.top() + 8.0), |summary| at(summary.mean));
        match summary {
            Some(Summary { least, most, .. }) => {
                ui.painter().line_segment([at(*least), at(*most)], (3.0, palette.accent.gamma_multiply(0.4)));
                ui.painter().circle_filled(centre, 3.5, palette.accent);
            }
            None => _ = ui.painter().text(centre, Align2::CENTER_CENTER, "×", theme::BODY, palette.warning),
        }
        let [left, right] = [band[0], band[1]].map(|edge| mapping.screen([edge, 0.0]).x);
        (
            Rect::from_x_y_ranges(left..=right, frame.y_range()),
            Rect::from_center_size(centre, vec2(10.0, 10.0)),
        )
    });
    let places = places.collect();
    if summaries.contains(&None) {
        let key = Pos2::new(frame.right(), ui.min_rect().bottom());
        ui.painter().text(key, Align2::RIGHT_BOTTOM, "× never", theme::SMALL, palette.warning);
    }
    (mapping, places)
}

fn cells(ui: &mut Ui, axes: [&SweepAxis; 2], summaries: &[Option<Summary>]) -> Drawn {
    let [columns, rows] = axes.map(edges);
    let view = [&columns, &rows].map(|edges| span_of(edges.iter().copied()));
    let size = ui.available_size() - vec2(LEGEND_WIDTH, theme::ROW);
    let chart = Chart { name: "Sweep plot", axes: [&axis(axes[0]), &axis(axes[1])], view, size };
    let (_, mapping) = chart.show(ui, Vec::new());
    let [across, up] = axes.map(|axis| measures::label(&axis.swept));
    let never = if summaries.contains(&None) { " No colour: never." } else { "" };
    ui.vertical_centered(|ui| ui.small(format!("Across, {across}. Up, {up}.{never}")));
    let span = span_of(summaries.iter().flatten().map(|summary| summary.mean));
    heat_legend(ui, mapping.frame(), span);
    let corners = rows.windows(2).flat_map(|y| columns.windows(2).map(move |x| [[x[0], y[0]], [x[1], y[1]]]));
    let places = corners.zip(summaries).map(|([low, high], summary)| {
        let rect = Rect::from_two_pos(mapping.screen(low), mapping.screen(high));
        if let Some(summary) = summary {
            ui.painter().rect_filled(
                rect,
                0.0,
                theme::heat(remap(summary.mean, span[0]..=span[1], 0.0..=1.0)),
            );
        }
        (rect, rect)
    });
    (mapping, places.collect())
}
