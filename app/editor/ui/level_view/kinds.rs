//! How each kind of guard is told apart: by a silhouette and its initials. Colour is left to say its state.

use std::collections::BTreeMap;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};
use lookout_schema::Name;
use lookout_sim::{Stage, heading};

use crate::editor::ui::theme::Palette;

/// Each as its number of corners and how far they stand out. All but the square turn a corner the way the guard
/// faces, or that corner would pass for its nose. A turned square would pass for a target.
const SILHOUETTES: [(u8, f32); 4] = [(20, 1.0), (4, 1.27), (6, 1.13), (5, 1.17)];

/// The mark of each preset in a run.
pub struct GuardKinds(BTreeMap<Name, KindMark>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KindMark {
    silhouette: usize,
    initials: String,
}

impl GuardKinds {
    pub fn of(stage: &Stage) -> Self {
        Self::new(stage.library().presets.keys())
    }

    /// A kind keeps its mark from one scenario to the next, unless another there has a claim to it.
    fn new<'a>(presets: impl Iterator<Item = &'a Name>) -> Self {
        let mut marks = BTreeMap::<Name, KindMark>::new();
        for preset in presets {
            let favourite = preset.bytes().map(usize::from).sum::<usize>();
            let choices = (favourite..favourite + SILHOUETTES.len()).map(|it| it % SILHOUETTES.len());
            let uses = |silhouette: &usize| marks.values().filter(|it| it.silhouette == *silhouette).count();
            let silhouette = choices.min_by_key(uses).unwrap_or_default();
            let initials = initials(preset).find(|it| marks.values().all(|mark| mark.initials != *it));
            marks.insert(preset.clone(), KindMark { silhouette, initials: initials.unwrap_or_default() });
        }
        Self(marks)
    }

    pub fn get(&self, preset: &Name) -> Option<&KindMark> {
        self.0.get(preset)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &KindMark)> {
        self.0.iter()
    }
}

/// Ever less natural ways to shorten a name: `S`, then `Ss` and `Sl` for `sleepy-sentry`, then numbers.
fn initials(name: &str) -> impl Iterator<Item = String> {
    let mut letters = name.chars().filter(|letter| letter.is_alphanumeric());
    let first = String::from_iter(letters.next().unwrap_or('G').to_uppercase());
    let later_words = name.split(['-', '_', ' ']).skip(1).filter_map(|word| word.chars().next());
    let seconds = later_words.chain(letters).map(String::from).chain((2..).map(|number| number.to_string()));
    std::iter::once(String::new()).chain(seconds).map(move |second| format!("{first}{second}"))
}

impl KindMark {
    pub fn outline(&self, at: Pos2, radius: f32, facing: f32) -> Vec<Pos2> {
        let (corners, reach) = SILHOUETTES[self.silhouette];
        let first = if corners == 4 { 45.0 } else { facing };
        let corner =
            |index: u8| heading(first - 360.0 * f32::from(index) / f32::from(corners)) * radius * reach;
        (0..corners).map(corner).map(|offset| at + vec2(offset.x, -offset.y)).collect()
    }

    /// As lists and keys show it, with no state.
    pub fn paint_plain(&self, painter: &Painter, at: Pos2, palette: &Palette) {
        self.paint(painter, at, 6.5, 90.0, palette.weak, palette.panel);
    }

    pub fn paint(&self, painter: &Painter, at: Pos2, radius: f32, facing: f32, fill: Color32, ink: Color32) {
        painter.add(Shape::convex_polygon(self.outline(at, radius, facing), fill, Stroke::NONE));
        // Whole sizes only, or zooming would fill the font's atlas.
        let size = (radius * if self.initials.chars().count() > 1 { 1.25 } else { 1.45 }).round().min(22.0);
        painter.text(at, Align2::CENTER_CENTER, &self.initials, FontId::proportional(size), ink);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_kinds_have_the_same_initials_and_the_first_four_differ_in_shape_too() {
        let names =
            ["s", "s-", "sentry", "sleepy-sentry", "soldier", "stalker", "Страж", "…"].map(Name::from);
        let kinds = GuardKinds::new(names.iter());
        let initials: Vec<_> = names.iter().map(|name| kinds.0[name].initials.as_str()).collect();
        assert_eq!(initials, ["S", "S2", "Se", "Ss", "So", "St", "С", "G"]);
        assert_eq!(BTreeSet::from_iter(names[..4].iter().map(|name| kinds.0[name].silhouette)).len(), 4);
    }
}
