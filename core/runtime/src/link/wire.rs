//! Messages over TCP, with the limits that keep a peer from costing more than it should.
//!
//! A frame is its length, that length inverted, a CRC-32, and then any number of CBOR messages.

use std::{
    fmt,
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::message::{Greeting, Refusal};

/// The most bytes in one message from a game. The largest is a snapshot, at about 1.5 KB a guard.
pub(super) const MOST_FROM_GAME: usize = 8 << 20;
/// The most bytes in one message from an editor. The largest is a preset.
pub(super) const MOST_FROM_EDITOR: usize = 1 << 20;
const MOST_IN_GREETING: usize = 4 << 10;
/// A frame takes no more messages once it is this long.
const FULL_FRAME: usize = 256 << 10;

/// A peer earns one unit of traffic in this time. A frame costs one, and one more for each [`UNIT_BYTES`].
const UNIT_TIME: Duration = Duration::from_millis(1);
const UNIT_BYTES: usize = 32 << 10;
/// How much a peer that is sending can save up.
const BURST: Duration = Duration::from_secs(4);

/// How long a peer has for its part of the greeting.
pub(super) const GREETING_TIME: Duration = Duration::from_secs(5);
/// How long a refused peer has to take the reason.
const REFUSAL_TIME: Duration = Duration::from_millis(500);

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The other side closed it, or was killed.
    Closed,
    /// This side dropped it, for this reason.
    Refused(String),
    /// The other side dropped it, and gave this reason.
    RefusedByPeer(String),
}

impl Ending {
    pub(super) fn refused(reason: impl AsRef<str>) -> Self {
        Self::Refused(one_line(reason.as_ref()))
    }

    pub(super) fn refused_by_peer(reason: &str) -> Self {
        Self::RefusedByPeer(one_line(reason))
    }

    pub(super) fn damaged(fault: impl fmt::Display) -> Self {
        Self::refused(format!("a message is damaged: {fault}"))
    }
}

/// It follows the other side's name.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Closed => f.write_str("has gone"),
            Self::Refused(reason) => write!(f, "was refused: {reason}"),
            Self::RefusedByPeer(reason) => write!(f, "refused the link: {reason}"),
        }
    }
}

impl From<io::Error> for Ending {
    fn from(_: io::Error) -> Self {
        Self::Closed
    }
}

/// A peer's text, made fit for a log or a list.
pub(super) fn one_line(text: &str) -> String {
    text.chars().take(300).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Nothing that the link keeps under a lock is left half changed by a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn encode(message: &impl Serialize, into: &mut Vec<u8>) {
    // Neither writing to memory nor serialising plain data can fail.
    let _ = ciborium::into_writer(message, into);
}

fn cost(frame_bytes: usize) -> Duration {
    UNIT_TIME * (1 + frame_bytes / UNIT_BYTES) as u32
}

fn oversized(bytes: usize, most: usize) -> Ending {
    Ending::refused(format!("a message of {bytes} bytes is over the limit of {most}"))
}

/// A connection that one thread reads while another writes.
#[derive(Debug)]
pub(super) struct Socket {
    stream: TcpStream,
    writing: Mutex<()>,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Arc<Self> {
        // Without it the link is slower, and no less right.
        let _ = stream.set_nodelay(true);
        Arc::new(Self { stream, writing: Mutex::new(()) })
    }

    /// Sends one message in a frame of its own.
    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        let mut payload = Vec::new();
        encode(message, &mut payload);
        self.send_frame(&payload)
    }

    fn send_frame(&self, payload: &[u8]) -> io::Result<()> {
        let length = payload.len() as u32;
        let header = [length, !length, crc32fast::hash(payload)].map(u32::to_le_bytes);
        let frame = [header.as_flattened(), payload].concat();
        let _turn = lock(&self.writing);
        (&self.stream).write_all(&frame)
    }

    /// Lets the peer read what was sent, and then the end.
    pub fn finish_sending(&self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Wakes both threads, whatever they wait for.
    pub fn close(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    /// Closes it, first giving the peer the reason if this side refused it and it is still reading.
    pub fn end(self: &Arc<Self>, ending: &Ending) {
        if let Ending::Refused(reason) = ending {
            thread::scope(|scope| {
                // The write may never return, until the socket is closed under it.
                let _ = thread::Builder::new().spawn_scoped(scope, || {
                    let _ = self.send(&Refusal::Refused(reason));
                    self.finish_sending();
                });
                // Closing with bytes unread would reset the connection, and the reason could be lost.
                let mut rest = Timed { socket: self, deadline: Some(Instant::now() + REFUSAL_TIME) };
                let _ = io::copy(&mut rest, &mut io::sink());
                self.close();
            });
        }
        self.close();
    }
}

/// A deadline for all reads together, so that a trickle of bytes cannot put it off.
struct Timed<'a> {
    socket: &'a Socket,
    deadline: Option<Instant>,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(deadline) = self.deadline {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
            self.socket.stream.set_read_timeout(Some(left))?;
        }
        (&self.socket.stream).read(buffer)
    }
}

/// Takes frames from a peer. Until [`trust`](Self::trust), they must be small and come soon.
pub(super) struct Reader<'a> {
    from: Timed<'a>,
    most: usize,
    /// The traffic that the peer has earned and not spent.
    credit: Duration,
    last_frame: Instant,
}

impl<'a> Reader<'a> {
    pub fn new(socket: &'a Socket) -> Self {
        let now = Instant::now();
        let from = Timed { socket, deadline: Some(now + GREETING_TIME) };
        Self { from, most: MOST_IN_GREETING, credit: BURST, last_frame: now }
    }

    pub fn greeting(&mut self) -> Result<Greeting, Ending> {
        self.frame()?.next_message()?.ok_or_else(|| Ending::damaged("it has no greeting"))
    }

    /// From now on a message may have `most` bytes, and the peer may stop for as long as a debugger holds it.
    pub fn trust(&mut self, most: usize) -> io::Result<()> {
        (self.most, self.from.deadline) = (most + FULL_FRAME, None);
        self.from.socket.stream.set_read_timeout(None)
    }

    pub fn frame(&mut self) -> Result<Frame, Ending> {
        let mut header = [[0; 4]; 3];
        self.from.read_exact(header.as_flattened_mut()).map_err(|error| self.cut_short(&error))?;
        let [length, inverted, checksum] = header.map(u32::from_le_bytes);
        if length != !inverted {
            return Err(Ending::damaged("it does not begin as a Lookout message does"));
        }
        if length as usize > self.most {
            return Err(oversized(length as usize, self.most));
        }
        self.spend(cost(length as usize))?;
        // Memory is taken as the bytes come, and not on the peer's word.
        let mut bytes = Vec::new();
        (&mut self.from)
            .take(length.into())
            .read_to_end(&mut bytes)
            .map_err(|error| self.cut_short(&error))?;
        if bytes.len() < length as usize {
            return Err(Ending::Closed);
        }
        if crc32fast::hash(&bytes) != checksum {
            return Err(Ending::damaged("its checksum is wrong"));
        }
        Ok(Frame { bytes, read: 0, scratch: vec![0; 4096] })
    }

    fn cut_short(&self, error: &io::Error) -> Ending {
        let timed_out = matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock);
        if timed_out && self.from.deadline.is_some() {
            Ending::refused(format!("it did not greet within {} s", GREETING_TIME.as_secs()))
        } else {
            Ending::Closed
        }
    }

    fn spend(&mut self, cost: Duration) -> Result<(), Ending> {
        let earned = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        // One long wait counts in full, because what piled up while this side was stopped is no flood.
        let credit = (self.credit + earned).min(BURST).max(self.credit).max(earned);
        self.credit = credit.checked_sub(cost).ok_or_else(flooding)?;
        Ok(())
    }
}

pub(super) fn flooding() -> Ending {
    Ending::refused("it floods the link with messages")
}

/// The messages of one frame.
pub(super) struct Frame {
    bytes: Vec<u8>,
    /// How many of the bytes have been read.
    pub read: usize,
    scratch: Vec<u8>,
}

impl Frame {
    pub fn next_message<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Ending> {
        let mut rest = &self.bytes[self.read..];
        if rest.is_empty() {
            return Ok(None);
        }
        let message = ciborium::from_reader_with_buffer(&mut rest, &mut self.scratch);
        self.read = self.bytes.len() - rest.len();
        message.map(Some).map_err(|error| match error {
            ciborium::de::Error::Semantic(_, fault) => Ending::damaged(fault),
            _ => Ending::damaged("it cannot be read"),
        })
    }
}

/// Gathers messages into frames, and sends them at half the rate that counts as a flood.
pub(super) struct Writer<'a> {
    socket: &'a Socket,
    most: usize,
    payload: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub fn new(socket: &'a Socket, most: usize) -> Self {
        Self { socket, most, payload: Vec::new() }
    }

    pub fn add(&mut self, message: &impl Serialize) -> Result<(), Ending> {
        let before = self.payload.len();
        encode(message, &mut self.payload);
        let bytes = self.payload.len() - before;
        if bytes > self.most {
            return Err(oversized(bytes, self.most));
        }
        if self.payload.len() >= FULL_FRAME { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Ending> {
        if !self.payload.is_empty() {
            self.socket.send_frame(&self.payload)?;
            thread::sleep(2 * cost(self.payload.len()));
            self.payload.clear();
        }
        Ok(())
    }
}
