//! The dialog that links a map: a preview, and what each of its parts is.

use std::{path::PathBuf, sync::Arc};

use eframe::egui::{self, Align, ComboBox, DragValue, Layout, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{Document, FileId, Imported, Kind, Map, Role};
use lookout_schema::{Described, Name, Problem};
use lookout_sim::def::{LevelDef, Proportions, ScenarioDef};

use super::{file_name, open_scenario, parts::PartList, plan, preview::Preview, starter};
use crate::{
    editor::{
        session::{Dialog, Flow, Session},
        ui::{
            level_view::{Camera, scale_bar},
            theme,
            widgets::{self, Choice, buttons},
        },
    },
    text::words,
};

const CHOICES_WIDTH: f32 = 460.0;
/// In seconds.
const FIRST_DURATION: f32 = 30.0;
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
    /// Whether a new scenario starts with someone to watch.
    add_cast: bool,
    parts: PartList,
    result: Preview,
    /// The part under the pointer, by itself.
    lit: Option<(Name, Preview)>,
    camera: Camera,
}

/// Sets the fields that make the link, and leaves what the level draws itself.
pub fn copy_link(from: &LevelDef, to: &mut LevelDef) {
    (to.file, to.level_name) = (from.file.clone(), from.level_name.clone());
    (to.metres_per_tile, to.proportions) = (from.metres_per_tile, from.proportions);
    Role::copy_all(from, to);
}

impl LinkDialog {
    pub fn open(session: &Session, path: PathBuf) {
        let linked =
            open_scenario(session).filter(|(id, _)| session.document().link_of(id).as_ref() == Some(&path));
        let mut link = LevelDef::default();
        if let Some((_, def)) = &linked {
            copy_link(&def.level, &mut link);
        }
        let document = session.document();
        let map = document.map(&path, link.level_name.as_ref()).or_else(|_| {
            link.level_name = None;
            document.map(&path, None)
        });
        let map = match map {
            Ok(map) => map,
            Err(fault) => return session.tell("That level could not be read", vec![fault]),
        };
        Role::copy_all(
            &if linked.is_some() { map.spelt_out(&link) } else { map.suggested_link() },
            &mut link,
        );
        if map.has_oblong_tiles() {
            // What stands on a map that is linked already has been placed for square tiles.
            let usual = if linked.is_some() { Proportions::SquareTiles } else { Proportions::AsDrawn };
            link.proportions.get_or_insert(usual);
        }
        let result = Preview::new(&map, &link);
        let (ctx, camera, relinks) = (session.ctx.clone(), Camera::Framing(result.area()), linked.is_some());
        session.ask(Self {
            ctx,
            path,
            map,
            fault: None,
            link,
            relinks,
            copy_guards: false,
            add_cast: true,
            parts: PartList::default(),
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
            for name in Role::all(&self.link).keys().filter(|name| !map.has(name)) {
                Role::set(&mut self.link, name, None);
            }
            for (name, role) in Role::all(&map.suggested_link()).into_iter().filter(|it| !self.map.has(&it.0))
            {
                Role::set(&mut self.link, &name, Some(role));
            }
            self.map = Arc::clone(map);
        }
        if other.is_some() || self.result.of != self.link {
            let before = self.result.area();
            (self.result, self.lit) = (Preview::new(&self.map, &self.link), None);
            if self.result.area() != before {
                self.camera.frame(self.result.area());
            }
        }
    }

    fn light(&mut self, part: Option<Name>) {
        if self.lit.as_ref().map(|lit| &lit.0) != part.as_ref() {
            self.lit = part.map(|name| {
                let alone = |role| {
                    let mut link = self.link.clone();
                    Role::copy_all(&LevelDef::default(), &mut link);
                    Role::set(&mut link, &name, Some(role));
                    link
                };
                let mut lit = Preview::new(&self.map, &alone(Role::Wall));
                // A point has no shape to show, only a place.
                lit.imported.guards = self.map.build(&alone(Role::usual_guard())).guards;
                (name, lit)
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
                widgets::metres_field(ui, scale, "Metres per tile");
                let size = self.result.area().max - self.result.area().min;
                ui.weak(format!("so the map is {} × {} m", words::number(size.x), words::number(size.y)));
            });
        });
        if self.map.has_oblong_tiles() {
            let mut as_drawn = self.link.proportions == Some(Proportions::AsDrawn);
            ui.checkbox(&mut as_drawn, "Keep the proportions that are drawn").on_hover_text(
                "This map's tiles are not square. Turn this off to make them square, as suits a view from an angle",
            );
            self.link.proportions =
                Some(if as_drawn { Proportions::AsDrawn } else { Proportions::SquareTiles });
        }
        ui.separator();
        let hovered = self.parts.show(ui, &self.map, &mut self.link, document);
        self.light(hovered);
    }

    fn preview(&mut self, ui: &mut Ui, size: egui::Vec2) {
        let (_, canvas) = plan::view(ui, &mut self.camera, size, "Preview of the map");
        self.result.draw(&canvas);
        if let Some((_, alone)) = &self.lit {
            alone.highlight(&canvas);
        }
        scale_bar(&canvas);
    }

    fn notes(&mut self, ui: &mut Ui) {
        let Imported { level, guards, problems, .. } = &self.result.imported;
        ui.horizontal(|ui| {
            ui.label(self.result.summary());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let cast = if guards.is_empty() {
                    "Start a new scenario with one guard and a player"
                } else {
                    "Start a new scenario with a player who walks up to a guard"
                };
                ui.checkbox(&mut self.add_cast, cast)
                    .on_hover_text("There is then something to play at once");
                if !guards.is_empty() {
                    ui.checkbox(&mut self.copy_guards, "Copy guards into the scenario").on_hover_text(
                        "They can then be moved and changed here, and no longer follow the map",
                    );
                }
            });
        });
        // The link's own warning about having no walls speaks of fields in a file.
        let no_walls = "This map has no walls yet. Point at a name to see its shapes, and give it a role.";
        let worded = |it: &Problem| {
            let is_about_the_map = it.path.key_at(0) == Some("file") && !it.is_error();
            if is_about_the_map && level.walls.is_empty() { no_walls.to_owned() } else { it.message.clone() }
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
        // The scenario's own player stands in for the linked one, so he goes to a start that is newly chosen.
        if !self.relinks || def.level.starts_from != self.link.starts_from {
            for start in &self.result.imported.targets {
                def.targets.iter_mut().filter(|own| own.name == start.name).for_each(|own| own.at = start.at);
            }
        }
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
        let (document, mut def) = (session.document(), ScenarioDef::new(FIRST_DURATION));
        if self.add_cast {
            starter::add_cast(&mut def, &self.result.imported);
        }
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
        if let Some(id) = &id {
            session.open_file(id);
        }
    }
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
