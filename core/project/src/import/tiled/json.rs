//! Reads Tiled's JSON notation as the elements that its XML one would have.

use std::{cell::Cell, fmt, io, mem::take};

use lookout_schema::Diagnostic;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::element::{Element, count};
use crate::import::source::Text;

pub(super) fn parse(file: &Text, expected: &str, items: &mut usize) -> Result<Element, Diagnostic> {
    let (mut holder, position) = (Element::default(), Cell::new(0));
    let mut json =
        serde_json::Deserializer::from_reader(Counted { rest: file.text.as_bytes(), position: &position });
    let read = Member { of: &mut holder, key: expected, position: &position, items }.deserialize(&mut json);
    read.and_then(|()| json.end()).map_err(|error| file.json_error(&error))?;
    let mut root = holder.children.pop().unwrap_or_default();
    if let Some(kind) = root.get("type") {
        root.tag = kind.to_owned();
    }
    Ok(root)
}

/// Says how far the parser has come, which serde_json does only for errors of its own.
struct Counted<'a> {
    rest: &'a [u8],
    position: &'a Cell<usize>,
}

impl io::Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer).inspect(|read| self.position.update(|position| position + read))
    }
}

/// Puts a value into an element: an object as a child, and anything else as an attribute.
struct Member<'a> {
    of: &'a mut Element,
    key: &'a str,
    position: &'a Cell<usize>,
    items: &'a mut usize,
}

impl Member<'_> {
    /// The items of a list are joined with commas, which makes a layer's tiles into CSV.
    fn plain<E: Error>(self, value: impl fmt::Display) -> Result<(), E> {
        match self.of.attributes.last_mut().filter(|(key, _)| key == self.key) {
            Some((_, list)) => list.push_str(&format!(",{value}")),
            None => {
                count(self.items).map_err(E::custom)?;
                self.of.attributes.push((self.key.to_owned(), value.to_string()));
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! plain {
    ($($visit:ident: $type:ty),*) => {
        $(fn $visit<E: Error>(self, value: $type) -> Result<(), E> {
            self.plain(value)
        })*
    };
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Member { of: self.of, items: self.items, ..self })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        count(self.items).map_err(Error::custom)?;
        let at = self.position.get().saturating_sub(1);
        let mut element = Element { tag: self.key.to_owned(), at, ..Element::default() };
        while let Some(key) = members.next_key::<String>()? {
            members.next_value_seed(Member { of: &mut element, key: &key, items: self.items, ..self })?;
        }
        adopt(self.of, element);
        Ok(())
    }
}

/// Adds `element` to `parent` in the form that XML gives it.
fn adopt(parent: &mut Element, mut element: Element) {
    let at = element.at;
    let bare = |tag: &str| Element { tag: tag.to_owned(), at, ..Element::default() };
    let tiles = element.attributes.extract_if(.., |(key, _)| key == "data").map(|it| it.1).collect();
    match element.tag.as_str() {
        "layers" => {
            element.tag =
                element.attributes.extract_if(.., |(key, _)| key == "type").map(|it| it.1).collect();
            if element.tag == "tilelayer" {
                let mut data = Element { text: tiles, children: take(&mut element.children), ..bare("data") };
                element.children.extend(data.children.extract_if(.., |child| child.tag != "chunk"));
                data.attributes = element.attributes.clone();
                data.attributes.push(("encoding".to_owned(), "csv".to_owned()));
                element.tag = "layer".to_owned();
                element.children.push(data);
            }
        }
        "chunks" => (element.tag, element.text) = ("chunk".to_owned(), tiles),
        "tilesets" | "tiles" | "objects" => drop(element.tag.pop()),
        "properties" => element = Element { children: vec![element], ..bare("properties") },
        "polygon" | "polyline" => {
            let point = format!("{},{} ", element.get("x").unwrap_or("0"), element.get("y").unwrap_or("0"));
            let earlier = parent.children.last_mut().filter(|shape| shape.tag == element.tag);
            if let Some((_, points)) = earlier.and_then(|shape| shape.attributes.first_mut()) {
                return points.push_str(&point);
            }
            element.attributes = vec![("points".to_owned(), point)];
        }
        _ => {}
    }
    for shape in ["ellipse", "capsule", "point"] {
        if element.get(shape) == Some("true") {
            element.children.push(bare(shape));
        }
    }
    parent.adopt(element);
}
