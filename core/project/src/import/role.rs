//! What a link makes of a name.

use lookout_schema::Name;
use lookout_sim::def::{CoverFrom, GuardsFrom, LampsFrom, LevelDef};

/// What a part of a map becomes.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Wall,
    /// A wall of this height in metres.
    Cover(f32),
    /// Guards with this preset.
    Guard(Name),
    Patrol,
    Door,
    /// Lamps that shine this many metres.
    Lamp(f32),
    /// Where the player starts.
    Start,
    /// Nothing, whatever role its other names have.
    LeftOut,
}

/// One name in one of a link's lists.
pub(super) struct Choice<'a> {
    pub list: &'static str,
    pub index: usize,
    pub name: &'a Name,
    pub role: Role,
}

/// Every name that a link lists. Of two that are the same, the later counts.
pub(super) fn choices(link: &LevelDef) -> Vec<Choice<'_>> {
    fn plain<'a>(names: impl IntoIterator<Item = &'a Name>, role: &Role) -> Vec<(&'a Name, Role)> {
        names.into_iter().map(|name| (name, role.clone())).collect()
    }
    let lists = [
        ("walls_from", plain(link.walls_from.iter().flatten(), &Role::Wall)),
        ("patrols_from", plain(&link.patrols_from, &Role::Patrol)),
        (
            "guards_from",
            link.guards_from.iter().map(|it| (&it.name, Role::Guard(it.preset.clone()))).collect(),
        ),
        ("cover_from", link.cover_from.iter().map(|it| (&it.name, Role::Cover(it.height))).collect()),
        ("doors_from", plain(&link.doors_from, &Role::Door)),
        ("lamps_from", link.lamps_from.iter().map(|it| (&it.name, Role::Lamp(it.radius))).collect()),
        ("starts_from", plain(&link.starts_from, &Role::Start)),
        ("leave_out", plain(&link.leave_out, &Role::LeftOut)),
    ];
    let mut choices = Vec::new();
    for (list, names) in lists {
        let listed =
            names.into_iter().enumerate().map(|(index, (name, role))| Choice { list, index, name, role });
        // Within one list it is the first that counts.
        choices.extend(listed.rev());
    }
    choices
}

impl Role {
    /// Hides someone who crouches.
    pub const LOW_COVER: Self = Self::Cover(CoverFrom::USUAL_HEIGHT);
    /// Stops feet and not eyes.
    pub const GAP: Self = Self::Cover(0.0);
    pub const USUAL_LAMP: Self = Self::Lamp(LampsFrom::USUAL_RADIUS);

    /// Guards with the preset that a new link starts from.
    pub fn usual_guard() -> Self {
        Self::Guard("sentry".into())
    }

    /// Whether it stops walking.
    pub fn is_solid(&self) -> bool {
        matches!(self, Self::Wall | Self::Cover(_))
    }

    /// Each name in a link, with its role.
    pub fn all(link: &LevelDef) -> lookout_schema::Map<Self> {
        choices(link).into_iter().rev().fold(Default::default(), |mut all, choice| {
            all.entry(choice.name.clone()).or_insert(choice.role);
            all
        })
    }

    /// Gives a name a role, or none. From then on the link's walls are not guessed.
    pub fn set(link: &mut LevelDef, name: &Name, role: Option<Self>) {
        let walls = link.walls_from.get_or_insert_default();
        for list in
            [walls, &mut link.patrols_from, &mut link.doors_from, &mut link.starts_from, &mut link.leave_out]
        {
            list.retain(|it| it != name);
        }
        link.cover_from.retain(|it| it.name != *name);
        link.guards_from.retain(|it| it.name != *name);
        link.lamps_from.retain(|it| it.name != *name);
        if let Some(role) = role {
            role.add_to(link, name.clone());
        }
    }

    /// Gives one link exactly the roles of another.
    pub fn copy_all(from: &LevelDef, to: &mut LevelDef) {
        for name in Self::all(to).keys() {
            Self::set(to, name, None);
        }
        to.walls_from = from.walls_from.as_ref().map(|_| Vec::new());
        let mut choices = choices(from);
        choices.sort_by_key(|choice| choice.index);
        choices.into_iter().for_each(|choice| choice.role.add_to(to, choice.name.clone()));
    }

    /// Lists a name that the link does not have yet.
    pub(super) fn add_to(self, link: &mut LevelDef, name: Name) {
        match self {
            Self::Wall => link.walls_from.get_or_insert_default().push(name),
            Self::Cover(height) => {
                let mut cover = CoverFrom::new(name);
                cover.height = height;
                link.cover_from.push(cover);
            }
            Self::Guard(preset) => link.guards_from.push(GuardsFrom::new(name, preset)),
            Self::Patrol => link.patrols_from.push(name),
            Self::Door => link.doors_from.push(name),
            Self::Lamp(radius) => {
                let mut lamps = LampsFrom::new(name);
                lamps.radius = radius;
                link.lamps_from.push(lamps);
            }
            Self::Start => link.starts_from.push(name),
            Self::LeftOut => link.leave_out.push(name),
        }
    }
}
