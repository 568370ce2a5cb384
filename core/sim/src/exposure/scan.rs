//! Asks the runtime what one outlook makes of a target at every place.

use glam::Vec3;
use lookout_runtime::{Host, TargetProbe, def::Input};
use lookout_schema::Name;

use super::{AT_ONCE, Levels, Place, Places, Posture, SLOT_SECONDS, TRAIL, rounds::Outlook};
use crate::{
    def::Bodies,
    host::{Stage, pose},
    level::{Fixtures, Level, SoundField, SoundLinks},
};

/// Added to ranges, well over the runtime's own allowance for rounding.
const SLACK: f32 = 0.01;

/// What is the same for every outlook.
pub(super) struct Scanner<'a> {
    pub stage: &'a Stage,
    pub places: &'a Places,
    pub postures: &'a [Posture],
    pub sound: SoundLinks<'a>,
}

/// One outlook's scan.
struct Scan<'a> {
    probe: TargetProbe,
    bodies: &'a Bodies,
    /// Each posture, with its footsteps and how far they can be heard.
    postures: Vec<(Posture, Option<(Name, f32)>)>,
    sight: f32,
    all_round: f32,
    /// Unless it does, the postures of one stance look alike.
    minds_speed: bool,
}

/// The level's answers about one guard and one place. It remembers them from one posture to the next.
struct Surroundings<'a, 'b> {
    level: &'a Level,
    fixtures: &'b Fixtures,
    sound: &'a SoundLinks<'a>,
    outlook: &'a Outlook,
    field: &'b mut Option<SoundField<'a>>,
    index: usize,
    feet: Vec3,
    /// Everything that blocks sight stands on the ground, so a line above a clear one is clear too.
    clear_from: f32,
    blocked_up_to: f32,
    light: Option<f32>,
}

/// The furthest that an outlook hears any of these postures.
pub(super) fn earshot(outlook: &Outlook, postures: &[Posture]) -> f32 {
    postures
        .iter()
        .filter_map(|it| it.footsteps())
        .map(|kind| outlook.probe.earshot(kind))
        .fold(0.0, f32::max)
}

impl<'a> Scanner<'a> {
    /// The index of each place at which the target is sensed in some way, and how.
    pub fn scan(&'a self, outlook: &'a Outlook) -> Vec<(u32, Levels)> {
        let (def, probe) = (self.stage.def(), &outlook.probe);
        let (sight, all_round) = (probe.sight_range() + SLACK, probe.all_round_range() + SLACK);
        let range = sight.max(all_round).max(earshot(outlook, self.postures));
        let mut near = self.places.within(outlook.at, range).peekable();
        if near.peek().is_none() {
            return Vec::new();
        }
        let preset = probe.preset();
        let reads_speed = |key: &Name| preset.graph(key).is_some_and(|graph| graph.reads(Input::Speed));
        let audible = |it: Posture| it.footsteps().map(|kind| (kind.into(), probe.earshot(kind)));
        let mut scan = Scan {
            probe: probe.clone(),
            bodies: &def.bodies,
            postures: self.postures.iter().map(|&it| (it, audible(it))).collect(),
            sight,
            all_round,
            minds_speed: !preset.def().disguises.is_empty() || preset.def().graphs.keys().any(reads_speed),
        };
        let (mut field, mut found) = (None, Vec::new());
        for (index, away) in near {
            let place = &self.places.all[index];
            let held_open = place.door.filter(|&door| !def.level.doors[door].locked).map(|door| {
                let mut fixtures = outlook.fixtures.clone();
                fixtures.doors[door] = true;
                fixtures
            });
            let mut surroundings = Surroundings {
                level: self.stage.level(),
                fixtures: held_open.as_ref().unwrap_or(&outlook.fixtures),
                sound: &self.sound,
                outlook,
                field: &mut field,
                index,
                feet: place.feet,
                clear_from: f32::INFINITY,
                blocked_up_to: f32::NEG_INFINITY,
                light: None,
            };
            let levels = scan.levels(place, away, &mut surroundings);
            if levels != Levels::default() {
                found.push((index as u32, levels));
            }
        }
        found
    }
}

impl Scan<'_> {
    fn levels(&mut self, place: &Place, away: f32, host: &mut Surroundings) -> Levels {
        let may_show = away <= self.all_round || away <= self.sight && self.is_in_view(place, host);
        let (mut levels, mut looked) = (Levels::default(), None);
        let mut is_placed = false;
        for (posture, footsteps) in &self.postures {
            let stance = posture.stance();
            let pose = || pose(place.feet, stance, posture.speed(self.bodies), self.bodies);
            let level = &mut levels[*posture as usize];
            match looked {
                Some((last, alike)) if last == stance && !self.minds_speed => *level = alike,
                _ if may_show => {
                    self.probe.place(pose(), place.hidden);
                    *level = level_of(self.probe.suspicion_rate(host));
                    (looked, is_placed) = (Some((stance, *level)), true);
                }
                _ => {}
            }
            if let Some((kind, _)) = footsteps.as_ref().filter(|it| away <= it.1 && *level < AT_ONCE) {
                if !may_show && (!is_placed || self.minds_speed) {
                    self.probe.place(pose(), place.hidden);
                    is_placed = true;
                }
                // Someone in a hiding place takes no steps.
                if !place.hidden && self.probe.hears(kind, host) {
                    *level = AT_ONCE;
                }
            }
        }
        if away <= self.all_round && self.probe.finds_trail(host) {
            levels[TRAIL] = AT_ONCE;
        }
        levels
    }

    /// Whether a cone could hold the place, with a clear line to the tallest posture there.
    fn is_in_view(&self, place: &Place, host: &mut Surroundings) -> bool {
        let Bodies { stand_height, crouch_height, prone_height, .. } = *self.bodies;
        let top = place.feet + Vec3::Z * stand_height.max(crouch_height).max(prone_height);
        self.probe.faces(place.feet.into()) && host.line_is_clear(self.probe.eye(), top.into())
    }
}

fn level_of(suspicion_rate: f32) -> u8 {
    (suspicion_rate * SLOT_SECONDS as f32 * f32::from(AT_ONCE)).ceil() as u8
}

impl Host for Surroundings<'_, '_> {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        if to.truncate() != self.feet.truncate() {
            return self.level.is_clear(self.fixtures, from, to);
        }
        // Most places that show at all show down to the floor, and then one more line settles every posture.
        let lowest = (self.clear_from.is_finite() && self.blocked_up_to.is_infinite())
            .then(|| self.feet.with_z(to.z.min(self.feet.z + SLACK)));
        for end in lowest.into_iter().chain([to]) {
            if self.blocked_up_to < end.z && end.z < self.clear_from {
                let is_clear = self.level.is_clear(self.fixtures, from, end);
                *(if is_clear { &mut self.clear_from } else { &mut self.blocked_up_to }) = end.z;
            }
        }
        to.z >= self.clear_from
    }

    fn close_line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.level.is_clear_of_solids(self.fixtures, from.into(), to.into())
    }

    fn light(&mut self, _: [f32; 3]) -> f32 {
        *self.light.get_or_insert_with(|| self.level.light_at(self.fixtures, self.feet.truncate()))
    }

    fn walls_between(&mut self, _: [f32; 3], _: [f32; 3]) -> u32 {
        self.level.walls_between(self.fixtures, self.feet.truncate(), self.outlook.at)
    }

    fn sound_path(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Option<f32> {
        let (sound, outlook) = (self.sound, self.outlook);
        let field = self.field.get_or_insert_with(|| sound.field(&outlook.fixtures, outlook.at));
        let along = field.distance(self.fixtures, self.index, self.feet.truncate());
        (along <= limit).then(|| glam::Vec2::new(along, to[2] - from[2]).length())
    }
}
