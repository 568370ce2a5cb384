//! An editor's two threads for one game: one greets it and replays its calls, and the other writes orders.

use std::{
    convert::Infallible,
    net::IpAddr,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread,
    time::Duration,
};

use super::{Game, Revision, Status, listener::Hub};
use crate::{
    Layer, Preset, World,
    link::{
        Ending,
        message::{Greeting, ToEditor, ToGame},
        wire::{MOST_FROM_EDITOR, MOST_FROM_GAME, Reader, Socket, Writer, one_line},
    },
    world::{Call, Window},
};

/// Between two batches of orders, so that a drag costs the game one reload a frame at most.
const ORDER_INTERVAL: Duration = Duration::from_millis(15);

pub(super) fn serve(socket: &Arc<Socket>, from: IpAddr, hub: &Arc<Hub>) {
    let (mut reader, mut who) = (Reader::new(socket), "a program".to_owned());
    let game = match greet(socket, &mut reader, from, hub, &mut who) {
        Ok(game) => game,
        Err(ending) => {
            if ending != Ending::Closed {
                hub.report_refusal(format!("{who} at {from} {ending}"));
            }
            return socket.end(&ending);
        }
    };
    let mut replica = Replica { window: None, status: Status::default() };
    // A call that no real game could make must cost the connection, and not the editor.
    let followed = catch_unwind(AssertUnwindSafe(|| follow(socket, &mut reader, &game, hub, &mut replica)));
    let Err(ending) = followed.unwrap_or_else(|_| Err(Ending::damaged("it cannot be replayed")));
    replica.status.ended = Some(ending.clone());
    hub.remove(&game);
    replica.publish(&game, hub);
    socket.end(&ending);
}

fn greet(
    socket: &Socket,
    reader: &mut Reader,
    from: IpAddr,
    hub: &Hub,
    who: &mut String,
) -> Result<Game, Ending> {
    let editor = Greeting::new("", "");
    socket.send(&editor)?;
    let greeting = reader.greeting()?;
    let name = one_line(&greeting.name);
    *who = format!("the game `{name}`");
    Greeting::check_versions(&greeting, &editor)?;
    if !same_token(&greeting.token, &hub.token) {
        return Err(Ending::refused("the token is wrong"));
    }
    let game = Game::new(name, from);
    hub.admit(&game)?;
    Ok(game)
}

/// It takes as long wherever they differ, so that a guess learns nothing from the time.
fn same_token(given: &str, token: &str) -> bool {
    let differences = given.bytes().zip(token.bytes()).fold(0, |bits, (one, other)| bits | (one ^ other));
    given.len() == token.len() && differences == 0
}

fn follow(
    socket: &Arc<Socket>,
    reader: &mut Reader,
    game: &Game,
    hub: &Arc<Hub>,
    replica: &mut Replica,
) -> Result<Infallible, Ending> {
    socket.send(&ToGame::Welcome)?;
    reader.trust(MOST_FROM_GAME)?;
    let shared = (Arc::clone(socket), game.clone(), Arc::clone(hub));
    thread::Builder::new()
        .name("lookout writer".into())
        .spawn(move || write(&shared.0, &shared.1, &shared.2))?;
    loop {
        let (mut frame, mut start, mut retuned) = (reader.frame()?, 0, false);
        let memory = hub.memory_share();
        while let Some(message) = frame.next_message::<ToEditor>()? {
            let bytes = frame.read - std::mem::replace(&mut start, frame.read);
            match message {
                ToEditor::Call(call) => {
                    retuned |=
                        call.holds_settings() || matches!(call, Call::RemoveGuard(_) | Call::Resume(_));
                    replica.add(call, bytes, hub.keep, memory)?;
                }
                ToEditor::Playback(report) => {
                    (replica.status.playback, replica.status.hit) = (report.playback, report.hit);
                }
                ToEditor::Refused(reason) => return Err(Ending::refused_by_peer(&reason)),
            }
        }
        if let (true, Some(window)) = (retuned, &replica.window) {
            note_revisions(window.world(), &mut replica.status);
        }
        replica.publish(game, hub);
    }
}

fn write(socket: &Socket, game: &Game, hub: &Hub) -> Result<(), Ending> {
    let mut writer = Writer::new(socket, MOST_FROM_EDITOR);
    while let Some(orders) = game.next_orders() {
        if orders.is_empty() {
            (hub.wake)();
            continue;
        }
        orders.into_iter().try_for_each(|order| writer.add(&ToGame::Order(order)))?;
        writer.flush()?;
        thread::sleep(ORDER_INTERVAL);
    }
    Ok(())
}

/// The game as its calls have built it here.
struct Replica {
    /// There is none until the first snapshot.
    window: Option<Window>,
    status: Status,
}

impl Replica {
    fn add(&mut self, call: Call, bytes: usize, keep: Duration, memory: usize) -> Result<(), Ending> {
        let window = match &mut self.window {
            Some(window) => window,
            None if matches!(call, Call::Resume(_)) => self.window.insert(Window::new(keep)),
            None => return Err(Ending::damaged("it comes before any snapshot")),
        };
        window.add(call, bytes, memory).map_err(Ending::refused)
    }

    fn publish(&self, game: &Game, hub: &Hub) {
        let capture = self.window.as_ref().map(Window::capture).filter(|capture| capture.steps() > 0);
        if game.publish(&self.status, capture.cloned()) {
            (hub.wake)();
        }
    }
}

/// An edit is confirmed by coming back among the game's calls.
fn note_revisions(world: &World, status: &mut Status) {
    let of_layer = |layer: &Layer| Revision { name: layer.name().clone(), revision: layer.revision() };
    status.layers = world.layers().iter().map(of_layer).collect();
    (status.presets, status.own_layers) = (Vec::new(), Vec::new());
    let mut seen = Vec::<&Preset>::new();
    for preset in world.guards().filter_map(|guard| guard.preset()) {
        if seen.iter().any(|other| other.same(preset)) {
            continue;
        }
        seen.push(preset);
        let base = Revision { name: preset.name().clone(), revision: preset.base().revision() };
        if !status.presets.contains(&base) {
            status.presets.push(base);
        }
        for layer in preset.layers().iter().map(of_layer) {
            if !status.layers.contains(&layer) && !status.own_layers.contains(&layer) {
                status.own_layers.push(layer);
            }
        }
    }
}
