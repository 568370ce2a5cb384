//! One linked game, as the editor holds it.

use std::{
    fmt,
    net::IpAddr,
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::{Duration, Instant},
};

use lookout_schema::Name;

use crate::{
    Capture, GuardId, Layer, Preset,
    link::{
        Breakpoint, Ending, Playback,
        message::{Edit, Order},
        wire::{MOST_FROM_EDITOR, encode, lock},
    },
};

const HEARTBEAT: Duration = Duration::from_millis(250);
/// Orders that wait for a game that is not reading. Edits replace each other, so only steps can pile up.
const MOST_ORDERS: usize = 512;

/// A world that has linked. Clones are the same game, and are equal. No call waits for it.
///
/// Once it has [ended](Status::ended) it takes no orders, and keeps its capture until the last clone is dropped.
#[derive(Clone)]
pub struct Game(Arc<Shared>);

struct Shared {
    name: String,
    address: IpAddr,
    state: Mutex<State>,
    ordered: Condvar,
}

#[derive(Default)]
struct State {
    status: Status,
    capture: Option<Capture>,
    /// Whether the capture has been asked for since it last grew.
    watched: bool,
    orders: Vec<Order>,
    has_breakpoints: bool,
    last_heartbeat: Option<Instant>,
}

/// What a game has said about itself. All of it is confirmed: nothing here is only asked for.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Whether it is standing still.
    pub playback: Playback,
    /// The breakpoint that it paused at, and who hit it.
    pub hit: Option<(GuardId, Breakpoint)>,
    /// The presets that its guards have, without their layers.
    pub presets: Vec<Revision>,
    /// The layers over every guard, in order.
    pub layers: Vec<Revision>,
    /// The other layers that single guards have.
    pub own_layers: Vec<Revision>,
    /// Why it is no longer linked.
    pub ended: Option<Ending>,
}

/// A preset or a layer that is in force in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision {
    /// Its name.
    pub name: Name,
    /// Its [`Preset::revision`] or [`Layer::revision`].
    pub revision: u64,
}

/// Why something was not sent to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is too large to send to a game: {0} bytes, and the limit is {MOST_FROM_EDITOR}")]
pub struct TooLarge(usize);

impl Game {
    pub(super) fn new(name: String, address: IpAddr) -> Self {
        Self(Arc::new(Shared { name, address, state: Mutex::default(), ordered: Condvar::new() }))
    }

    /// What the game calls itself, as one line. Two games may have the same name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The machine that it runs on.
    pub fn address(&self) -> IpAddr {
        self.0.address
    }

    /// What it has confirmed so far. A [`capture`](Self::capture) taken afterwards has every step before that.
    pub fn status(&self) -> Status {
        lock(&self.0.state).status.clone()
    }

    /// The latest stretch of its run, once it has taken a step. This is cheap, and the copy does not change.
    ///
    /// A step keeps its number in every later copy. The oldest are dropped: see [`Capture::first_step`].
    pub fn capture(&self) -> Option<Capture> {
        let mut state = lock(&self.0.state);
        state.watched = true;
        state.capture.clone()
    }

    /// Has the game [reload](crate::World::reload) this preset. [`Status::presets`] shows when it has.
    ///
    /// Call it as often as a value changes: only the newest is sent. It stays in force if the link ends.
    pub fn send_preset(&self, preset: &Preset) -> Result<(), TooLarge> {
        self.checked_order(Order::Edit(Edit::Preset(preset.clone())))
    }

    /// Has the game [reload](crate::World::reload_layer) this layer, wherever it is in use.
    pub fn send_layer(&self, layer: &Layer) -> Result<(), TooLarge> {
        self.checked_order(Order::Edit(Edit::Layer(layer.clone())))
    }

    /// Has the game [put these layers](crate::World::set_layers) over every guard, in place of the earlier ones.
    pub fn set_layers(&self, layers: &[Layer]) -> Result<(), TooLarge> {
        self.checked_order(Order::Edit(Edit::Layers(layers.to_vec())))
    }

    /// Replaces this editor's breakpoints. The game pauses after the step that hits one.
    pub fn set_breakpoints(&self, breakpoints: &[Breakpoint]) -> Result<(), TooLarge> {
        self.checked_order(Order::Breakpoints(breakpoints.to_vec()))?;
        lock(&self.0.state).has_breakpoints = !breakpoints.is_empty();
        Ok(())
    }

    /// Asks the game to stand still, for as long as [`Listener::poll`](super::Listener::poll) is being called.
    pub fn pause(&self) {
        self.order(Order::Pause);
    }

    /// Lets a paused game take one step. A running one is paused.
    pub fn step(&self) {
        self.order(Order::Step);
    }

    /// Ends the pause, whichever editor asked for it.
    pub fn resume(&self) {
        self.order(Order::Resume);
    }

    pub(super) fn send_heartbeat(&self) {
        let mut state = lock(&self.0.state);
        let matters = state.status.playback != Playback::Running || state.has_breakpoints;
        if matters && state.last_heartbeat.is_none_or(|last| last.elapsed() >= HEARTBEAT / 2) {
            state.last_heartbeat = Some(Instant::now());
            drop(state);
            self.order(Order::Heartbeat);
        }
    }

    fn checked_order(&self, order: Order) -> Result<(), TooLarge> {
        // A little more, for the word that it is wrapped in.
        let mut bytes = vec![0; 16];
        encode(&order, &mut bytes);
        if bytes.len() > MOST_FROM_EDITOR {
            return Err(TooLarge(bytes.len()));
        }
        self.order(order);
        Ok(())
    }

    fn order(&self, order: Order) {
        let mut state = lock(&self.0.state);
        state.orders.retain(|earlier| !replaces(&order, earlier));
        let is_one_too_many = matches!(order, Order::Step) && state.orders.len() >= MOST_ORDERS;
        if state.status.ended.is_none() && !is_one_too_many {
            state.orders.push(order);
            self.0.ordered.notify_one();
        }
    }

    /// Waits for orders, or returns none when a pause is due to be renewed. `None` once the game has ended.
    pub(super) fn next_orders(&self) -> Option<Vec<Order>> {
        let idle = |state: &mut State| state.orders.is_empty() && state.status.ended.is_none();
        let running = |state: &mut State| idle(state) && state.status.playback == Playback::Running;
        let state = self.0.ordered.wait_while(lock(&self.0.state), running);
        let state = state.unwrap_or_else(PoisonError::into_inner);
        let (mut state, _) =
            self.0.ordered.wait_timeout_while(state, HEARTBEAT, idle).unwrap_or_else(PoisonError::into_inner);
        state.status.ended.is_none().then(|| std::mem::take(&mut state.orders))
    }

    /// Shows what has come from the game, and returns whether the editor should be woken for it.
    pub(super) fn publish(&self, status: &Status, capture: Option<Capture>) -> bool {
        let mut state = lock(&self.0.state);
        let changed = state.status != *status;
        if changed {
            state.status.clone_from(status);
            self.0.ordered.notify_one();
        }
        let grown = capture.as_ref().map(Capture::steps) != state.capture.as_ref().map(Capture::steps);
        state.capture = capture;
        (grown && std::mem::take(&mut state.watched)) || changed
    }
}

fn replaces(order: &Order, earlier: &Order) -> bool {
    match order {
        Order::Edit(edit) => matches!(earlier, Order::Edit(earlier) if edit.replaces(earlier)),
        Order::Breakpoints(_) => matches!(earlier, Order::Breakpoints(_)),
        Order::Heartbeat => matches!(earlier, Order::Heartbeat),
        Order::Resume => matches!(earlier, Order::Pause | Order::Step | Order::Resume),
        Order::Pause => matches!(earlier, Order::Resume),
        Order::Step => false,
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.name).finish()
    }
}
