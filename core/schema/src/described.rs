use crate::{Entry, Name, Node, Shape, Value};

/// Entries with stable keys, in the order of the file.
pub type Map<T> = indexmap::IndexMap<Name, T>;

/// A type that knows its own [`Shape`]. Declare one with [`described!`](crate::described!).
pub trait Described: Sized {
    /// What its values may look like.
    fn shape() -> Shape;

    /// Converts a tree that fits the shape. [`read`](crate::read) also says what does not fit.
    fn from_node(node: &Node) -> Option<Self>;

    /// The value with every field spelt out.
    fn to_node(&self) -> Node;
}

macro_rules! leaf {
    ($type:ty, $shape:ident, |$node:ident| $from:expr, |$this:ident| $to:expr) => {
        impl Described for $type {
            fn shape() -> Shape {
                Shape::$shape
            }
            fn from_node($node: &Node) -> Option<Self> {
                $from
            }
            fn to_node(&self) -> Node {
                let $this = self;
                $to.into()
            }
        }
    };
}

pub(crate) fn whole(node: &Node) -> Option<i128> {
    match node.value {
        Value::Whole(whole) => Some(whole),
        Value::Number(number) if number.fract() == 0.0 => Some(number as i128),
        _ => None,
    }
}

leaf!(bool, Bool, |node| Some(node.value == Value::Bool(true)), |flag| Value::Bool(*flag));
leaf!(u32, Whole, |node| whole(node)?.try_into().ok(), |count| Value::Whole((*count).into()));
leaf!(u64, Whole, |node| whole(node)?.try_into().ok(), |count| Value::Whole((*count).into()));
leaf!(String, Text, |node| node.text().map(Into::into), |text| Value::Text(text.clone()));
leaf!(Name, Text, |node| node.text().map(Into::into), |name| Value::Text(name.to_string()));
// Going through text keeps 0.9 from being written as 0.8999999761581421.
leaf!(f32, Number, |node| Some(node.number()? as f32), |number| Value::Number(
    number.to_string().parse().unwrap_or_default()
));
leaf!([f32; 2], Point, |node| Vec::from_node(node)?.try_into().ok(), |point| Value::Tuple(
    None,
    point.iter().map(f32::to_node).collect()
));

impl<T: Described> Described for Option<T> {
    fn shape() -> Shape {
        Shape::Optional(T::shape)
    }
    fn from_node(node: &Node) -> Option<Self> {
        if node.value == Value::None { Some(None) } else { T::from_node(node).map(Some) }
    }
    fn to_node(&self) -> Node {
        self.as_ref().map_or(Value::None.into(), T::to_node)
    }
}

impl<T: Described> Described for Box<T> {
    fn shape() -> Shape {
        T::shape()
    }
    fn from_node(node: &Node) -> Option<Self> {
        T::from_node(node).map(Box::new)
    }
    fn to_node(&self) -> Node {
        T::to_node(self)
    }
}

impl<T: Described> Described for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape)
    }
    fn from_node(node: &Node) -> Option<Self> {
        node.items().iter().map(T::from_node).collect()
    }
    fn to_node(&self) -> Node {
        Value::List(self.iter().map(T::to_node).collect()).into()
    }
}

impl<T: Described> Described for Map<T> {
    fn shape() -> Shape {
        Shape::Map(T::shape)
    }
    fn from_node(node: &Node) -> Option<Self> {
        node.entries()
            .iter()
            .map(|entry| Some((entry.key.as_str().into(), T::from_node(&entry.node)?)))
            .collect()
    }
    fn to_node(&self) -> Node {
        Value::Map(self.iter().map(|(key, value)| Entry::new(key, value.to_node())).collect()).into()
    }
}

impl Shape {
    /// Whether this is the shape of the enum `T`.
    pub fn is_choice<T: Described>(self) -> bool {
        matches!((self.required(), T::shape()), (Self::Choice(own), Self::Choice(other)) if std::ptr::eq(own, other))
    }
}
