//! The envelope round saves and captures: a mark, a version, a checksum and a CBOR body.
//!
//! The body's types are in [`format`]. A new field there needs only `#[serde(default)]`. Any other change
//! needs an entry in [`migration`], which raises the version. The frozen files in the tests check this.

mod as_ron;
pub(crate) mod format;
mod migration;
mod presets;

use std::io::{self, BufWriter, Cursor, Seek, SeekFrom, Write};

use ciborium::Value;
use migration::{MIGRATIONS, Migration, VERSION};
use serde::{Serialize, de::DeserializeOwned};

use crate::hash::{StableHash, stable_hash};

/// Why a save or a capture could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It is some other kind of file. The text is the kind that was wanted.
    #[error("this is not a Lookout {0}")]
    WrongKind(&'static str),
    /// A newer runtime wrote it, in this version of the format.
    #[error("this file has format {0}, from a newer Lookout; this one reads format {VERSION}")]
    Newer(u32),
    /// It was cut short or changed.
    #[error("this file is damaged: {0}")]
    Damaged(String),
}

impl OpenError {
    /// What is wrong, without saying that it is in a file.
    pub(crate) fn fault(self) -> String {
        if let Self::Damaged(fault) = self { fault } else { self.to_string() }
    }

    pub(crate) fn unless(valid: bool, fault: &str) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self::Damaged(fault.to_owned())) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    mark: &'static [u8],
    kind: &'static str,
    migrate: fn(&Migration, &mut Value),
}

impl Envelope {
    pub const SAVE: Self = Self { mark: b"Lookout save\n", kind: "save", migrate: Migration::save };
    pub const CAPTURE: Self =
        Self { mark: b"Lookout capture\n", kind: "capture", migrate: Migration::capture };

    pub fn seal(self, contents: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Neither writing to memory nor serialising plain data can fail.
        let _ = self.write(contents, Cursor::new(&mut bytes));
        bytes
    }

    /// The body is never all in memory, so its checksum is filled in afterwards.
    pub fn write(self, contents: &impl Serialize, mut to: impl Write + Seek) -> io::Result<()> {
        to.write_all(&[self.mark, &VERSION.to_le_bytes()].concat())?;
        let checksum_at = to.stream_position()?;
        to.write_all(&[0; 8])?;
        let mut body = BufWriter::with_capacity(1 << 16, Hashing { to, hash: StableHash::default() });
        ciborium::into_writer(contents, &mut body).map_err(|error| match error {
            ciborium::ser::Error::Io(error) => error,
            ciborium::ser::Error::Value(fault) => io::Error::other(fault),
        })?;
        let Hashing { mut to, hash } = body.into_inner().map_err(io::IntoInnerError::into_error)?;
        let end = to.stream_position()?;
        to.seek(SeekFrom::Start(checksum_at))?;
        to.write_all(&hash.finish().to_le_bytes())?;
        to.seek(SeekFrom::Start(end))?;
        to.flush()
    }

    pub fn open<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, OpenError> {
        let cut = || OpenError::Damaged("it ends too early".to_owned());
        let rest = bytes.strip_prefix(self.mark).ok_or(OpenError::WrongKind(self.kind))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut)?;
        let version = u32::from_le_bytes(*version);
        OpenError::unless(version > 0, "it has no version")?;
        let pending = MIGRATIONS.get(version as usize - 1..).ok_or(OpenError::Newer(version))?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(cut)?;
        OpenError::unless(u64::from_le_bytes(*checksum) == stable_hash(body), "it was cut short or changed")?;
        self.read(body, pending)
    }

    fn read<T: DeserializeOwned>(self, body: &[u8], pending: &[Migration]) -> Result<T, OpenError> {
        // A long capture would take gigabytes as a general value, so a current one is read directly.
        if pending.is_empty() {
            return decode(body);
        }
        let mut value = decode(body)?;
        for migration in pending {
            (self.migrate)(migration, &mut value);
        }
        value.deserialized().map_err(|ciborium::value::Error::Custom(fault)| OpenError::Damaged(fault))
    }
}

struct Hashing<W> {
    to: W,
    hash: StableHash,
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.to.write(bytes)?;
        self.hash = self.hash.with(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, OpenError> {
    ciborium::from_reader(body).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, fault) => OpenError::Damaged(fault),
        _ => OpenError::Damaged("its contents cannot be read".to_owned()),
    })
}
