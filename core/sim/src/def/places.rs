//! Tagged places and named routes, and the names that guards ask for in vain.

use std::collections::BTreeSet;

use glam::Vec2;
use lookout_runtime::def::{Behaviour, NameKind, State};
use lookout_schema::{MOST_PROBLEMS, Name, Path, Problem, described, did_you_mean, if_misspelt};

use super::{LevelDef, Library, Point, ScenarioDef, place};

described! {
    /// Somewhere that guards can go to and use, such as an alarm.
    pub struct PlaceDef {
        /// What events call it.
        name: Name,
        /// Where it is.
        at: Point => place(),
        /// What presets ask for it by.
        tags: Vec<Name> = Vec::new() => outside(NameKind::Place),
    }

    /// Points that any guard walks between while its state asks for them by name.
    pub struct RouteDef {
        /// What presets ask for it by.
        name: Name,
        /// Its points, in order.
        points: Vec<Point> => place(),
        /// Whether the last point leads on to the first. Otherwise a guard turns round at each end.
        looped: bool = true,
    }
}

impl PlaceDef {
    /// Each lamp that is out is a place with this tag. Using it lights it.
    pub const UNLIT_LAMP: &str = lookout_runtime::PlaceDef::UNLIT_LAMP;
    /// Each door that started closed and was left open is a place with this tag. Using it shuts it.
    pub const OPEN_DOOR: &str = lookout_runtime::PlaceDef::OPEN_DOOR;
    /// A player can hide in a place with this tag, and a guard that checks spots looks into it.
    pub const HIDING: &str = lookout_runtime::PlaceDef::HIDING;
    /// The tags that the preview gives by itself.
    pub const BUILT_IN: [&str; 2] = [Self::UNLIT_LAMP, Self::OPEN_DOOR];
}

impl LevelDef {
    pub(crate) fn hiding_places(&self) -> impl Iterator<Item = Vec2> {
        let hiding = self.places.iter().filter(|place| place.tags.iter().any(|tag| tag == PlaceDef::HIDING));
        hiding.map(|place| place.at.into())
    }
}

/// The tags of the things that the preview gives guards to notice.
const THING_TAGS: [&str; 3] = [lookout_runtime::TargetDef::BODY, PlaceDef::UNLIT_LAMP, PlaceDef::OPEN_DOOR];

/// The places, tags, routes and traces that a scenario's presets name and that it lacks.
pub(super) fn unmet_names(def: &ScenarioDef, library: &Library) -> Vec<Problem> {
    let tags = def.level.places.iter().flat_map(|place| &place.tags).map(Name::as_str);
    let tags: BTreeSet<_> = tags.chain(PlaceDef::BUILT_IN).collect();
    let routes: BTreeSet<_> = def.level.routes.iter().map(|route| route.name.as_str()).collect();
    let (mut laid, mut worn) = (None, None);
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for (name, path) in def.preset_names() {
        let Some(preset) = library.presets.get(&name).filter(|_| seen.insert(name.clone())) else { continue };
        let machine = &preset.def().machine;
        let mut warn = |what: String| found.push(Problem::warning(Path::clone(&path), what));
        for (key, state) in &machine.states {
            if let Some(lack) = lack(state, &tags, &routes) {
                warn(format!("the state `{}` of `{name}` {lack}", machine.label(key)));
            }
        }
        for (key, transition) in &machine.transitions {
            for tag in NameKind::Place.names_in(&transition.when) {
                if let Some(hint) = slip(&tag, &tags) {
                    warn(format!("the transition `{key}` of `{name}` asks for a place tagged `{tag}`{hint}"));
                }
            }
            for tag in NameKind::Tag.names_in(&transition.when) {
                let worn = worn.get_or_insert_with(|| NameKind::Tag.names_in(def));
                if let Some(hint) = slip(&tag, &worn.iter().map(Name::as_str).chain(THING_TAGS).collect()) {
                    warn(format!("the transition `{key}` of `{name}` asks for a thing tagged `{tag}`{hint}"));
                }
            }
        }
        for (key, sense) in &preset.def().senses {
            let laid = laid.get_or_insert_with(|| NameKind::Trace.names_in(def));
            for kind in &sense.traces {
                if let Some(hint) = slip(kind, &laid.iter().map(Name::as_str).collect()) {
                    warn(format!(
                        "nothing leaves `{kind}`, which the sense `{key}` of `{name}` picks up{hint}"
                    ));
                }
            }
        }
    }
    found.truncate(MOST_PROBLEMS);
    found
}

/// A hint for a name that a scenario may well lack, if it looks misspelt.
fn slip(name: &str, known: &BTreeSet<&str>) -> Option<String> {
    Some(if_misspelt(name, known)).filter(|hint| !hint.is_empty() && !known.contains(name))
}

fn lack(state: &State, tags: &BTreeSet<&str>, routes: &BTreeSet<&str>) -> Option<String> {
    let name = state.named()?.as_str();
    let hint = match state.behaviour {
        Behaviour::WalkRoute { .. } if !routes.contains(name) => {
            return Some(format!(
                "walks the route `{name}`, and the level has none{}",
                did_you_mean(name, routes)
            ));
        }
        Behaviour::UsePlace { .. } if !tags.contains(name) => if_misspelt(name, tags),
        // An ally will do instead.
        Behaviour::GoToAlly { .. } => slip(name, tags)?,
        _ => return None,
    };
    Some(format!("goes to a place tagged `{name}`, and the level has none{hint}"))
}
