//! The level from above, as it is at the playhead.

mod actors;
mod area;
mod baseline;
mod effects;
mod eye;
mod labels;
mod level;
mod map;
mod objects;
mod overlay;
mod search;
mod senses;
mod toolbar;
mod why;

use eframe::egui::{self, Key, Sense, Ui, UiBuilder, vec2};
use lookout_sim::{Recording, Simulation};

use self::{labels::Labels, overlay::Overlay};
use crate::editor::{
    features::{
        author::{self, Author},
        import::underlay,
    },
    session::{Session, Showing},
    ui::{
        level_view::{Camera, Canvas, scale_bar, walls::WallCache},
        theme, widgets,
    },
};

/// The width that the eye takes in the top right corner.
const EYE_ROOM: f32 = 96.0;

#[derive(Default)]
pub struct Preview {
    camera: Camera,
    /// The run that the camera was framed for.
    framed: Option<u64>,
    /// The files that its level had brought in by then.
    brought: [Option<String>; 3],
    labels: Labels,
    author: Author,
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
        let on = overlay.is_on(&self.session.preferences)
            || overlay == Overlay::Eye && self.session.playing().is_some();
        on && (self.session.believer().is_none() || overlay.is_belief())
    }

    fn is_selected(&self, guard: &lookout_sim::Guard) -> bool {
        self.session.guard() == Some(guard.name())
    }

    /// Each guard that is on its feet, with its mind. While one guard's belief is on show, only that one.
    fn guards(&self) -> impl Iterator<Item = (&lookout_sim::Guard, lookout_runtime::GuardView<'_>)> {
        let believer = self.session.believer();
        let guards =
            self.moment.guards().iter().filter(move |guard| believer.is_none_or(|it| it == guard.name()));
        guards.filter_map(|guard| Some((guard, self.moment.world().guard(guard.id())?)))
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
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        if matches!(session.showing(), Showing::Nothing) {
            return widgets::empty_pane(
                ui,
                "Make a scenario with the + beside Scenarios, or pick one in the project.",
            );
        }
        let wants_frame = toolbar::show(ui, session, &mut self.author);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = widgets::named(response, "Level");
        painter.rect_filled(response.rect, 0.0, theme::of(ui).canvas);
        if let (Some(recording), Some(moment)) = (session.recording(), session.moment()) {
            let key = author::has_keys(ui, session, ui.max_rect()) && author::pressed(ui, Key::F);
            let brought = underlay::brought(&recording.stage().def().level);
            let showing = Some(session.run.generation);
            if self.framed != showing {
                self.author.reset();
            }
            if wants_frame || key || self.framed != showing || self.brought != brought {
                let picked = self.author.picked_extent(session).filter(|_| key);
                self.camera.frame(picked.unwrap_or_else(|| underlay::extent(session, recording.stage())));
                (self.framed, self.brought) = (showing, brought);
            }
            let view = self.camera.view(response.rect);
            let drag_pans = match session.playing() {
                Some(playing) => {
                    playing
                        .watch(&response, view)
                        .into_iter()
                        .for_each(|player| self.camera.follow(player, view));
                    false
                }
                None => self.author.interact(ui, session, &response, view),
            };
            self.camera.navigate(ui, &response, drag_pans);
            let canvas = || Canvas::new(painter.clone(), self.camera.view(response.rect), theme::of(ui));
            let (canvas, over) = (canvas(), canvas());
            let handles = self.author.handle_areas(session, &canvas);
            self.draw(&Scene { canvas, session, recording: &recording, moment: &moment }, &handles);
            map::legend(ui, &response, over.view, session);
            let text = session.playing().map(|playing| playing.hint());
            let text = text.or_else(|| self.author.draw(session, &response, &over));
            text.filter(|_| session.run.errors.is_empty()).inspect(|text| hint(ui, response.rect, text));
        }
        errors(ui, response.rect, session);
    }

    fn draw(&mut self, scene: &Scene, handles: &[egui::Rect]) {
        level::floor(scene);
        // Cones and search cells would change the colours that the legend reads.
        if !map::draw(scene) {
            search::draw(scene);
            senses::draw(scene);
        }
        level::structures(scene, self.walls.of(scene.moment.stage()));
        objects::plain(scene);
        area::draw(scene);
        actors::routes(scene);
        effects::draw(scene);
        self.labels.begin(&scene.canvas);
        handles.iter().for_each(|area| self.labels.keep_clear(*area));
        level::place_names(scene, &mut self.labels);
        baseline::draw(scene, &mut self.labels);
        why::rays(scene, &mut self.labels);
        why::belief(scene, &mut self.labels);
        actors::draw(scene, &mut self.labels);
        eye::draw(scene, &mut self.labels);
        self.labels.finish(&scene.canvas);
        scale_bar(&scene.canvas);
    }
}

/// One line on what the pointer or the keys can do now.
fn hint(ui: &mut Ui, area: egui::Rect, text: &str) {
    let (area, palette) = (area.shrink(theme::GAP), theme::of(ui));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area.with_max_x(area.right() - EYE_ROOM)));
    let plate = egui::Frame::new().fill(palette.panel.gamma_multiply(0.9)).corner_radius(theme::RADIUS);
    plate.inner_margin(vec2(theme::GAP, 2.0)).show(ui, |ui| ui.small(text));
}

/// While the document is invalid, the last good run stays on screen with the problem named.
fn errors(ui: &mut Ui, area: egui::Rect, session: &Session) {
    let Some(problem) = session.run.errors.first().cloned() else { return };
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
