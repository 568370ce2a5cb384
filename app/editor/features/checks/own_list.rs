//! The open scenario's checks.

use eframe::egui::{AtomExt, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_schema::Described;
use lookout_sim::def::CheckDef;

use super::{go_to_breach, making, rows};
use crate::{
    editor::{
        session::Session,
        ui::{theme, widgets},
    },
    text::{explain::checks, words},
};

pub fn show(ui: &mut Ui, session: &Session) {
    let Some(scenario) = session.scenario().cloned() else {
        return widgets::empty_pane(ui, "Open a scenario to give it checks.");
    };
    let listed =
        session.sheet(&scenario).and_then(|sheet| Vec::<CheckDef>::from_node(sheet.values.get("checks")?));
    let Some(listed) = listed.filter(|listed| !listed.is_empty()) else {
        return widgets::empty_pane(ui, "Say what must hold here: add a check, or right-click an event.");
    };
    let (audits, palette) = (session.checks.audits(), theme::of(ui));
    let audit = audits.iter().find(|audit| audit.scenario == scenario);
    let current = session.checks.is_current(session.document());
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("own checks").auto_shrink(false).min_scrolled_height(0.0);
    list.show(ui, |ui| {
        for (index, check) in listed.iter().enumerate() {
            let verdict =
                audit.and_then(|audit| audit.checks().find(|(judged, _)| *judged == check)).map(|it| it.1);
            let breach = verdict.and_then(|verdict| verdict.breach.as_ref());
            let (glyph, colour, aside, tip) = match (verdict, breach) {
                (Some(verdict), Some(breach)) => {
                    let with = breach.variation.layer.as_ref().map(|layer| format!(" with {layer}"));
                    let when = breach.failure.seconds.map(|it| format!(" at {} s", words::number(it as f32)));
                    let aside = format!("fails{}{}", with.unwrap_or_default(), when.unwrap_or_default());
                    (icon::X_CIRCLE, palette.error, aside, checks::failure(verdict, breach))
                }
                (Some(verdict), None) => {
                    let tip = format!("it holds in {}", words::count(verdict.runs, "run"));
                    (icon::CHECK_CIRCLE, palette.good, String::new(), tip)
                }
                _ => (icon::CIRCLE_DASHED, palette.weak, String::new(), "it has not been run".to_owned()),
            };
            let (colour, intention) = (if current { colour } else { palette.weak }, checks::intention(check));
            rows::line(ui, |ui| {
                if widgets::icon_button(ui, icon::TRASH, &format!("Remove check {}", index + 1)).clicked() {
                    making::remove(session, index);
                }
                let (parts, selected) = (
                    (RichText::new(glyph).color(colour), intention.as_str().atom_shrink(true)),
                    making::inspected(session),
                );
                let row = rows::row(
                    ui,
                    selected == Some(index),
                    parts,
                    RichText::new(aside).color(colour),
                    &intention,
                );
                if row.on_hover_text(format!("{intention}\n{}", words::capitalised(&tip))).clicked() {
                    breach.into_iter().for_each(|breach| go_to_breach(session, &scenario, index, breach));
                    making::inspect(session, &scenario, index);
                }
            });
        }
    });
}
