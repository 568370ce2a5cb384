//! What a name suggests, by the English words in it.

use super::Hint;
use crate::import::labels::Placement;

/// These say that something stops bodies, and not what it is.
const COLLISION: &str = "collision collide collider collidable colliding solid obstacle block blocked blocker \
                         blocking impassable";
const WALLS: &str = "wall barrier unreachable pillar";
const COVER: &str = "cover low fence crate";
const GAPS: &str = "water lava pit chasm";
const WALKABLE: &str = "walk walkable passable";
/// These outweigh the solid words, as in "wall shadows".
const HARMLESS: &str = "top decor decoration deco shadow background bg floor ground grass ladder stair door \
                        empty air no non not walkable";
const OVERHEAD: &str = "above over overhead roof rooftop ceiling canopy treetop foreground fg";
/// In "ground collision" these say where the walls are, and not that there are none.
const STOREYS: &str = "ground floor";
/// Things that are as solid as their layer says.
const SCENERY: &str = "tree bush hedge rock stone boulder cliff house building tower room hut tent rail table desk \
                       chair bed shelf barrel box statue column border boundary bound edge furniture";

const GUARDS: &str = "guard enemy enemies sentry sentries soldier";
const PATROLS: &str = "patrol route waypoint";
const DOORS: &str = "door gate";
const LAMPS: &str = "lamp light torch torches lantern spotlight candle";
const PLAYERS: &str = "player hero";
const SPAWNS: &str = "spawn spawner spawnpoint start starting respawn";
const CREATURES: &str = "npc monster mob creature character actor animal villager civilian boss bosses zombie \
                         skeleton goblin orc slime ghost bat rat spider snake wolf dog dragon bandit turret \
                         crawler elemental";
const MARKERS: &str = "marker trigger sensor hitbox hurtbox checkpoint exit entrance goal portal teleport teleporter \
                       warp camera pickup item collectable collectible coin gem key loot potion ammo switch button \
                       event hint";

const NEGATIONS: &str = "no non not un without ignore";
/// What follows one of these is not what the thing is, as in "below player".
const PREPOSITIONS: &str = "of by near at to for with as and below under beneath behind";
/// These add nothing to a name.
const FILLERS: &str = "is has can layer tile object point position";
/// Properties whose value says what a thing is.
const KINDS: &str = "type kind class tag";

/// The words of a name such as `SecretWall` or `walls_2`, in lower case.
struct Words(Vec<String>);

fn is(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word || Some(it) == word.strip_suffix('s'))
}

impl Words {
    fn of(name: &str) -> Self {
        let (mut spaced, mut after_small) = (String::new(), false);
        for letter in name.chars() {
            if after_small && letter.is_uppercase() {
                spaced.push(' ');
            }
            after_small = letter.is_lowercase();
            spaced.push(letter.to_ascii_lowercase());
        }
        let words = spaced.split(|letter: char| !letter.is_alphabetic());
        Self(words.filter(|word| !word.is_empty() && !is(word, FILLERS)).map(str::to_owned).collect())
    }

    fn any(&self, lists: &[&str]) -> bool {
        self.0.iter().any(|word| lists.iter().any(|list| is(word, list)))
    }

    fn only(&self, lists: &[&str]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| lists.iter().any(|list| is(word, list)))
    }

    /// As in "non-blocking", "nocollide" and "collision off".
    fn negate(&self, list: &str) -> bool {
        let joined = |word: &String| {
            NEGATIONS.split(' ').any(|no| word.strip_prefix(no).is_some_and(|it| is(it, list)))
        };
        let apart = |pair: &[String]| {
            is(&pair[0], NEGATIONS) && is(&pair[1], list)
                || is(&pair[0], list) && is(&pair[1], "none off false")
        };
        self.0.iter().any(joined) || self.0.windows(2).any(apart)
    }

    fn is_overhead(&self) -> bool {
        let stands_on_the_ground = self.any(&["above over"]) && self.any(&["ground floor"]);
        (self.any(&[OVERHEAD]) || self.only(&["top"])) && !stands_on_the_ground && !self.any(&[COLLISION])
    }

    /// Whether and how it stops bodies.
    fn solidity(&self) -> Hint {
        let is_unwalkable = self.negate(WALKABLE);
        if self.negate(COLLISION) || self.negate(WALLS) || self.any(&["walkable passable"]) && !is_unwalkable
        {
            Hint::Passable
        } else if self.any(&[HARMLESS]) && !is_unwalkable {
            Hint::None
        } else if self.any(&[COVER]) {
            Hint::Cover
        } else if self.any(&[GAPS]) {
            Hint::Gap
        } else if self.any(&[WALLS, COLLISION]) || is_unwalkable {
            Hint::Wall
        } else {
            Hint::None
        }
    }

    /// Whether a layer of this name holds walls, although a harmless word is in it: "Walls and doors".
    fn lists_walls(&self) -> bool {
        let mut items = self.0.split(|word| is(word, "and with"));
        items.any(|item| Self(item.to_vec()).only(&[WALLS, COLLISION]))
            || self.any(&["collision collider"]) && self.only(&[COLLISION, STOREYS])
    }

    /// The words up to any preposition, the last first. In English it is the last that says what a thing is.
    fn heads(&self) -> impl Iterator<Item = &String> {
        let end = self.0.iter().position(|word| is(word, PREPOSITIONS));
        self.0[..end.unwrap_or(self.0.len())].iter().rev()
    }

    /// What its last known word says that it is, where that is no piece of scenery.
    fn actor(&self) -> Option<Hint> {
        let is_scenery =
            |word: &str| [COLLISION, WALLS, COVER, GAPS, SCENERY].iter().any(|list| is(word, list));
        let mut spawns = false;
        for word in self.heads().take_while(|word| !is_scenery(word)) {
            if let Some(hint) = actor_word(word) {
                return Some(hint);
            }
            spawns |= is(word, SPAWNS);
        }
        spawns.then(|| if self.only(&[SPAWNS]) { Hint::Start } else { Hint::Marker })
    }

    /// As [`Self::actor`], but the very last word must say so. "Light stone" and "Player level" do not.
    fn plain_actor(&self) -> Option<Hint> {
        self.heads().next().filter(|word| actor_word(word).is_some() || is(word, SPAWNS))?;
        self.actor()
    }
}

fn actor_word(word: &str) -> Option<Hint> {
    let lists = [
        (GUARDS, Hint::Guard),
        (PATROLS, Hint::Patrol),
        (DOORS, Hint::Door),
        (LAMPS, Hint::Lamp),
        (PLAYERS, Hint::Start),
        (CREATURES, Hint::Marker),
        (MARKERS, Hint::Marker),
    ];
    lists.into_iter().find(|(list, _)| is(word, list)).map(|(_, hint)| hint)
}

/// What a tile, a value or an object with this name or class probably is.
pub fn of_thing(name: &str, placement: Placement) -> Hint {
    let words = Words::of(name);
    match (placement, words.solidity()) {
        (Placement::Object, solidity) => words.actor().unwrap_or(solidity),
        (Placement::Cell, Hint::None) => words.plain_actor().unwrap_or(Hint::None),
        // A tile called "wall torch" is a wall with a torch on it.
        (Placement::Cell, solidity) => solidity,
    }
}

/// What the things in a layer with this name probably are.
pub fn of_layer(name: &str, placement: Placement) -> Hint {
    let words = Words::of(name);
    let (solidity, actor) = (words.solidity(), words.plain_actor());
    match actor {
        Some(Hint::Lamp) if placement == Placement::Object => Hint::Lamp,
        _ if words.is_overhead() => Hint::Passable,
        // A layer of spawns has everyone's.
        Some(Hint::Start) if !words.any(&[PLAYERS]) => Hint::Marker,
        // "Blocks player" holds walls, and so does a tile layer called "Wall torches".
        Some(actor)
            if !words.any(&[COLLISION]) && (placement == Placement::Object || !solidity.is_solid()) =>
        {
            actor
        }
        _ if solidity == Hint::None && words.lists_walls() => Hint::Wall,
        _ => solidity,
    }
}

pub fn is_ticked(value: &str) -> bool {
    ["true", "1", "yes"].iter().any(|it| value.eq_ignore_ascii_case(it))
}

pub fn is_unticked(value: &str) -> bool {
    ["false", "no", "none"].iter().any(|it| value.eq_ignore_ascii_case(it)) || value.parse() == Ok(0.0_f64)
}

/// What a thing with this property probably is.
pub fn of_property(name: &str, value: &str, placement: Placement) -> Hint {
    let words = Words::of(name);
    let is_about_collision = words.only(&[COLLISION]);
    let hint = if is_unticked(value) {
        match (is_about_collision, words.only(&[WALKABLE])) {
            (true, _) => Hint::Passable,
            (_, true) => Hint::Wall,
            _ => Hint::None,
        }
    } else if value == "true" || is_ticked(value) && words.0.len() == 1 {
        let actor = words.actor().filter(|_| words.0.len() == 1);
        actor.unwrap_or_else(|| words.solidity())
    } else if words.only(&[KINDS, COLLISION]) {
        return of_thing(value, placement);
    } else {
        Hint::None
    };
    // Floor tiles are often ticked as `water` or `low` for a splash or for the order of drawing.
    if placement == Placement::Cell && matches!(hint, Hint::Cover | Hint::Gap) { Hint::None } else { hint }
}

/// Whether a name says that one can walk there.
pub fn is_harmless(name: &str) -> bool {
    Words::of(name).any(&[HARMLESS])
}

/// Whether a name says "wall" and nothing else.
pub fn is_plain_wall(name: &str) -> bool {
    Words::of(name).only(&[WALLS, COLLISION])
}

/// Whether a name could be that of something to bump into.
pub fn may_be_scenery(name: &str) -> bool {
    let words = Words::of(name);
    words.0.is_empty() || words.any(&[SCENERY, HARMLESS, "left right bottom north south east west"])
}
