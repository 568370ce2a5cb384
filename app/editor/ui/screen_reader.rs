//! Keeps icons out of what a screen reader says.

use eframe::egui::{Context, FullOutput, Plugin, accesskit::Role};

/// Icons are in Unicode's private use area, which a screen reader reads out as noise.
fn is_icon(character: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&character)
}

pub struct WithoutIcons;

impl Plugin for WithoutIcons {
    fn debug_name(&self) -> &'static str {
        "without icons"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let words = |text: &str| text.contains(is_icon).then(|| text.replace(is_icon, "").trim().to_owned());
        for (_, node) in output.platform_output.accesskit_update.iter_mut().flat_map(|it| &mut it.nodes) {
            if let Some(label) = node.label().and_then(words) {
                node.set_label(label);
            }
            // A label keeps its text in the node's value.
            if let Some(value) = node.value().filter(|_| node.role() == Role::Label).and_then(words) {
                node.set_value(value);
            }
        }
    }
}
