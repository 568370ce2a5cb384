//! Sweeps that turn further between two looks than the view is wide.

use lookout_schema::{Name, Path, Problem};

use crate::{
    Cone, Layer, Preset,
    cone::SightChanges,
    def::{Behaviour, PresetDef, State},
};

/// A guard that thinks in every step still looks only once a frame, which is taken to be this long.
const FRAME: f32 = 1.0 / 60.0;
/// The share of the sight range at which the view's width is taken. A cone may well narrow to a point beyond it.
const DEPTH: f32 = 0.75;

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let warning = |(key, state): (&Name, &State)| {
        Some(Problem::warning(
            Path::dotted("machine.states").key(key).key("behaviour"),
            skips(def, key, state)?,
        ))
    };
    def.machine.states.iter().filter_map(warning).collect()
}

/// The sweeps of `preset` that skip only once `layer` is over it.
pub(super) fn under_layer(preset: &Preset, layer: &Layer) -> Vec<Problem> {
    let def = preset.def();
    let sweeps = def.machine.states.iter().filter(|(_, it)| matches!(it.behaviour, Behaviour::Sweep { .. }));
    let sound: Vec<_> = sweeps.filter(|(key, state)| skips(def, key, state).is_none()).collect();
    if sound.is_empty() {
        return Vec::new();
    }
    let layered = preset.with_layers(std::slice::from_ref(layer));
    let changed =
        layer.def().changes.keys().find(|key| *key == "meter.interval" || key.ends_with("half_angle"));
    let path = changed.map_or(Path::dotted("changes"), |key| Path::dotted("changes").key(key));
    let warning = |(key, _): (&Name, _)| {
        let why = skips(layered.def(), key, layered.def().machine.states.get(key)?)?;
        Some(Problem::warning(path.clone(), format!("over `{}`, {why}", preset.name())))
    };
    sound.into_iter().filter_map(warning).collect()
}

/// Why the state's sweep misses targets, if it is a sweep and does.
fn skips(def: &PresetDef, key: &Name, state: &State) -> Option<String> {
    let Behaviour::Sweep { half_angle, period } = state.behaviour else { return None };
    let changes = SightChanges::of(&def.machine, key);
    let cones = || Cone::all(&def.sight, &changes, false).filter(|cone| def.sight.enabled && cone.rate > 0.0);
    let depth = DEPTH * cones().map(|cone| cone.range).reduce(f32::max).filter(|range| *range > 0.0)?;
    let reaching = cones().filter(|cone| cone.range >= depth);
    let width = 2.0 * reaching.map(|cone| cone.half_angle_at(depth)).fold(0.0, f32::max);
    let interval = def.meter.interval.max(FRAME);
    // There and back is four half-angles, and no two looks are further apart than the sweep's ends.
    let turn = (4.0 * half_angle * interval / period).min(2.0 * half_angle);
    (turn > width + 0.01).then(|| {
        let slowest = (40.0 * half_angle * interval / width).ceil() / 10.0;
        let slower =
            if width > 0.0 { format!("give it a period of {slowest} s or more, ") } else { String::new() };
        format!(
            "the sweep of `{}` skips targets: it turns {turn:.1}° between two looks and its view is only \
             {width:.1}° wide; {slower}widen the view or think more often",
            def.machine.label(key)
        )
    })
}
