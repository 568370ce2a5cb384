//! The tile numbers of a layer, in each of the ways that Tiled stores them.

use std::io::{self, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::element::Element;

/// The `count` tiles that `block` holds. It is a layer's `data`, or one of the chunks in that.
pub(super) fn decode(data: &Element, block: &Element, count: usize) -> Result<Vec<u32>, String> {
    let tiles: Vec<u32> = match data.get("encoding") {
        None => block
            .all("tile")
            .map(|tile| Ok(tile.whole("gid")?.unwrap_or(0)))
            .collect::<Result<_, String>>()?,
        Some("csv") => {
            let numbers = block.text.split(',').map(str::trim).filter(|text| !text.is_empty());
            let tile = |text: &str| text.parse().map_err(|_| format!("`{text:.20}` is not a tile's number"));
            numbers.map(tile).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let text: String = block.text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| error.to_string());
            let bytes =
                packed.and_then(|it| unpack(&it, data.get("compression"), count).map_err(|e| e.to_string()));
            let bytes = bytes.map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(other) => return Err(format!("`{other}` is an unknown encoding")),
    };
    match tiles.len() {
        found if found < count => Err(format!("it has {found} tiles for {count} cells")),
        found if found > count => Err(format!("it has more tiles than its {count} cells")),
        _ => Ok(tiles),
    }
}

/// Stops one tile past `count`, so that a small file cannot fill the memory.
fn unpack(packed: &[u8], compression: Option<&str>, count: usize) -> io::Result<Vec<u8>> {
    let most = 4 * (count + 1);
    let stream: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => return unpack_zstd(packed, most),
        Some(other) => return Err(io::Error::other(format!("`{other}` is an unknown compression"))),
    };
    let mut bytes = Vec::new();
    stream.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The streaming decoder first fills as large a window as the file asks for, which can be terabytes.
fn unpack_zstd(mut packed: &[u8], most: usize) -> io::Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(io::Error::other)?;
    if !decoder
        .decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(most))
        .map_err(io::Error::other)?
    {
        return Err(io::Error::other("there are more of them than it has cells"));
    }
    Ok(decoder.collect().unwrap_or_default())
}
