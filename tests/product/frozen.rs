//! Files saved in format 1 must open, whole, and play the same in every later version. Never edit them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::program::lookout;

fn project() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "frozen", "format-1"].iter().collect()
}

#[test]
fn every_frozen_file_is_valid() {
    lookout(project(), "check .").succeeded();
    let json = fs::read_to_string(project().join("sentry.preset.json")).unwrap();
    let ron = fs::read_to_string(project().join("sentry.preset.ron")).unwrap();
    let load = |preset: Result<lookout_runtime::Preset, _>| preset.unwrap().def().clone();
    assert_eq!(
        load(lookout_runtime::Preset::from_json("a", &json)),
        load(lookout_runtime::Preset::from_ron("a", &ron))
    );
}

fn trace(folder: &Path, name: &str) -> Option<Vec<Value>> {
    let text = fs::read_to_string(folder.join(format!("{name}.jsonl"))).ok()?;
    Some(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// What each guard goes through, in order and without the times.
fn stories(trace: &[Value]) -> Vec<[String; 5]> {
    let told = |event: &Value| ["who", "event", "target", "from", "to"].map(|key| event[key].to_string());
    let mut stories = Vec::from_iter(trace.iter().map(told));
    stories.sort_by(|a, b| a[0].cmp(&b[0]));
    stories
}

/// Where a correction has moved a frozen trace, `corrected` holds today's. Only its times may differ.
#[test]
fn frozen_scenarios_give_their_frozen_events() {
    for name in ["five-guards", "night-watch-body", "porch"] {
        let mut frozen = trace(&project(), name).unwrap();
        if let Some(corrected) = trace(&project().join("../../product/corrected"), name) {
            assert_eq!(stories(&corrected), stories(&frozen), "{name}");
            frozen = corrected;
        }
        // Later versions may add fields and kinds of event.
        let mut events = lookout(project(), &format!("run {name}.scenario.ron --json")).json();
        events.retain(|event| ["awareness", "state", "target"].iter().any(|kind| event["event"] == *kind));
        assert_eq!(events.len(), frozen.len(), "{name}");
        for (event, frozen) in events.iter().zip(&frozen) {
            assert!(
                frozen.as_object().unwrap().iter().all(|(key, value)| event[key] == *value),
                "{name}: {event} was {frozen}"
            );
        }
    }
}
