//! One tree for both of Tiled's notations, in the terms of the XML one.

use std::str::FromStr;

use lookout_schema::Diagnostic;
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use crate::import::source::Text;

const DEEPEST: usize = 64;
/// Each takes up to 200 bytes in memory, however few it has in the file.
const MOST_ITEMS: usize = 2_000_000;

/// Counts one more tag or attribute.
pub(super) fn count(items: &mut usize) -> Result<(), String> {
    *items += 1;
    if *items > MOST_ITEMS {
        return Err(format!("this is past the limit of {MOST_ITEMS} tags and attributes in one map"));
    }
    Ok(())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    /// The byte of the file at which it starts.
    pub at: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// Reads a file in either notation, whose outermost element must be a `tag`.
    pub fn parse(file: &Text, tag: &str, items: &mut usize) -> Result<Self, Diagnostic> {
        let is_json = file.text.trim_start().starts_with('{');
        let root = if is_json { super::json::parse(file, tag, items)? } else { parse_xml(file, items)? };
        if root.tag == tag {
            Ok(root)
        } else {
            Err(file.error(root.at, format!("this is not a Tiled {tag}")))
        }
    }

    /// Adds a finished child. Most have one or two items, in lists with room for four.
    pub fn adopt(&mut self, mut child: Self) {
        child.attributes.shrink_to_fit();
        child.children.shrink_to_fit();
        self.children.push(child);
    }

    /// An attribute, unless it is empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, value)| name == key && !value.is_empty()).map(|it| it.1.as_str())
    }

    /// Tiled 1.9 writes `class` where every other version writes `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or_else(|| self.get("type"))
    }

    pub fn whole<T: FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        let wrong = |text| format!("`{key}` must be a whole number from 0 up, not `{text}`");
        self.get(key).map(|text| text.parse().map_err(|_| wrong(text))).transpose()
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64, String> {
        let Some(text) = self.get(key) else { return Ok(default) };
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("`{key}` must be a number, not `{text}`"))
    }

    /// Two numbers, each 0 unless given.
    pub fn pair(&self, x: &str, y: &str) -> Result<glam::DVec2, String> {
        Ok([self.number(x, 0.0)?, self.number(y, 0.0)?].into())
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// The names of its custom properties that are ticked.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let properties = self.all("properties").flat_map(|list| &list.children);
        properties.filter(|it| it.get("value") == Some("true")).filter_map(|it| it.get("name"))
    }
}

fn parse_xml(file: &Text, items: &mut usize) -> Result<Element, Diagnostic> {
    let damaged =
        |at, cause: &dyn std::fmt::Display| file.error(at, format!("this file is damaged: {cause}"));
    let mut reader = Reader::from_str(&file.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::<Element>::new();
    loop {
        let at = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| damaged(reader.error_position() as usize, &error))? {
            Event::Start(_) if open.len() >= DEEPEST => {
                return Err(file.error(at, format!("tags are nested too deeply; the limit is {DEEPEST}")));
            }
            Event::Start(tag) => open.push(start(&tag, at, items).map_err(|cause| file.error(at, cause))?),
            Event::Text(text) => {
                open.last_mut().into_iter().for_each(|it| it.text.push_str(&String::from_utf8_lossy(&text)));
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.adopt(child),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            Event::Eof => {
                return match open.last() {
                    Some(inner) => Err(damaged(at, &format!("it ends inside `<{}>`", inner.tag))),
                    None => Ok(Element::default()),
                };
            }
            _ => {}
        }
    }
}

fn start(tag: &BytesStart, at: usize, items: &mut usize) -> Result<Element, String> {
    let damaged = |cause: quick_xml::Error| format!("this file is damaged: {cause}");
    count(items)?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut element = Element { tag: text(tag.name().as_ref()), at, ..Element::default() };
    for attribute in tag.attributes().with_checks(false) {
        count(items)?;
        let attribute = attribute.map_err(|cause| damaged(cause.into()))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
        element.attributes.push((text(attribute.key.as_ref()), value.into_owned()));
    }
    Ok(element)
}
