use lookout_schema::{Name, described};

use super::{Amount, Clause, NameKind, Quantity, Relation, Topic};
use crate::sense::{Awareness, Sense};

const NOW: Amount = Amount::Number(0.0);
const LATELY: &str = "in the last {within}";

described! {
    /// When a transition is taken.
    pub enum Condition: Clause {
        /// At once.
        Always => Topic::Time.says("at once", "never"),
        /// Every one of these holds.
        All(conditions: Vec<Condition>) => Clause::JOINT.needs_memory(conditions.iter().any(needs_memory)),
        /// At least one of these holds.
        Any(conditions: Vec<Condition>) => Clause::JOINT.needs_memory(conditions.iter().all(needs_memory)),
        /// This does not hold.
        Not(condition: Box<Condition>) => Clause::JOINT,
        /// Its highest awareness is this or more: Suspicious, then Lost, then Detected.
        AtLeast(awareness: Awareness) => at_least(*awareness).needs_memory(*awareness != Awareness::Unknown),
        /// Its highest awareness is just this.
        Exactly(awareness: Awareness) => exactly(*awareness).needs_memory(*awareness != Awareness::Unknown),
        /// Its fullest meter has reached this.
        Meter(at_least: Amount => share())
            => Topic::Awareness.says("has a meter at {at_least} or more", "has every meter under {at_least}"),
        /// One sense has fired.
        Sensed {
            /// Which sense.
            sense: Sense,
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => sensed(sense).details(&[LATELY]),
        /// It has heard a noise.
        Heard {
            /// If set, only this kind of noise counts.
            kind: Option<Name> = None => outside(NameKind::Noise),
            /// The least strength that counts. An ordinary noise has 1.
            strength: Amount = Amount::Number(0.0) => factor(2.0),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => Topic::Senses
            .says("hears a noise", "hears no noise")
            .details(&["of the kind {kind}", "at least {strength} as loud as usual", LATELY]),
        /// A shot has passed close by.
        Danger {
            /// The least Danger level that counts.
            at_least: Amount = Amount::Number(0.0) => share(),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => Topic::Senses
            .says("is under fire", "is not under fire")
            .details(&["of level {at_least} or more", LATELY]),
        /// It has itself seen, felt or been hit by a target that is Detected.
        DirectEvidence {
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => Topic::Awareness.says("has direct evidence", "has no direct evidence").details(&[LATELY]),
        /// Any of its own senses has told it of a target.
        Evidence {
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => Topic::Senses.says("senses someone", "senses nobody").details(&[LATELY]),
        /// Some sense still counts as a way of tracking a target.
        Tracking => Topic::Awareness.says("is tracking someone", "is tracking nobody").needs_memory(true),
        /// An ally's relay has reached it.
        Relay {
            /// The relay's key in the sender's preset.
            name: Name => outside(NameKind::Relay),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        } => Topic::Allies.says("gets the relay {name}", "gets no relay {name}").details(&[LATELY]),
        /// It has picked a target.
        HasTarget => Topic::Awareness.says("has a target", "has no target").needs_memory(true),
        /// It has been in this state for some time.
        InState {
            /// How long.
            seconds: Amount => seconds(20.0),
            /// While this holds, the timer stays at zero.
            hold: Option<Box<Condition>> = None,
        } => Topic::Time
            .says("has spent {seconds} here", "has not yet spent {seconds} here")
            .details(&["in which it {!hold}"]),
        /// Every target has been out of contact for this long.
        Unseen(seconds: Amount => seconds(10.0))
            => Topic::Time.says("has had no contact for {seconds}", "has had contact in the last {seconds}"),
        /// Every target that it has confirmed has been out of contact for this long. Mere suspicions do not count.
        LostFor(seconds: Amount => seconds(10.0))
            => Topic::Time.says("has lost its targets for {seconds}", "has had a target in the last {seconds}"),
        /// It has reached where it was going, or found that it cannot.
        Arrived => Topic::Progress.says("has arrived", "has not arrived"),
        /// It has checked its spots, or its group search has ended.
        SearchFinished => Topic::Progress.says("has finished searching", "has not finished searching"),
        /// Its squad has a group search that it could join.
        SquadSearching => Topic::Allies.says("has a squad search to join", "has no squad search to join"),
        /// It is further than this from home.
        FarFromHome(distance: Amount => metres(50.0))
            => Topic::Progress.says("is over {distance} from home", "is within {distance} of home"),
        /// The game has set this flag on the guard: its variable of that name is not 0.
        Flag(name: Name => outside(NameKind::Flag))
            => Topic::Values.says("has the flag {name}", "lacks the flag {name}"),
        /// This parameter is not 0.
        Parameter(name: Name => key_of("parameters"))
            => Topic::Values.says("has the parameter {name} on", "has the parameter {name} off"),
        /// One of its variables has reached a value.
        Counter {
            /// Which counter.
            name: Name => outside(NameKind::Counter),
            /// The value to reach.
            at_least: Amount => plain().usual(0.0, 6.0),
        } => Topic::Values.says("has counted {name} to {at_least}", "has not counted {name} to {at_least}"),
        /// Someone whom it suspects or has detected had this fact above 0 when it last sensed them.
        #[since(2)]
        Fact(name: Name => outside(NameKind::Fact))
            => Topic::Awareness.says("knows of someone who is {name}", "knows of nobody who is {name}").needs_memory(true),
        /// It has made out a thing with this tag, which nobody has marked as handled.
        Notices(tag: Name => outside(NameKind::Tag))
            => Topic::Senses.says("notices a thing tagged {tag}", "notices nothing tagged {tag}").needs_memory(true),
        /// Its behaviour has ended, well or badly.
        #[since(2)]
        Done => Topic::Progress.says("is done", "is not done"),
        /// Its behaviour has ended badly, as when a place is missing or cannot be reached.
        #[since(2)]
        Failed => Topic::Progress.says("has failed", "has not failed"),
        /// A place with this tag is near, whether or not it is in view.
        #[since(2)]
        NearPlace {
            /// The place's tag.
            tag: Name => outside(NameKind::Place),
            /// How near.
            within: Amount = Amount::Number(1.5) => metres(30.0),
        } => Topic::Progress
            .says("is within {within} of a place tagged {tag}", "is not within {within} of a place tagged {tag}"),
        /// One of its own senses is picking up a trace that it has not followed yet.
        #[since(2)]
        FindsTrace {
            /// If set, only this kind counts.
            kind: Option<Name> = None => outside(NameKind::Trace),
        } => Topic::Senses.says("finds a trace", "finds no trace").details(&["of the kind {kind}"]),
        /// It has been in a group for some time, whichever of its states it was in.
        #[since(2)]
        InGroup {
            /// How long.
            seconds: Amount => seconds(60.0),
            /// Which group. If not set, the innermost one that the transition starts in.
            group: Option<Name> = None => key_of("machine.states"),
            /// While this holds, the timer stays at zero.
            hold: Option<Box<Condition>> = None,
        } => Topic::Time
            .says("has spent {seconds} in the group", "has not yet spent {seconds} in the group")
            .details(&["{group}", "in which it {!hold}"]),
        /// One number stands so to another.
        #[since(2)]
        Compare {
            /// How they must stand.
            is: Relation,
            /// The first number.
            left: Quantity,
            /// The second.
            right: Quantity,
        } => compare(*is),
        /// This countdown is at 0.
        #[since(2)]
        RanOut(countdown: Name => outside(NameKind::Counter))
            => Topic::Time.says("has no time left on {countdown}", "has time left on {countdown}"),
        /// It has been in this state for a time that is drawn afresh on each entry.
        #[since(2)]
        InStateBetween {
            /// The shortest time.
            least: Amount => seconds(10.0),
            /// The longest.
            most: Amount => seconds(20.0),
        } => Topic::Time
            .says("has spent from {least} to {most} here", "has not yet spent from {least} to {most} here"),
        /// It claimed this role and got it.
        #[since(2)]
        Holds(role: Name => outside(NameKind::Role))
            => Topic::Allies.says("holds the role {role}", "does not hold the role {role}"),
        /// It claimed this role, and others in its squad had it or were nearer.
        #[since(2)]
        Refused(role: Name => outside(NameKind::Role))
            => Topic::Allies.says("was refused the role {role}", "was not refused the role {role}"),
    }
}

fn needs_memory(condition: &Condition) -> bool {
    condition.traits().needs_memory
}

fn at_least(awareness: Awareness) -> Clause {
    let topic = Topic::Awareness;
    match awareness {
        Awareness::Unknown => topic.says("is at least unaware", "is less than unaware").unlisted(),
        // A guard's highest awareness is never Forgotten, so this is the next one up.
        Awareness::Forgotten => at_least(Awareness::Suspicious).unlisted(),
        Awareness::Suspicious => topic.says("is at least suspicious", "suspects nothing"),
        Awareness::Lost => topic.says("detects or has lost someone", "detects nobody and has lost nobody"),
        Awareness::Detected => exactly(awareness).unlisted(),
    }
}

fn exactly(awareness: Awareness) -> Clause {
    let topic = Topic::Awareness;
    match awareness {
        Awareness::Unknown => topic.says("is unaware", "is aware of something"),
        Awareness::Forgotten => topic.says("is rated Forgotten", "is not rated Forgotten").unlisted(),
        Awareness::Suspicious => topic.says("is only suspicious", "is unaware or more than suspicious"),
        Awareness::Lost => topic.says("has lost contact", "has not lost contact"),
        Awareness::Detected => topic.says("detects someone", "detects nobody"),
    }
}

fn compare(relation: Relation) -> Clause {
    let topic = Topic::Values;
    match relation {
        Relation::AtLeast => {
            topic.says("finds {left} at least {right}", "does not find {left} at least {right}")
        }
        Relation::Over => topic.says("finds {left} over {right}", "does not find {left} over {right}"),
        Relation::Equal => {
            topic.says("finds {left} equal to {right}", "does not find {left} equal to {right}")
        }
        Relation::Under => topic.says("finds {left} under {right}", "does not find {left} under {right}"),
        Relation::AtMost => {
            topic.says("finds {left} at most {right}", "does not find {left} at most {right}")
        }
    }
}

fn sensed(sense: &Sense) -> Clause {
    let topic = Topic::Senses;
    match sense {
        Sense::Sight => topic.says("sees someone", "sees nobody"),
        Sense::Proximity => topic.says("feels a known target near", "feels no known target near"),
        Sense::Close => topic.says("has someone close by", "has nobody close by"),
        Sense::Hearing => topic.says("hears someone", "hears nobody"),
        Sense::Hit => topic.says("is hit", "is not hit"),
        Sense::Danger => topic.says("is shot at by someone", "is shot at by nobody"),
        Sense::Ally => Topic::Allies.says("is told by an ally", "is told nothing by allies"),
        Sense::Squad => Topic::Allies.says("is told by its squad", "is told nothing by its squad"),
        Sense::AlwaysAware => topic.says("always knows of someone", "always knows of nobody"),
        Sense::Other(_) => topic.says("senses by {sense}", "senses nothing by {sense}"),
    }
}

impl Condition {
    /// Calls `visit` on this condition and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if let Self::All(parts) | Self::Any(parts) = self {
            parts.iter().for_each(|part| part.walk(visit));
        } else if let Self::Not(inner)
        | Self::InState { hold: Some(inner), .. }
        | Self::InGroup { hold: Some(inner), .. } = self
        {
            inner.walk(visit);
        }
    }

    /// The conditions directly inside it.
    pub(super) fn inner_mut(&mut self) -> &mut [Self] {
        if let Self::All(parts) | Self::Any(parts) = self {
            parts
        } else if let Self::Not(inner)
        | Self::InState { hold: Some(inner), .. }
        | Self::InGroup { hold: Some(inner), .. } = self
        {
            std::slice::from_mut(inner)
        } else {
            &mut []
        }
    }
}

#[cfg(test)]
mod tests {
    use lookout_schema::{Described, Place, Shape, Value, walk};

    use super::*;

    #[test]
    fn walk_reaches_the_conditions_inside_every_kind_of_condition() {
        let Shape::Choice(variants) = Condition::shape() else { unreachable!() };
        for variant in variants {
            let (mut node, mut planted) = (variant.example(), Vec::new());
            walk(&Place::root(&node, Condition::shape()), &mut |place| match place.shape {
                Shape::List(item) if item().is_choice::<Condition>() => {
                    planted.push((place.path.clone(), Value::List(vec![Condition::Always.to_node()]).into()));
                }
                shape if shape.is_choice::<Condition>() && !place.path.0.is_empty() => {
                    planted.push((place.path.clone(), Condition::Always.to_node()));
                }
                _ => {}
            });
            let expected = 1 + planted.len();
            for (path, inner) in planted {
                *node.at_mut(&path).unwrap() = inner;
            }
            let mut visited = 0;
            Condition::from_node(&node).unwrap().walk(&mut |_| visited += 1);
            assert_eq!(Condition::from_node(&node).unwrap().inner_mut().len(), expected - 1);
            assert_eq!(visited, expected, "`Condition::walk` must look inside {}", variant.name);
        }
    }
}
