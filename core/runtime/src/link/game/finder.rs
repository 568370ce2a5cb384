//! The thread that looks for editors, and connects to each one that the game is not linked to.

use std::{
    io,
    path::PathBuf,
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Editors, Link, Queue,
    connection::{Connection, EditorId, Incoming},
};
use crate::link::{
    Ending,
    port_file::{self, Endpoint},
    wire::one_line,
};

const INTERVAL: Duration = Duration::from_millis(250);
/// How long to leave an editor alone after either side refused the other.
const AFTER_REFUSAL: Duration = Duration::from_secs(5);
const MOST_EDITORS: usize = 4;

enum Search {
    Folder(PathBuf),
    Given(Endpoint),
}

pub(super) struct Finder {
    name: String,
    search: Search,
    inbox: SyncSender<Incoming>,
    connections: Vec<(Endpoint, JoinHandle<Ending>)>,
    refused: Vec<(Endpoint, Instant)>,
    next_id: EditorId,
}

impl Finder {
    /// Searches until `stopped` closes. Editors that are open already get their queues at once, and so miss no step.
    pub fn start(
        link: Link,
        inbox: SyncSender<Incoming>,
        stopped: Receiver<()>,
    ) -> io::Result<Vec<(EditorId, Queue)>> {
        let search = match link.editors {
            Editors::OfThisUser => Search::Folder(port_file::usual_folder()?),
            Editors::InFolder(folder) => Search::Folder(folder),
            Editors::At(endpoint) => Search::Given(endpoint),
        };
        let name = one_line(&link.name);
        let mut finder =
            Self { name, search, inbox, connections: Vec::new(), refused: Vec::new(), next_id: 0 };
        let mut queues = Vec::new();
        finder.connect(|editor, queue| {
            queues.push((editor, queue));
            None
        });
        thread::Builder::new().name("lookout finder".into()).spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                finder.collect_ended();
                finder.connect(|_, queue| Some(queue));
            }
        })?;
        Ok(queues)
    }

    fn collect_ended(&mut self) {
        self.refused.retain(|(_, when)| when.elapsed() < AFTER_REFUSAL);
        for (endpoint, thread) in self.connections.extract_if(.., |(_, thread)| thread.is_finished()) {
            if !matches!(thread.join(), Ok(Ending::Closed)) {
                self.refused.push((endpoint, Instant::now()));
            }
        }
    }

    /// A queue that `offer` gives back reaches the game once its editor has let the game in.
    fn connect(&mut self, mut offer: impl FnMut(EditorId, Queue) -> Option<Queue>) {
        let endpoints = match &self.search {
            Search::Folder(folder) => port_file::editors(folder),
            Search::Given(endpoint) => vec![endpoint.clone()],
        };
        for endpoint in endpoints {
            let mut known =
                self.connections.iter().map(|it| &it.0).chain(self.refused.iter().map(|it| &it.0));
            if self.connections.len() >= MOST_EDITORS || known.any(|known| *known == endpoint) {
                continue;
            }
            self.next_id += 1;
            let (queue, parcels) = Queue::new();
            let queue = offer(self.next_id, queue);
            let connection = Connection {
                editor: self.next_id,
                endpoint: endpoint.clone(),
                name: self.name.clone(),
                inbox: self.inbox.clone(),
            };
            let thread = thread::Builder::new().name("lookout reader".into());
            if let Ok(thread) = thread.spawn(move || connection.run(queue, parcels)) {
                self.connections.push((endpoint, thread));
            }
        }
    }
}
