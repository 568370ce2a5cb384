//! The level from above, as it is at the playhead.

mod actors;
mod baseline;
mod beliefs;
mod effects;
mod errands;
mod eye;
mod footer;
mod hide_and_seek;
mod highlights;
mod hunt;
mod labels;
mod level;
mod map;
mod mission;
mod objects;
mod overlay;
mod routes;
mod scene;
mod search;
mod senses;
mod shapes;
mod start;
mod toolbar;
mod why;
mod zones;

use std::rc::Rc;

use eframe::egui::{self, Key, Response, Sense, Ui, UiBuilder, vec2};
use lookout_schema::Name;
use lookout_sim::Stage;

use self::{
    labels::{LabelPlaces, Labels},
    overlay::Overlay,
    scene::Scene,
    shapes::Shapes,
};
use crate::editor::{
    features::{
        author::{self, Author},
        import::underlay,
    },
    session::{Session, Showing},
    ui::{
        level_view::{Camera, Canvas, LookAhead},
        theme, widgets,
    },
};

/// The metres left round what another pane asks to have framed.
const SURROUNDINGS: f32 = 8.0;

#[derive(Default)]
pub struct Preview {
    camera: Camera,
    /// The small preview beside another pane has a view of its own. This is the one that is not in use.
    other_camera: Camera,
    is_aside: bool,
    /// The tick at which the small preview last looked for the selected guard, and who that was.
    followed: Option<(u32, Name)>,
    look_ahead: LookAhead,
    /// The run that the camera was framed for, with the files that its level had linked by then.
    framed: Option<(u64, [Option<String>; 3])>,
    /// The number of the last request to frame something.
    located: Option<u64>,
    labels: LabelPlaces,
    author: Author,
    shapes: Option<Shapes>,
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        if matches!(session.showing(), Showing::Nothing) {
            return start::show(ui, session);
        }
        let wants_frame = toolbar::show(ui, session, &mut self.author);
        let pane = ui.available_rect_before_wrap();
        let (rest, footer) = pane.split_top_bottom_at_y((pane.bottom() - footer::HEIGHT).max(pane.top()));
        let (rest, hunts) = rest
            .split_top_bottom_at_y((rest.bottom() - hide_and_seek::legend_height(session)).max(rest.top()));
        let (level, legend) =
            rest.split_top_bottom_at_y((rest.bottom() - map::legend_height(session)).max(rest.top()));
        let (response, painter) = ui.allocate_painter(level.size(), Sense::click_and_drag());
        let response = widgets::named(response, "Level");
        painter.rect_filled(response.rect, 0.0, theme::of(ui).canvas);
        if let (Some(recording), Some(moment)) = (session.recording(), session.moment()) {
            let shapes = Shapes::of(&moment, self.shapes.take());
            if std::mem::replace(&mut self.is_aside, toolbar::is_aside(session)) != self.is_aside {
                std::mem::swap(&mut self.camera, &mut self.other_camera);
            }
            self.frame(ui, session, recording.stage(), wants_frame);
            self.steer(ui, session, &response, &shapes);
            let view = self.camera.view(response.rect);
            let canvas = || Canvas {
                ways: Some(Rc::clone(&shapes.ways)),
                ..Canvas::new(painter.clone(), view, theme::of(ui))
            };
            let (canvas, over) = (canvas(), canvas());
            let mut handles = self.author.handle_areas(session, &canvas);
            handles.extend(hide_and_seek::areas(session, &canvas));
            self.draw(&Scene::new(canvas, session, (&recording, &moment), &shapes), &handles);
            let hint = session.playing().map(|playing| playing.hint());
            let hint = hint.or_else(|| self.author.draw(session, &response, &over));
            hide_and_seek::places(ui, session, &over);
            hide_and_seek::legend(ui, hunts, session);
            map::legend(ui, legend, &response, view, session);
            footer::show(
                ui,
                footer,
                session,
                (view, &shapes.kinds),
                hint.filter(|_| session.run.errors.is_empty()),
            );
            self.shapes = Some(shapes);
        }
        errors(ui, response.rect, session);
    }

    /// Lets go of a run that is no longer on show, which may be a large capture.
    pub fn forget_other_runs(&mut self, session: &Session) {
        if self.framed.as_ref().is_some_and(|(generation, _)| *generation != session.run.generation) {
            self.shapes = None;
        }
    }

    /// Frames the level when it is new, and whatever a key, the button or another pane asks for.
    fn frame(&mut self, ui: &Ui, session: &Session, stage: &Stage, by_button: bool) {
        let by_key = author::has_keys(ui, session, ui.max_rect()) && author::pressed(ui, Key::F);
        let shown = Some((session.run.generation, underlay::brought(&stage.def().level)));
        if self.framed.as_ref().is_none_or(|(generation, _)| *generation != session.run.generation) {
            self.author.reset();
        }
        if by_button || by_key || self.framed != shown {
            let picked = self.author.picked_extent(session).filter(|_| by_key);
            self.camera.frame(picked.unwrap_or_else(|| underlay::extent(session, stage)));
            if std::mem::replace(&mut self.framed, shown) != self.framed {
                self.other_camera = self.camera;
            }
        }
        if let Some((number, area)) = session.located()
            && self.located.replace(number) != Some(number)
        {
            self.camera.frame(area.grown(SURROUNDINGS));
        }
    }

    /// Gives the pointer to the take or to the tools, and what they leave of it to the camera.
    fn steer(&mut self, ui: &Ui, session: &Session, response: &Response, shapes: &Shapes) {
        let view = self.camera.view(response.rect);
        let drag_pans = match session.playing() {
            Some(playing) => {
                if let Some(player) = playing.watch(response, view) {
                    self.look_ahead.follow(&mut self.camera, player, response.rect, shapes.floor);
                }
                false
            }
            None => {
                self.look_ahead = LookAhead::default();
                self.follow_guard(session, response);
                self.author.interact(ui, session, response, view)
            }
        };
        self.camera.navigate(ui, response, drag_pans);
    }

    /// Zoomed in, the small preview keeps the selected guard in view as it moves.
    fn follow_guard(&mut self, session: &Session, response: &Response) -> Option<()> {
        let (moment, guard) = session.moment().zip(session.guard()).filter(|_| self.is_aside)?;
        let now = Some((moment.tick(), guard.clone()));
        if std::mem::replace(&mut self.followed, now) != self.followed
            && matches!(self.camera, Camera::Free { .. })
        {
            self.camera
                .follow(moment.guard(guard)?.position(), response.rect.shrink2(response.rect.size() / 4.0));
        }
        Some(())
    }

    fn draw(&mut self, scene: &Scene, handles: &[egui::Rect]) {
        level::floor(scene);
        // Cones and search cells would change the colours that the legend reads.
        if !map::draw(scene) {
            hunt::draw(scene);
            search::draw(scene);
            senses::draw(scene);
        }
        mission::floor(scene);
        level::structures(scene);
        errands::ground(scene);
        objects::plain(scene);
        highlights::draw(scene);
        routes::draw(scene);
        effects::draw(scene);
        let mut labels = Labels::new(&scene.canvas, scene.marker_radius(), std::mem::take(&mut self.labels));
        handles.iter().for_each(|area| labels.keep_clear(*area));
        mission::draw(scene, &mut labels);
        level::place_names(scene, &mut labels);
        baseline::draw(scene, &mut labels);
        why::rays(scene, &mut labels);
        why::belief(scene, &mut labels);
        beliefs::draw(scene, &mut labels);
        actors::draw(scene, &mut labels);
        errands::labels(scene, &mut labels);
        eye::over_player(scene, &mut labels);
        self.labels = labels.finish(&scene.canvas);
    }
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
