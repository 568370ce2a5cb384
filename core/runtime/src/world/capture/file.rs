//! A capture as a file: a saved world, and the calls since.

use std::io;

use serde::{Deserialize, Serialize, Serializer};

use super::{Call, Capture, KEYFRAME_STEPS, builder::Builder};
use crate::{
    OpenError, World,
    save::{
        Envelope,
        format::{SavedWorld, Snapshot, Stored},
    },
};

/// The body of the file. `C` is a list of calls.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents<C> {
    pub runtime: String,
    pub start: SavedWorld,
    pub calls: C,
}

impl Capture {
    /// Reads what [`World::capture`] wrote, and plays it through once.
    pub fn open(bytes: &[u8]) -> Result<Self, OpenError> {
        let Contents::<Vec<Call>> { runtime, start, calls } = Envelope::CAPTURE.open(bytes)?;
        let start: Snapshot = start.load();
        let mut builder = Builder::new(runtime, start.into_world()?);
        for call in calls {
            builder.add(call)?;
            if builder.steps_in_chunk() == KEYFRAME_STEPS {
                builder.start_chunk(false);
            }
        }
        Ok(builder.capture)
    }

    /// Writes the steps that it has as a file that [`open`](Self::open) reads, where they count from 0.
    pub fn write(&self, to: impl io::Write + io::Seek) -> io::Result<()> {
        let start = self.chunks.front().map(|chunk| Snapshot::of(&chunk.keyframe));
        let start = SavedWorld::store(&start.unwrap_or_else(|| Snapshot::of(&World::default())));
        let contents = Contents { runtime: self.runtime.to_string(), start, calls: AllCalls(self) };
        Envelope::CAPTURE.write(&contents, to)
    }
}

/// Unpacks one chunk at a time.
struct AllCalls<'a>(&'a Capture);

impl Serialize for AllCalls<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.chunks.iter().enumerate().flat_map(|(index, chunk)| {
            let resume =
                (index > 0 && chunk.resumed).then(|| Call::Resume(World::clone(&chunk.keyframe).into()));
            resume.into_iter().chain(chunk.calls().into_iter().flat_map(|calls| calls.to_vec()))
        }))
    }
}

/// A world among the calls, stored and checked as the one at the start is.
pub(super) mod snapshot {
    use serde::{Deserializer, de::Error};

    use super::*;

    pub fn serialize<S: Serializer>(world: &World, to: S) -> Result<S::Ok, S::Error> {
        SavedWorld::store(&Snapshot::of(world)).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<World>, D::Error> {
        let snapshot: Snapshot = SavedWorld::deserialize(from)?.load();
        snapshot.into_world().map(Box::new).map_err(|error| Error::custom(error.fault()))
    }
}
