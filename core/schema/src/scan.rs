//! A first pass over RON text, for what the parser handles badly.

use std::borrow::Cow;

/// The syntax tree takes about a kilobyte a value, so they are counted before it is built.
const MOST_VALUES: usize = 200_000;
/// The parser never returns from its own depth limit, so it must not get there.
const DEEPEST: usize = 48;

/// Each character outside quotes and comments, with its offset.
fn code(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(length) = quoted_or_comment(&text[at..]) {
            at += length;
        }
        let found = (at, text[at..].chars().next()?);
        at += found.1.len_utf8();
        Some(found)
    })
}

/// The length of the text or the comment that `rest` begins with.
fn quoted_or_comment(rest: &str) -> Option<usize> {
    let until =
        |from: usize, close: &str| rest[from..].find(close).map_or(rest.len(), |at| from + at + close.len());
    if rest.starts_with("//") {
        return Some(until(2, "\n"));
    }
    if rest.starts_with("/*") {
        let (mut depth, mut at) = (1, 2);
        while depth > 0 && at < rest.len() {
            let end = until(at, "*/");
            depth = depth + rest[at..end].matches("/*").count() - 1;
            at = end;
        }
        return Some(at);
    }
    if let Some(raw) = rest.strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        return raw[hashes.len()..].starts_with('"').then(|| until(hashes.len() + 2, &format!("\"{hashes}")));
    }
    let mut escaped = false;
    let closes = |character| {
        let closes = !escaped && character == '"';
        escaped = !escaped && character == '\\';
        closes
    };
    Some(rest.strip_prefix('"')?.find(closes).map_or(rest.len(), |at| at + 2))
}

/// Text pasted from a web page or a chat has no-break spaces, which RON refuses. Each becomes as many
/// spaces as it had bytes, so that every span still fits the original.
pub(crate) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    for (at, space) in code(text).filter(|(_, character)| character.is_whitespace() && !character.is_ascii())
    {
        plain.to_mut().replace_range(at..at + space.len_utf8(), &" ".repeat(space.len_utf8()));
    }
    plain
}

/// Checks the brackets and the number of values. The error is an offset and a message.
pub(crate) fn check_size(text: &str) -> Result<(), (usize, String)> {
    let (mut open, mut values) = (Vec::new(), 0);
    for (at, character) in code(text) {
        match character {
            '(' => open.push(')'),
            '[' => open.push(']'),
            '{' => open.push('}'),
            ')' | ']' | '}' => match open.pop() {
                Some(wanted) if wanted != character => {
                    return Err((at, format!("expected `{wanted}` before this `{character}`")));
                }
                _ => continue,
            },
            '\'' => return Err((at, "put text in double quotes".to_owned())),
            ',' => {}
            _ => continue,
        }
        values += 1;
        if open.len() > DEEPEST {
            return Err((at, format!("brackets are nested too deeply; the limit is {DEEPEST}")));
        }
        if values > MOST_VALUES {
            return Err((at, format!("this is past the limit of {MOST_VALUES} values in one file")));
        }
    }
    Ok(())
}
