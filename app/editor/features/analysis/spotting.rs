//! Seconds to be spotted, plotted by distance.

use eframe::egui::{Align2, Color32, Ui, Vec2};
use egui_plot::LineStyle;
use lookout_schema::Unit;
use lookout_sim::analysis::SpotCurve;

use crate::{
    editor::ui::{
        plot::{Axis, Chart, Mapping, line, padded},
        theme,
    },
    text::{measures::seconds, words},
};

pub struct Series<'a> {
    pub name: String,
    pub curve: &'a SpotCurve,
    pub colour: Color32,
    pub dashed: bool,
}

/// Later series are drawn on top. The view also takes in `mark`, in metres and seconds.
pub fn plot(ui: &mut Ui, name: &str, series: &[Series], mark: Option<[f32; 2]>, size: Vec2) -> Mapping {
    let spotted = |series: &Series| -> Vec<Vec<[f32; 2]>> {
        let stretches = series.curve.points.split(|(_, seconds)| seconds.is_none());
        stretches
            .map(|it| it.iter().filter_map(|&(metres, seconds)| Some([metres, seconds?])).collect())
            .collect()
    };
    let points: Vec<_> = series.iter().flat_map(spotted).flatten().chain(mark).collect();
    let [far, slow] = [0, 1].map(|side| points.iter().map(|it| it[side]).fold(1.0, f32::max));
    let view = [padded([0.0, far], 0.05), [-0.08 * slow, 1.25 * slow]];
    let lines = series.iter().flat_map(|series| {
        let style = if series.dashed { LineStyle::dashed_dense() } else { LineStyle::Solid };
        spotted(series).into_iter().map(move |stretch| line(stretch, series.colour).style(style))
    });
    let axes = [Unit::Metres, Unit::Seconds].map(|unit| Axis { unit, ..Axis::plain("") });
    let (response, mapping) =
        Chart { name, axes: [&axes[0], &axes[1]], view, size }.show(ui, lines.collect());
    for Series { curve, colour, .. } in series {
        if let Some((metres, seconds)) = curve.furthest() {
            ui.painter().circle_filled(mapping.screen([metres, seconds]), 3.5, *colour);
        }
    }
    let palette = theme::of(ui);
    if series.iter().all(|series| series.curve.furthest().is_none()) {
        mapping.caption(
            ui.painter(),
            Align2::CENTER_CENTER,
            "Never spotted".to_owned(),
            [palette.weak, palette.canvas],
        );
    }
    if let Some(pointer) = response.hover_pos() {
        let off = |metres: f32| (mapping.screen([metres, 0.0]).x - pointer.x).abs();
        ui.painter().vline(pointer.x, mapping.frame().y_range(), (1.0, palette.weak));
        response.on_hover_ui_at_pointer(|ui| {
            for Series { name, curve, colour, .. } in series {
                if let Some((metres, time)) = curve.points.iter().min_by(|a, b| off(a.0).total_cmp(&off(b.0)))
                {
                    ui.colored_label(
                        *colour,
                        format!("{name} at {} m: {}", words::number(*metres), seconds(*time)),
                    );
                }
            }
        });
    }
    mapping
}
