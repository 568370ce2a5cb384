//! Reads Tiled's XML notation.

use lookout_schema::Diagnostic;
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::element::{Element, count};
use crate::import::source::Text;

const DEEPEST: usize = 64;

pub(super) fn parse(file: &Text, items: &mut usize) -> Result<Element, Diagnostic> {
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
            Event::Text(text) => add_text(&mut open, &text),
            Event::CData(text) => add_text(&mut open, &text),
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

fn add_text(open: &mut [Element], text: &[u8]) {
    if let Some(element) = open.last_mut() {
        element.text.push_str(&String::from_utf8_lossy(text));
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
