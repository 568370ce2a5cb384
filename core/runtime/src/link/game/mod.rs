//! The game's side. What is in this file runs inside its frames, so it never waits and never touches a socket.

mod connection;
mod finder;
mod pause;
mod queue;

use std::{
    collections::{BTreeSet, VecDeque},
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use connection::{EditorId, Incoming};
use finder::Finder;
use pause::Pauses;
use queue::Queue;

use super::{
    message::{Edit, Order},
    port_file::Endpoint,
};
use crate::{Name, World, world::Call};

/// Orders that wait for the game's next frame. With this many, editors wait in turn.
const INBOX: usize = 64;
/// A world remembers each preset and layer that it is sent, for guards that are added later.
const MOST_EDITED: usize = 256;
const MOST_MESSAGES: usize = 32;
/// Calls are handed over at this [weight](Call::weight), even if no step has finished.
const FULL_BATCH: usize = 16_384;
const FINISH_TIME: Duration = Duration::from_secs(1);

/// How a world links: under what name, and to whom. A name alone will do for an editor on this machine.
///
/// ```no_run
/// # use lookout_runtime::{World, link::Link};
/// # let mut world = World::new(7);
/// world.link(Link::new("Heist on the handheld").at("192.168.1.20:7400", "the editor's token"));
/// ```
#[derive(Clone, Debug)]
pub struct Link {
    name: String,
    editors: Editors,
}

#[derive(Clone, Debug)]
enum Editors {
    OfThisUser,
    InFolder(PathBuf),
    At(Endpoint),
}

impl Link {
    /// To every editor that this user has open. They list the game under this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), editors: Editors::OfThisUser }
    }

    /// Only to the editor at this `HOST:PORT`, which shows its token. The link is not encrypted.
    #[must_use]
    pub fn at(self, address: impl Into<String>, token: impl Into<String>) -> Self {
        Self { editors: Editors::At(Endpoint { address: address.into(), token: token.into() }), ..self }
    }

    /// Only to the editors whose port files are in this folder. See [`ListenOptions::folder`](super::ListenOptions::folder).
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { editors: Editors::InFolder(folder.into()), ..self }
    }
}

impl From<&str> for Link {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// A world's running link.
#[derive(Debug)]
pub(crate) struct Linked {
    /// The lock is never taken. It only keeps a world `Sync`.
    inbox: Mutex<Receiver<Incoming>>,
    /// Dropping it ends the search for editors.
    _finding: Sender<()>,
    queues: Vec<(EditorId, Queue)>,
    /// The calls that have not been handed over.
    batch: Vec<Call>,
    batch_weight: usize,
    pauses: Pauses,
    /// The names of the presets and layers that editors have sent.
    edited: BTreeSet<Name>,
    log: VecDeque<String>,
    /// A retry that fails in the same way is not logged again.
    last_logged: String,
}

impl Linked {
    pub fn start(link: Link) -> Self {
        let ((to_game, inbox), (finding, stopped)) = (mpsc::sync_channel(INBOX), mpsc::channel());
        let mut linked = Self {
            inbox: Mutex::new(inbox),
            _finding: finding,
            queues: Vec::new(),
            batch: Vec::new(),
            batch_weight: 0,
            pauses: Pauses::default(),
            edited: BTreeSet::new(),
            log: VecDeque::new(),
            last_logged: String::new(),
        };
        match Finder::start(link, to_game, stopped) {
            Ok(queues) => linked.queues = queues,
            Err(error) => linked.log(format!("the link cannot start: {error}")),
        }
        linked
    }

    pub fn finish(mut self) {
        self.hand_over();
        let Self { inbox, _finding, queues, .. } = self;
        drop((_finding, queues));
        // Each thread holds a sender, so the inbox closes when the last one ends.
        let (inbox, started) = (inbox.into_inner().unwrap_or_else(PoisonError::into_inner), Instant::now());
        while FINISH_TIME.checked_sub(started.elapsed()).is_some_and(|left| inbox.recv_timeout(left).is_ok())
        {
        }
    }

    /// Whether any editor is taking calls.
    pub fn is_watched(&self) -> bool {
        self.queues.iter().any(|(_, queue)| queue.is_flowing())
    }

    pub fn add(&mut self, call: Call) {
        self.batch_weight += call.weight();
        self.batch.push(call);
        if self.batch_weight >= FULL_BATCH {
            self.hand_over();
        }
    }

    /// Takes in what has come, and returns the edits that no later one replaces.
    pub fn receive(&mut self) -> Vec<Edit> {
        let mut edits = Vec::<Edit>::new();
        for _ in 0..INBOX {
            let inbox = self.inbox.get_mut().unwrap_or_else(PoisonError::into_inner);
            let Ok(incoming) = inbox.try_recv() else { break };
            match incoming {
                Incoming::Found(editor, queue) => self.queues.push((editor, queue)),
                Incoming::Log(line) => self.log(line),
                Incoming::Order(_, Order::Edit(edit), _) => {
                    if self.make_room_for(&edit) {
                        edits.retain(|earlier| !edit.replaces(earlier));
                        edits.push(edit);
                    } else {
                        self.log(format!(
                            "an edit was refused: {MOST_EDITED} presets and layers have been sent"
                        ));
                    }
                }
                Incoming::Order(editor, order, heard) => self.pauses.take_order(editor, order, heard),
                Incoming::Ended(editor) => {
                    self.queues.retain(|(id, _)| *id != editor);
                    self.pauses.forget(editor);
                }
            }
        }
        self.pauses.end_if_quiet();
        edits
    }

    fn make_room_for(&mut self, edit: &Edit) -> bool {
        let name = match edit {
            Edit::Preset(preset) => preset.name(),
            Edit::Layer(layer) => layer.name(),
            Edit::Layers(_) => return true,
        };
        self.edited.contains(name) || self.edited.len() < MOST_EDITED && self.edited.insert(name.clone())
    }

    pub fn needs_snapshot(&self) -> bool {
        self.queues.iter().any(|(_, queue)| queue.needs_snapshot())
    }

    /// `snapshot` is the world after every call so far.
    pub fn resume_from(&mut self, snapshot: World) {
        self.hand_over();
        let calls = Arc::new(vec![Call::Resume(Box::new(snapshot))]);
        for (_, queue) in self.queues.iter_mut().filter(|(_, queue)| queue.needs_snapshot()) {
            queue.resume(Arc::clone(&calls));
        }
    }

    pub fn step_finished(&mut self, world: &World) {
        self.pauses.step_finished(world);
        self.hand_over();
        self.report_pause();
    }

    pub fn stop_if_asked(&mut self) -> bool {
        let stopped = self.pauses.stop_if_asked();
        // A running game hands over once a frame, when its step finishes.
        if stopped {
            self.hand_over();
        }
        self.report_pause();
        stopped
    }

    pub fn next_message(&mut self) -> Option<String> {
        self.log.pop_front()
    }

    fn hand_over(&mut self) {
        if self.batch.is_empty() {
            return;
        }
        let next = Vec::with_capacity(self.batch.len());
        let calls = Arc::new(std::mem::replace(&mut self.batch, next));
        let weight = std::mem::take(&mut self.batch_weight);
        for (_, queue) in &mut self.queues {
            queue.send_calls(&calls, weight);
        }
    }

    fn report_pause(&mut self) {
        let report = self.pauses.report();
        for (_, queue) in &mut self.queues {
            queue.send_pause(&report);
        }
    }

    fn log(&mut self, line: String) {
        if line != self.last_logged {
            self.last_logged.clone_from(&line);
            self.log.push_back(line);
        }
        if self.log.len() > MOST_MESSAGES {
            self.log.pop_front();
        }
    }
}
