//! The editor with no screen: a frame is everything up to the triangles that the graphics card would get.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use eframe::{
    App,
    egui::{Context, Event, FullOutput, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2},
};
use lookout::Editor;
use lookout_project::Project;

use crate::Outcome;

const FRAME: f32 = 1.0 / 60.0;

pub struct Window {
    ctx: Context,
    editor: Editor,
    frames: u32,
}

impl Window {
    /// Returns once the scenario has run.
    pub fn open(project: Project) -> Outcome<Self> {
        let ctx = Context::default();
        let editor = Editor::new(&eframe::CreationContext::_new_kittest(ctx.clone()), project);
        let mut window = Self { ctx, editor, frames: 0 };
        while !window.editor.session().is_settled() {
            window.send(Vec::new());
            std::thread::sleep(Duration::from_millis(20));
        }
        window.editor.session().recording().ok_or("the scenario does not run")?;
        Ok(window)
    }

    pub fn tick(&self) -> u32 {
        self.editor.session().moment().map_or(0, |moment| moment.tick())
    }

    pub fn has_unsaved(&self) -> bool {
        self.editor.session().has_unsaved()
    }

    fn run(&mut self, events: Vec<Event>) -> FullOutput {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(f64::from(self.frames) * f64::from(FRAME)),
            predicted_dt: FRAME,
            events,
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        output
    }

    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        let start = Instant::now();
        let output = self.run(events);
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    }

    /// With a few frames after it, for the layout to come to rest.
    fn send(&mut self, events: Vec<Event>) {
        self.frame(events);
        (0..4).for_each(|_| _ = self.frame(Vec::new()));
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send(vec![event(true), event(false)]);
    }

    pub fn command(&mut self, name: &str) {
        self.press(Modifiers::COMMAND, Key::P);
        self.send(vec![Event::Text(name.to_owned())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// The middle of the control with this name. Names are kept only while a screen reader asks for them.
    pub fn find(&mut self, name: &str) -> Outcome<Pos2> {
        self.ctx.enable_accesskit();
        let nodes = self.run(Vec::new()).platform_output.accesskit_update.map(|tree| tree.nodes);
        self.ctx.disable_accesskit();
        let named = nodes.into_iter().flatten().find(|(_, node)| node.label() == Some(name));
        let area = named.and_then(|(_, node)| node.bounds()).ok_or(format!("nothing is named {name}"))?;
        Ok(pos2(area.x0.midpoint(area.x1) as f32, area.y0.midpoint(area.y1) as f32))
    }

    pub fn pointer(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.send(vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub fn click(&mut self, name: &str) -> Outcome<()> {
        let at = self.find(name)?;
        [true, false].into_iter().for_each(|pressed| self.pointer(at, pressed));
        Ok(())
    }
}
