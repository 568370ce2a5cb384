//! Every colour and size of the editor, dark and light.
//!
//! Panels and bars are muted. Saturated colour is kept for the selection and for awareness.

use std::{collections::BTreeMap, sync::LazyLock};

use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{
    Awareness,
    def::{Behaviour, Colour, Machine, Purpose},
};

pub const WINDOW_SIZE: Vec2 = vec2(1500.0, 940.0);
pub const SMALLEST_WINDOW: Vec2 = vec2(900.0, 560.0);
pub const ROW: f32 = 22.0;
pub const INDENT: f32 = 10.0;
pub const GAP: f32 = 6.0;
pub const RADIUS: f32 = 4.0;
pub const PANE_MARGIN: i8 = 8;
pub const TAB_HEIGHT: f32 = 26.0;
pub const DIALOG_WIDTH: f32 = 460.0;
pub const WIDE_DIALOG_WIDTH: f32 = 580.0;
/// A dialog's list scrolls beyond this.
pub const LIST_HEIGHT: f32 = 260.0;

/// A list to choose from scrolls beyond this, since a choice that is out of sight goes unnoticed.
pub fn menu_height(ui: &egui::Ui) -> f32 {
    LIST_HEIGHT.max(ui.ctx().content_rect().height() * 0.6)
}
/// The most that the body of a dialog with a map in it takes.
pub const LARGE_DIALOG: Vec2 = vec2(1100.0, 560.0);

pub const SMALL: FontId = FontId::proportional(11.5);
pub const BODY: FontId = FontId::proportional(13.5);
pub const TITLE: FontId = FontId::proportional(17.0);
pub const CARD_TITLE: FontId = FontId::proportional(13.0);
pub const CARD_TEXT: FontId = FontId::proportional(11.5);
pub const CARD_SIGN: FontId = FontId::proportional(9.0);

pub struct Palette {
    pub panel: Color32,
    /// Tab bars, and the gaps between panes.
    pub recess: Color32,
    pub field: Color32,
    pub hover: Color32,
    pub popup: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text that stands on a saturated colour.
    pub on_colour: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,

    pub canvas: Color32,
    /// What lies beyond the level's bounds.
    pub beyond: Color32,
    pub grid: Color32,
    pub wall: Color32,
    pub block: Color32,
    pub low_wall: Color32,
    pub ledge: Color32,
    pub door: Color32,
    pub smoke: Color32,
    pub lamp: Color32,
    /// Laid over the floor in full darkness.
    pub shade: Color32,
    pub target: Color32,
    pub goal: Color32,
    pub noise: Color32,
    pub shot: Color32,
    pub relay: Color32,
    pub squad: Color32,

    pub calm: Color32,
    pub watchful: Color32,
    pub curious: Color32,
    pub hunting: Color32,
    /// Where a hunt takes its target to be. It must show through a hunter's cone.
    pub belief: Color32,
    pub fighting: Color32,
    pub pinned_down: Color32,
    pub returning: Color32,
    pub wary: Color32,
    pub lime: Color32,
    pub indigo: Color32,
    pub brown: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    panel: rgb(0x1c1f25),
    recess: rgb(0x121418),
    field: rgb(0x2a2e37),
    hover: rgb(0x373d49),
    popup: rgb(0x22262d),
    line: rgb(0x333843),
    text: rgb(0xd2d6de),
    strong: rgb(0xffffff),
    weak: rgb(0x8d95a3),
    accent: rgb(0x5aa2ff),
    on_colour: rgb(0x101216),
    good: rgb(0x5fc98b),
    warning: rgb(0xf0b849),
    error: rgb(0xff6b6b),

    canvas: rgb(0x16191e),
    beyond: rgb(0x23272f),
    grid: rgb(0x1f232a),
    wall: rgb(0x9fa8b7),
    block: rgb(0x434a57),
    low_wall: rgb(0x8b7d63),
    ledge: rgb(0x39465a),
    door: rgb(0xd19a5b),
    smoke: rgb(0x9aa3b2),
    lamp: rgb(0xffe2a0),
    shade: Color32::from_black_alpha(128),
    target: rgb(0x58d6f2),
    goal: rgb(0xffd76a),
    noise: rgb(0xc9d3e6),
    shot: rgb(0xff9466),
    relay: rgb(0xe58cf0),
    squad: rgb(0x7f93b8),

    calm: rgb(0x6fbf8f),
    watchful: rgb(0xf2d95c),
    curious: rgb(0xf5a742),
    hunting: rgb(0xb48cf7),
    belief: rgb(0xff8a4c),
    fighting: rgb(0xff5f5f),
    pinned_down: rgb(0xf778ba),
    returning: rgb(0x6fa8e8),
    wary: rgb(0x4fc9c0),
    lime: rgb(0xb5d95a),
    indigo: rgb(0x8590ff),
    brown: rgb(0xc29a78),
};

pub const LIGHT: Palette = Palette {
    panel: rgb(0xf5f6f8),
    recess: rgb(0xdfe2e8),
    field: rgb(0xe4e7ec),
    hover: rgb(0xd3d8e0),
    popup: rgb(0xffffff),
    line: rgb(0xcdd2da),
    text: rgb(0x1f242c),
    strong: rgb(0x000000),
    weak: rgb(0x5c6573),
    accent: rgb(0x1a6fe0),
    on_colour: rgb(0xffffff),
    good: rgb(0x1d8a50),
    warning: rgb(0xa36a00),
    error: rgb(0xcf2e2e),

    canvas: rgb(0xfbfbfc),
    beyond: rgb(0xe2e5ea),
    grid: rgb(0xeaecf0),
    wall: rgb(0x2b313b),
    block: rgb(0x858d9b),
    low_wall: rgb(0xa48d5f),
    ledge: rgb(0xc5d3ea),
    door: rgb(0xa8641a),
    smoke: rgb(0x6d7685),
    lamp: rgb(0xffd35c),
    shade: Color32::from_rgba_premultiplied(31, 37, 56, 71),
    target: rgb(0x0a86a8),
    goal: rgb(0xa87800),
    noise: rgb(0x4f5b73),
    shot: rgb(0xd9531e),
    relay: rgb(0xa936ba),
    squad: rgb(0x5b709a),

    calm: rgb(0x2f8a58),
    watchful: rgb(0xa08400),
    curious: rgb(0xc96f00),
    hunting: rgb(0x7a4bd6),
    belief: rgb(0xe8590c),
    fighting: rgb(0xd92f2f),
    pinned_down: rgb(0xc72f84),
    returning: rgb(0x2f72c2),
    wary: rgb(0x0d8a82),
    lime: rgb(0x66870d),
    indigo: rgb(0x4650cf),
    brown: rgb(0x8a5c36),
};

/// The palette of the theme in use.
pub fn of(ui: &egui::Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// The colour of a heat map at a share from 0 to 1. It is viridis, which grows steadily lighter
/// and so reads the same with any kind of colour blindness.
pub fn heat(share: f32) -> Color32 {
    const STOPS: [u32; 9] =
        [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725];
    let along = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let below = (along as usize).min(STOPS.len() - 2);
    rgb(STOPS[below]).lerp_to_gamma(rgb(STOPS[below + 1]), along - below as f32)
}

/// A colour with a glyph, so that colour is never the only signal.
#[derive(Clone, Copy)]
pub struct Badge {
    pub colour: Color32,
    pub glyph: &'static str,
}

impl Palette {
    pub fn awareness(&self, awareness: Awareness) -> Badge {
        let (colour, glyph) = match awareness {
            Awareness::Detected => (self.fighting, icon::EXCLAMATION_MARK),
            Awareness::Lost => (self.hunting, icon::MAGNIFYING_GLASS),
            Awareness::Suspicious => (self.curious, icon::QUESTION_MARK),
            _ => (self.weak, icon::EYE_CLOSED),
        };
        Badge { colour, glyph }
    }

    /// A route where it is so close to guards, from 0 to 1.
    pub fn risk(&self, risk: f32) -> Color32 {
        match 2.0 * risk {
            low @ ..1.0 => self.target.lerp_to_gamma(self.watchful, low),
            high => self.watchful.lerp_to_gamma(self.fighting, high - 1.0),
        }
    }

    /// A ray that gets through, one that is blocked, and one that does not count.
    pub fn ray(&self, ray: &lookout_runtime::Ray) -> Color32 {
        match ray.clear.filter(|_| ray.within_limits) {
            Some(true) => self.good,
            Some(false) => self.error,
            None => self.weak,
        }
    }

    /// A state looks the same in every pane. Its look depends on no other state, so it stays put as those change.
    pub fn state(&self, machine: &Machine, key: &str) -> Badge {
        let state = machine.states.get(key);
        let behaviour = state.map_or(Behaviour::Patrol, |state| state.behaviour);
        let chosen = state.and_then(|state| state.colour);
        let colour = chosen.unwrap_or_else(|| automatic_colour(behaviour.traits().purpose, key));
        Badge { colour: self.named(colour), glyph: behaviour_glyph(behaviour) }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn named(&self, colour: Colour) -> Color32 {
        match colour {
            Colour::Red => self.fighting,
            Colour::Orange => self.shot,
            Colour::Amber => self.curious,
            Colour::Yellow => self.watchful,
            Colour::Lime => self.lime,
            Colour::Green => self.calm,
            Colour::Teal => self.wary,
            Colour::Blue => self.returning,
            Colour::Indigo => self.indigo,
            Colour::Purple => self.hunting,
            Colour::Magenta => self.relay,
            Colour::Pink => self.pinned_down,
            Colour::Brown => self.brown,
            Colour::Slate | _ => self.squad,
        }
    }
}

/// One of the colours that go with a purpose, picked by a hash of the state's key.
#[deny(clippy::wildcard_enum_match_arm)]
fn automatic_colour(purpose: Purpose, key: &str) -> Colour {
    /// With this seed, usual keys such as Patrol, Combat and Search get the colours that one would expect.
    const SEED: u32 = 275_655;
    let colours: &[Colour] = match purpose {
        Purpose::Watch => &[Colour::Yellow, Colour::Lime],
        Purpose::Investigate => &[Colour::Amber, Colour::Purple, Colour::Brown],
        Purpose::Search => &[Colour::Indigo, Colour::Purple, Colour::Magenta],
        Purpose::Fight => &[Colour::Red, Colour::Pink, Colour::Orange],
        Purpose::Flee => &[Colour::Orange, Colour::Pink, Colour::Magenta],
        Purpose::Return => &[Colour::Blue, Colour::Slate],
        Purpose::Routine | _ => &[Colour::Green, Colour::Teal, Colour::Slate],
    };
    let hash = key.bytes().fold(SEED, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    colours[(hash >> 8) as usize % colours.len()]
}

/// The icon that its declaration names.
pub fn behaviour_glyph(behaviour: Behaviour) -> &'static str {
    static BY_NAME: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| icon::ICONS.iter().copied().collect());
    BY_NAME.get(behaviour.traits().icon).copied().unwrap_or_default()
}

pub fn install(ctx: &egui::Context) {
    ctx.options_mut(|options| options.fallback_theme = Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Heading, TITLE),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.spacing.item_spacing = vec2(GAP, 3.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size.y = ROW - 2.0;
    style.spacing.tooltip_width = 340.0;
    style.spacing.combo_height = 420.0;
    // A floating bar would cover the buttons at the end of each row.
    style.spacing.scroll = egui::style::ScrollStyle {
        bar_width: 5.0,
        bar_inner_margin: 3.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.popup;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.extreme_bg_color = palette.canvas;
    visuals.text_edit_bg_color = Some(palette.field);
    visuals.faint_bg_color = palette.popup;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.field, palette.text),
        (&mut widgets.hovered, palette.hover, palette.strong),
        (&mut widgets.active, palette.hover, palette.strong),
        (&mut widgets.open, palette.hover, palette.strong),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        widget.bg_stroke = Stroke::NONE;
        widget.corner_radius = CornerRadius::from(RADIUS);
        widget.expansion = 0.0;
    }
    // Check boxes and scroll bars.
    widgets.inactive.bg_fill = palette.hover;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
    widgets.active.bg_stroke = Stroke::new(1.0, palette.accent);
}

impl Palette {
    /// The look of a state of one of a scenario's guards.
    pub fn state_of(&self, stage: &lookout_sim::Stage, guard: &str, key: &str) -> Badge {
        self.state(stage.machine_with(guard, key).unwrap_or(&Machine::default()), key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the web's accessibility guidelines measure it, from 1 to 21.
    fn contrast(one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other].map(|colour| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        one.max(other) / one.min(other)
    }

    #[test]
    fn floor_and_wall_differ_plainly_in_any_light() {
        for palette in [&DARK, &LIGHT] {
            for floor in [palette.canvas, palette.canvas.blend(palette.shade)] {
                assert!(contrast(floor, palette.block) > 1.9 && contrast(floor, palette.wall) > 4.5);
            }
        }
    }
}
