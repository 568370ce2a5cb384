//! The level from above, as it is at the playhead.

mod actors;
mod camera;
mod canvas;
mod effects;
mod eye;
mod labels;
mod level;
mod overlay;
mod search;
mod senses;
mod toolbar;
mod walls;

use eframe::egui::{self, Key, Response, Sense, Ui, UiBuilder, vec2};
use lookout_project::FileId;
use lookout_sim::{Recording, Simulation, TargetKind};

pub(super) use self::{camera::Camera, canvas::Canvas, level::scale_bar, walls::Walls};
use self::{labels::Labels, overlay::Overlay, walls::WallCache};
use super::{Session, import::underlay, theme, widgets};

/// A click this many points from an actor picks it.
const PICK_RADIUS: f32 = 14.0;

#[derive(Default)]
pub struct Preview {
    camera: Camera,
    /// The scenario that the camera was framed for.
    framed: Option<FileId>,
    /// The files that its level had brought in by then.
    brought: [Option<String>; 3],
    labels: Labels,
    walls: WallCache,
}

/// What the drawing functions read.
struct Scene<'a> {
    canvas: Canvas,
    session: &'a Session,
    recording: &'a Recording,
    moment: &'a Simulation,
}

impl Scene<'_> {
    fn shows(&self, overlay: Overlay) -> bool {
        overlay.is_on(&self.session.preferences)
    }

    fn is_selected(&self, guard: &lookout_sim::Guard) -> bool {
        self.session.guard.as_ref() == Some(guard.name())
    }

    /// Each guard that is on its feet, with its mind.
    fn guards(&self) -> impl Iterator<Item = (&lookout_sim::Guard, lookout_runtime::GuardView<'_>)> {
        self.moment.guards().iter().filter_map(|guard| Some((guard, self.moment.world().guard(guard.id())?)))
    }

    /// Events of the last `seconds`, each with how much of that time has gone, from 0 to 1.
    fn recent(&self, seconds: f64) -> impl Iterator<Item = (&lookout_sim::Event, f32)> {
        let (stage, now) = (self.moment.stage(), self.moment.seconds());
        let events =
            self.recording.events_in(stage.tick_at((now - seconds).max(0.0))..self.moment.tick() + 1);
        events.iter().map(move |event| (event, ((now - stage.seconds(event.tick)) / seconds).min(1.0) as f32))
    }
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.scenario.is_none() {
            return widgets::empty_pane(
                ui,
                "Make a scenario with the + beside Scenarios, or pick one in the project.",
            );
        }
        let wants_frame = toolbar::show(ui, session);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = widgets::named(response, "Level");
        painter.rect_filled(response.rect, 0.0, theme::of(ui).canvas);
        if let (Some(recording), Some(moment)) = (session.recording(), session.moment()) {
            let key = response.contains_pointer()
                && !ui.ctx().egui_wants_keyboard_input()
                && ui.input(|input| input.key_pressed(Key::F));
            let brought = underlay::brought(&recording.stage().def().level);
            if wants_frame || key || self.framed != session.scenario || self.brought != brought {
                self.camera.frame(underlay::extent(session, recording.stage()));
                self.brought = brought;
                self.framed.clone_from(&session.scenario);
            }
            self.camera.navigate(ui, &response, response.dragged());
            let canvas = Canvas::new(painter, self.camera.view(response.rect), theme::of(ui));
            pick(&response, &canvas, session, &moment);
            self.draw(&Scene { canvas, session, recording: &recording, moment: &moment });
        }
        errors(ui, response.rect, session);
    }

    fn draw(&mut self, scene: &Scene) {
        level::floor(scene);
        search::draw(scene);
        senses::draw(scene);
        level::structures(scene, self.walls.of(scene.moment.stage()));
        actors::routes(scene);
        effects::draw(scene);
        self.labels.begin(&scene.canvas);
        actors::draw(scene, &mut self.labels);
        eye::draw(scene, &mut self.labels);
        self.labels.finish(&scene.canvas);
        level::scale_bar(&scene.canvas);
    }
}

fn pick(response: &Response, canvas: &Canvas, session: &mut Session, moment: &Simulation) {
    let Some(pointer) = response.hover_pos() else { return };
    let guards = moment
        .guards()
        .iter()
        .filter(|guard| !guard.is_down())
        .map(|guard| (guard.name(), guard.position(), None));
    let targets = moment
        .targets()
        .iter()
        .filter(|target| target.is_present())
        .map(|target| (target.name(), target.position(), Some(target.kind())));
    let near = guards.chain(targets).map(|(name, at, kind)| (canvas.at(at).distance(pointer), name, kind));
    let Some((_, name, kind)) =
        near.filter(|(distance, ..)| *distance < PICK_RADIUS).min_by(|a, b| a.0.total_cmp(&b.0))
    else {
        return;
    };
    session.hover.set(name);
    response.ctx.set_cursor_icon(egui::CursorIcon::PointingHand);
    match kind {
        _ if !response.clicked() => {}
        None => session.select_guard(name),
        Some(kind) => {
            session.target = Some(name.clone());
            session.inspect_actor(if kind == TargetKind::Lure { "lures" } else { "targets" }, name);
        }
    }
}

/// While the document is invalid, the last good run stays on screen with the problem named.
fn errors(ui: &mut Ui, area: egui::Rect, session: &mut Session) {
    let Some(problem) = session.run_errors.first().cloned() else { return };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.shrink2(vec2(12.0, 8.0))));
    widgets::banner(ui, theme::of(ui).error, |ui| {
        ui.strong(if session.recording().is_some() {
            "Showing the last run that worked."
        } else {
            "This scenario cannot run."
        });
        let file =
            session.document().file_of(&problem).map_or_else(|| problem.file.clone(), |id| id.to_string());
        ui.label(format!("{file}, line {}: {}", problem.line, problem.message.replace('`', "\"")));
        if ui.link("Show me").clicked() {
            session.go_to_problem(&problem);
        }
    });
}
