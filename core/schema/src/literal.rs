//! What a number or a quoted text says. ron2 finds them, but does not know all of their forms.

use crate::{Value, scan::has_bare_backslashes};

const INTEGER_SUFFIXES: [&str; 10] = ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128"];
const FLOAT_SUFFIXES: [&str; 2] = ["f32", "f64"];

pub(crate) fn number(typed: &str) -> Result<Value, String> {
    let digits = typed.replace('_', "");
    let without =
        |suffixes: &[&str]| suffixes.iter().find_map(|it| digits.strip_suffix(it)).unwrap_or(&digits);
    if let Some(whole) = integer(without(&INTEGER_SUFFIXES)) {
        return Ok(Value::Whole(whole));
    }
    match without(&FLOAT_SUFFIXES).parse::<f64>() {
        Ok(number) if (number as f32).is_finite() => Ok(Value::Number(number)),
        _ => Err(format!("`{typed}` is not a finite number")),
    }
}

fn integer(digits: &str) -> Option<i128> {
    let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
    let radix = match unsigned.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => return digits.parse().ok(),
    };
    let magnitude = i128::from_str_radix(&unsigned[2..], radix).ok()?;
    Some(if digits.starts_with('-') { -magnitude } else { magnitude })
}

/// `typed` includes its quotes. A line end inside reads the same whichever system checked the file out.
pub(crate) fn text(typed: &str) -> Result<String, String> {
    let typed = typed.replace("\r\n", "\n");
    match ron::from_str(&typed) {
        Ok(text) => Ok(text),
        Err(_) if has_bare_backslashes(&typed) => Ok(typed.trim_matches('"').to_owned()),
        Err(error) => {
            Err(format!("this text has a bad escape ({}); write a backslash as `\\\\`", error.code))
        }
    }
}
