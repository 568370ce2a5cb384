//! How much of a mission's difficulty is each guard's doing.

use lookout_schema::Name;

use super::{
    Window,
    finder::guard_name,
    hazards::Hazards,
    search::{Origin, Rules, Search},
    time::{SLOT, Time, seconds, time},
    window::forgiving,
};
use crate::run::{Progress, Stopped};

/// A smaller change to a time or a window is the grid's own noise.
const NOTICEABLE: Time = 3 * SLOT;

/// One guard's part in a mission.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blame {
    /// His name.
    pub guard: Name,
    /// His share of the time that the guards cost, from 0 to 1.
    pub share: f32,
    /// How many seconds the mission would be quicker without him. There are none if it has no route with him.
    pub saves: Option<f32>,
    /// Whether a mission that has no route would have one without him.
    pub closes_the_way: bool,
    /// Whether the timing window would be wider without him.
    pub narrows_window: bool,
}

impl Blame {
    /// Whether he costs any time, alone or among the others, or narrows the window.
    pub fn makes_a_difference(&self) -> bool {
        self.share > 0.0 || self.narrows_window
    }
}

/// The greatest share first.
///
/// A guard is charged for the time that he costs among the others, and for what he would cost alone. The first by
/// itself would let off two guards who watch the same door.
pub(super) fn blame(
    hazards: &Hazards,
    origin: &Origin,
    window: Option<&Window>,
    progress: &Progress,
) -> Result<Vec<Blame>, Stopped> {
    let course = hazards.course;
    let end =
        |hazards: &Hazards, rules| Ok::<_, Stopped>(Search::run(hazards, origin, rules, progress)?.end());
    let rules = Rules::plain(course.horizon, course.mission.glimpses);
    let (with_all, with_none) = (end(hazards, rules)?, end(&hazards.with_guards(|_| false), rules)?);
    let cost = |slower: Option<Time>, quicker: Option<Time>| {
        Some(slower.unwrap_or(course.horizon) - quicker.unwrap_or(course.horizon))
            .filter(|it| *it >= NOTICEABLE)
            .unwrap_or(0)
    };
    let wider =
        window.filter(|it| it.pinch.is_some()).map(|it| forgiving(course, time(it.seconds) + NOTICEABLE));
    let mut all = progress.each(&Vec::from_iter(0..course.stage().def().guards.len()), |&guard| {
        let others = hazards.with_guards(|other| other != guard);
        let (without, alone) =
            (end(&others, rules)?, end(&hazards.with_guards(|other| other == guard), rules)?);
        Ok(Blame {
            guard: guard_name(course, guard),
            share: seconds(cost(with_all, without) + cost(alone, with_none)),
            saves: with_all.map(|_| seconds(cost(with_all, without))),
            closes_the_way: with_all.is_none() && without.is_some(),
            narrows_window: wider.map(|rules| end(&others, rules)).transpose()?.flatten().is_some(),
        })
    })?;
    let total: f32 = all.iter().map(|blame| blame.share).sum();
    all.iter_mut().filter(|blame| blame.share > 0.0).for_each(|blame| blame.share /= total);
    all.sort_by(|a, b| b.share.total_cmp(&a.share).then(b.narrows_window.cmp(&a.narrows_window)));
    Ok(all)
}
