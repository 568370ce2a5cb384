//! Holds a variable to a value.

use lookout_runtime::def::{NameKind, Relation};
use lookout_schema::Name;

use super::{Failure, Reason};
use crate::{
    host::ROUNDING_SECONDS,
    run::{Cursor, Recording},
};

pub(super) fn differs(
    run: &Recording,
    guard: Option<&Name>,
    name: &Name,
    (is, wanted): (Relation, f32),
    time: f32,
) -> Option<Failure> {
    if f64::from(time) > run.latest().seconds() + ROUNDING_SECONDS {
        return Some(Failure::new(Reason::AfterTheEnd));
    }
    let mut cursor = Cursor::default();
    // Variables get their first values in the first step.
    let moment = cursor.seek(run, run.stage().tick_at(time.into()).max(1));
    let (mut known, mut judged) = (Vec::new(), false);
    for mind in moment.world().guards().filter(|mind| guard.is_none_or(|guard| guard == mind.name())) {
        let mut own: Vec<_> = mind.variables().map(|variable| variable.name).collect();
        own.extend(mind.preset().into_iter().flat_map(|preset| NameKind::Counter.names_in(preset.def())));
        if own.contains(name) {
            judged = true;
            let value = mind.counter(name);
            if !is.holds(value, wanted) {
                return Some(Failure::new(Reason::Value(value)).at(moment.seconds(), Some(mind.name())));
            }
        }
        known.extend(own);
    }
    (!judged).then(|| Failure::missing("variable", name, known.iter()))
}
