//! A first pass over RON text, for what the parser handles badly.

use std::borrow::Cow;

use crate::limits::{DEEPEST, MOST_VALUES, too_deep, too_many_values};

/// Each quoted text, and each other character outside the comments, with its offset.
fn code(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        at += quoted_or_comment(&text[at..]).or_else(|| text[at..].chars().next().map(char::len_utf8))?;
        Some((start, &text[start..at]))
    })
    .filter(|(_, piece)| !is_comment(piece))
}

/// What is left of `text` after the white space and the comments that it begins with.
pub(crate) fn after_trivia(text: &str) -> &str {
    code(text).find(|(_, piece)| !is_blank(piece)).map_or("", |(at, _)| &text[at..])
}

fn is_comment(piece: &str) -> bool {
    piece.starts_with("//") || piece.starts_with("/*")
}

/// The length of the text or the comment that `rest` begins with.
fn quoted_or_comment(rest: &str) -> Option<usize> {
    let until =
        |from: usize, close: &str| rest[from..].find(close).map_or(rest.len(), |at| from + at + close.len());
    if rest.starts_with("//") {
        return Some(until(2, "\n"));
    }
    if rest.starts_with("/*") {
        let (mut depth, mut at) = (1_usize, 2);
        while depth > 0 && at < rest.len() {
            (depth, at) = match rest.as_bytes()[at..] {
                [b'/', b'*', ..] => (depth + 1, at + 2),
                [b'*', b'/', ..] => (depth - 1, at + 2),
                _ => (depth, at + 1),
            };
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

/// White space to RON, or a no-break space that was pasted in.
fn is_blank(piece: &str) -> bool {
    piece.chars().all(|character| character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}'))
}

/// `text` with what ron2 refuses masked: no-break spaces, the points of `.5` and `5.`, and escapes.
///
/// Each mask has as many bytes as what it hides, so spans fit the original, from which values are then read.
pub(crate) fn for_parser(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    for (at, piece) in code(text) {
        let mask = if !piece.is_ascii() && is_blank(piece) {
            " ".repeat(piece.len())
        } else if piece == "." && is_bare_point(text, at) {
            "0".to_owned()
        } else if piece.starts_with('"') && piece.contains('\\') {
            piece.replace(r"\\", "//").replace("\\\"", "//").replace('\\', "/")
        } else {
            continue;
        };
        masked.to_mut().replace_range(at..at + piece.len(), &mask);
    }
    masked
}

/// Whether the point at `at` is that of a number, and has digits on only one side.
fn is_bare_point(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_digit = |character: char| character.is_ascii_digit();
    match after.starts_with(is_digit) {
        true => !before.ends_with(|character: char| character.is_alphanumeric() || character == '_'),
        false => before.trim_end_matches('_').ends_with(is_digit),
    }
}

/// If the quotes do not pair up, the first text that runs on into another line.
pub(crate) fn unclosed_quote(text: &str) -> Option<usize> {
    let quoted = || code(text).filter(|(_, piece)| piece.starts_with('"'));
    quoted().last().filter(|(_, piece)| piece.len() == 1 || !piece.ends_with('"'))?;
    quoted().find(|(_, piece)| piece.trim_end().contains('\n')).map(|(at, _)| at)
}

/// Whether this quoted text has a backslash that begins no escape, as a Windows path does.
pub(crate) fn has_bare_backslashes(quoted: &str) -> bool {
    let is_escape = |rest: &str| match rest.as_bytes() {
        [b'x', b'0'..=b'7', low, ..] => low.is_ascii_hexdigit(),
        rest => matches!(rest, [b'n' | b'r' | b't' | b'0' | b'\'' | b'\n', ..] | [b'u', b'{', ..]),
    };
    let mut stretches = quoted.split(r"\\");
    quoted.starts_with('"')
        && !quoted.contains("\\\"")
        && stretches.any(|stretch| !stretch.split('\\').skip(1).all(is_escape))
}

/// Checks the brackets and the number of values. The error is an offset and a message.
///
/// The parser keeps a node for every syntax error, so each piece that lacks a comma counts as a value too.
pub(crate) fn check_size(text: &str) -> Result<(), (usize, String)> {
    let (mut open, mut values) = (Vec::new(), 0);
    let (mut last, mut last_end, mut is_value_due) = ("(", 0, false);
    for (at, piece) in code(text).filter(|(_, piece)| !is_blank(piece)) {
        let before = std::mem::replace(&mut last, piece);
        let before_end = std::mem::replace(&mut last_end, at + piece.len());
        let was_value_due = std::mem::replace(&mut is_value_due, piece == ":");
        match piece {
            "(" => open.push(")"),
            "[" => open.push("]"),
            "{" => open.push("}"),
            ")" | "]" | "}" => match open.pop() {
                Some(wanted) if wanted != piece => {
                    return Err((at, format!("expected `{wanted}` before this `{piece}`")));
                }
                // The parser would take this bracket as the value, leave it unclosed, and nest past its limit.
                _ if was_value_due => return Err((at, format!("a value is missing before this `{piece}`"))),
                _ => continue,
            },
            "'" => return Err((at, "put text in double quotes".to_owned())),
            "," => {}
            ":" if before != ":" => continue,
            _ if matches!(before, "(" | "[" | "{" | "," | ":") && piece != ":" => continue,
            // The parser would join the `r` to the word before it, and read the rest as ordinary text.
            _ if piece.starts_with("r\"") || piece.starts_with("r#") => {
                return Err((at, "expected `,` before this text".to_owned()));
            }
            _ if before_end == at && is_one_word(before, piece) => continue,
            _ => {}
        }
        is_value_due |= piece == "(" && text[..before_end].ends_with("Some");
        values += 1;
        if open.len() > DEEPEST {
            return Err((at, too_deep()));
        }
        if values > MOST_VALUES {
            return Err((at, too_many_values()));
        }
    }
    Ok(())
}

fn is_one_word(before: &str, piece: &str) -> bool {
    let is_letter = |piece: &str| piece.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_sign = |piece| matches!(piece, "." | "+" | "-");
    is_letter(before) && (is_letter(piece) || is_sign(piece)) || is_sign(before) && is_letter(piece)
}
