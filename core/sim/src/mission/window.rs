//! The narrowest timing window: how late a player can be, anywhere along the most forgiving route.

use glam::Vec2;
use lookout_schema::Name;

use super::{
    Closure, Finder,
    course::Course,
    finder::{Approach, closure},
    search::{Rules, Search},
    time::{Margins, SECOND, SLOT, Time, seconds},
};
use crate::run::{Progress, Stopped};

/// A window this wide needs no timing.
const WIDE_OPEN: Time = 10 * SECOND;

/// How exact a mission needs its player's timing to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Some route is unnoticed even if the player is late by anything up to this, to a tenth of a second.
    pub seconds: f32,
    /// What keeps it from being wider. There is nothing once it is [`Window::WIDE_OPEN`].
    pub pinch: Option<Pinch>,
}

/// The tightest moment of the most forgiving route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pinch {
    /// A player who is any later gets no further than here.
    At {
        /// Where.
        place: Vec2,
        /// Who would notice, if it is guards.
        guards: Vec<Name>,
    },
    /// A player who is any later does not finish before the scenario ends.
    Clock,
    /// The route passes in a real run, but is tighter than the grid can place.
    Unplaced,
}

impl Window {
    /// No window is measured beyond this many seconds.
    pub const WIDE_OPEN: f32 = (WIDE_OPEN / SECOND) as f32;
}

/// The rules for a player who may be late by so much, and must still finish in time.
pub(super) fn forgiving(course: &Course, late: Time) -> Rules<'static> {
    Rules {
        margins: Margins { early: 0, late },
        ..Rules::plain(course.horizon - late, course.mission.glimpses)
    }
}

impl Finder {
    /// There is none if there is no route. With throws or takedowns it covers what comes after the last of them.
    pub fn window(&mut self, progress: &Progress) -> Result<Option<Window>, Stopped> {
        if self.window.is_some() || self.quickest(progress)?.route().is_none() {
            return Ok(self.window.clone());
        }
        let course = &self.course;
        let mut window = widest(course, &mut self.plain, progress)?;
        if let Some(approach) = &mut self.after_acts {
            match widest(course, approach, progress)? {
                Some(wider) if window.as_ref().is_none_or(|plain| plain.seconds < wider.seconds) => {
                    window = Some(wider)
                }
                // The other measures are of the same approach as the window.
                _ if window.is_some() => self.after_acts = None,
                _ => {}
            }
        }
        self.window = Some(window.unwrap_or(Window { seconds: 0.0, pinch: Some(Pinch::Unplaced) }));
        Ok(self.window.clone())
    }
}

/// Halves the range of lateness until one more slot of it leaves no route.
fn widest(course: &Course, approach: &mut Approach, progress: &Progress) -> Result<Option<Window>, Stopped> {
    approach.survey.extend(course.horizon, progress)?;
    let (hazards, origin) = (approach.hazards(course), &approach.origin);
    let search = |slots: Time| Search::run(&hazards, origin, forgiving(course, slots * SLOT), progress);
    let (mut works, mut fails) = (-1, WIDE_OPEN / SLOT);
    let mut closed = search(fails)?;
    if closed.finish.is_some() {
        return Ok(Some(Window { seconds: Window::WIDE_OPEN, pinch: None }));
    }
    while fails - works > 1 {
        let middle = (works + fails) / 2;
        match search(middle)? {
            found if found.finish.is_some() => works = middle,
            none => (fails, closed) = (middle, none),
        }
    }
    if works < 0 {
        return Ok(None);
    }
    let unhurried = Rules { horizon: course.horizon, ..forgiving(course, fails * SLOT) };
    let mut longer = approach.clone();
    longer.survey.extend(course.horizon + fails * SLOT, progress)?;
    let has_time = Search::run(&longer.hazards(course), origin, unhurried, progress)?.finish.is_some();
    let last = closed.arrivals[closed.furthest(course)];
    let pinch = match closure(&hazards, &last) {
        _ if has_time => Pinch::Clock,
        Some(Closure::Guards(guards)) => Pinch::At { place: course.lattice.at(last.node), guards },
        Some(_) => Pinch::At { place: course.lattice.at(last.node), guards: Vec::new() },
        None => Pinch::Clock,
    };
    Ok(Some(Window { seconds: seconds(works * SLOT), pinch: Some(pinch) }))
}
