use lookout_schema::{Map, Name, described};

use super::{Curve, NameKind, Relation, Wire};

/// Nodes by key. One of them is the output.
pub type Graph = Map<GraphNode>;

described! {
    /// One node of a curve graph. A wire is stored on the input that receives it.
    pub enum GraphNode {
        /// Something about the situation.
        Input(input: Input),
        /// One of the preset's parameters.
        Parameter(name: Name => key_of("parameters")),
        /// One of the guard's variables, counters or flags.
        Counter(name: Name => outside(NameKind::Counter)),
        /// One of the target's facts, as the guard last sensed it.
        #[since(2)]
        Fact(name: Name => outside(NameKind::Fact)),
        /// A fixed number.
        Number(value: f32),
        /// Sends a value through a curve.
        Curve {
            /// The value along the curve's horizontal axis.
            of: Wire = Wire::Number(0.0),
            /// The curve.
            curve: Curve = Curve::Linear(vec![[0.0, 1.0], [1.0, 1.0]]),
        },
        /// The sum of its inputs.
        Add(terms: Vec<Wire>),
        /// One value less another.
        Subtract {
            /// The value to start from.
            from: Wire = Wire::Number(0.0),
            /// The value to take away.
            take: Wire = Wire::Number(0.0),
        },
        /// The product of its inputs.
        Multiply(factors: Vec<Wire>),
        /// One value divided by another. Dividing by 0 gives 0.
        Divide {
            /// The value to divide.
            of: Wire = Wire::Number(0.0),
            /// The value to divide by.
            by: Wire = Wire::Number(1.0),
        },
        /// The smallest of its inputs.
        Min(values: Vec<Wire>),
        /// The largest of its inputs.
        Max(values: Vec<Wire>),
        /// Keeps a value between two limits.
        Clamp {
            /// The value to limit.
            of: Wire = Wire::Number(0.0),
            /// The lower limit.
            least: Wire = Wire::Number(0.0),
            /// The upper limit.
            most: Wire = Wire::Number(1.0),
        },
        /// Maps one span evenly onto another, and stops at its ends.
        Remap {
            /// The value to map.
            of: Wire = Wire::Number(0.0),
            /// The span that goes in.
            from: [f32; 2] = [0.0, 1.0],
            /// The span that comes out.
            to: [f32; 2] = [0.0, 1.0],
        },
        /// Picks one of two values.
        Select {
            /// Counts as yes above 0.
            when: Wire = Wire::Number(0.0),
            /// The value for yes.
            then: Wire = Wire::Number(1.0),
            /// The value for no.
            otherwise: Wire = Wire::Number(0.0),
        },
        /// The graph's result.
        Output(of: Wire),
        /// The result of the curve graph in a shared part.
        #[since(2)]
        Part {
            /// Which part.
            part: Name => outside(NameKind::Part),
            /// What feeds the part's parameters, in place of its defaults.
            inputs: Vec<PartInput> = Vec::new(),
        },
        /// 1 if one value stands so to another, else 0.
        #[since(2)]
        Compare {
            /// The first value.
            left: Wire = Wire::Number(0.0),
            /// How they must stand.
            is: Relation = Relation::AtLeast,
            /// The second.
            right: Wire = Wire::Number(0.0),
        },
    }

    /// What feeds one parameter of a shared part.
    pub struct PartInput {
        /// The parameter.
        name: Name,
        /// A number, or a node of this graph.
        value: Wire = Wire::Number(0.0),
    }

    /// What a curve graph can read of the situation.
    #[derive(Copy, Eq)]
    pub enum Input {
        /// Metres to the target. For Danger, by how much the shot missed.
        Distance,
        /// Degrees between the guard's facing and the target, from 0 to 180.
        Angle,
        /// The distance as a share of the sense's range, from 0 to 1.
        DistanceShare,
        /// The angle as a share of the half-angle, from 0 to 1.
        AngleShare,
        /// 0 standing, 1 crouching, 2 lying.
        Stance,
        /// The target's speed in metres a second.
        Speed,
        /// The light on the target, from 0 to 1.
        Light,
        /// 1 if the target is in view, else 0.
        InView,
        /// 1 if nothing stands between the guard and the source, else 0.
        ClearLine,
        /// How many metres the source's noise carries, or 0 if it is silent.
        Sound,
        /// 1 for the guard's current target, else 0.
        Current,
        /// 1 for a large target, else 0.
        Large,
        /// 1 if the target may be fought, else 0.
        Valid,
        /// 1 while some sense still counts as a way of tracking the target, else 0.
        Tracked,
        /// The target's meter, from 0 to 1.
        Meter,
        /// Seconds since the target was last sensed.
        Age,
    }
}

impl GraphNode {
    /// What feeds the node, in the order of its inputs.
    pub fn wires(&self) -> Vec<&Wire> {
        match self {
            Self::Input(_) | Self::Fact(_) | Self::Parameter(_) | Self::Counter(_) | Self::Number(_) => {
                Vec::new()
            }
            Self::Add(wires) | Self::Multiply(wires) | Self::Min(wires) | Self::Max(wires) => {
                wires.iter().collect()
            }
            Self::Curve { of, .. } | Self::Remap { of, .. } | Self::Output(of) => vec![of],
            Self::Subtract { from: first, take: second } | Self::Divide { of: first, by: second } => {
                vec![first, second]
            }
            Self::Compare { left, right, .. } => vec![left, right],
            Self::Clamp { of, least, most } => vec![of, least, most],
            Self::Select { when, then, otherwise } => vec![when, then, otherwise],
            Self::Part { inputs, .. } => inputs.iter().map(|input| &input.value).collect(),
        }
    }
}
