//! The things that stand at a place: finding them, naming them, and the simplest two, starts and lamps.

use std::collections::BTreeSet;

use glam::DVec2;
use lookout_schema::{Name, Path, Problem};
use lookout_sim::def::{LampDef, TargetDef};

use super::{Imported, Scale};
use crate::import::{
    Map, PartKind,
    guess::Hint,
    map::{GroupId, Mark},
};

const MOST_MARKS: usize = 2_000;
/// A lamp that is drawn more than this many tiles across is drawn as its pool of light.
const WIDEST_FITTING: f64 = 2.0;

/// A mark with its group, and with what its role says about it.
pub(super) struct Found<T> {
    pub mark: Mark,
    pub group: GroupId,
    pub with: T,
}

impl Map {
    /// The objects of some groups: layer by layer and class by class, and then as they come in the file.
    /// Namesakes are numbered in this order, and scripts refer to those numbers.
    pub(super) fn objects<T: Clone>(
        &self,
        groups: &[(GroupId, T)],
        list: &str,
    ) -> Result<Vec<Found<T>>, Problem> {
        let mut found = Vec::new();
        for (group, with) in groups {
            let marks = self.groups[*group].marks.iter().cloned();
            found.extend(marks.map(|mark| Found { mark, group: *group, with: with.clone() }));
            within_limit(&found, list)?;
        }
        found.sort_by_cached_key(|it| {
            let labels = self.groups[it.group].labels.iter();
            let telling = labels.filter(|label| {
                label.kind <= PartKind::Class || matches!(label.hint, Hint::Guard | Hint::Patrol)
            });
            (Vec::from_iter(telling.map(|label| label.part)), it.mark.order)
        });
        Ok(found)
    }

    /// Their objects, and then each patch of their painted cells.
    pub(super) fn places<T: Clone>(
        &self,
        groups: &[(GroupId, T)],
        list: &str,
    ) -> Result<Vec<Found<T>>, Problem> {
        let mut found = self.objects(groups, list)?;
        for (group, with) in groups.iter().filter(|(id, _)| self.groups[*id].cells > 0) {
            for outline in self.walls(&[*group])?.blocks.iter().filter_map(|rings| rings.first()) {
                let [min, max] = corners(outline);
                let mark = Mark { at: min.midpoint(max), outline: outline.clone(), ..Mark::default() };
                found.push(Found { mark, group: *group, with: with.clone() });
            }
            within_limit(&found, list)?;
        }
        Ok(found)
    }
}

fn within_limit<T>(found: &[T], list: &str) -> Result<(), Problem> {
    if found.len() > MOST_MARKS {
        let things = list.trim_end_matches("_from");
        return Err(Problem::error(
            Path::dotted(list),
            format!("a map can bring at most {MOST_MARKS} {things}"),
        ));
    }
    Ok(())
}

/// The least and the greatest corner of the box round some points.
pub(super) fn corners(points: &[DVec2]) -> [DVec2; 2] {
    points.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], &it| [min.min(it), max.max(it)])
}

/// Adds placed things to an import. No two get one name.
pub(super) struct Placed<'a> {
    pub imported: &'a mut Imported,
    pub scale: Scale,
    names: BTreeSet<Name>,
}

impl<'a> Placed<'a> {
    pub fn new(imported: &'a mut Imported, scale: Scale) -> Self {
        Self { imported, scale, names: BTreeSet::new() }
    }

    /// `wish`, or `usual` if that is blank, and numbered if it is taken.
    pub fn name(&mut self, wish: &str, usual: &str) -> Name {
        let stem = Some(wish.trim()).filter(|name| !name.is_empty()).unwrap_or(usual);
        let mut numbered =
            (1..).map(|count| if count == 1 { stem.into() } else { format!("{stem} {count}") });
        let name = Name::from(
            numbered.find(|name: &String| !self.names.contains(name.as_str())).unwrap_or_default(),
        );
        self.names.insert(name.clone());
        name
    }

    pub fn add_starts(&mut self, starts: &[Found<()>]) {
        for Found { mark, .. } in starts {
            let target = TargetDef::new(self.name("", "player"), self.scale.point(mark.at));
            self.imported.targets.push(target);
        }
    }

    pub fn add_lamps(&mut self, lamps: &[Found<f32>]) {
        for Found { mark, with: radius, .. } in lamps {
            let [min, max] = corners(&mark.outline);
            let mut lamp = LampDef::new(self.scale.point(min.midpoint(max)));
            let drawn = ((max - min) * self.scale.0).max_element() as f32 / 2.0;
            lamp.radius = if (max - min).min_element() > WIDEST_FITTING { drawn } else { *radius };
            lamp.name = Some(self.name(&mark.name, "lamp"));
            self.imported.level.lamps.push(lamp);
        }
    }
}
