//! Debug drawing as lines and text, which any renderer can show.

use glam::{Vec2, Vec3};

use super::World;
use crate::{Awareness, Cone, GuardId, GuardView, HuntView, SearchView, Sense, Space, space::turned};

/// Degrees between the corners of an arc or a circle.
const ARC_STEP: f32 = 7.5;
/// Halvings that find where a wall cuts a ray, to within 0.4% of its length.
const HALVINGS: u32 = 8;
/// Metres above the floor, so that lines do not flicker in it.
const OFF_FLOOR: f32 = 0.05;
/// Metres from the eyes up to the label.
const LABEL_RISE: f32 = 0.5;
/// Metres from the middle of a last known place's cross to its tips.
const MARK_SIZE: f32 = 0.3;
/// A hunt's cell with less belief than this is drawn as cleared, if it has been seen.
const LEAST_BELIEF: f32 = 0.05;

/// What [`World::draw`] returns, in the game's own axes and units.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Cones, circles, last known places, search cells and goals.
    pub lines: Vec<Line>,
    /// One over each guard's head.
    pub labels: Vec<Label>,
}

/// A straight line to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: [f32; 3],
    /// The other.
    pub to: [f32; 3],
    /// What it is part of.
    pub ink: Ink,
}

/// Text to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Where it goes.
    pub at: [f32; 3],
    /// The guard's state, and under that its [debug line](GuardView::debug_line).
    pub text: String,
    /// The same as its cone's.
    pub ink: Ink,
}

/// What a line shows, to colour it or to leave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// A cone of sight at eye height, and the guard's highest awareness.
    Cone(Awareness),
    /// The reach of the close sense or of proximity.
    Circle,
    /// A last known place and the line to it, and how sure the guard is.
    LastKnown(Awareness),
    /// A cell still to search.
    Unsearched,
    /// A cell that has been searched.
    Searched,
    /// A cell of a hunt, and how likely the target is to be there: 255 at the likeliest.
    Belief(u8),
    /// The line from a guard to the place that it is going to search.
    Goal,
}

impl Ink {
    /// A colour for it, as sRGB.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Cone(awareness) | Self::LastKnown(awareness) => match awareness {
                Awareness::Unknown | Awareness::Forgotten => [200, 205, 215],
                Awareness::Suspicious => [245, 200, 60],
                Awareness::Lost => [245, 140, 50],
                Awareness::Detected => [240, 70, 70],
            },
            Self::Circle => [90, 170, 245],
            Self::Unsearched => [220, 60, 60],
            Self::Searched => [70, 200, 100],
            Self::Belief(belief) => [110 + belief / 2, 60 + belief / 8, 170 + belief / 4],
            Self::Goal => [240, 240, 255],
        }
    }
}

impl World {
    /// Draws every guard, or `only` one, with the searches that they are in.
    ///
    /// Cones are cut wherever `is_clear` says that a line is blocked, which takes some hundreds of
    /// rays a guard. Pass `|_, _| true` for whole cones.
    ///
    /// ```
    /// # use lookout_runtime::{GuardDef, Pose, Preset, World};
    /// # let preset = Preset::from_ron("sentry.preset.ron", "Preset(format: 1)")?;
    /// # let mut world = World::new(7);
    /// # world.add_guard(GuardDef::new("gate", &preset, Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] }))?;
    /// let drawing = world.draw(None, |_from, to| to[0] < 5.0);
    /// assert!(drawing.lines.iter().all(|line| line.to[0] < 5.0));
    /// assert!(drawing.labels[0].text.ends_with("gate: aware of nothing"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(
        &self,
        only: Option<GuardId>,
        mut is_clear: impl FnMut([f32; 3], [f32; 3]) -> bool,
    ) -> Drawing {
        let mut pen = Pen { space: self.shared.space, drawing: Drawing::default() };
        for guard in self.guards().filter(|guard| only.is_none_or(|id| id == guard.id())) {
            pen.guard(guard, &mut is_clear);
        }
        for search in self.searches().filter(|search| only.is_none_or(|id| search.has(id))) {
            pen.search(search);
            for cell in search.cells() {
                pen.goal(cell.claimed_by.and_then(|id| self.guard(id)), cell.place);
            }
        }
        for hunt in self.hunts().filter(|hunt| only.is_none_or(|id| hunt.has(id))) {
            pen.hunt(hunt);
            hunt.goals().for_each(|goal| pen.goal(self.guard(goal.guard), goal.place));
        }
        pen.drawing
    }
}

struct Pen {
    space: Space,
    drawing: Drawing,
}

/// Evenly spaced angles from `-half_angle` to `half_angle`.
fn fan(half_angle: f32) -> impl Iterator<Item = f32> {
    let parts = (half_angle / ARC_STEP).ceil().max(1.0) as i32;
    (-parts..=parts).map(move |part| half_angle * part as f32 / parts as f32)
}

impl Pen {
    fn path(&mut self, ink: Ink, points: impl IntoIterator<Item = Vec3>) {
        let points: Vec<_> = points.into_iter().map(|point| self.space.point_out(point)).collect();
        self.drawing.lines.extend(points.array_windows().map(|&[from, to]| Line { from, to, ink }));
    }

    fn guard(&mut self, view: GuardView, is_clear: &mut impl FnMut([f32; 3], [f32; 3]) -> bool) {
        let (guard, ink) = (view.0, Ink::Cone(view.highest()));
        for cone in view.cones(view.highest() >= Awareness::Lost).filter(|cone| cone.range > 0.0) {
            self.cone(cone, guard.eye(), guard.body.pose.facing, ink, is_clear);
        }
        let feet = guard.position() + Vec3::Z * OFF_FLOOR;
        for radius in [Sense::Close, Sense::Proximity].map(|sense| view.circle(&sense)) {
            if radius > 0.0 {
                self.path(
                    Ink::Circle,
                    fan(180.0).map(|angle| feet + (turned(Vec2::X, angle) * radius).extend(0.0)),
                );
            }
        }
        for record in &guard.mind.records {
            let (ink, place) = (Ink::LastKnown(record.awareness), record.place + Vec3::Z * OFF_FLOOR);
            self.path(ink, [feet, place]);
            for arm in [Vec3::X, Vec3::Y] {
                self.path(ink, [place - arm * MARK_SIZE, place + arm * MARK_SIZE]);
            }
        }
        let at = self.space.point_out(guard.eye() + Vec3::Z * LABEL_RISE);
        self.drawing.labels.push(Label { at, text: format!("{}\n{}", view.state(), view.debug_line()), ink });
    }

    fn cone(
        &mut self,
        cone: Cone,
        eye: Vec3,
        facing: Vec2,
        ink: Ink,
        is_clear: &mut impl FnMut([f32; 3], [f32; 3]) -> bool,
    ) {
        let space = self.space;
        let rim = fan(cone.half_angle.max(cone.far_half_angle)).map(|angle| {
            let ray = (turned(facing, angle) * cone.reach(angle)).extend(0.0);
            eye + ray
                * clear_share(|share| is_clear(space.point_out(eye), space.point_out(eye + ray * share)))
        });
        let apex = (cone.half_angle < 180.0).then_some(eye);
        self.path(ink, apex.into_iter().chain(rim).chain(apex));
    }

    /// The centre and the width are in the game's space.
    fn square(&mut self, ink: Ink, centre: [f32; 3], width: f32) {
        let Ok(centre) = self.space.point_in(centre) else { return };
        // A little under the width, so that neighbours of different colours do not overlap.
        let half = 0.45 * width / self.space.units_per_metre();
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half), (-half, -half)];
        self.path(ink, corners.map(|(x, y)| centre + Vec3::new(x, y, OFF_FLOOR)));
    }

    fn search(&mut self, search: SearchView) {
        for cell in search.cells() {
            self.square(
                if cell.searched { Ink::Searched } else { Ink::Unsearched },
                cell.centre,
                search.cell_size(),
            );
        }
    }

    /// A square's area is its belief, because lines cannot be filled.
    fn hunt(&mut self, hunt: HuntView) {
        for cell in hunt.cells() {
            if cell.belief >= LEAST_BELIEF {
                let ink = Ink::Belief((cell.belief * 255.0) as u8);
                self.square(ink, cell.place, hunt.cell_size() * cell.belief.sqrt());
            } else if cell.since_cleared.is_some() {
                self.square(Ink::Searched, cell.place, hunt.cell_size() * 0.1);
            }
        }
    }

    fn goal(&mut self, guard: Option<GuardView>, place: [f32; 3]) {
        if let (Some(guard), Ok(place)) = (guard, self.space.point_in(place)) {
            self.path(Ink::Goal, [guard.0.position(), place].map(|point| point + Vec3::Z * OFF_FLOOR));
        }
    }
}

/// How much of a ray is clear, from 0 to 1.
fn clear_share(mut is_clear: impl FnMut(f32) -> bool) -> f32 {
    if is_clear(1.0) {
        return 1.0;
    }
    let narrow = |(clear, blocked): (f32, f32), _| {
        let middle = f32::midpoint(clear, blocked);
        if is_clear(middle) { (middle, blocked) } else { (clear, middle) }
    };
    (0..HALVINGS).fold((0.0, 1.0), narrow).0
}
