//! A copy of the unsaved edits on disk, for after a crash.
//!
//! Each editor has its own copy, and holds a lock beside it. A copy whose lock is free was left behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
    time::SystemTime,
};

use lookout_project::{Document, UnsavedEdits, write_atomically};

use super::Session;

pub struct Recovery {
    /// The document last copied, and how many of its files were unsaved.
    copied: Option<(Document, usize)>,
    writer: Option<(Sender<Option<UnsavedEdits>>, JoinHandle<()>)>,
}

fn lock(copy: &Path) -> io::Result<File> {
    let file = File::create(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

impl Recovery {
    pub fn start(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{started}-{}.json", std::process::id()));
        let held = lock(&copy)?;
        let (sender, inbox) = mpsc::channel::<Option<UnsavedEdits>>();
        // A failed copy loses nothing that is not still in the editor, so it is not worth a dialog.
        let writer = thread::spawn(move || {
            while let Ok(edits) = inbox.recv() {
                let _ = match inbox
                    .try_iter()
                    .last()
                    .unwrap_or(edits)
                    .and_then(|edits| serde_json::to_vec(&edits).ok())
                {
                    Some(bytes) => write_atomically(&copy, &bytes),
                    None => fs::remove_file(&copy),
                };
            }
            drop(held);
            let _ = fs::remove_file(copy.with_extension("lock"));
        });
        Ok(Self { copied: None, writer: Some((sender, writer)) })
    }

    /// Brings the copy up to date, between gestures.
    pub fn follow(&mut self, session: &Session) {
        // By the time the editor quits, the edits have been saved or discarded on purpose.
        let unsaved = if session.window.quitting { 0 } else { session.project.unsaved().len() };
        let now = Some((session.document().clone(), unsaved));
        if let Some((sender, _)) =
            self.writer.as_ref().filter(|_| self.copied != now && session.ctx.dragged_id().is_none())
        {
            let _ = sender.send(session.project.unsaved_edits().filter(|_| unsaved > 0));
            self.copied = now;
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            let _ = writer.join();
        }
    }
}

/// The unsaved edits of an editor that did not close properly.
pub struct Leftover {
    pub edits: UnsavedEdits,
    copy: PathBuf,
}

impl Leftover {
    /// Oldest first.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let mut copies: Vec<_> = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path().with_extension("json"))
            .collect();
        copies.sort();
        copies.dedup();
        let left = |copy: PathBuf| {
            drop(lock(&copy).ok()?);
            let _ = fs::remove_file(copy.with_extension("lock"));
            Some(Self { edits: serde_json::from_slice(&fs::read(&copy).ok()?).ok()?, copy })
        };
        copies.into_iter().filter_map(left).collect()
    }

    pub fn discard(self) {
        // If it cannot be removed, it is only offered again.
        let _ = fs::remove_file(self.copy);
    }
}
