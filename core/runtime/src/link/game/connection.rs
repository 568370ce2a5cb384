//! A game's two threads for one editor: one greets it and reads its orders, and the other writes the calls.

use std::{
    io,
    net::{TcpStream, ToSocketAddrs},
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use super::queue::{Contents, Parcel, Queue};
use crate::{
    link::{
        Ending,
        message::{Greeting, Order, Refusal, ToEditor, ToGame},
        port_file::Endpoint,
        wire::{GREETING_TIME, MOST_FROM_EDITOR, MOST_FROM_GAME, Reader, Socket, Writer, flooding},
    },
    world::Call,
};

/// An editor sends a few orders in a frame, and never more than it queues.
const MOST_ORDERS_IN_FRAME: usize = 1024;
/// How long an editor has to read the last calls and hang up.
const LINGER: Duration = Duration::from_secs(10);

pub(super) type EditorId = u64;

/// What the threads tell the game.
#[derive(Debug)]
pub(super) enum Incoming {
    Found(EditorId, Queue),
    /// With the time at which it came.
    Order(EditorId, Order, Instant),
    Ended(EditorId),
    Log(String),
}

#[derive(Clone)]
pub(super) struct Connection {
    pub editor: EditorId,
    pub endpoint: Endpoint,
    pub name: String,
    pub inbox: SyncSender<Incoming>,
}

impl Connection {
    /// `queue` is there unless the game has it already.
    pub fn run(self, queue: Option<Queue>, parcels: Receiver<Parcel>) -> Ending {
        let socket = match self.connect() {
            Ok(stream) => Socket::new(stream),
            Err(error) => {
                self.tell(Incoming::Ended(self.editor));
                self.log(format_args!("cannot be reached: {error}"));
                return Ending::Closed;
            }
        };
        let (Ok(ending) | Err(ending)) = self.talk(&socket, queue, parcels);
        self.log(&ending);
        socket.end(&ending);
        self.tell(Incoming::Ended(self.editor));
        ending
    }

    fn connect(&self) -> io::Result<TcpStream> {
        let mut last = Err(io::ErrorKind::AddrNotAvailable.into());
        for address in self.endpoint.address.to_socket_addrs()? {
            last = last.or_else(|_| TcpStream::connect_timeout(&address, GREETING_TIME));
        }
        last
    }

    fn talk(
        &self,
        socket: &Arc<Socket>,
        queue: Option<Queue>,
        parcels: Receiver<Parcel>,
    ) -> Result<Ending, Ending> {
        let mut reader = Reader::new(socket);
        self.greet(socket, &mut reader)?;
        reader.trust(MOST_FROM_EDITOR)?;
        self.log("is linked");
        if let Some(queue) = queue {
            self.tell(Incoming::Found(self.editor, queue));
        }
        let ((_reading, read), (report_fault, fault)) = (mpsc::channel::<()>(), mpsc::channel());
        // The copy of the connection tells a game that unlinks when the thread has ended.
        let (connection, socket) = (self.clone(), Arc::clone(socket));
        thread::Builder::new().name("lookout writer".into()).spawn(move || {
            let _connection = connection;
            if let Err(Ending::Refused(reason)) = write(&socket, &parcels) {
                let _ = report_fault.send(Ending::Refused(reason.clone()));
                let _ = socket.send(&Refusal::Refused(&reason));
            }
            socket.finish_sending();
            if read.recv_timeout(LINGER) == Err(mpsc::RecvTimeoutError::Timeout) {
                socket.close();
            }
        })?;
        let Err(ending) = self.read(&mut reader);
        Ok(fault.try_recv().unwrap_or(ending))
    }

    fn greet(&self, socket: &Socket, reader: &mut Reader) -> Result<(), Ending> {
        let (editor, game) = (reader.greeting()?, Greeting::new(&self.name, &self.endpoint.token));
        socket.send(&game)?;
        Greeting::check_versions(&game, &editor)?;
        match reader.frame()?.next_message()? {
            Some(ToGame::Welcome) => Ok(()),
            Some(ToGame::Refused(reason)) => Err(Ending::refused_by_peer(&reason)),
            Some(ToGame::Order(_)) | None => Err(Ending::damaged("it comes before the welcome")),
        }
    }

    fn read(&self, reader: &mut Reader) -> Result<std::convert::Infallible, Ending> {
        loop {
            let (mut frame, mut orders) = (reader.frame()?, 0);
            while let Some(message) = frame.next_message()? {
                orders += 1;
                match message {
                    ToGame::Order(_) if orders > MOST_ORDERS_IN_FRAME => return Err(flooding()),
                    ToGame::Order(order) => self.tell(Incoming::Order(self.editor, order, Instant::now())),
                    ToGame::Refused(reason) => return Err(Ending::refused_by_peer(&reason)),
                    ToGame::Welcome => return Err(Ending::damaged("it is a second welcome")),
                }
            }
        }
    }

    /// Waits while the inbox is full. A game that has unlinked hears nothing.
    fn tell(&self, incoming: Incoming) {
        let _ = self.inbox.send(incoming);
    }

    fn log(&self, what: impl std::fmt::Display) {
        self.tell(Incoming::Log(format!("the editor at {} {what}", self.endpoint.address)));
    }
}

/// Writes until the game lets go of the queue.
fn write(socket: &Socket, parcels: &Receiver<Parcel>) -> Result<(), Ending> {
    let mut writer = Writer::new(socket, MOST_FROM_GAME);
    while let Ok(first) = parcels.recv() {
        for parcel in std::iter::once(first).chain(parcels.try_iter()) {
            match &parcel.contents {
                Contents::Calls(calls) => {
                    calls.iter().try_for_each(|call| writer.add(&ToEditor::Call(call)))?
                }
                Contents::Pause(report) => writer.add(&ToEditor::<Call>::Playback(report.clone()))?,
            }
        }
        writer.flush()?;
    }
    Ok(())
}
