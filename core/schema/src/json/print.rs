use crate::{Entry, Node, Value};

const WIDTH: usize = 100;

/// A whole document as JSON. A name in front of the document itself, such as `Preset`, is left out.
pub fn print_json(document: &Node) -> String {
    let json = match &document.value {
        Value::Fields(_, fields) => Json::object(fields),
        _ => Json::of(document),
    };
    json.lines("") + "\n"
}

enum Json {
    Leaf(String),
    /// The brackets, and each child with what stands before it.
    Nest([char; 2], Vec<(String, Json)>),
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Json {
    fn of(node: &Node) -> Self {
        let array = |items: &[Node]| {
            Self::Nest(['[', ']'], items.iter().map(|item| (String::new(), Self::of(item))).collect())
        };
        let choice = |name: &str, inner| Self::Nest(['{', '}'], vec![(quoted(name) + ": ", inner)]);
        match &node.value {
            Value::None => Self::Leaf("null".to_owned()),
            Value::Bool(flag) => Self::Leaf(flag.to_string()),
            Value::Whole(whole) => Self::Leaf(whole.to_string()),
            Value::Number(number) => Self::Leaf(serde_json::Value::from(*number).to_string()),
            Value::Text(text) | Value::Word(text) => Self::Leaf(quoted(text)),
            Value::List(items) | Value::Tuple(None, items) => array(items),
            Value::Map(entries) | Value::Fields(None, entries) => Self::object(entries),
            Value::Fields(Some(name), fields) => choice(name, Self::object(fields)),
            Value::Tuple(Some(name), items) => match &items[..] {
                [only] => choice(name, Self::of(only)),
                items => choice(name, array(items)),
            },
        }
    }

    fn object(entries: &[Entry]) -> Self {
        Self::Nest(
            ['{', '}'],
            entries.iter().map(|entry| (quoted(&entry.key) + ": ", Self::of(&entry.node))).collect(),
        )
    }

    fn one_line(&self) -> String {
        match self {
            Self::Leaf(text) => text.clone(),
            Self::Nest([open, close], children) => {
                let children: Vec<_> =
                    children.iter().map(|(key, child)| format!("{key}{}", child.one_line())).collect();
                format!("{open}{}{close}", children.join(", "))
            }
        }
    }

    /// One child a line, each on a single line if it fits.
    fn lines(&self, margin: &str) -> String {
        let Self::Nest([open, close], children) = self else { return self.one_line() };
        if children.is_empty() {
            return self.one_line();
        }
        let inner = format!("{margin}  ");
        let line = |(key, child): &(String, Self)| {
            let short = format!("{inner}{key}{}", child.one_line());
            if short.len() <= WIDTH { short } else { format!("{inner}{key}{}", child.lines(&inner)) }
        };
        format!("{open}\n{}\n{margin}{close}", children.iter().map(line).collect::<Vec<_>>().join(",\n"))
    }
}
