//! The dialog that links a map: a preview, and what each of its parts is.

use std::{path::PathBuf, sync::Arc};

use eframe::egui::{self, Align, ComboBox, DragValue, Layout, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use glam::Vec2;
use lookout_project::{Document, FileId, Imported, Kind, Map, Role};
use lookout_schema::{Described, Name, Problem};
use lookout_sim::{
    Rect,
    def::{GuardDef, LevelDef, PatrolStyle, ScenarioDef},
    heading,
};

use super::{file_name, open_scenario, parts, plan, starter};
use crate::{
    editor::{
        session::{Dialog, Flow, Session},
        ui::{
            level_view::{Camera, Canvas, Walls, scale_bar},
            theme,
            widgets::{self, Choice, buttons},
        },
    },
    text::words::{self, count},
};

const CHOICES_WIDTH: f32 = 380.0;
const NOTES_HEIGHT: f32 = 72.0;

pub struct LinkDialog {
    ctx: egui::Context,
    path: PathBuf,
    map: Arc<Map>,
    /// Why the chosen level cannot be read. `map` is then the last one that could.
    fault: Option<String>,
    /// The choices so far.
    link: LevelDef,
    /// Whether the open scenario links this map already.
    relinks: bool,
    copy_guards: bool,
    result: Outcome,
    /// The part under the pointer, by itself.
    lit: Option<(Name, Outcome)>,
    camera: Camera,
}

/// What some choices come to.
struct Outcome {
    of: LevelDef,
    imported: Imported,
    walls: Walls,
}

impl Outcome {
    fn new(map: &Map, link: &LevelDef) -> Self {
        let imported = map.build(link);
        Self { of: link.clone(), walls: Walls::new(&imported.level.walls), imported }
    }

    fn area(&self) -> Rect {
        Rect::around(self.imported.level.bounds.iter().flat_map(|it| [it.min, it.max]).map(Vec2::from))
    }
}

/// Sets the fields that make the link, and leaves what the level draws itself.
pub fn copy_link(from: &LevelDef, to: &mut LevelDef) {
    let from = from.clone();
    (to.file, to.level_name, to.metres_per_tile) = (from.file, from.level_name, from.metres_per_tile);
    (to.walls_from, to.cover_from) = (from.walls_from, from.cover_from);
    (to.guards_from, to.patrols_from) = (from.guards_from, from.patrols_from);
}

/// `link` with exactly these roles for the parts of `map`, all spelt out.
fn with_roles(link: &LevelDef, map: &Map, roles: impl IntoIterator<Item = Option<Role>>) -> LevelDef {
    let mut spelt = LevelDef::default();
    (spelt.level_name, spelt.metres_per_tile) = (link.level_name.clone(), link.metres_per_tile);
    map.parts().iter().zip(roles).for_each(|(part, role)| Role::set(&mut spelt, &part.name, role));
    spelt
}

impl LinkDialog {
    pub fn open(session: &Session, path: PathBuf) {
        let linked =
            open_scenario(session).filter(|(id, _)| session.document().link_of(id).as_ref() == Some(&path));
        let mut link = linked.as_ref().map(|(_, def)| def.level.clone()).unwrap_or_default();
        let document = session.document();
        let map = document.map(&path, link.level_name.as_ref()).or_else(|_| {
            link.level_name = None;
            document.map(&path, None)
        });
        let map = match map {
            Ok(map) => map,
            Err(fault) => return session.tell("That level could not be read", vec![fault]),
        };
        let guesses = || map.parts().iter().map(|part| part.guess.clone()).collect();
        let link = with_roles(&link, &map, if linked.is_some() { map.roles(&link) } else { guesses() });
        let result = Outcome::new(&map, &link);
        let (ctx, camera, relinks) = (session.ctx.clone(), Camera::Framing(result.area()), linked.is_some());
        session.ask(Self {
            ctx,
            path,
            map,
            fault: None,
            link,
            relinks,
            copy_guards: false,
            result,
            lit: None,
            camera,
        });
    }

    /// Follows the choices, and a save in the map's own editor.
    fn update(&mut self, document: &Document) {
        let read = document.map(&self.path, self.link.level_name.as_ref());
        self.fault = read.as_ref().err().map(ToString::to_string);
        let other = read.ok().filter(|map| !Arc::ptr_eq(map, &self.map));
        if let Some(map) = &other {
            // What was chosen for a name holds in every level that has it.
            let known = |name: &Name| self.map.parts().iter().any(|part| part.name == *name);
            let roles = map
                .parts()
                .iter()
                .map(|it| if known(&it.name) { Role::of(&self.link, &it.name) } else { it.guess.clone() });
            self.link = with_roles(&self.link, map, roles);
            self.map = Arc::clone(map);
        }
        if other.is_some() || self.result.of != self.link {
            let before = self.result.area();
            (self.result, self.lit) = (Outcome::new(&self.map, &self.link), None);
            if self.result.area() != before {
                self.camera.frame(self.result.area());
            }
        }
    }

    fn light(&mut self, part: Option<Name>) {
        if self.lit.as_ref().map(|lit| &lit.0) != part.as_ref() {
            self.lit = part.map(|name| {
                let roles = self.map.parts().iter().map(|part| (part.name == name).then_some(Role::Wall));
                let alone = Outcome::new(&self.map, &with_roles(&self.link, &self.map, roles));
                (name, alone)
            });
        }
    }

    fn choices(&mut self, ui: &mut Ui, document: &Document) {
        egui::Grid::new("link").num_columns(2).show(ui, |ui| {
            if let [first, _, ..] = self.map.levels() {
                ui.label("Level");
                let chosen = self.link.level_name.as_ref().unwrap_or(first).clone();
                let menu = ComboBox::from_id_salt("level").selected_text(chosen.as_str()).show_ui(ui, |ui| {
                    for name in self.map.levels() {
                        if ui.selectable_label(*name == chosen, name.as_str()).clicked() {
                            self.link.level_name = Some(name.clone());
                        }
                    }
                });
                widgets::named(menu.response, "Which level");
                ui.end_row();
            }
            ui.label("One tile is");
            ui.horizontal(|ui| {
                let scale = DragValue::new(&mut self.link.metres_per_tile).range(0.01..=1000.0).speed(0.01);
                widgets::named(ui.add(scale.suffix(" m")), "Metres per tile");
                let size = self.result.area().max - self.result.area().min;
                ui.weak(format!("so the map is {} × {} m", words::number(size.x), words::number(size.y)));
            });
        });
        ui.separator();
        let list = ScrollArea::vertical().id_salt("parts").auto_shrink(false);
        let hovered = list.show(ui, |ui| {
            ui.set_width(ui.available_width() - 2.0 * theme::GAP);
            ui.spacing_mut().item_spacing.y = 3.0;
            parts::show(ui, &self.map, &mut self.link, document)
        });
        self.light(hovered.inner);
    }

    fn preview(&mut self, ui: &mut Ui, size: egui::Vec2) {
        let (_, canvas) = plan::view(ui, &mut self.camera, size, "Preview of the map");
        let Rect { min, max } = self.result.area();
        canvas.dashed(
            [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min],
            1.0,
            canvas.palette.weak,
        );
        self.result.walls.draw(&canvas);
        if let Some((_, alone)) = &self.lit {
            let accent = canvas.palette.accent;
            alone.walls.draw_in(&canvas, |_| (accent, accent.gamma_multiply(0.35)));
        }
        self.result.imported.guards.iter().for_each(|it| guard(&canvas, it));
        scale_bar(&canvas);
    }

    fn notes(&mut self, ui: &mut Ui) {
        let Imported { level, guards, problems, .. } = &self.result.imported;
        let low = level.walls.iter().filter(|wall| wall.height.is_some()).count();
        let patrols = guards.iter().filter(|guard| !guard.patrol.is_empty()).count();
        ui.horizontal(|ui| {
            let found = [
                (level.walls.len() - low, "wall"),
                (low, "low wall"),
                (guards.len(), "guard"),
                (patrols, "patrol"),
            ];
            ui.label(
                Vec::from_iter(found.iter().filter(|it| it.0 > 0).map(|it| count(it.0, it.1))).join(" · "),
            );
            if !guards.is_empty() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.checkbox(&mut self.copy_guards, "Copy guards into the scenario").on_hover_text(
                        "They can then be moved and changed here, and no longer follow the map",
                    );
                });
            }
        });
        // The link's own warning about having no walls speaks of fields in a file.
        let no_walls = "This map has no walls yet. Point at a name to see its shapes, and give it a role.";
        let worded = |it: &Problem| {
            if it.path.key_at(0) == Some("file") { no_walls.to_owned() } else { it.message.clone() }
        };
        let skipped =
            self.map.skipped().iter().map(|it| (false, format!("Line {}: {}", it.line, it.message)));
        let notes = self.fault.iter().map(|fault| (true, fault.clone()));
        let notes = notes.chain(problems.iter().map(|it| (it.is_error(), worded(it)))).chain(skipped);
        ScrollArea::vertical().id_salt("notes").max_height(NOTES_HEIGHT).auto_shrink([false, true]).show(
            ui,
            |ui| {
                let palette = theme::of(ui);
                for (is_error, note) in notes {
                    let (glyph, colour) = if is_error {
                        (icon::X_CIRCLE, palette.error)
                    } else {
                        (icon::WARNING, palette.warning)
                    };
                    ui.label(RichText::new(format!("{glyph} {}", note.replace('`', "\""))).color(colour));
                }
            },
        );
    }

    fn link_into(&self, document: &Document, id: &FileId, mut def: ScenarioDef) -> Result<Document, String> {
        copy_link(&self.link, &mut def.level);
        def.level.file = Some(document.link_text(id, &self.path));
        if self.copy_guards {
            (def.level.guards_from, def.level.patrols_from) = Default::default();
            let mut guards = self.result.imported.guards.clone();
            guards.retain(|guard| def.guards.iter().all(|own| own.name != guard.name));
            def.guards.extend(guards);
        }
        document.with_values(id, &def.to_node())
    }

    fn make_scenario(&self, session: &Session) {
        let (document, def) = (session.document(), starter::scenario(&self.result.imported));
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let wish = if document.check_name(Kind::Scenario, &stem).is_ok()
            || document.find(Kind::Scenario, &stem).is_ok()
        {
            &stem
        } else {
            "my-level"
        };
        let made = document.with_new(Kind::Scenario, &document.free_name(Kind::Scenario, wish), &def);
        let id = made.as_ref().ok().map(|(_, id)| id.clone());
        let linked = made.and_then(|(document, id)| self.link_into(&document, &id, def));
        session.edit(&format!("Link {}", file_name(&self.path)), linked);
        id.iter().for_each(|id| session.open_file(id));
    }
}

fn guard(canvas: &Canvas, guard: &GuardDef) {
    let (colour, at) = (canvas.palette.calm, Vec2::from(guard.at));
    let back = guard.patrol.first().filter(|_| guard.patrol_style == PatrolStyle::Loop);
    canvas.dashed(guard.patrol.iter().chain(back).copied(), 1.5, colour);
    canvas.arrow(at, at + heading(guard.facing) * 18.0 / canvas.view.scale, colour);
    canvas.painter.circle_filled(canvas.at(at), 5.0, colour);
}

impl Dialog for LinkDialog {
    fn title(&self) -> String {
        format!("Link {}", file_name(&self.path))
    }

    fn width(&self) -> f32 {
        plan::room(&self.ctx).x
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        let (document, height) = (session.document().clone(), plan::room(ui.ctx()).y);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CHOICES_WIDTH);
                ui.set_height(height);
                plan::fields(ui, |ui| self.choices(ui, &document));
            });
            self.update(&document);
            self.preview(ui, vec2(ui.available_width(), height));
        });
        self.notes(ui);

        let open = open_scenario(session);
        let verb = if self.relinks { "Update" } else { "Use in" };
        let mut labels = vec!["Make a scenario".to_owned()];
        labels.extend(open.iter().map(|(id, _)| format!("{verb} {id}")));
        if self.relinks {
            labels.reverse();
        }
        let ready = self.fault.is_none() && !self.result.imported.problems.iter().any(Problem::is_error);
        let others =
            Vec::from_iter(labels[1..].iter().map(String::as_str).filter(|_| ready).chain(["Cancel"]));
        let is_main = match buttons(ui, &labels[0], ready, &others) {
            None => return Flow::Stay,
            Some(Choice::Other(index)) if index == others.len() - 1 => return Flow::Close,
            Some(choice) => choice == Choice::Main,
        };
        match open.filter(|_| is_main == self.relinks) {
            Some((id, def)) => session.edit(&self.title(), self.link_into(&document, &id, def)),
            None => self.make_scenario(session),
        }
        Flow::Close
    }
}
