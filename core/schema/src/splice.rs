//! Single edits to RON text that leave every other byte alone.

use std::ops::Range;

use crate::{
    Node, Path, Step,
    print::{Style, key_prefix},
    scan::after_trivia,
};

pub(crate) enum Edit {
    Replace(Path, Node),
    /// Adds an entry at the end of its container, or a list item before the one at its index.
    Insert(Path, Node),
    Remove(Path),
}

/// `None` if `document`, the parsed `text`, has no such place.
pub(crate) fn apply(text: &str, document: &Node, edit: &Edit) -> Option<String> {
    let splicer = Splicer { text, style: Style::of(text) };
    match edit {
        Edit::Replace(path, node) => {
            let old = range(document.at(path)?)?;
            Some(splicer.with(old.clone(), &splicer.style.print(node, splicer.margin(old.start))))
        }
        Edit::Insert(path, node) => {
            let (parent, step) = path.split_last()?;
            splicer.insert(document.at(&parent)?, step, node)
        }
        Edit::Remove(path) => {
            let (parent, step) = path.split_last()?;
            let container = document.at(&parent)?;
            let index = match step {
                Step::Key(key) => container.entries().iter().position(|entry| entry.key == *key)?,
                Step::Index(index) => *index,
            };
            splicer.remove(&splicer.members(container)?, index)
        }
    }
}

fn range(node: &Node) -> Option<Range<usize>> {
    node.span.map(|span| span.start..span.end)
}

/// An entry or an item in the text.
struct Member {
    start: usize,
    end: usize,
    /// The offset just after its comma.
    comma: Option<usize>,
}

struct Splicer<'a> {
    text: &'a str,
    style: Style,
}

impl Splicer<'_> {
    fn with(&self, old: Range<usize>, new: &str) -> String {
        format!("{}{new}{}", &self.text[..old.start], &self.text[old.end..])
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn margin(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    fn begins_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim().is_empty()
    }

    /// The offset of the next character that is neither white space nor part of a comment.
    fn skip_trivia(&self, at: usize) -> usize {
        self.text.len() - after_trivia(&self.text[at..]).len()
    }

    fn members(&self, container: &Node) -> Option<Vec<Member>> {
        let closing = range(container)?.end - 1;
        let entries =
            container.entries().iter().map(|entry| Some(entry.key_span?.start..range(&entry.node)?.end));
        let member = |found: Option<Range<usize>>| {
            let Range { mut start, mut end } = found?;
            // A value's span leaves out a `Some( )` round it.
            let mut next = self.skip_trivia(end);
            while next < closing && self.text[next..].starts_with(')') {
                end = next + 1;
                next = self.skip_trivia(end);
                start = self.text[..start].trim_end().strip_suffix("Some(").map_or(start, str::len);
            }
            Some(Member { start, end, comma: self.text[next..].starts_with(',').then_some(next + 1) })
        };
        entries.chain(container.items().iter().map(range)).map(member).collect()
    }

    fn insert(&self, container: &Node, step: &Step, node: &Node) -> Option<String> {
        let members = self.members(container)?;
        let closing = range(container)?.end - 1;
        let (key, next) = match step {
            Step::Key(key) => (key_prefix(container, key), None),
            Step::Index(index) => (String::new(), members.get(*index)),
        };
        let print = |margin: &str| format!("{key}{}", self.style.print(node, margin));
        let Style { indent, newline } = self.style;

        if let Some(next) = next {
            let margin = self.margin(next.start);
            let gap =
                if self.begins_line(next.start) { format!("{newline}{margin}") } else { " ".to_owned() };
            return Some(self.with(next.start..next.start, &format!("{},{gap}", print(margin))));
        }
        let outer = self.margin(closing);
        let deeper = format!("{outer}{indent}");
        let last = members.last();
        if self.begins_line(closing) {
            let margin = last
                .filter(|last| self.begins_line(last.start))
                .map_or(&*deeper, |last| self.margin(last.start));
            let at = self.line_start(closing);
            let mut text = self.with(at..at, &format!("{margin}{},{newline}", print(margin)));
            if let Some(last) = last.filter(|last| last.comma.is_none()) {
                text.insert(last.end, ',');
            }
            return Some(text);
        }
        Some(match last {
            Some(last) => self.with(last.end..last.end, &format!(", {}", print(outer))),
            None if self.text[closing..].starts_with(')') => self.with(closing..closing, &print(outer)),
            None => {
                self.with(closing..closing, &format!("{newline}{deeper}{},{newline}{outer}", print(&deeper)))
            }
        })
    }

    fn remove(&self, members: &[Member], index: usize) -> Option<String> {
        let member = members.get(index)?;
        let end = member.comma.unwrap_or(member.end);
        let rest = &self.text[end..];
        let line = rest.split_inclusive('\n').next().unwrap_or_default();
        if self.begins_line(member.start) && line.trim().is_empty() {
            return Some(self.with(self.line_start(member.start)..end + line.len(), ""));
        }
        let previous = index.checked_sub(1).map(|index| &members[index]);
        Some(match previous {
            Some(previous)
                if member.comma.is_none() && self.text[previous.end..member.start].trim() == "," =>
            {
                self.with(previous.end..end, "")
            }
            _ => self.with(member.start..end + rest.len() - rest.trim_start_matches([' ', '\t']).len(), ""),
        })
    }
}
