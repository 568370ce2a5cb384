//! Finishes what is being typed in a field before a click elsewhere or a shortcut acts.
//!
//! Such a field gives its value only once it has lost the focus. By then the click would have put
//! something else in its place, or the project would have been saved without it.

use eframe::egui::{
    Context, Event, Key, Plugin, RawInput, Rect, Response, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};

/// One frame for the last keys, and one for the field to give its value.
const FRAMES_TO_FINISH: u8 = 2;

#[derive(Default)]
pub struct Typing {
    /// Where on screen the field that has the focus is.
    field: Option<Rect>,
    /// Input that waits until the field has given its value.
    held: Vec<Event>,
    frames_left: u8,
    /// Whether the latest pointer press took the focus from a field.
    pressed_to_end: bool,
    /// Whether Escape was pressed in this frame, and in the one before.
    escaped: [bool; 2],
}

/// Gives a field the keyboard, with its text selected so that typing replaces it.
pub fn start(field: &Response) {
    field.request_focus();
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(&field.ctx, field.id);
}

/// Makes the click that enters a field select its text, as with a number. A second click places the cursor.
pub fn select_on_entry(field: &Response) {
    // The focus comes with the press, and the cursor follows the pointer until the release.
    let entering = field.id.with("entering");
    if field.gained_focus() {
        field.ctx.data_mut(|data| data.insert_temp(entering, true));
    }
    if field.clicked() && field.ctx.data_mut(|data| data.remove_temp::<bool>(entering)).is_some() {
        start(field);
    }
}

/// Call this in every frame for a field that gives its value when it loses the focus.
pub fn follow(field: &Response) {
    if field.has_focus() {
        hold(
            &field.ctx,
            field.ctx.layer_transform_to_global(field.layer_id).unwrap_or_default() * field.rect,
        );
    }
}

/// The same for a field that has the focus, by its place on screen.
pub fn hold(ctx: &Context, field: Rect) {
    ctx.with_plugin(|typing: &mut Typing| typing.field = Some(field));
}

/// Whether Escape ended the typing. egui says that a field has lost the focus for two frames running.
pub fn was_cancelled(ctx: &Context) -> bool {
    ctx.with_plugin(|typing: &mut Typing| typing.escaped.contains(&true)).unwrap_or_default()
}

/// Whether the field must give its value in this frame, for one that would otherwise take the focus back.
pub fn is_ending(ctx: &Context) -> bool {
    ctx.input(|input| input.viewport().close_requested())
        || ctx.with_plugin(|typing: &mut Typing| typing.frames_left == 1).unwrap_or_default()
}

/// Whether the latest click was made to leave a field, and so should do nothing else.
pub fn clicked_to_end(ctx: &Context) -> bool {
    ctx.with_plugin(|typing: &mut Typing| typing.pressed_to_end).unwrap_or_default()
}

fn is_press(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: true, .. })
}

fn is_for_elsewhere(event: &Event, field: Rect) -> bool {
    match event {
        Event::PointerButton { pos, pressed: true, .. } => !field.contains(*pos),
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command && key.name().len() == 1 && !"ACVXYZ".contains(key.name())
        }
        _ => false,
    }
}

impl Plugin for Typing {
    fn debug_name(&self) -> &'static str {
        "typing"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let field = self.field.take();
        if self.frames_left > 0 {
            self.frames_left -= 1;
            self.held.append(&mut input.events);
            if self.frames_left == 0 {
                input.events.append(&mut self.held);
            }
        } else if let Some(first) =
            field.and_then(|field| input.events.iter().position(|event| is_for_elsewhere(event, field)))
        {
            (self.held, self.frames_left) = (input.events.split_off(first), FRAMES_TO_FINISH);
            self.pressed_to_end = is_press(&self.held[0]);
        } else if input.events.iter().any(is_press) {
            self.pressed_to_end = false;
        }
        let is_escape = |event: &Event| matches!(event, Event::Key { key: Key::Escape, pressed: true, .. });
        self.escaped = [input.events.iter().any(is_escape), self.escaped[0]];
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if self.frames_left == 1 || ui.input(|input| input.viewport().close_requested()) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if self.frames_left > 0 {
            ui.ctx().request_repaint();
        }
    }
}
