//! A folder of captures. It stays open beside whatever is on show, so that one capture after another can be looked at.

use std::path::{Path, PathBuf};

use super::{Session, pane::Pane};
use crate::{
    capture::{self, Folder},
    editor::ui::background::Background,
};

#[derive(Default)]
pub struct Playtests {
    /// There is none until one is opened.
    pub folder: Option<PathBuf>,
    pub work: Background<PathBuf, Folder>,
}

impl Session {
    pub(crate) fn open_playtests(&self, folder: &Path) {
        let folder = folder.to_owned();
        self.queue(move |session| {
            session.playtests = Playtests { folder: Some(folder.clone()), work: Background::default() };
            session
                .playtests
                .work
                .start(&session.ctx, folder, |folder, progress| capture::open_folder(folder, progress));
        });
        self.show_pane(Pane::Playtests);
    }
}
