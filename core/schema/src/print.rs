//! A [`Node`] tree to RON text.

use std::fmt::Write;

use crate::{Node, Value};

const WIDTH: usize = 110;

/// The white space of a text, which new lines copy.
pub(crate) struct Style {
    pub indent: &'static str,
    pub newline: &'static str,
    /// Whether a blank line parts map entries. Git cannot merge changes to lines that touch.
    pub spaced: bool,
}

impl Style {
    pub fn of(text: &str) -> Self {
        Self {
            indent: if text.contains("\n\t") { "\t" } else { "    " },
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            spaced: true,
        }
    }

    /// `node` as it would stand on a line that begins with `margin`.
    pub fn print(&self, node: &Node, margin: &str) -> String {
        let line = one_line(node);
        // Room for the key in front.
        if margin.len() + line.len() + 16 <= WIDTH && !has_long_map(node) {
            return line;
        }
        self.lines(node, margin).unwrap_or(line)
    }

    fn lines(&self, node: &Node, margin: &str) -> Option<String> {
        let (open, close, children) = parts(node)?;
        if let (Value::Tuple(..), [(_, only)]) = (&node.value, &children[..]) {
            return Some(format!("{open}{}{close}", self.print(only, margin)));
        }
        let (inner, newline) = (format!("{margin}{}", self.indent), self.newline);
        let lines: Vec<_> = children
            .iter()
            .map(|(key, child)| format!("{inner}{key}{},{newline}", self.print(child, &inner)))
            .collect();
        let gap = if self.spaced && matches!(node.value, Value::Map(_)) { newline } else { "" };
        Some(format!("{open}{newline}{}{margin}{close}", lines.join(gap)))
    }
}

/// A whole document, with one top-level field a line. Revisions are hashes of this text, so it must not change.
pub fn print(document: &Node) -> String {
    let style = Style { spaced: false, ..Style::of("") };
    style.lines(document, "").unwrap_or_else(|| one_line(document)) + "\n"
}

/// Map entries stand one a line, so that edits to different entries merge in version control.
fn has_long_map(node: &Node) -> bool {
    matches!(&node.value, Value::Map(entries) if !entries.is_empty())
        || node.entries().iter().map(|entry| &entry.node).chain(node.items()).any(has_long_map)
}

/// What stands before a value in `container`.
pub(crate) fn key_prefix(container: &Node, key: &str) -> String {
    match container.value {
        Value::Map(_) => format!("{}: ", quoted(key)),
        _ => format!("{key}: "),
    }
}

type Children<'a> = Vec<(String, &'a Node)>;

fn parts(node: &Node) -> Option<(String, char, Children<'_>)> {
    let (open, close) = match &node.value {
        Value::List(_) => ("[".to_owned(), ']'),
        Value::Map(_) => ("{".to_owned(), '}'),
        Value::Tuple(..) | Value::Fields(..) => (format!("{}(", node.tag().unwrap_or_default()), ')'),
        _ => return None,
    };
    let entries = node.entries().iter().map(|entry| (key_prefix(node, &entry.key), &entry.node));
    Some((open, close, entries.chain(node.items().iter().map(|item| (String::new(), item))).collect()))
}

fn one_line(node: &Node) -> String {
    if let Some((open, close, children)) = parts(node) {
        let children: Vec<_> =
            children.iter().map(|(key, child)| format!("{key}{}", one_line(child))).collect();
        return format!("{open}{}{close}", children.join(", "));
    }
    match &node.value {
        Value::Bool(flag) => flag.to_string(),
        Value::Whole(whole) => whole.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::Text(text) => quoted(text),
        Value::Word(word) => word.clone(),
        _ => "None".to_owned(),
    }
}

fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            control if control.is_control() => {
                let _ = write!(out, "\\u{{{:x}}}", control as u32);
            }
            other => out.push(other),
        }
    }
    out + "\""
}
