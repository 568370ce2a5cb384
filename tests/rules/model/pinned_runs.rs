//! Guards determinism across platforms and versions.
//!
//! A deliberate change to a rule, a stock preset or movement changes these hashes. Once the other tests
//! pass, paste in the new ones from the failure. A hash that differs between two machines is a bug.

use crate::fixture::{KINDS, LEAVE, Run, Scene, stock_runs};

/// FNV-1a, over the bits of where each guard stands and looks and of what it remembers, at every tick.
fn trace_hash(run: &Run) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    run.replay(|now| {
        for guard in now.0.world().guards() {
            let records = guard.memories().flat_map(|it| it.last_known.into_iter().chain([it.meter]));
            let numbers = guard.pose().position.into_iter().chain(guard.pose().forward).chain(records);
            for byte in numbers.flat_map(f32::to_le_bytes).chain(guard.state().bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
    });
    format!("{hash:016x}")
}

fn break_in() -> Scene {
    let posts = [(0.0, 0.0), (2.0, 6.0), (-3.0, -5.0), (1.0, -9.0), (-2.0, 10.0)];
    let scene = KINDS.into_iter().zip(posts);
    let scene =
        scene.fold(Scene::empty("sentry", 30.0), |scene, (kind, post)| scene.guard_of(kind, kind, post, ""));
    let script = format!(
        "Throw(to: (4.0, 8.0)), Move(to: (9.0, 5.0), gait: Run), Shoot(at: (-3.0, -4.0)), Wait(2.0), {LEAVE}"
    );
    let block = "walls: [(points: [(6.0, -1.0), (8.0, -1.0), (8.0, 2.0), (6.0, 2.0)], closed: true)]";
    scene.level(block).thief((14.0, -6.0), &script).with("seed: 7")
}

#[test]
fn what_five_pinned_guards_make_of_a_break_in_never_changes() {
    assert_eq!(trace_hash(&break_in().run()), "3f1a5bcaeaa46479");
}

#[test]
fn how_five_guards_hunt_an_intruder_never_changes() {
    assert_eq!(trace_hash(&break_in().walking().run()), "3ab5f17707038e98");
}

#[test]
fn what_happens_in_each_stock_scenario_never_changes() {
    let line = |(name, run): (String, Run)| format!("{} {name}\n", trace_hash(&run));
    let found: String = stock_runs().into_iter().map(line).collect();
    assert!(found.lines().eq(include_str!("stock_hashes.txt").lines()), "the hashes are now:\n{found}");
}
