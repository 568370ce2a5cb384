//! Which of a map's things a link's names pick out.

use std::collections::BTreeMap;

use lookout_schema::{Path, Problem, did_you_mean};
use lookout_sim::def::LevelDef;

use super::{
    Map, PartKind, Role,
    labels::Label,
    map::Group,
    parts::{PartId, Parts},
    role::{Choice, choices},
};

/// A name as a link writes it: `part`, or `layer/part` for only what is in that layer.
struct Selector {
    /// From the outermost.
    layers: Vec<PartId>,
    part: PartId,
}

/// How closely a name picks a thing out. Where several do, the greatest decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_left_out: bool,
    /// Whether it picks out some of what is in a layer.
    is_narrowed: bool,
    /// Of the label that it matches, among the thing's.
    position: usize,
    layers: usize,
}

impl Selector {
    /// A name that the map has as it stands is never split. The error is the piece that it lacks.
    fn parse<'n>(mut name: &'n str, parts: &Parts) -> Result<Self, &'n str> {
        let layer_named = |name: &str| parts.find(name).filter(|&it| parts.all()[it].kind == PartKind::Layer);
        let mut layers = Vec::new();
        loop {
            if let Some(part) = parts.find(name) {
                return Ok(Self { layers, part });
            }
            let split = name.rmatch_indices('/').find_map(|(at, _)| Some((layer_named(&name[..at])?, at)));
            let (layer, at) = split.ok_or(name)?;
            layers.push(layer);
            name = &name[at + 1..];
        }
    }

    /// Whether it picks a thing out by the label at this position.
    fn matches(&self, labels: &[Label], position: usize, parts: &Parts) -> bool {
        let label = &labels[position];
        if self.layers.is_empty() {
            return parts.answers_to_name(label);
        }
        let around = if label.kind == PartKind::Layer { &labels[..position] } else { labels };
        let mut layers = around.iter().filter(|it| it.kind == PartKind::Layer);
        self.layers.iter().all(|&wanted| layers.any(|layer| layer.part == wanted))
    }
}

/// A link's names, looked up in a map.
pub(super) struct Selection<'a> {
    parts: &'a Parts,
    /// By the part that each ends in.
    selectors: BTreeMap<PartId, Vec<(Selector, Role)>>,
    guesses_walls: bool,
}

impl<'a> Selection<'a> {
    pub fn new(map: &'a Map, link: &LevelDef) -> Self {
        let mut selectors = BTreeMap::<_, Vec<_>>::new();
        for Choice { name, role, .. } in choices(link) {
            if let Ok(selector) = Selector::parse(name, &map.parts) {
                selectors.entry(selector.part).or_default().push((selector, role));
            }
        }
        Self { parts: &map.parts, selectors, guesses_walls: link.walls_from.is_none() }
    }

    fn best(&self, labels: &[Label]) -> Option<(Rank, &Role)> {
        let mut best = None;
        for (position, label) in labels.iter().enumerate() {
            for (selector, role) in self.selectors.get(&label.part).into_iter().flatten() {
                let layers = selector.layers.len();
                let is_narrowed = layers > 0 && label.kind != PartKind::Layer;
                let rank = Rank { is_left_out: *role == Role::LeftOut, is_narrowed, position, layers };
                if best.is_none_or(|(best, _)| rank >= best) && selector.matches(labels, position, self.parts)
                {
                    best = Some((rank, role));
                }
            }
        }
        best
    }

    /// The label by which the link picks a group out.
    pub fn deciding_label<'g>(&self, group: &'g Group) -> Option<&'g Label> {
        self.best(&group.labels).map(|(rank, _)| &group.labels[rank.position])
    }

    /// Walls and cover are guessed if the link names no walls. Nothing else ever is.
    pub fn role(&self, group: &Group) -> Option<Role> {
        let guess = group.guess.as_ref().filter(|guess| self.guesses_walls && guess.role.is_solid());
        let role = match (self.best(&group.labels), guess) {
            // A pillar in a layer of cover is still a pillar.
            (Some((rank, Role::Cover(_))), Some(guess))
                if !rank.is_narrowed && guess.position > rank.position =>
            {
                Some(&guess.role)
            }
            (Some((_, role)), _) => Some(role),
            (None, guess) => guess.map(|guess| &guess.role),
        };
        role.filter(|role| **role != Role::LeftOut).cloned()
    }
}

impl Map {
    /// Whether a link can use this name, narrowed or not.
    pub fn has(&self, name: &str) -> bool {
        Selector::parse(name, &self.parts).is_ok()
    }

    /// A problem for each of a link's names that picks nothing out.
    pub(super) fn unknown_names(&self, link: &LevelDef) -> Vec<Problem> {
        let mut problems = Vec::new();
        for Choice { list, index, name, .. } in choices(link) {
            let path = Path::dotted(list).index(index);
            match Selector::parse(name, &self.parts) {
                Err(piece) => {
                    let hint = did_you_mean(piece, self.parts().iter().map(|part| part.name.as_str()));
                    let message =
                        format!("the map has no layer, class, value, object or property `{piece}`{hint}");
                    // A class goes when its last object does, which must not stop the scenario.
                    let problem = if list == "walls_from" { Problem::error } else { Problem::warning };
                    problems.push(problem(path, message));
                }
                Ok(selector) if !selector.layers.is_empty() && !self.has_any(&selector) => {
                    let part = &self.parts()[selector.part].name;
                    let message =
                        format!("`{name}` picks nothing out: the map has `{part}`, but not in that layer");
                    problems.push(Problem::warning(path, message));
                }
                Ok(_) => {}
            }
        }
        problems
    }

    fn has_any(&self, selector: &Selector) -> bool {
        self.groups.iter().any(|Group { labels, .. }| {
            (0..labels.len())
                .any(|at| labels[at].part == selector.part && selector.matches(labels, at, &self.parts))
        })
    }
}
