use lookout_schema::{Described, Name, Node, Refers, Shape};

macro_rules! number_or_name {
    ($(#[$doc:meta])* $type:ident, $(#[$about:meta])* $named:ident, $refers:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $type {
            /// A fixed number.
            Number(f32),
            $(#[$about])*
            $named(Name),
        }

        impl Described for $type {
            fn shape() -> Shape {
                Shape::NumberOrKey($refers)
            }
            fn from_node(node: &Node) -> Option<Self> {
                f32::from_node(node).map(Self::Number).or_else(|| Name::from_node(node).map(Self::$named))
            }
            fn to_node(&self) -> Node {
                match self {
                    Self::Number(number) => number.to_node(),
                    Self::$named(name) => name.to_node(),
                }
            }
        }
    };
}

number_or_name! {
    /// A number in a condition.
    Amount,
    /// The value of one of the preset's parameters.
    Parameter,
    Refers::Key("parameters")
}

number_or_name! {
    /// What feeds one input of a node in a curve graph.
    Wire,
    /// The value of another node of the same graph.
    Node,
    Refers::Sibling
}
