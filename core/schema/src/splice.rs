//! Single edits to RON text that leave every other byte alone.

use std::ops::Range;

use crate::{
    Node, Path, Step, Value,
    print::{Style, key_prefix},
    scan::after_trivia,
};

pub(crate) enum Edit {
    Replace(Path, Node),
    /// Adds an entry or a list item, after this many of those that the text has.
    /// Among entries that share a line, it goes last.
    Insert(Path, Node, usize),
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
        Edit::Insert(path, node, index) => {
            let (parent, step) = path.split_last()?;
            splicer.insert(document.at(&parent)?, step, node, *index)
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

    /// Where the line after `at` starts, if this one has nothing more than a remark.
    fn next_line(&self, at: usize) -> Option<usize> {
        let (rest, _) = self.text[at..].split_once('\n')?;
        (rest.trim().is_empty() || rest.trim_start().starts_with("//")).then_some(at + rest.len() + 1)
    }

    /// The line that starts at `at`, if it is blank.
    fn blank_line(&self, at: usize) -> Option<&str> {
        self.text[at..].split_inclusive('\n').next().filter(|line| line.trim().is_empty())
    }

    /// Whether a blank line parts each entry of a map from the next, as it does in those that we print.
    fn is_spaced(&self, container: &Node, members: &[Member]) -> bool {
        let parted = |member: &Member| self.blank_line(self.next_line(member.comma?)?);
        matches!(container.value, Value::Map(_))
            && members.iter().rev().skip(1).all(|member| parted(member).is_some())
    }

    fn insert(&self, container: &Node, step: &Step, node: &Node, index: usize) -> Option<String> {
        let members = self.members(container)?;
        let Range { start: opening, end } = range(container)?;
        let closing = end - 1;
        let (key, next) = match step {
            Step::Key(key) => (key_prefix(container, key), None),
            Step::Index(_) => (String::new(), members.get(index)),
        };
        let print = |margin: &str| format!("{key}{}", self.style.print(node, margin));
        let Style { indent, newline, .. } = self.style;
        let blank = if !members.is_empty() && self.is_spaced(container, &members) { newline } else { "" };

        // An entry goes straight under the one before, so that the next keeps the remarks above it.
        if let (Step::Key(_), Some(next)) = (step, members.get(index)) {
            let (after, above, below) = match index.checked_sub(1) {
                Some(previous) => (members[previous].comma, blank, ""),
                None => (self.text[opening..].find(['(', '{']).map(|at| opening + at + 1), "", blank),
            };
            let margin = self.margin(next.start);
            if let Some(at) = after.and_then(|after| self.next_line(after)) {
                return Some(
                    self.with(at..at, &format!("{above}{margin}{},{newline}{below}", print(margin))),
                );
            }
        }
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
            let mut text = self.with(at..at, &format!("{blank}{margin}{},{newline}", print(margin)));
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
            let (mut start, mut end) = (self.line_start(member.start), end + line.len());
            // The blank line that parted it from its neighbour goes with it.
            let above = self.blank_line(self.line_start(start.saturating_sub(1))).map(str::len);
            match (above, self.blank_line(end)) {
                (Some(above), below) if below.is_some() || index + 1 == members.len() => start -= above,
                (None, Some(below)) if index == 0 => end += below.len(),
                _ => {}
            }
            return Some(self.with(start..end, ""));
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
