//! The envelope round saves and captures: a mark, a version, a checksum and a CBOR body.
//!
//! The body's types are in [`format`]. A new field there needs only `#[serde(default)]`. Any other change
//! needs an entry in [`migration`], which raises the version. The frozen files in the tests check this.

mod as_ron;
pub(crate) mod format;
mod migration;
mod presets;

use ciborium::Value;
use migration::{MIGRATIONS, Migration, VERSION};
use serde::{Serialize, de::DeserializeOwned};

use crate::hash::stable_hash;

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
        let mut body = Vec::new();
        // Neither writing to memory nor serialising plain data can fail.
        let _ = ciborium::into_writer(contents, &mut body);
        [self.mark, &VERSION.to_le_bytes(), &stable_hash(&body).to_le_bytes(), &body].concat()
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

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, OpenError> {
    ciborium::from_reader(body).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, fault) => OpenError::Damaged(fault),
        _ => OpenError::Damaged("its contents cannot be read".to_owned()),
    })
}
