//! Calls in a third of the room, for the many minutes of a live game that are seldom looked at.

use std::sync::Arc;

use super::Call;

/// Higher levels take several times as long, and save little on positions.
const LEVEL: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Packed {
    /// Deflated CBOR: a list of calls for each step, with a null for each one that is kept whole.
    bytes: Box<[u8]>,
    /// Calls that are slow to read, or that share what they hold with the keyframes.
    whole: Vec<Call>,
}

impl Packed {
    pub fn new(steps: &[Arc<[Call]>]) -> Self {
        let whole =
            steps.iter().flat_map(|calls| calls.iter()).filter(|call| call.is_bulky()).cloned().collect();
        let light = |call| Some(call).filter(|call: &&Call| !call.is_bulky());
        let steps: Vec<Vec<_>> = steps.iter().map(|calls| calls.iter().map(light).collect()).collect();
        let mut encoded = Vec::new();
        // Neither writing to memory nor serialising plain data can fail.
        let _ = ciborium::into_writer(&steps, &mut encoded);
        Self { bytes: miniz_oxide::deflate::compress_to_vec(&encoded, LEVEL).into(), whole }
    }

    /// Of what is deflated.
    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn unpack(&self) -> Vec<Arc<[Call]>> {
        // These bytes never left this process.
        let encoded = miniz_oxide::inflate::decompress_to_vec(&self.bytes).unwrap_or_default();
        let steps: Vec<Vec<Option<Call>>> = ciborium::from_reader(&encoded[..]).unwrap_or_default();
        let mut whole = self.whole.iter().cloned();
        let restore = |calls: Vec<Option<Call>>| {
            calls.into_iter().filter_map(|call| call.or_else(|| whole.next())).collect()
        };
        steps.into_iter().map(restore).collect()
    }
}
