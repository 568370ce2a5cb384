//! Brings the body of an older save or capture up to today's format, one version at a time.

use ciborium::Value;

/// The first takes format 1 to format 2, and so on. Never change or remove one.
pub(super) const MIGRATIONS: &[Migration] = &[];

/// The format that is written.
pub(super) const VERSION: u32 = MIGRATIONS.len() as u32 + 1;

/// What changed between one format and the next. Anything that it leaves wrong is reported as damage.
pub(super) struct Migration {
    /// Rewrites a saved world: all of a save, or the start of a capture.
    world: fn(&mut Value),
    /// Rewrites one call in a capture.
    call: fn(&mut Value),
}

impl Migration {
    pub fn save(&self, body: &mut Value) {
        (self.world)(body);
    }

    pub fn capture(&self, body: &mut Value) {
        if let Some(world) = field(body, "start") {
            (self.world)(world);
        }
        if let Some(calls) = field(body, "calls").and_then(Value::as_array_mut) {
            calls.iter_mut().for_each(self.call);
        }
    }
}

fn field<'a>(value: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let (_, field) = value.as_map_mut()?.iter_mut().find(|(key, _)| key.as_text() == Some(name))?;
    Some(field)
}

#[cfg(test)]
mod tests {
    use ciborium::cbor;

    use super::*;
    use crate::save::Envelope;

    fn append(text: &mut Value, end: &str) {
        text.as_text_mut().expect("text").push_str(end);
    }

    const TRIALS: &[Migration] = &[
        Migration { world: |world| append(world, " 2"), call: |_| () },
        Migration { world: |world| append(world, " 3"), call: |call| append(call, " 3") },
    ];

    fn migrated(envelope: Envelope, body: &Value, pending: &[Migration]) -> Value {
        let mut bytes = Vec::new();
        ciborium::into_writer(body, &mut bytes).expect("plain data");
        envelope.read(&bytes, pending).expect("a valid body")
    }

    #[test]
    fn an_old_save_goes_through_each_later_migration_in_order() {
        assert_eq!(migrated(Envelope::SAVE, &"1".into(), TRIALS), "1 2 3".into());
        assert_eq!(migrated(Envelope::SAVE, &"2".into(), &TRIALS[1..]), "2 3".into());
    }

    #[test]
    fn an_old_capture_has_its_world_and_each_call_migrated() -> Result<(), ciborium::value::Error> {
        let old = cbor!({ "start" => "1", "calls" => ["a", "b"] })?;
        let new = cbor!({ "start" => "1 2 3", "calls" => ["a 3", "b 3"] })?;
        assert_eq!(migrated(Envelope::CAPTURE, &old, TRIALS), new);
        Ok(())
    }
}
