//! The first release's own tests of the runtime and the Bevy plug-in, unchanged, against today's crates.
//! `.ci/engines` runs them.

#[path = "../frozen/release-1/core/runtime/tests/game"]
#[allow(clippy::unwrap_used, dead_code)]
mod runtime {
    mod abuse;
    mod captures;
    mod crowds;
    mod drawing;
    mod json;
    mod ray_limit;
    mod spaces;
    mod watching;
    pub mod yard;
}

#[path = "../frozen/release-1/core/bevy/tests/plugin.rs"]
mod plugin;

use runtime::yard;
