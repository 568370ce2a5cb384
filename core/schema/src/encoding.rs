use crate::Diagnostic;

/// How a text file was stored, so that it can be saved the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16 {
        big_endian: bool,
        mark: bool,
    },
}

impl Encoding {
    /// The bytes of a text in this encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf8WithMark => format!("\u{feff}{text}").into_bytes(),
            Self::Utf16 { big_endian, mark } => {
                let units = mark.then_some(0xfeff).into_iter().chain(text.encode_utf16());
                units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
            }
        }
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark.
pub fn decode(file: &str, bytes: &[u8]) -> Result<(String, Encoding), Diagnostic> {
    let utf16 = |big_endian, mark| Encoding::Utf16 { big_endian, mark };
    let (body, encoding) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => (rest, Encoding::Utf8WithMark),
        [0xff, 0xfe, rest @ ..] => (rest, utf16(false, true)),
        [0xfe, 0xff, rest @ ..] => (rest, utf16(true, true)),
        [1..=255, 0, ..] => (bytes, utf16(false, false)),
        [0, 1..=255, ..] => (bytes, utf16(true, false)),
        _ => (bytes, Encoding::Utf8),
    };
    let text = match encoding {
        Encoding::Utf16 { big_endian, .. } => from_utf16(body, big_endian),
        _ => String::from_utf8(body.to_vec())
            .map_err(|error| String::from_utf8_lossy(&body[..error.utf8_error().valid_up_to()]).into_owned()),
    };
    // With only carriage returns for line ends, the first comment would swallow the file.
    let text = text.map(|text| if text.contains('\n') { text } else { text.replace('\r', "\n") });
    text.map(|text| (text, encoding)).map_err(|readable| {
        let end = crate::Span { source: 0, start: readable.len(), end: readable.len() };
        let message = "this character is neither UTF-8 nor UTF-16; save the file as UTF-8";
        crate::Problem::error(crate::Path::default(), message).at(Some(end)).in_file(file, &readable)
    })
}

/// The text, or as much as could be read before the first fault.
fn from_utf16(bytes: &[u8], big_endian: bool) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(text),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}
