//! The row of tools over the canvas.

use eframe::egui::{Button, ComboBox, Popup, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_runtime::def::Noises;

use super::{Author, menu::GAITS, plan::index_in, snap::GRIDS, tools::Tool};
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

impl Author {
    pub fn strip(&mut self, ui: &mut Ui, session: &Session) {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for group in Tool::GROUPS {
            for &tool in group {
                let about = tool.about();
                let button =
                    Button::selectable(self.tool == tool, RichText::new(about.glyph).font(theme::TITLE));
                let tip = format!("{} ({})\n{}", about.name, about.key.name(), about.hint);
                if widgets::named(ui.add(button), &format!("{} tool", about.name))
                    .on_hover_text(tip)
                    .clicked()
                {
                    self.take_up(tool);
                }
            }
            ui.separator();
        }
        self.snap_menu(ui);
        ui.add_space(theme::GAP);
        self.choices(ui, session);
    }

    fn snap_menu(&mut self, ui: &mut Ui) {
        let words = |grid: f32| if grid > 0.0 { format!("{grid} m") } else { "Off".to_owned() };
        let button =
            ui.add(Button::new(format!("{} {}", icon::MAGNET, words(self.grid))).frame_when_inactive(false));
        let button = widgets::named(button, "Snap")
            .on_hover_text("Snap to a grid and to corners. Hold Ctrl to place freely");
        Popup::menu(&button).show(|ui| {
            for grid in GRIDS {
                ui.selectable_value(&mut self.grid, grid, words(grid));
            }
        });
    }

    /// What the tool in hand lets one choose.
    fn choices(&mut self, ui: &mut Ui, session: &Session) {
        let options = &mut self.options;
        let menu = |text: &str| ComboBox::from_id_salt("tool choice").width(70.0).selected_text(text);
        let (shown, name) = match self.tool {
            Tool::Guard => {
                let current = options.preset(session);
                let shown = menu(&current).show_ui(ui, |ui| {
                    for id in session.document().available(Kind::Preset) {
                        if ui.selectable_label(current == id.name(), id.name()).clicked() {
                            options.preset = Some(id.name().into());
                        }
                    }
                });
                (shown, "Preset of new guards")
            }
            Tool::Route if session.picked().iter().any(|path| index_in("targets", path).is_some()) => {
                let shown = menu(&format!("{:?}", options.gait)).show_ui(ui, |ui| {
                    for gait in GAITS {
                        ui.selectable_value(&mut options.gait, gait, format!("{gait:?}"));
                    }
                });
                (shown, "Gait of new moves")
            }
            Tool::Noise | Tool::Throw => {
                let shown = menu(&options.noise).show_ui(ui, |ui| {
                    for (kind, _) in Noises::default().kinds() {
                        ui.selectable_value(&mut options.noise, kind.into(), kind);
                    }
                });
                (shown, "Kind of noise")
            }
            _ => return,
        };
        widgets::named(shown.response, name).on_hover_text(name);
    }
}
