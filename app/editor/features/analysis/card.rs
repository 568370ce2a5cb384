//! The guard's card: what a preset comes to, beside whatever it is compared with.

use eframe::egui::{
    self, Align, Align2, Color32, Grid, Label, Layout, Popup, PopupCloseBehavior, Rect, RichText, ScrollArea,
    Sense, Stroke, Ui, vec2,
};
use egui_phosphor::regular as icon;
use lookout_project::{Document, Kind};
use lookout_runtime::{Preset, Stance};
use lookout_schema::Name;
use lookout_sim::analysis::{Card, Progress, Stay, Stopped};

use super::{
    load_layers, load_preset,
    spotting::{self, Series},
    stance_chips,
};
use crate::{
    editor::{
        session::Session,
        ui::{
            background::Background,
            level_view::{
                heat_map::{Painted, legend},
                map_image::{MapKind, Scale},
            },
            theme, widgets,
        },
    },
    text::{
        measures::{seconds, stance},
        words::{capitalised, number},
    },
};

const PLOT_HEIGHT: f32 = 130.0;
const LABEL_WIDTH: f32 = 98.0;
const COLUMN_GAP: f32 = 10.0;
const MAP_SIDE: f32 = 150.0;
const MOST_COMPARED: usize = 3;

pub struct CardPane {
    stance: Stance,
    /// Other presets, and layers to put over the inspected one.
    compared: Vec<(Kind, Name)>,
    cards: Background<Lineup, Vec<(Preset, Card)>>,
    maps: Background<(Lineup, Stance), Vec<Painted>>,
}

/// The guards to measure: each a preset with its layers.
#[derive(Clone, PartialEq)]
struct Lineup(Document, Vec<(Name, Vec<Name>)>);

impl Lineup {
    fn each<T>(&self, measure: impl Fn(Preset) -> Result<T, Stopped>) -> Result<Vec<T>, Stopped> {
        let Self(document, guards) = self;
        let load = |(preset, layers): &(Name, Vec<Name>)| {
            measure(load_preset(document, preset)?.with_layers(&load_layers(document, layers)?))
        };
        guards.iter().map(load).collect()
    }

    /// Each guard's name and colour.
    fn keys(&self, ui: &Ui) -> Vec<(String, Color32)> {
        let palette = theme::of(ui);
        let name = |(preset, layers): &(Name, Vec<Name>)| {
            layers.iter().fold(preset.to_string(), |name, layer| format!("{name} + {layer}"))
        };
        self.1.iter().map(name).zip([palette.accent, palette.curious, palette.good, palette.wary]).collect()
    }
}

impl Default for CardPane {
    fn default() -> Self {
        Self {
            stance: Stance::Stand,
            compared: Vec::new(),
            cards: Background::default(),
            maps: Background::default(),
        }
    }
}

impl CardPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let Some(preset) = session.preset() else {
            return widgets::empty_pane(ui, "Pick a guard in the preview or in the project.");
        };
        self.heading(ui, session.document(), preset.name());
        let (lineup, ctx) = (self.lineup(session, preset.name()), session.ctx.clone());
        self.cards.follow(&session.ctx, lineup.clone(), |lineup, progress| {
            lineup.each(|preset| Ok((preset.clone(), Card::of(&preset, progress)?)))
        });
        self.maps
            .follow(&session.ctx, (lineup, self.stance), move |asked, progress| maps(&ctx, asked, progress));
        let Some((lineup, cards)) = self.cards.answer() else {
            ui.horizontal_wrapped(|ui| self.cards.status(ui));
            return;
        };
        let (keys, cards) = (lineup.keys(ui), std::sync::Arc::clone(cards));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.plot(ui, &keys, &cards);
            if let Some((_, maps)) = self.maps.answer() {
                around(ui, &keys, maps);
            }
            ui.separator();
            figures(ui, &keys, &cards, self.stance);
            ui.separator();
            ui.strong("Once a target vanishes");
            hunts(ui, &keys, &cards);
            widgets::note(ui, &format!(
                "Measured alone on open, lit ground. It looks every {}, so in a level a time can be that much off.",
                seconds(cards.first().map(|(_, card)| card.interval))
            ));
            ui.horizontal_wrapped(|ui| self.maps.status(ui));
        });
    }

    fn lineup(&mut self, session: &Session, preset: &str) -> Lineup {
        let (document, layers) = (session.document(), &session.run.layers);
        self.compared.retain(|(kind, name)| document.find(*kind, name).is_ok());
        let mut guards = vec![(Name::from(preset), layers.clone())];
        for (kind, name) in &self.compared {
            let guard = match kind {
                Kind::Preset => (name.clone(), layers.clone()),
                _ if layers.contains(name) => continue,
                _ => (preset.into(), [&layers[..], std::slice::from_ref(name)].concat()),
            };
            guards.extend((!guards.contains(&guard)).then_some(guard));
        }
        Lineup(document.clone(), guards)
    }

    fn heading(&mut self, ui: &mut Ui, document: &Document, preset: &str) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button =
                    widgets::named(ui.button(format!("Overlay {}", icon::CARET_DOWN)), "Overlay on the card");
                let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                menu.show(|ui| widgets::menu_list(ui).show(ui, |ui| self.choices(ui, document)));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(preset).font(theme::TITLE).strong()).truncate());
                });
            });
        });
        ui.horizontal(|ui| stance_chips(ui, "Card", &mut self.stance));
    }

    fn choices(&mut self, ui: &mut Ui, document: &Document) {
        for (kind, heading) in [(Kind::Layer, "This guard with a layer"), (Kind::Preset, "Other guards")] {
            ui.weak(heading);
            for id in document.available(kind) {
                let entry = (kind, Name::from(id.name()));
                let mut on = self.compared.contains(&entry);
                let room = on || self.compared.len() < MOST_COMPARED;
                let check = ui.add_enabled(room, egui::Checkbox::new(&mut on, id.name()));
                if widgets::named(check, &format!("Overlay {}", id.name())).changed() {
                    self.compared.retain(|other| *other != entry);
                    self.compared.extend(on.then_some(entry));
                }
            }
        }
    }

    /// One guard shows every stance, and several show only the chosen one.
    fn plot(&self, ui: &mut Ui, keys: &[(String, Color32)], cards: &[(Preset, Card)]) {
        ui.strong("Seconds to be spotted");
        let mut series = Vec::new();
        for ((name, colour), (_, card)) in keys.iter().zip(cards).rev() {
            for curve in card.spotting.iter().filter(|curve| cards.len() == 1 || curve.stance == self.stance)
            {
                let dashed = curve.stance != self.stance;
                let name = if cards.len() == 1 { capitalised(stance(curve.stance)) } else { name.clone() };
                series.push(Series {
                    name,
                    curve,
                    dashed,
                    colour: if dashed { theme::of(ui).weak } else { *colour },
                });
            }
        }
        series.sort_by_key(|series| !series.dashed);
        spotting::plot(
            ui,
            "Seconds to be spotted by distance",
            &series,
            None,
            vec2(ui.available_width(), PLOT_HEIGHT),
        );
    }
}

/// All on one scale.
fn maps(
    ctx: &egui::Context,
    (lineup, stance): &(Lineup, Stance),
    progress: &Progress,
) -> Result<Vec<Painted>, Stopped> {
    let maps = lineup.each(|preset| Card::map(&preset, *stance, progress))?;
    let most = maps.iter().map(|map| Scale::of(MapKind::Detection, map).most).fold(1.0, f32::max);
    Ok(maps.into_iter().map(|map| Painted::new(ctx, map, Scale { kind: MapKind::Detection, most })).collect())
}

/// The ground round each guard, all at one size, with the guard facing right.
fn around(ui: &mut Ui, keys: &[(String, Color32)], maps: &[Painted]) {
    let (palette, width) = (theme::of(ui), ui.available_width());
    let size = vec2(width / maps.len() as f32, MAP_SIDE.min(width / maps.len() as f32 + 12.0));
    let radius = |painted: &Painted| painted.map.grid.area().max.x;
    let zoom = (size.min_elem() / 2.0 - 4.0) / maps.iter().map(radius).fold(1.0, f32::max);
    let (strip, response) = ui.allocate_exact_size(vec2(width, size.y), Sense::hover());
    let painter = ui.painter_at(strip);
    painter.rect_filled(strip, theme::RADIUS, palette.canvas);
    for (index, (painted, (_, colour))) in maps.iter().zip(keys).enumerate() {
        let room = Rect::from_min_size(strip.min + vec2(size.x * index as f32, 0.0), size);
        let (centre, reach) = (room.center(), radius(painted) * zoom);
        painted.paint(&painter, Rect::from_center_size(centre, egui::Vec2::splat(2.0 * reach)), 1.0);
        painter.circle_stroke(centre, reach, (1.0, palette.line));
        painter.circle(centre, 4.0, *colour, Stroke::new(1.5, palette.canvas));
        let text = format!("{:.0} m", radius(painted));
        painter.text(room.left_top() + vec2(4.0, 2.0), Align2::LEFT_TOP, text, theme::SMALL, *colour);
        let offset =
            response.hover_pos().filter(|pointer| room.contains(*pointer)).map(|it| (it - centre) / zoom);
        if let Some((offset, spot)) = offset.and_then(|it| Some((it, painted.map.at([it.x, -it.y].into())?)))
        {
            let text = format!("{:.1} m away: {}", offset.length(), painted.scale.reading(spot));
            response.clone().on_hover_text_at_pointer(text);
        }
    }
    maps.first().inspect(|painted| legend(ui, painted.scale, width));
}

fn figures(ui: &mut Ui, keys: &[(String, Color32)], cards: &[(Preset, Card)], held: Stance) {
    let mut kinds: Vec<&Name> = Vec::new();
    for (kind, _) in cards.iter().flat_map(|(_, card)| &card.noises) {
        kinds.extend((!kinds.contains(&kind)).then_some(kind));
    }
    let metres = |metres: Option<f32>| {
        metres.filter(|it| *it > 0.0).map_or("no".to_owned(), |it| format!("{} m", number(it)))
    };
    let furthest = |card: &Card| card.spotting.iter().find(|curve| curve.stance == held)?.furthest();
    let column = (ui.available_width() - LABEL_WIDTH) / cards.len() as f32 - COLUMN_GAP;
    Grid::new("card figures").min_col_width(0.0).min_row_height(16.0).spacing([COLUMN_GAP, 1.0]).show(
        ui,
        |ui| {
            let mut line = |label: &str, cell: &dyn Fn(usize, &Card) -> RichText| {
                ui.add_sized([LABEL_WIDTH, 16.0], |ui: &mut Ui| left(ui, RichText::new(label).weak()));
                for (index, (_, card)) in cards.iter().enumerate() {
                    ui.add_sized([column, 16.0], |ui: &mut Ui| left(ui, cell(index, card)));
                }
                ui.end_row();
            };
            line("", &|index, _| RichText::new(&keys[index].0).color(keys[index].1));
            line("Spots out to", &|_, card| metres(furthest(card).map(|it| it.0)).into());
            line("At that range", &|_, card| seconds(furthest(card).map(|it| it.1)).into());
            for kind in kinds {
                let carries = |card: &Card| card.noises.iter().find(|it| it.0 == *kind).map(|it| it.1);
                line(&format!("Hears {kind}"), &|_, card| metres(carries(card)).into());
            }
            line("Gives up in", &|_, card| seconds(card.hunt.gives_up).into());
            line("Calm in", &|_, card| seconds(card.hunt.calm).into());
        },
    );
}

fn left(ui: &mut Ui, text: RichText) -> egui::Response {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate())).response
}

/// A bar of states for each guard, all on one clock.
fn hunts(ui: &mut Ui, keys: &[(String, Color32)], cards: &[(Preset, Card)]) {
    let palette = theme::of(ui);
    let length = |card: &Card| card.hunt.states.iter().map(|stay| stay.seconds).sum::<f32>();
    let longest = cards.iter().map(|(_, card)| length(card)).fold(1.0, f32::max);
    for ((preset, card), (_, colour)) in cards.iter().zip(keys) {
        let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        ui.painter().circle_filled(bar.left_center() + vec2(4.0, 0.0), 4.0, *colour);
        let (mut from, machine) = (bar.left() + 14.0, &preset.def().machine);
        for Stay { key, label, seconds: time, .. } in &card.hunt.states {
            let to = from + (bar.width() - 14.0) * time / longest;
            let rect = Rect::from_x_y_ranges(from..=to, bar.y_range());
            ui.painter().rect_filled(rect.shrink2(vec2(0.5, 0.0)), 2.0, palette.state(machine, key).colour);
            let text = ui.painter().layout_no_wrap(label.to_string(), theme::SMALL, palette.on_colour);
            if text.size().x + 4.0 < rect.width() {
                ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.on_colour);
            }
            if response.hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
                response.clone().on_hover_text_at_pointer(format!("{label} for {}", seconds(Some(*time))));
            }
            from = to;
        }
    }
}
