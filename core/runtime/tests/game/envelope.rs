//! Takes saves and captures apart and puts them together again, as another version or a faulty tool might.

use ciborium::Value;

/// Where the version is. The checksum and the body follow.
pub fn after_mark(file: &[u8]) -> usize {
    file.iter().position(|byte| *byte == b'\n').unwrap() + 1
}

pub fn body(file: &[u8]) -> Value {
    ciborium::from_reader(&file[after_mark(file) + 12..]).unwrap()
}

/// The file with this body, and a checksum that matches.
pub fn resealed(file: &[u8], body: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(body, &mut bytes).unwrap();
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)
    });
    let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    [&file[..after_mark(file) + 4], &(hash ^ (hash >> 29)).to_le_bytes(), &bytes].concat()
}

/// Calls `visit` on each value, with the field names that lead to it.
pub fn each_value(value: &mut Value, path: &str, visit: &mut impl FnMut(&str, &mut Value)) {
    visit(path, value);
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| each_value(item, &format!("{path}[]"), visit))
        }
        Value::Map(fields) => {
            for (key, field) in fields {
                each_value(field, &format!("{path}.{}", key.as_text().unwrap_or_default()), visit);
            }
        }
        _ => {}
    }
}
