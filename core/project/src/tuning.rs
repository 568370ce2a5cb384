//! Keeps a running game's presets and layers in step with a project's edits.
//!
//! Looking at a game changes nothing in it. A file is sent once it has been edited, and from then on whenever it
//! changes, also to the same game after a restart. The edits themselves stay in the document.

use std::collections::BTreeMap;

use lookout_runtime::{Layer, Preset};
use lookout_schema::{Described, Name, Node, Path};

use crate::{Document, FileId, Kind, Project};

/// What a game can be sent.
#[derive(Clone, Debug)]
pub enum Tunable {
    Preset(Preset),
    Layer(Layer),
}

/// A preset or a layer that a game says it has.
#[derive(Clone, Debug, PartialEq)]
pub struct InGame {
    pub kind: Kind,
    pub name: Name,
    pub revision: u64,
}

/// How the game's preset or layer stands to the project's.
#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    /// They are the same, and the game loaded it so.
    Same,
    /// They are the same only because of edits that were sent. The game would start without them.
    Tried,
    /// The project's was sent, and the game has not confirmed it yet.
    Sent,
    /// They differ, and nothing is on its way.
    Differs,
    /// The project's has this error, and is not sent.
    Invalid(String),
    /// The project has none of that name.
    Missing,
}

/// One setting that the game has otherwise than it loaded. A side without the setting has `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct TriedChange {
    pub path: Path,
    pub from: Option<Node>,
    pub to: Option<Node>,
}

#[derive(Clone, Debug)]
pub struct TuningRow {
    pub in_game: InGame,
    pub file: Option<FileId>,
    pub standing: Standing,
    /// Those that have been sent.
    pub changes: Vec<TriedChange>,
}

#[derive(Debug, Default)]
pub struct GameTuning {
    entries: BTreeMap<(Kind, Name), Entry>,
    rows: Vec<TuningRow>,
    /// What the rows were worked out from.
    seen: Option<(Document, Vec<InGame>)>,
}

#[derive(Debug)]
struct Entry {
    /// The revision of the project's file as it was saved, when the game was first seen to have it.
    untouched: Option<u64>,
    is_edited: bool,
    /// As the game had it before anything was sent.
    loaded: Option<Tunable>,
    sent: Option<Tunable>,
    delivery: Delivery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Delivery {
    /// This game has been sent nothing.
    Unsent,
    Waiting,
    Confirmed,
}

impl Tunable {
    pub fn revision(&self) -> u64 {
        match self {
            Self::Preset(preset) => preset.revision(),
            Self::Layer(layer) => layer.revision(),
        }
    }

    fn settings(&self) -> Node {
        match self {
            Self::Preset(preset) => preset.def().to_node(),
            Self::Layer(layer) => layer.def().to_node(),
        }
    }
}

impl Document {
    /// The preset or the layer of a name, unless there is no such file. The error is the first that it has.
    fn tunable(&self, kind: Kind, name: &str) -> Option<(FileId, Result<Tunable, String>)> {
        let file = self.find(kind, name).ok()?;
        let resolved = if kind == Kind::Layer {
            self.layer(&file).to_result().cloned().map(Tunable::Layer)
        } else {
            self.preset(&file).to_result().cloned().map(Tunable::Preset)
        };
        let first = |errors: Vec<lookout_schema::Diagnostic>| errors.into_iter().next().map(|it| it.message);
        Some((file, resolved.map_err(|errors| first(errors).unwrap_or_default())))
    }
}

impl GameTuning {
    /// One for each preset and layer of the game, as of the last [`update`](Self::update).
    pub fn rows(&self) -> &[TuningRow] {
        &self.rows
    }

    /// Returns what to send now. `fetch` gives the game's own copy of something that it has.
    pub fn update(
        &mut self,
        project: &Project,
        in_game: Vec<InGame>,
        mut fetch: impl FnMut(&InGame) -> Option<Tunable>,
    ) -> Vec<Tunable> {
        let (document, mut to_send) = (project.document(), Vec::new());
        if self.seen.as_ref().is_some_and(|(known, had)| known == document && *had == in_game) {
            return to_send;
        }
        self.rows.clear();
        for running in &in_game {
            let InGame { kind, name, .. } = running;
            let entry = self.entries.entry((*kind, name.clone())).or_insert_with(|| {
                let stored = project.as_stored().tunable(*kind, name).and_then(|(_, it)| it.ok());
                let (untouched, delivery) = (stored.map(|it| it.revision()), Delivery::Unsent);
                Entry { untouched, is_edited: false, loaded: None, sent: None, delivery }
            });
            // A game that only lost its connection still has what it was sent.
            let has_ours = entry.sent.as_ref().is_some_and(|sent| sent.revision() == running.revision);
            if entry.delivery != Delivery::Waiting && !has_ours {
                entry.loaded = fetch(running).or(entry.loaded.take());
            }
            let (file, own) = document.tunable(*kind, name).unzip();
            let standing = match own {
                None => Standing::Missing,
                Some(Err(error)) => Standing::Invalid(error),
                Some(Ok(own)) => entry.follow(own, running.revision, &mut to_send),
            };
            let mut changes = Vec::new();
            let is_ours = matches!(standing, Standing::Tried | Standing::Sent) || has_ours;
            if let Some((loaded, sent)) = entry.loaded.as_ref().zip(entry.sent.as_ref()).filter(|_| is_ours) {
                differences(Path::default(), Some(&loaded.settings()), Some(&sent.settings()), &mut changes);
            }
            self.rows.push(TuningRow { in_game: running.clone(), file, standing, changes });
        }
        self.seen = Some((document.clone(), in_game));
        to_send
    }

    /// Has the next update send the project's file, although it was not edited.
    pub fn send(&mut self, kind: Kind, name: &Name) {
        if let Some(entry) = self.entries.get_mut(&(kind, name.clone())) {
            (entry.is_edited, entry.delivery, self.seen) = (true, Delivery::Unsent, None);
        }
    }

    /// The game has linked again, so the next update sends every edited file.
    pub fn relink(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.delivery = Delivery::Unsent);
        self.seen = None;
    }
}

impl Entry {
    fn follow(&mut self, own: Tunable, in_game: u64, to_send: &mut Vec<Tunable>) -> Standing {
        let revision = own.revision();
        self.is_edited |= self.untouched != Some(revision);
        let is_sent = self.delivery != Delivery::Unsent
            && self.sent.as_ref().is_some_and(|it| it.revision() == revision);
        if self.is_edited && !is_sent {
            // What the game has is sent too while another revision is on its way there.
            let is_needed = revision != in_game || self.delivery == Delivery::Waiting;
            self.delivery = if is_needed { Delivery::Waiting } else { Delivery::Confirmed };
            self.sent = Some(own.clone());
            to_send.extend(is_needed.then_some(own));
        }
        if revision != in_game {
            // Once confirmed it is not sent again, or two editors would overwrite each other for ever.
            return if self.delivery == Delivery::Waiting { Standing::Sent } else { Standing::Differs };
        }
        if self.delivery == Delivery::Waiting && is_sent {
            self.delivery = Delivery::Confirmed;
        }
        let as_loaded = self.loaded.as_ref().is_none_or(|loaded| loaded.revision() == revision);
        if as_loaded { Standing::Same } else { Standing::Tried }
    }
}

fn differences(path: Path, from: Option<&Node>, to: Option<&Node>, found: &mut Vec<TriedChange>) {
    // The number of the format follows from the settings, and a state's look is not the game's business.
    let last = path.0.len().checked_sub(1).and_then(|depth| path.key_at(depth));
    if from == to || matches!((path.0.len(), last), (1, Some("format")) | (4, Some("colour" | "frame"))) {
        return;
    }
    let both = from.zip(to).filter(|(from, to)| from.tag() == to.tag());
    match both.filter(|(from, to)| !from.entries().is_empty() || !to.entries().is_empty()) {
        Some((from, to)) => {
            let gone = from.entries().iter().filter(|entry| to.get(&entry.key).is_none());
            for entry in to.entries().iter().chain(gone) {
                differences(path.key(&entry.key), from.get(&entry.key), to.get(&entry.key), found);
            }
        }
        None => found.push(TriedChange { path, from: from.cloned(), to: to.cloned() }),
    }
}
