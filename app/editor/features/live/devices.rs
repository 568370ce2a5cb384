//! Listening beyond this machine, which only the designer's own choice turns on.

use std::net::SocketAddr;

use eframe::egui::{Grid, RichText, Ui};
use lookout_runtime::link::{ListenOptions, Listener};

use crate::editor::{
    session::{Dialog, Flow, Session},
    ui::{
        theme,
        widgets::{Choice, buttons, text_field},
    },
};

const USUAL_ADDRESS: &str = "0.0.0.0:7400";

pub struct Devices {
    address: String,
}

impl Devices {
    pub fn ask(session: &Session) {
        session.ask(Self { address: USUAL_ADDRESS.to_owned() });
    }

    fn offer(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        ui.label(
            "Games on this machine link by themselves. For one on a device, the editor must listen on the network. \
             The link is not encrypted, so do that only on a network that you trust.",
        );
        text_field(ui, &mut self.address, "Address and port", f32::INFINITY);
        let address = self.address.trim().parse::<SocketAddr>();
        let fault = address.is_err().then(|| format!("Type an address and a port, such as {USUAL_ADDRESS}."));
        if let Some(fault) = fault.as_ref().or(session.games.failure.as_ref()) {
            ui.colored_label(theme::of(ui).error, fault);
        }
        match (buttons(ui, "Listen", address.is_ok(), &["Cancel"]), address) {
            (Some(Choice::Main), Ok(address)) => listen(session, address),
            (Some(Choice::Other(_)), _) => {
                if session.games.listener.is_none() {
                    listen(session, ListenOptions::default().address);
                }
                return Flow::Close;
            }
            (None | Some(Choice::Main), _) => {}
        }
        Flow::Stay
    }
}

fn listen(session: &Session, address: SocketAddr) {
    let mut options = session.games.options.clone();
    options.address = address;
    session.queue(move |session| session.listen(options));
}

fn details(ui: &mut Ui, session: &Session, listener: &Listener) -> Flow {
    ui.label("Give the game this machine's address with this port, and this token. It is new each time.");
    Grid::new("link details").show(ui, |ui| {
        for (name, value) in
            [("Listening on", listener.address().to_string()), ("Token", listener.token().to_owned())]
        {
            ui.weak(name);
            ui.label(RichText::new(&value).monospace());
            if ui.small_button("Copy").clicked() {
                ui.ctx().copy_text(value);
            }
            ui.end_row();
        }
    });
    let choice = buttons(ui, "OK", true, &["Only this machine"]);
    if let Some(Choice::Other(_)) = choice {
        listen(session, ListenOptions::default().address);
    }
    choice.map_or(Flow::Stay, |_| Flow::Close)
}

impl Dialog for Devices {
    fn title(&self) -> String {
        "Link a device".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        let is_chosen = session.games.options.address != ListenOptions::default().address;
        match session.games.listener.as_ref().filter(|_| is_chosen) {
            Some(listener) => details(ui, session, listener),
            None => self.offer(ui, session),
        }
    }
}
