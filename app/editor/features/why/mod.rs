//! Why the selected guard is in its state, and what each of its senses makes of a target.

mod side_view;

use eframe::egui::{
    Align, ComboBox, CursorIcon, Label, Layout, Response, RichText, ScrollArea, Sense, Ui, vec2,
};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_schema::Name;
use lookout_sim::{Recording, Simulation};

use crate::{
    editor::{
        features::events,
        session::Session,
        ui::{theme, widgets},
    },
    text::{
        explain::{Chain, Explanation, Gate, Link, Setting, Verdict},
        words,
    },
};

pub fn show(ui: &mut Ui, session: &Session) {
    session.ask_for_explanation();
    let with_guards = session.moment().filter(|moment| !moment.guards().is_empty());
    let Some((recording, moment)) = session.recording().zip(with_guards) else {
        return widgets::empty_pane(
            ui,
            "Open a scenario with a guard in it, and ask why it does what it does.",
        );
    };
    let Some(explanation) = session.explained() else { return };
    pickers(ui, session, &moment, explanation);
    let mut belief = session.explanations.belief;
    if ui.checkbox(&mut belief, "Show the level as it believes it to be").changed() {
        session.queue(move |session| session.explanations.belief = belief);
    }
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        // The senses come first, because the chains grow and shrink as the run plays.
        if let Some(belief) = &explanation.belief {
            ui.label(RichText::new(belief).color(theme::of(ui).strong));
        }
        for (index, verdict) in explanation
            .senses
            .iter()
            .chain(&explanation.relays)
            .chain(&explanation.draw)
            .chain(&explanation.errand)
            .enumerate()
        {
            show_verdict(ui, session, verdict);
            if let Some(look) =
                explanation.sighting.as_ref().filter(|look| index == 0 && !look.gates.rays.is_empty())
            {
                side_view::show(ui, look);
            }
        }
        ui.separator();
        explanation.why.iter().for_each(|chain| show_chain(ui, session, &recording, chain));
    });
}

fn pickers(ui: &mut Ui, session: &Session, moment: &Simulation, explanation: &Explanation) {
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 56.0) / 2.0;
        let menu =
            |salt, text: &str| ComboBox::from_id_salt(salt).width(width).truncate().selected_text(text);
        let guards = menu("guard", &explanation.guard).show_ui(ui, |ui| {
            for guard in moment.guards().iter().map(|guard| guard.name()) {
                if ui.selectable_label(*guard == explanation.guard, guard.as_str()).clicked() {
                    session.select_guard(guard);
                }
            }
        });
        widgets::named(guards.response, "Guard to ask");
        ui.weak("about");
        let targets = menu("target", explanation.target.as_deref().unwrap_or("nobody")).show_ui(ui, |ui| {
            let mut choice = |target: Option<&Name>, text: &str| {
                if ui.selectable_label(session.target() == target, text).clicked() {
                    session.select_target(target);
                }
            };
            choice(None, "Whoever it is most aware of");
            for target in moment.targets().iter().filter(|target| target.is_present()).map(|it| it.name()) {
                choice(Some(target), target);
            }
        });
        widgets::named(targets.response, "Target to ask about");
    });
}

fn show_chain(ui: &mut Ui, session: &Session, recording: &Recording, chain: &Chain) {
    ui.add_space(2.0);
    ui.label(RichText::new(&chain.summary).color(theme::of(ui).strong));
    chain.links.iter().for_each(|link| show_link(ui, session, recording, link));
    ui.add_space(theme::GAP);
}

fn show_link(ui: &mut Ui, session: &Session, recording: &Recording, link: &Link) {
    let badge = events::badge(&link.event, recording, theme::of(ui));
    let response = row(ui, session, badge, link.setting.as_ref(), |ui| {
        let time = RichText::new(format!("{:.2} s", link.seconds)).color(theme::of(ui).accent);
        let time = ui.add(Label::new(time).sense(Sense::click()));
        time | ui.add(Label::new(&link.text).sense(Sense::click()))
    });
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    events::respond(
        &response.on_hover_text("Go to this moment"),
        session,
        recording,
        &link.event,
        &[&link.event],
    );
}

fn show_verdict(ui: &mut Ui, session: &Session, verdict: &Verdict) {
    let palette = theme::of(ui);
    ui.add_space(theme::GAP);
    ui.horizontal_wrapped(|ui| {
        let (answer, colour) = if verdict.sensed { ("yes", palette.curious) } else { ("no", palette.text) };
        let heading = ui.label(RichText::new(format!("{}: {answer}", verdict.sense)).color(colour));
        heading.on_hover_text(&verdict.summary);
        if let Some((about, tick)) = verdict.about.as_ref().zip(verdict.tick)
            && ui.link(RichText::new(about).small()).on_hover_text("Go to this moment").clicked()
        {
            session.seek(tick);
        }
    });
    verdict.gates.iter().for_each(|gate| show_gate(ui, session, gate));
}

fn show_gate(ui: &mut Ui, session: &Session, gate: &Gate) {
    let palette = theme::of(ui);
    let (colour, glyph) = if gate.open { (palette.good, icon::CHECK) } else { (palette.error, icon::X) };
    row(ui, session, theme::Badge { colour, glyph }, gate.setting.as_ref(), |ui| {
        let text = ui.label(words::capitalised(&gate.text));
        if let Some(margin) = &gate.margin {
            // Non-breaking spaces keep the margin on one line.
            ui.label(RichText::new(margin.replace(' ', "\u{a0}")).small().weak());
        }
        text
    });
}

/// A glyph, words that wrap, and a button to the setting behind them.
fn row(
    ui: &mut Ui,
    session: &Session,
    badge: theme::Badge,
    setting: Option<&Setting>,
    words: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let shown = ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(badge.glyph).color(badge.colour));
        let size = vec2((ui.available_width() - theme::ROW - 2.0 * theme::GAP).max(0.0), 0.0);
        let text = ui.allocate_ui(size, |ui| {
            ui.set_width(size.x);
            ui.horizontal_wrapped(words).inner
        });
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| setting_button(ui, session, setting));
        text.inner
    });
    shown.inner
}

fn setting_button(ui: &mut Ui, session: &Session, setting: Option<&Setting>) -> Option<()> {
    let Setting { preset, path } = setting?;
    let file = session.document().find(Kind::Preset, preset).ok()?;
    let name = format!("Show {preset}'s setting {}", words::setting(&path.to_string()));
    widgets::icon_button(ui, icon::SLIDERS_HORIZONTAL, &name).clicked().then(|| {
        let (file, path) = session.document().source_of(&file, path);
        session.reveal(file, path);
    })
}
