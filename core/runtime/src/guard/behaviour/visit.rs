//! Going to the nearest place with a tag, or to the nearest ally, and spending some time there.

use glam::Vec3;

use super::errand::{Ending, MOST_MISSES};
use crate::{
    EventKind, Failure,
    guard::data::{Aim, Ally, Errand, GuardMut, Progress},
};

/// How close a guard goes to a place, in metres.
const AT_PLACE: f32 = 0.6;
/// A place that nobody can stand on, such as a switch on a wall, is used from up to this far.
const ARMS_LENGTH: f32 = 1.0;
const AT_ALLY: f32 = 1.5;

/// Which places and allies will do. Places need the errand's tag.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub allies: Allies,
    pub range: Option<f32>,
    pub seconds: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Allies {
    None,
    Fighters,
    All,
}

impl GuardMut<'_> {
    pub(super) fn visit_nearest(&mut self, errand: &mut Errand, wanted: Wanted) -> Ending {
        while errand.missed.len() < MOST_MISSES {
            let kept = errand.aim.and_then(|aim| Some((aim, self.locate(errand, aim, wanted)?)));
            let Some((aim, place)) = kept.or_else(|| self.nearest(errand, wanted)) else { break };
            if kept.is_none() {
                self.set_out(errand, aim);
            }
            if errand.reached.is_none() {
                let within = if matches!(aim, Aim::Ally(_)) { AT_ALLY } else { AT_PLACE };
                match self.walk(errand, place, within) {
                    Progress::Going => return None,
                    Progress::Unreachable if self.position().distance(place) > ARMS_LENGTH => {
                        errand.missed.extend(errand.aim.take());
                        continue;
                    }
                    Progress::Arrived | Progress::Unreachable => errand.reached = Some(self.mind.clock),
                }
                self.announce_use(errand, Some(wanted.seconds));
            }
            return self.spend_time(errand, place, wanted);
        }
        Some(Err(match &errand.name {
            _ if !errand.missed.is_empty() => Failure::Unreachable,
            _ if wanted.allies != Allies::None => Failure::NoAlly,
            Some(tag) => Failure::NoPlace(tag.clone()),
            None => Failure::Unnamed,
        }))
    }

    fn spend_time(&mut self, errand: &Errand, place: Vec3, wanted: Wanted) -> Ending {
        self.face(place);
        // It keeps up with an ally who walks on while it talks.
        if matches!(errand.aim, Some(Aim::Ally(_))) {
            self.go_to(place, AT_ALLY);
        }
        if !self.mind.clock.waited(errand.reached?, wanted.seconds) {
            return None;
        }
        self.announce_use(errand, None);
        Some(Ok(()))
    }

    /// `starting` is how many seconds the use will take, unless it is over.
    fn announce_use(&mut self, errand: &Errand, starting: Option<f32>) {
        let (Some(Aim::Place(id)), Some(tag)) = (errand.aim, errand.name.clone()) else { return };
        let Some(place) = self.shared.places.get(id) else { return };
        let (name, place) = (place.name.clone(), self.shared.space.point_out(place.position));
        self.emit(match starting {
            Some(seconds) => EventKind::Using { id, name, tag, place, seconds },
            None => EventKind::Used { id, name, tag, place },
        });
    }

    fn allies(&self, wanted: Wanted) -> impl Iterator<Item = &Ally> {
        self.shared.allies.iter().filter(move |ally| {
            let suits = wanted.allies == Allies::All || wanted.allies == Allies::Fighters && ally.fights;
            suits && ally.team == self.body.team && ally.id != self.id
        })
    }

    /// Where an aim is now, if it will still do.
    fn locate(&self, errand: &Errand, aim: Aim, wanted: Wanted) -> Option<Vec3> {
        if let Aim::Place(id) = aim {
            let place = self.shared.places.get(id)?;
            return place.tags.contains(errand.name.as_ref()?).then_some(place.position);
        }
        self.allies(wanted).find(|ally| aim == Aim::Ally(ally.id)).map(|ally| ally.position)
    }

    /// In a straight line, of those that it has not missed.
    fn nearest(&self, errand: &Errand, wanted: Wanted) -> Option<(Aim, Vec3)> {
        let places = errand.name.iter().flat_map(|tag| self.shared.places.tagged(tag));
        let places = places.map(|(id, place)| (Aim::Place(id), place.position, 0));
        let allies = self.allies(wanted).map(|ally| (Aim::Ally(ally.id), ally.position, ally.phase));
        let away = |place: &Vec3| place.distance(self.position());
        (places.chain(allies))
            .filter(|(aim, place, _)| {
                !errand.missed.contains(aim) && wanted.range.is_none_or(|range| away(place) <= range)
            })
            .min_by_key(|(_, place, tie)| (away(place).to_bits(), *tie))
            .map(|(aim, place, _)| (aim, place))
    }
}
