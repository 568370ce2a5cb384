//! The games that have linked, and the one that is being tuned.

use lookout_project::{GameTuning, InGame, Kind, Project, Tunable};
use lookout_runtime::{
    Layer, World,
    link::{Breakpoint, Ending, Game, ListenOptions, Listener, News, Revision, Status, TooLarge},
};
use lookout_schema::Name;

use super::{Session, pane::Pane};
use crate::text::words;

const MOST_REFUSALS: usize = 8;

#[derive(Default)]
pub struct Games {
    /// There is none until the editor is asked to listen, or if that failed.
    pub listener: Option<Listener>,
    /// How it was last asked to.
    pub options: ListenOptions,
    pub failure: Option<String>,
    /// Those that are running, the oldest first.
    pub running: Vec<Game>,
    /// Who was turned away or dropped, and why. The latest is last.
    pub refusals: Vec<String>,
    pub tuned: Option<Tuned>,
}

/// The game that edits go to. It stays so while a scenario is on show, and after it has ended.
pub struct Tuned {
    pub game: Game,
    pub status: Status,
    pub tuning: GameTuning,
    /// Whether there is a step to read the game's own presets from. Nothing is sent before.
    has_stepped: bool,
    /// The layers that the designer has switched to, which a restarted game gets too.
    layers: Option<Vec<Layer>>,
    /// The names of those that it had before.
    own_layers: Option<Vec<Name>>,
    /// Those that it has been sent.
    pub(super) breakpoints: Vec<Breakpoint>,
    /// The games of its name that were running before it ended. None of them is its restart.
    namesakes: Vec<Game>,
}

impl Games {
    /// Its name, with a number if an older game has the same.
    pub fn label(&self, game: &Game) -> String {
        let older = self.running.iter().take_while(|other| *other != game);
        match older.filter(|other| other.name() == game.name()).count() {
            0 => game.name().to_owned(),
            _ if !self.running.contains(game) => game.name().to_owned(),
            count => format!("{} ({})", game.name(), count + 1),
        }
    }

    /// What a new project takes over from the last.
    pub(super) fn untuned(mut self) -> Self {
        self.tuned.take().inspect(Tuned::release);
        self
    }

    fn refuse(&mut self, text: &str) -> String {
        let text = words::message(text);
        self.refusals.retain(|old| *old != text);
        self.refusals.drain(..self.refusals.len().saturating_sub(MOST_REFUSALS - 1));
        self.refusals.push(text.clone());
        text
    }

    /// Returns a line for the status bar, if anything has happened.
    fn poll(&mut self) -> Option<String> {
        let mut line = None;
        for game in self.running.clone() {
            let Some(ending) = game.status().ended else { continue };
            self.running.retain(|other| *other != game);
            let text = format!("the game `{}` {ending}", game.name());
            line = Some(if ending == Ending::Closed { words::message(&text) } else { self.refuse(&text) });
        }
        // After the endings, so that a restart reads as one. One that has ended already is found in the next frame.
        for news in self.listener.iter().flat_map(Listener::poll).collect::<Vec<_>>() {
            if let News::Joined(game) = news {
                line = Some(format!("{} has linked", game.name()));
                self.running.push(game);
            } else if let News::Refused(text) = news {
                line = Some(self.refuse(&text));
            }
        }
        line
    }
}

impl Tuned {
    fn new(game: Game) -> Self {
        let (status, tuning) = (game.status(), GameTuning::default());
        let (has_stepped, layers, own_layers, breakpoints, namesakes) = Default::default();
        Self { game, status, tuning, has_stepped, layers, own_layers, breakpoints, namesakes }
    }

    pub fn has_ended(&self) -> bool {
        self.status.ended.is_some()
    }

    pub fn layers_on(&self) -> Vec<Name> {
        self.status.layers.iter().map(|layer| layer.name.clone()).collect()
    }

    pub fn is_trying_layers(&self) -> bool {
        self.own_layers.as_ref().is_some_and(|own| *own != self.layers_on())
    }

    /// Lets the game run on undisturbed. What it was sent stays in force.
    pub(super) fn release(&self) {
        if !self.breakpoints.is_empty() {
            // An empty list is never too large.
            _ = self.game.set_breakpoints(&[]);
        }
        self.game.resume();
    }

    fn latest_world(&self) -> Option<World> {
        let capture = self.game.capture()?;
        Some(capture.frame(capture.steps().checked_sub(1)?)?.world)
    }

    fn send_edits(&mut self, project: &Project) -> Result<(), TooLarge> {
        self.has_stepped = self.has_stepped || self.game.capture().is_some();
        if !self.has_stepped {
            return Ok(());
        }
        let of = |kind| move |it: &Revision| InGame { kind, name: it.name.clone(), revision: it.revision };
        let layers = self.status.layers.iter().chain(&self.status.own_layers).map(of(Kind::Layer));
        let in_game = self.status.presets.iter().map(of(Kind::Preset)).chain(layers).collect();
        let (mut tuning, mut world) = (std::mem::take(&mut self.tuning), None);
        let to_send = tuning.update(project, in_game, |wanted| {
            copy_in(world.get_or_insert_with(|| self.latest_world()).as_ref()?, wanted)
        });
        self.tuning = tuning;
        let sent = to_send.iter().map(|edit| match edit {
            Tunable::Preset(preset) => self.game.send_preset(preset),
            Tunable::Layer(layer) => self.game.send_layer(layer),
        });
        sent.collect::<Vec<_>>().into_iter().collect()
    }

    fn relink(&mut self, game: Game) -> Result<(), TooLarge> {
        (self.status, self.game, self.has_stepped) = (game.status(), game, false);
        self.breakpoints.clear();
        self.tuning.relink();
        self.layers.as_ref().map_or(Ok(()), |layers| self.game.set_layers(layers))
    }
}

/// The world's own copy of one of its presets or layers.
fn copy_in(world: &World, wanted: &InGame) -> Option<Tunable> {
    let mut presets = world.guards().filter_map(|guard| guard.preset());
    let found = if wanted.kind == Kind::Layer {
        let mut layers = world.layers().iter().chain(presets.flat_map(|preset| preset.layers()));
        Tunable::Layer(layers.find(|layer| *layer.name() == wanted.name)?.clone())
    } else {
        Tunable::Preset(presets.find(|preset| *preset.name() == wanted.name)?.base().clone())
    };
    (found.revision() == wanted.revision).then_some(found)
}

impl Session {
    /// Listens for games, in place of any earlier listening. Those on this machine link again by themselves.
    pub(crate) fn listen(&mut self, options: ListenOptions) {
        let ctx = self.ctx.clone();
        self.games.listener = None;
        let opened = Listener::open(options.clone(), move || ctx.request_repaint());
        self.games.failure = opened.as_ref().err().map(|error| format!("No game can link: {error}"));
        (self.games.listener, self.games.options) = (opened.ok(), options);
    }

    /// Where it listens for games.
    pub fn link_address(&self) -> Option<std::net::SocketAddr> {
        self.games.listener.as_ref().map(Listener::address)
    }

    pub(crate) fn tuned(&self) -> Option<&Tuned> {
        self.games.tuned.as_ref()
    }

    /// Shows a game live, and sends it edits from now on.
    pub(crate) fn watch(&self, game: &Game) {
        let game = game.clone();
        self.queue(move |session| {
            let restarts = |tuned: &Tuned| tuned.has_ended() && tuned.game.name() == game.name();
            match &mut session.games.tuned {
                Some(tuned) if tuned.game == game => {}
                Some(tuned) if restarts(tuned) => {
                    let relinked = tuned.relink(game);
                    session.report(relinked);
                }
                other => drop(other.replace(Tuned::new(game)).inspect(Tuned::release)),
            }
            session.show_live();
            session.show_pane(Pane::Preview);
        });
    }

    pub(crate) fn stop_tuning(&self) {
        if self.live().is_some() {
            self.close_game();
        }
        self.queue(|session| drop(session.games.tuned.take().inspect(Tuned::release)));
    }

    pub(crate) fn send_to_game(&self, file: &InGame) {
        let (kind, name) = (file.kind, file.name.clone());
        self.queue(move |session| {
            if let Some(tuned) = &mut session.games.tuned {
                tuned.tuning.send(kind, &name);
            }
        });
    }

    /// Switches one of the layers that are over every guard of the game.
    pub(crate) fn toggle_game_layer(&self, name: &Name) {
        let name = name.clone();
        self.queue(move |session| {
            let Some(tuned) = &mut session.games.tuned else { return };
            let (document, world) = (session.project.document(), tuned.latest_world());
            let own = |name: &str| document.layer(&document.find(Kind::Layer, name).ok()?).value;
            // One that stays on stays as the game has it.
            let kept = |running: &Revision| {
                let games = || world.as_ref()?.layers().iter().find(|it| *it.name() == running.name).cloned();
                own(&running.name).filter(|own| own.revision() == running.revision).or_else(games)
            };
            let others = tuned.status.layers.iter().filter(|running| running.name != name);
            let mut layers: Vec<_> = others.filter_map(kept).collect();
            if tuned.status.layers.iter().all(|running| running.name != name) {
                let Some(layer) = own(&name) else {
                    session.window.status = format!("The layer {name} has errors, so it was not sent");
                    return;
                };
                layers.retain(|other| !other.excludes(&layer));
                layers.push(layer);
            }
            let sent = tuned.game.set_layers(&layers);
            tuned.own_layers = tuned.own_layers.take().or_else(|| Some(tuned.layers_on()));
            tuned.layers = Some(layers);
            session.report(sent);
        });
    }

    pub(super) fn report(&mut self, sent: Result<(), TooLarge>) {
        if let Err(fault) = sent {
            self.window.status = self.games.refuse(&format!("an edit was not sent, because {fault}"));
        }
    }

    /// Takes in what games have said.
    pub(super) fn poll_games(&mut self) {
        if let Some(line) = self.games.poll() {
            self.ctx.request_repaint();
            self.window.status = line;
        }
        // The run that has ended stays on show for as long as the designer is looking back at it.
        let is_studied = self.live().is_some() && !self.playback.following;
        let Games { running, tuned: Some(tuned), .. } = &mut self.games else { return };
        tuned.status = tuned.game.status();
        let namesakes = running.iter().filter(|game| game.name() == tuned.game.name());
        if !tuned.has_ended() {
            tuned.namesakes = namesakes.cloned().collect();
        } else if let Some(restart) =
            namesakes.clone().find(|it| !is_studied && !tuned.namesakes.contains(it))
        {
            let relinked = tuned.relink(restart.clone());
            self.report(relinked);
            if self.live().is_some() {
                self.show_live();
            }
        }
    }

    /// Sends this frame's edits.
    pub(super) fn tune_game(&mut self) {
        let Some(tuned) = self.games.tuned.as_mut().filter(|tuned| !tuned.has_ended()) else { return };
        let sent = tuned.send_edits(&self.project);
        self.report(sent);
        self.send_breakpoints();
    }
}
