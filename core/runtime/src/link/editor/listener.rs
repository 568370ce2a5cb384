//! The port that games connect to.

use std::{
    fmt, io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream},
    path::PathBuf,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use super::{Game, connection};
use crate::link::{
    Ending,
    port_file::{self, PortFile},
    wire::{Socket, lock},
};

/// Linked or still greeting. Any more are hung up on, and try again.
const MOST_CONNECTIONS: usize = 32;
const MOST_GAMES: usize = 16;
const MOST_NEWS: usize = 64;
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;

/// How to listen. The default is for games that this user runs on this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListenOptions {
    /// Loopback and a port that the system picks, unless games on other machines are to link.
    pub address: SocketAddr,
    /// What a game must know to link: 8 to 200 printable ASCII characters. A random one by default.
    pub token: Option<String>,
    /// Where games look for the port file: by default `LOOKOUT_LINK_DIR`, or else `.lookout/link` in the home folder.
    pub folder: Option<PathBuf>,
    /// How much of each game's run is kept. Ten minutes by default.
    pub keep: Duration,
    /// The bytes that linked games' captures share, even if that keeps less. 200 MB by default.
    pub memory: usize,
}

impl Default for ListenOptions {
    fn default() -> Self {
        let (address, keep) = ((Ipv4Addr::LOCALHOST, 0).into(), Duration::from_secs(600));
        Self { address, token: None, folder: None, keep, memory: 200_000_000 }
    }
}

/// What [`Listener::poll`] returns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum News {
    /// A game has linked. One that restarts or links again is a new [`Game`], perhaps with the same name.
    Joined(Game),
    /// Something connected and was not let in. The text says who and why.
    Refused(String),
}

/// Waits for games, on threads of its own. Dropping it hangs up on them, and they carry on.
///
/// ```no_run
/// # use lookout_runtime::link::{ListenOptions, Listener, News};
/// let (wake, woken) = std::sync::mpsc::sync_channel(1);
/// let listener = Listener::open(ListenOptions::default(), move || _ = wake.try_send(()))?;
/// for () in woken {
///     for news in listener.poll() {
///         if let News::Joined(game) = news {
///             println!("{} has linked", game.name());
///         }
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Listener {
    address: SocketAddr,
    hub: Arc<Hub>,
    _port_file: Option<PortFile>,
}

/// What a listener shares with its threads.
pub(super) struct Hub {
    pub token: String,
    pub keep: Duration,
    memory: usize,
    pub wake: Box<dyn Fn() + Send + Sync>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    closed: bool,
    sockets: Vec<Arc<Socket>>,
    games: Vec<Game>,
    news: Vec<News>,
    /// A game that tries again and fails in the same way is no news.
    last_refusal: String,
}

impl Listener {
    /// Starts to listen, and tells games on this machine where.
    ///
    /// `wake` is called from other threads when it is worth calling [`poll`](Self::poll): there is news, a
    /// game's [`status`](Game::status) has changed, a pause needs renewing, or there are steps that the last
    /// call of [`Game::capture`] did not have. So a game whose capture nobody asks for wakes nobody.
    pub fn open(options: ListenOptions, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let token = options.token.map_or_else(random_token, checked_token)?;
        let port = TcpListener::bind(options.address).map_err(|error| about(options.address, &error))?;
        let address = port.local_addr()?;
        let local = own_address(address);
        let port_file = if local.ip().is_loopback() {
            let folder = options.folder.map_or_else(port_file::usual_folder, Ok)?;
            Some(PortFile::write(&folder, local, &token).map_err(|error| about(folder.display(), &error))?)
        } else {
            None
        };
        let (keep, memory) = (options.keep, options.memory);
        let hub = Arc::new(Hub { token, keep, memory, wake: Box::new(wake), state: Mutex::default() });
        let shared = Arc::clone(&hub);
        thread::Builder::new().name("lookout listener".into()).spawn(move || accept(&port, &shared))?;
        Ok(Self { address, hub, _port_file: port_file })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a game on another machine passes to [`Link::at`](crate::link::Link::at).
    pub fn token(&self) -> &str {
        &self.hub.token
    }

    /// What has happened since the last call. It never waits.
    ///
    /// It also tells games that the editor still responds. Without it, their pauses end after three seconds.
    pub fn poll(&self) -> Vec<News> {
        let mut state = lock(&self.hub.state);
        state.games.iter().for_each(Game::send_heartbeat);
        std::mem::take(&mut state.news)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut state = lock(&self.hub.state);
        state.closed = true;
        state.sockets.iter().for_each(|socket| socket.close());
        drop(state);
        // Only a connection wakes the thread that waits for one.
        let _ = TcpStream::connect_timeout(&own_address(self.address), Duration::from_millis(100));
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Listener").field(&self.address).finish()
    }
}

impl Hub {
    pub fn admit(&self, game: &Game) -> Result<(), Ending> {
        let mut state = lock(&self.state);
        let unclaimed = state.news.iter().filter(|news| matches!(news, News::Joined(_))).count();
        if state.games.len().max(unclaimed) >= MOST_GAMES {
            return Err(Ending::refused(format!("the editor already has {MOST_GAMES} games")));
        }
        state.games.push(game.clone());
        state.news.push(News::Joined(game.clone()));
        state.last_refusal.clear();
        drop(state);
        (self.wake)();
        Ok(())
    }

    pub fn report_refusal(&self, text: String) {
        let mut state = lock(&self.state);
        if state.last_refusal != text && state.news.len() < MOST_NEWS {
            state.last_refusal.clone_from(&text);
            state.news.push(News::Refused(text));
            drop(state);
            (self.wake)();
        }
    }

    pub fn remove(&self, game: &Game) {
        lock(&self.state).games.retain(|other| other != game);
    }

    /// The bytes that one game's capture may take.
    pub fn memory_share(&self) -> usize {
        self.memory / lock(&self.state).games.len().max(1)
    }
}

fn accept(port: &TcpListener, hub: &Arc<Hub>) {
    loop {
        let accepted = port.accept();
        let mut state = lock(&hub.state);
        if state.closed {
            return;
        }
        let Ok((stream, from)) = accepted else {
            // The system is short of something, and asking again at once would spin.
            drop(state);
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        if state.sockets.len() >= MOST_CONNECTIONS {
            continue;
        }
        let socket = Socket::new(stream);
        let (hub, served) = (Arc::clone(hub), Arc::clone(&socket));
        let thread = thread::Builder::new().name("lookout reader".into()).spawn(move || {
            connection::serve(&served, from.ip(), &hub);
            lock(&hub.state).sockets.retain(|other| !Arc::ptr_eq(other, &served));
        });
        if thread.is_ok() {
            state.sockets.push(socket);
        }
    }
}

/// How this machine reaches a port that it has bound.
fn own_address(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V4(_) | IpAddr::V6(_) => bound,
    }
}

fn random_token() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn checked_token(token: String) -> io::Result<String> {
    if TOKEN_LENGTHS.contains(&token.len()) && token.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Ok(token);
    }
    let (least, most) = TOKEN_LENGTHS.into_inner();
    let fault = format!("a token is {least} to {most} printable ASCII characters");
    Err(io::Error::new(io::ErrorKind::InvalidInput, fault))
}

fn about(subject: impl fmt::Display, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{subject}: {error}"))
}
