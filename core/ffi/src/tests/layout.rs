//! Compiled games rely on every released struct, enum value and function. Add to these; never change one.

use super::{generated, text};

/// A header's declarations, without comments or spaces. Each value of an enum counts as one.
fn declarations(header: &str) -> Vec<String> {
    let (_, body) = header.split_once("#include <stdint.h>").unwrap();
    let (mut found, mut open) = (Vec::new(), String::new());
    for line in body.lines().map(str::trim) {
        if line.starts_with("#define") || line.starts_with("LOOKOUT_") {
            found.push(line.to_owned());
        } else if !line.starts_with(['/', '#']) && !line.contains("extern \"C\"") {
            open.push_str(&line.replace(' ', ""));
            if open.ends_with(';') && open.contains('{') == open.contains('}') {
                found.push(std::mem::take(&mut open));
            }
        }
    }
    found
}

#[test]
fn every_declaration_of_the_first_releases_header_is_unchanged() {
    let released = declarations(&text("../../tests/frozen/release-1/core/ffi/include/lookout.h"));
    for sample in [
        "LOOKOUT_CAUSE_STATE_GONE = 18,",
        "typedefstructLookoutDrawing{size_tlines;size_tlabels;}LookoutDrawing;",
        "voidlookout_world_free(structLookoutWorld*world);",
    ] {
        assert!(released.iter().any(|it| it == sample), "{sample} was not read");
    }
    let current = declarations(&generated::header());
    for declaration in released {
        assert!(current.contains(&declaration), "this has changed or gone: {declaration}");
    }
}

#[cfg(all(target_pointer_width = "64", feature = "watch"))]
#[test]
fn every_struct_keeps_its_size_and_its_offsets() {
    use std::mem::offset_of;

    use crate::{
        body::*, draw::*, events::*, lamps::*, layout::*, step::*, updates::*, values::*, views::*, watch::*,
        world::*,
    };

    macro_rules! frozen {
        ($($name:ident: $size:literal { $($field:ident: $offset:literal),* })*) => {[$({
            // With no `..`, this also names a field that was slipped into padding.
            let _ = |$name { $($field: _),* }: $name| ();
            assert_eq!(size_of::<$name>(), $size, stringify!($name));
            $(assert_eq!(offset_of!($name, $field), $offset, stringify!($name.$field));)*
            stringify!($name)
        }),*]};
    }
    let frozen = frozen! {
        LookoutDrawing: 16 { lines: 0, labels: 8 }
        LookoutVec3: 12 { x: 0, y: 4, z: 8 }
        LookoutLine: 28 { from: 0, to: 12, colour: 24 }
        LookoutLabel: 24 { text: 0, at: 8, colour: 20 }
        LookoutEvent: 72 { guard: 0, target: 8, ally: 16, name: 24, text: 32, kind: 40,
            cause: 44, from: 48, to: 52, place: 56, value: 68 }
        LookoutPose: 24 { position: 0, forward: 12 }
        LookoutQuery: 48 { guard: 0, target: 8, kind: 16, from: 20, to: 32, length: 44 }
        LookoutTargetPose: 24 { position: 0, stance: 12, height: 16, speed: 20 }
        LookoutIntent: 56 { fight: 0, movement: 8, place: 12, within: 24, speed: 28, turn_rate: 32,
            face: 36, has_face: 48 }
        LookoutMind: 32 { target: 0, state: 8, records: 16, highest: 24 }
        LookoutMemory: 56 { target: 0, ally: 8, sense: 16, awareness: 24, meter: 28, progress: 32,
            last_known: 36, age: 48, in_contact: 52 }
        LookoutIndicator: 12 { opening: 0, since_heard: 4, detected: 8 }
        LookoutReload: 16 { message: 0, failed: 8 }
        LookoutBytes: 16 { data: 0, size: 8 }
        LookoutStateKeys: 16 { from: 0, to: 8 }
        LookoutPatrolPoint: 28 { position: 0, wait: 12, forward: 16 }
        LookoutDestination: 20 { place: 0, speed: 12, is_going: 16 }
        LookoutSteering: 20 { forward: 0, speed: 12, pivoting: 16 }
        LookoutFootstep: 32 { target: 0, kind: 8, place: 16 }
        LookoutLampRay: 24 { from: 0, to: 12 }
        LookoutFigure: 20 { footstep_interval: 0, run_above: 4, stand_height: 8, crouch_height: 12, prone_height: 16 }
        LookoutAnswer: 20 { reply: 0, amount: 4, place: 8 }
        LookoutUpdate: 56 { id: 0, name: 8, change: 16, choice: 20, place: 24, direction: 36, length: 48, value: 52 }
    };
    for declared in super::declarations::Declarations::read().structs {
        assert!(frozen.iter().any(|name| declared.ident == name), "list the layout of {}", declared.ident);
    }
}
