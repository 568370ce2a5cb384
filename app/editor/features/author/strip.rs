//! The row of tools over the canvas.

use eframe::egui::{Area, Button, ComboBox, Frame, Id, Popup, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::def::Noises;
use lookout_sim::def::ObjectKind;

use super::{
    Author,
    guard_menus::{NO_SQUAD, preset_menu, squad_menu},
    menu::GAITS,
    plan::Plan,
    snap::GRIDS,
    tools::{About, Tool},
    zone_kinds::ZoneKind,
};
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};
use crate::text::words;

impl Author {
    pub fn strip(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 3.0;
        for group in Tool::groups() {
            for tool in group {
                let About { name, glyph, key, hint } = tool.about();
                let button = Button::selectable(self.tool == tool, RichText::new(glyph).font(theme::TITLE));
                let key = key.map(|key| format!(" ({})", key.name())).unwrap_or_default();
                let button = widgets::named(ui.add(button), &format!("{name} tool"));
                if button.on_hover_text(format!("{name}{key}\n{hint}")).clicked() {
                    self.take_up(tool);
                }
            }
            ui.separator();
        }
        self.snap_menu(ui);
    }

    fn snap_menu(&mut self, ui: &mut Ui) {
        let words = |grid: f32| if grid > 0.0 { format!("{grid} m") } else { "Off".to_owned() };
        let button =
            ui.add(Button::new(format!("{} {}", icon::MAGNET, words(self.grid))).frame_when_inactive(false));
        let button = widgets::named(button, "Snap")
            .on_hover_text(widgets::key_hint(ui, "Snap to a grid and to corners. Hold Ctrl to place freely"));
        Popup::menu(&button).show(|ui| {
            for grid in GRIDS {
                ui.selectable_value(&mut self.grid, grid, words(grid));
            }
        });
    }

    /// What the tool in hand lets one choose, on a plate in the corner of the canvas.
    pub(super) fn choices(&mut self, ui: &Ui, session: &Session, plan: &Plan, canvas: Rect) {
        let options = &mut self.options;
        let plate = |contents: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(Id::new("tool choices")).constrain_to(canvas);
            area.fixed_pos(canvas.min + vec2(theme::GAP, theme::GAP)).show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(contents));
            });
        };
        if self.tool == Tool::Place(ObjectKind::Guard) {
            plate(&mut |ui| {
                let (preset, squad) = (options.preset(session), options.squad.clone());
                choice(ui, "Preset", "of new guards", &preset, |ui| {
                    options.preset = preset_menu(ui, session, Some(&preset)).or(options.preset.take());
                });
                choice(ui, "Squad", "of new guards", squad.as_deref().unwrap_or(NO_SQUAD), |ui| {
                    options.squad = squad_menu(ui, plan, Some(&squad)).unwrap_or(squad.clone());
                });
            });
        } else if self.tool == Tool::Place(ObjectKind::Zone) {
            plate(&mut |ui| {
                for kind in ZoneKind::ALL {
                    let (name, does) = kind.about();
                    ui.selectable_value(&mut options.zone, kind, words::capitalised(name))
                        .on_hover_text(does);
                }
            });
        } else if self.tool == Tool::Route && session.picked().iter().any(|path| plan.target(path).is_some())
        {
            plate(&mut |ui| {
                choice(ui, "Gait", "of new moves", &format!("{:?}", options.gait), |ui| {
                    for gait in GAITS {
                        ui.selectable_value(&mut options.gait, gait, format!("{gait:?}"));
                    }
                });
            });
        } else if matches!(self.tool, Tool::Noise | Tool::Throw) {
            plate(&mut |ui| {
                choice(ui, "Kind", "of noise", &options.noise.clone(), |ui| {
                    for (kind, _) in Noises::default().kinds() {
                        ui.selectable_value(&mut options.noise, kind.into(), kind);
                    }
                });
            });
        }
    }
}

fn choice(ui: &mut Ui, label: &str, of: &str, current: &str, menu: impl FnOnce(&mut Ui)) {
    let name = format!("{label} {of}");
    ui.label(RichText::new(label).weak());
    let shown = ComboBox::from_id_salt(&name).selected_text(current).height(f32::INFINITY).show_ui(ui, menu);
    widgets::named(shown.response, &name).on_hover_text(name);
}
