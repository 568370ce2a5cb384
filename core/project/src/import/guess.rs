//! What the names of a map's parts suggest that they stand for.

use lookout_schema::Name;
use lookout_sim::def::{CoverFrom, GuardsFrom, LevelDef};

use super::{Map, Role};

const WALLS: &str = "wall collision collide collider collidable solid obstacle block blocked blocker blocking \
                     barrier impassable unreachable pillar";
const COVER: &str = "cover low fence crate";
const GAPS: &str = "water lava pit chasm";
const GUARDS: &str = "guard enemy enemies sentry sentries soldier";
const PATROLS: &str = "patrol route waypoint";
/// These outweigh the rest, as in "wall shadows".
const HARMLESS: &str = "top decor decoration deco shadow background bg floor ground grass ladder stair door \
                        empty air no non not walkable";

/// Whether a name such as `SecretWall` or `walls_2` has one of these words in it.
fn says(name: &str, words: &str) -> bool {
    let mut spaced = String::new();
    let mut after_small = false;
    for letter in name.chars() {
        if after_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_small = letter.is_lowercase();
        spaced.push(letter.to_ascii_lowercase());
    }
    let known = |word: &str| words.split(' ').any(|it| it == word || Some(it) == word.strip_suffix('s'));
    spaced.split(|letter: char| !letter.is_alphabetic()).any(known)
}

/// Whether a name says that one can walk there.
pub(super) fn is_harmless(name: &str) -> bool {
    says(name, HARMLESS)
}

/// What cells with this name probably are.
pub(super) fn of_cells(name: &str) -> Option<Role> {
    let roles = [(COVER, Role::LOW_COVER), (GAPS, Role::GAP), (WALLS, Role::Wall)];
    roles.into_iter().find(|(words, _)| says(name, words) && !is_harmless(name)).map(|it| it.1)
}

/// What freely placed things with this name probably are.
pub(super) fn of_objects(name: &str) -> Option<Role> {
    if says(name, PATROLS) {
        Some(Role::Patrol)
    } else if says(name, GUARDS) {
        Some(Role::usual_guard())
    } else {
        of_cells(name)
    }
}

impl Role {
    /// Hides someone who crouches.
    pub const LOW_COVER: Self = Self::Cover(CoverFrom::USUAL_HEIGHT);
    /// Stops feet and not eyes.
    pub const GAP: Self = Self::Cover(0.0);

    /// Guards with the preset that a new link starts from.
    pub fn usual_guard() -> Self {
        Self::Guard("sentry".into())
    }

    /// The role that a link gives to the part with this name.
    pub fn of(link: &LevelDef, name: &Name) -> Option<Self> {
        let cover = link.cover_from.iter().find(|it| it.name == *name).map(|it| Self::Cover(it.height));
        let guards = link.guards_from.iter().find(|it| it.name == *name);
        let wall = link.walls_from.iter().flatten().any(|it| it == name).then_some(Self::Wall);
        let patrol = link.patrols_from.contains(name).then_some(Self::Patrol);
        cover.or(guards.map(|it| Self::Guard(it.preset.clone()))).or(patrol).or(wall)
    }

    /// Gives the part with this name a role, or none. From then on the link's walls are not guessed.
    pub fn set(link: &mut LevelDef, name: &Name, role: Option<Self>) {
        let walls = link.walls_from.get_or_insert_default();
        walls.retain(|it| it != name);
        link.cover_from.retain(|it| it.name != *name);
        link.guards_from.retain(|it| it.name != *name);
        link.patrols_from.retain(|it| it != name);
        match role {
            Some(Self::Wall) => walls.push(name.clone()),
            Some(Self::Cover(height)) => {
                let mut cover = CoverFrom::new(name.clone());
                cover.height = height;
                link.cover_from.push(cover);
            }
            Some(Self::Guard(preset)) => link.guards_from.push(GuardsFrom::new(name.clone(), preset)),
            Some(Self::Patrol) => link.patrols_from.push(name.clone()),
            None => {}
        }
    }
}

impl Map {
    /// Each part's role under a link. Walls and cover are guessed if it names no walls; guards never are.
    pub fn roles(&self, link: &LevelDef) -> Vec<Option<Role>> {
        let guessed = |role: &Role| link.walls_from.is_none() && matches!(role, Role::Wall | Role::Cover(_));
        let roles = self.parts.iter().map(|it| Role::of(link, &it.name).or(it.guess.clone().filter(guessed)));
        roles.collect()
    }
}
