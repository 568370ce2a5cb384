//! The list that conditions are picked from.

use egui_phosphor::regular as icon;
use lookout_runtime::def::{Condition, Topic};
use lookout_schema::{Described, Place};

use crate::{
    editor::ui::{form::Names, search_list::Item},
    text::{sentence, words},
};

pub const HINT: &str = "Search conditions";
/// Room for a condition and its opposite, side by side.
pub const WIDTH: f32 = 480.0;

pub fn items(names: &Names) -> Vec<Item<Condition>> {
    let item = |condition: Condition| {
        let (clause, node) = (condition.traits(), condition.to_node());
        let variant = Condition::shape().variant(&node)?;
        let named = names.completed(&Place::root(&node, Condition::shape()), node.clone());
        let value = Condition::from_node(&named)?;
        // The file's own words are in the help, so that a search finds them.
        let choice =
            Place::root(&node, Condition::shape()).children().find_map(|it| it.node.tag().map(str::to_owned));
        let spelt = Vec::from_iter([variant.name.to_owned()].into_iter().chain(choice)).join(" ");
        Some(Item {
            group: words::choice(&clause.topic?),
            glyph: glyph(&condition),
            label: sentence::outline(clause.sentence),
            help: format!("{} ({spelt})", variant.help),
            opposite: Some((sentence::outline(clause.negated), sentence::opposite(&value))),
            value,
        })
    };
    sentence::listed_conditions().into_iter().filter_map(item).collect()
}

/// Stands for a condition where there is no room for its words: the glyph of its first clause's topic.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn glyph(condition: &Condition) -> &'static str {
    let mut first = None;
    condition.walk(&mut |part| first = first.or(part.traits().topic));
    match first.unwrap_or(Topic::Awareness) {
        Topic::Awareness => icon::GAUGE,
        Topic::Senses => icon::EYE,
        Topic::Time => icon::TIMER,
        Topic::Progress => icon::FLAG_CHECKERED,
        Topic::Allies => icon::USERS,
        Topic::Values => icon::TOGGLE_RIGHT,
        _ => icon::QUESTION,
    }
}
