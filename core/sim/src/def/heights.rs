//! How high the floor is, and where it changes by more than a step.
//!
//! A ramp is a flight of very low treads. Sight, light and walking then need to know only level tops.

use glam::Vec2;

use super::{LevelDef, ObjectKind, Point, RampDef, WallDef};
use crate::geometry::{Grid, Rect, Segment, encloses, sides};

/// The most that one tread of a ramp, and of steps, rises over the last.
const RAMP_RISER: f32 = 0.05;
const STEP_RISER: f32 = 0.2;
const MOST_RISERS: f32 = 200.0;
/// Floors that come this near each other meet, since places are rounded to a centimetre.
const JOINT: f32 = 0.02;
/// Covers rounding in a difference of heights.
const HEIGHT_SLACK: f32 = 0.001;

/// A ramp, with the heights that the ledges at its ends give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// The middle of its lower end.
    pub foot: Vec2,
    /// The middle of its upper end.
    pub head: Vec2,
    /// The height at the foot.
    pub bottom: f32,
    /// The height at the head.
    pub top: f32,
    /// How far from the foot it reaches its top. That is short of the head if it runs on into its ledge.
    pub run: f32,
    width: f32,
    riser: f32,
}

impl Slope {
    /// The corners and the height of each tread, from the foot up. The first and last are level with their floors.
    pub fn treads(self) -> impl Iterator<Item = ([Vec2; 4], f32)> {
        let risers = ((self.top - self.bottom) / self.riser).ceil().min(MOST_RISERS) as u16;
        let [right_foot, right_head, left_head, left_foot] = self.outline();
        let ahead = (self.head - self.foot).normalize_or_zero();
        let edge = move |tread: u16| {
            if tread > risers {
                return [right_head, left_head];
            }
            [right_foot, left_foot].map(|it| it + ahead * self.run * f32::from(tread) / f32::from(risers + 1))
        };
        (0..=risers).map(move |tread| {
            let ([near_right, near_left], [far_right, far_left]) = (edge(tread), edge(tread + 1));
            let climbed = f32::from(tread) / f32::from(risers.max(1));
            ([near_right, far_right, far_left, near_left], self.bottom + (self.top - self.bottom) * climbed)
        })
    }

    /// A little longer than drawn, so that no crack is left at either end.
    fn outline(self) -> [Vec2; 4] {
        let beyond = (self.head - self.foot).normalize_or_zero() * JOINT;
        Segment::new(self.foot - beyond, self.head + beyond).strip(self.width)
    }
}

impl LevelDef {
    /// Whether a wall is low enough to be walked over. One of no height is water or a pit, and is not.
    pub fn is_kerb(&self, wall: &WallDef) -> bool {
        wall.height.is_some_and(|height| height > 0.0 && height <= self.step_height)
    }

    /// The walls that stop walking.
    pub fn solid_walls(&self) -> impl Iterator<Item = &WallDef> {
        self.walls.iter().filter(|wall| !self.is_kerb(wall))
    }

    /// How a ramp lies among the ledges.
    pub fn slope(&self, ramp: &RampDef) -> Slope {
        let ledge_at = |point: Vec2| {
            let under = self.ledges.iter().filter(|ledge| encloses(&ledge.points, point));
            under.fold(0.0, |height, ledge| ledge.height.max(height))
        };
        let (from, to) = (Vec2::from(ramp.from), Vec2::from(ramp.to));
        let reach = (to - from).normalize_or_zero() * JOINT;
        let mut ends = [from, to].map(|end| (end, ledge_at(end - reach).max(ledge_at(end + reach))));
        ends.sort_by(|a, b| a.1.total_cmp(&b.1));
        let [(foot, bottom), (head, top)] = ends;
        let line = Segment::new(foot, head);
        let edges = self.ledges.iter().filter(|it| it.height >= top).flat_map(|it| sides(&it.points, true));
        let run = line.length() * edges.filter_map(|edge| line.crossing(edge)).fold(1.0, f32::min);
        let riser = if ramp.steps { STEP_RISER } else { RAMP_RISER };
        Slope { foot, head, bottom, top, run, width: ramp.width, riser }
    }
}

/// The level top of a ledge, of a tread, or of a block that can be seen over.
#[derive(Debug)]
pub(crate) struct Top {
    outline: Vec<Point>,
    holes: Vec<Vec<Point>>,
    pub height: f32,
    /// Whether one can stand on it.
    is_floor: bool,
}

/// Every top of a level.
#[derive(Debug)]
pub(crate) struct Heights {
    tops: Vec<Top>,
    grid: Grid<usize>,
}

impl Heights {
    pub fn new(level: &LevelDef) -> Self {
        let blocks = level.walls.iter().filter(|wall| wall.closed).filter_map(|wall| {
            let (height, is_floor) = (wall.height.filter(|height| *height > 0.0)?, level.is_kerb(wall));
            Some(Top { outline: wall.points.clone(), holes: wall.holes.clone(), height, is_floor })
        });
        let floors = raised_floors(level);
        let floors =
            floors.map(|(outline, height)| Top { outline, holes: Vec::new(), height, is_floor: true });
        let tops: Vec<_> = blocks.chain(floors).collect();
        let grid = Grid::new(&Vec::from_iter(0..tops.len()), |&index| {
            let Rect { min, max } = Rect::around(tops[index].outline.iter().map(|&point| point.into()));
            (Segment::point(min.midpoint(max)), (max - min).max_element() / 2.0)
        });
        Self { tops, grid }
    }

    pub fn is_empty(&self) -> bool {
        self.tops.is_empty()
    }

    pub fn over(&self, point: Vec2) -> impl Iterator<Item = &Top> {
        let near = self.grid.near(Segment::point(point), 0.0).map(|&index| &self.tops[index]);
        near.filter(move |top| {
            encloses(&top.outline, point) && !top.holes.iter().any(|hole| encloses(hole, point))
        })
    }

    pub fn floor_at(&self, point: Vec2) -> f32 {
        if self.is_empty() {
            return 0.0;
        }
        self.over(point).filter(|top| top.is_floor).fold(0.0, |z, top| z.max(top.height))
    }

    /// Every line that nobody can walk over, apart from doors and the level's bounds.
    pub fn barriers(&self, level: &LevelDef) -> impl Iterator<Item = (ObjectKind, Segment)> {
        let walls = level.solid_walls().flat_map(WallDef::sides).map(|side| (ObjectKind::Wall, side));
        let windows = level.windows.iter().map(|it| (ObjectKind::Window, Segment::new(it.from, it.to)));
        let drops = self.drops(level).into_iter().map(|edge| (ObjectKind::Ledge, edge));
        walls.chain(windows).chain(drops).filter(|(_, line)| line.span().try_normalize().is_some())
    }

    /// The stretches of the edges of ledges and ramps at which the floor changes by more than a step.
    fn drops(&self, level: &LevelDef) -> Vec<Segment> {
        let floors = self.tops.iter().filter(|top| top.is_floor);
        let borders = Vec::from_iter(floors.flat_map(|top| sides(&top.outline, true)));
        let borders = Grid::new(&borders, |&border| (border, 0.0));
        let ramps: Vec<_> = level.ramps.iter().map(|ramp| level.slope(ramp).outline()).collect();
        let ledges = level.ledges.iter().flat_map(|ledge| sides(&ledge.points, true));
        let edges = ledges.chain(ramps.iter().flat_map(|outline| sides(outline, true)));
        edges.flat_map(|edge| self.drops_along(edge, &borders, level.step_height)).collect()
    }

    fn drops_along(&self, edge: Segment, borders: &Grid<Segment>, step: f32) -> Vec<Segment> {
        let Some(across) = edge.span().perp().try_normalize().map(|it| it * JOINT) else { return Vec::new() };
        // The floor on either side changes only where another border meets the edge.
        let mut shares = vec![0.0, 1.0];
        for border in borders.near(edge, 2.0 * JOINT) {
            let ends = [border.from, border.to].into_iter().filter(|&end| edge.distance(end) < 2.0 * JOINT);
            shares.extend(ends.map(|end| edge.share_nearest(end)).chain(edge.crossing(*border)));
        }
        shares.sort_by(f32::total_cmp);
        shares.dedup();
        let mut drops: Vec<[f32; 2]> = Vec::new();
        for (&from, &to) in shares.iter().zip(&shares[1..]) {
            let middle = edge.at(from.midpoint(to));
            if (self.floor_at(middle + across) - self.floor_at(middle - across)).abs() > step + HEIGHT_SLACK {
                match drops.last_mut() {
                    Some([_, end]) if (from - *end) * edge.length() < JOINT => *end = to,
                    _ => drops.push([from, to]),
                }
            }
        }
        let at = |share: f32| if share == 1.0 { edge.to } else { edge.at(share) };
        drops.into_iter().map(|[from, to]| Segment::new(at(from), at(to))).collect()
    }
}

/// The outline and the height of each ledge and each tread.
pub(crate) fn raised_floors(level: &LevelDef) -> impl Iterator<Item = (Vec<Point>, f32)> {
    let treads = level.ramps.iter().flat_map(|ramp| level.slope(ramp).treads());
    let treads = treads.map(|(corners, height)| (corners.map(Point::from).to_vec(), height));
    level.ledges.iter().map(|ledge| (ledge.points.clone(), ledge.height)).chain(treads)
}
