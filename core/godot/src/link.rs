//! The live link to Lookout's editor.

use godot::prelude::*;

use crate::runtime::LookoutRuntime;

#[godot_api(secondary)]
impl LookoutRuntime {
    /// With no address, to every editor that this user has open.
    #[func]
    fn link(&mut self, name: GString, address: GString, token: GString) {
        let link = lookout_runtime::link::Link::new(name.to_string());
        self.world.link(if address.is_empty() {
            link
        } else {
            link.at(address.to_string(), token.to_string())
        });
    }

    #[func]
    fn unlink(&mut self) {
        self.world.unlink();
    }

    /// Also takes in the editor's changes, and logs who came and went.
    #[func]
    fn link_paused(&mut self) -> bool {
        let paused = self.world.link_paused();
        while let Some(message) = self.world.next_link_message() {
            godot_print!("Lookout: {message}");
        }
        paused
    }
}
