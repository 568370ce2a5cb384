use std::net::{Shutdown, TcpStream};

use ciborium::{Value, cbor};
use lookout_runtime::{link::*, *};
use rand_pcg::{Pcg32, rand_core::Rng};

use super::support::*;
use crate::{envelope::each_value, yard::*};

/// The messages of a short game, in which there is something to see and to hear.
fn real_messages() -> Vec<Value> {
    let (mut world, gate, player) = duel(&watchman(15.0));
    let mut editor = Wire::editor(&mut world);
    wait(&mut world, 4);
    world.set_outline(vec![OutlinePiece::new("fence", vec![[1.0; 3]; 2])]).unwrap();
    world.report(Report::Noise(Noise::new("gunshot", [3.0, 1.0, 0.0], Some(player)))).unwrap();
    world.command(gate, GuardCommand::Pose(AHEAD)).unwrap();
    wait(&mut world, 4);
    drop(world);
    let bytes = std::iter::from_fn(|| editor.frame()).collect::<Vec<_>>().concat();
    let mut rest = &bytes[..];
    std::iter::from_fn(|| ciborium::from_reader(&mut rest).ok()).collect()
}

fn pick(random: &mut Pcg32, count: usize) -> usize {
    random.next_u32() as usize % count
}

/// One of three kinds of damage: on the way, to the bytes under a good checksum, or to one value.
fn damaged(messages: &[Value], seed: u64) -> Vec<u8> {
    let (random, mut messages) = (&mut Pcg32::new(seed, 1), messages.to_vec());
    let flip = |bytes: &mut Vec<u8>, random: &mut Pcg32| {
        let at = pick(random, bytes.len());
        bytes[at] ^= 1 << pick(random, 8);
    };
    if seed % 3 == 2 {
        let mut all = Value::Array(messages);
        let mut count = 0;
        each_value(&mut all, "", &mut |_, _| count += 1);
        let odd =
            [u64::MAX.into(), (-1).into(), f64::NAN.into(), 1e30.into(), "".into(), Value::Array(vec![])];
        let (mut left, odd): (usize, &Value) = (2 + pick(random, count - 1), &odd[pick(random, odd.len())]);
        each_value(&mut all, "", &mut |_, value| {
            left = left.wrapping_sub(1);
            if left == 0 {
                *value = odd.clone();
            }
        });
        messages = all.into_array().unwrap();
    }
    let mut payload: Vec<u8> = messages.iter().flat_map(encoded).collect();
    if seed % 3 == 1 {
        flip(&mut payload, random);
    }
    let mut frame = framed(&payload);
    if seed.is_multiple_of(3) {
        flip(&mut frame, random);
    }
    frame
}

fn ending_after(listener: &Listener, bytes: &[u8]) -> (Ending, Game) {
    let (mut wire, game) = Wire::game(listener);
    wire.write(bytes);
    let _ = wire.0.shutdown(Shutdown::Write);
    (until(|| game.status().ended), game)
}

#[test]
fn seeded_damage_from_a_game_is_refused_or_harmless_and_the_editor_goes_on() {
    let (folder, messages) = (tempfile::tempdir().unwrap(), real_messages());
    let (listener, mut refused) = (listen(folder.path()), 0);
    for seed in 0..300 {
        let (ending, game) = ending_after(&listener, &damaged(&messages, seed));
        match ending {
            Ending::Refused(reason) => {
                assert!(reason.starts_with("a message is damaged: "), "seed {seed}: {reason}");
                assert!(!reason.contains("replayed"), "seed {seed} made the runtime panic");
                refused += 1;
            }
            other => assert!(other == Ending::Closed && !seed.is_multiple_of(3), "seed {seed}: {other}"),
        }
        game.capture().inspect(|capture| capture.replay(|_, _| ()));
    }
    assert!(refused > 200, "{refused}");
    let whole: Vec<u8> = messages.iter().flat_map(encoded).collect();
    let (ending, game) = ending_after(&listener, &framed(&whole));
    assert_eq!((ending, game.capture().unwrap().steps()), (Ending::Closed, 8));
}

fn preset_order(text: &str) -> Value {
    cbor!({ "Order" => { "Edit" => { "Preset" => { "name" => "watchman", "def" => text, "layers" => [] } } } }).unwrap()
}

#[test]
fn seeded_damage_from_an_editor_is_refused_or_harmless_and_the_game_goes_on() {
    let breakpoint = Value::serialized(&Breakpoint::state("watchman", "idle")).unwrap();
    let orders = [
        preset_order("Preset(format: 1, sight: (range: 12.0))"),
        cbor!({ "Order" => { "Breakpoints" => [breakpoint] } }).unwrap(),
        cbor!({ "Order" => "Pause" }).unwrap(),
    ];
    let (mut world, mut refused) = (duel(&watchman(15.0)).0, 0);
    for seed in 0..300 {
        let mut editor = Wire::editor(&mut world);
        logged(&mut world, "is linked");
        editor.write(&damaged(&orders, seed));
        let _ = editor.0.shutdown(Shutdown::Write);
        let line = logged(&mut world, "the editor at");
        let is_refused = line.contains("was refused: a message is damaged: ");
        assert!(is_refused || line.ends_with("has gone") && !seed.is_multiple_of(3), "seed {seed}: {line}");
        refused += usize::from(is_refused);
        until(|| (!world.link_paused()).then_some(()));
        wait(&mut world, 1);
    }
    assert!(refused > 200, "{refused}");
}

#[test]
fn a_game_refuses_an_invalid_preset_and_keeps_its_own() {
    let mut world = duel(&watchman(15.0)).0;
    let mut editor = Wire::editor(&mut world);
    editor.send(&preset_order("Preset(format: 1, sight: (range: -3.0))"));
    assert!(editor.reason().contains("watchman"));
    logged(&mut world, "was refused");
    assert_eq!(world.guards().next().unwrap().preset().unwrap().def().sight.range, 15.0);
}

#[test]
fn both_sides_are_told_of_a_wrong_token() {
    let folder = tempfile::tempdir().unwrap();
    let (listener, mut world) = (listen(folder.path()), World::new(1));
    world.link(Link::new("Heist\n\u{1b}[2J").at(listener.address().to_string(), &listener.token()[1..]));
    assert_eq!(refusal(&listener), "the game `Heist  [2J` at 127.0.0.1 was refused: the token is wrong");
    let expected = format!("the editor at {} refused the link: the token is wrong", listener.address());
    assert_eq!(logged(&mut world, "token"), expected);
}

#[test]
fn versions_that_do_not_match_are_both_named_on_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let listener = listen(folder.path());
    for (protocol, version) in [(2, VERSION), (1, "9.9.9")] {
        let (ours, theirs) = (format!("{VERSION} (protocol 1)"), format!("{version} (protocol {protocol})"));
        let mut game = Wire(TcpStream::connect(listener.address()).unwrap());
        game.send(&greeting(protocol, version, listener.token()));
        let reason =
            format!("the versions do not match: the game has Lookout {theirs}, and the editor is {ours}");
        assert_eq!(game.reason(), reason);
        assert!(refusal(&listener).ends_with(&reason));

        let mut world = World::new(1);
        let mut editor = Wire::silent_editor(&mut world);
        editor.send(&greeting(protocol, version, ""));
        let reason =
            format!("the versions do not match: the game has Lookout {ours}, and the editor is {theirs}");
        assert_eq!(editor.reason(), reason);
        logged(&mut world, &reason);
    }
}

#[test]
fn an_oversized_message_is_refused_on_its_header_alone() {
    let header = |length: u32| [length, !length, 0].map(u32::to_le_bytes).concat();
    let folder = tempfile::tempdir().unwrap();
    let listener = listen(folder.path());
    let mut stranger = Wire(TcpStream::connect(listener.address()).unwrap());
    stranger.write(&header(5000));
    assert_eq!(stranger.reason(), "a message of 5000 bytes is over the limit of 4096");
    assert!(refusal(&listener).starts_with("a program at 127.0.0.1 was refused"));

    let mut world = World::new(1);
    for mut wire in [Wire::game(&listener).0, Wire::editor(&mut world)] {
        wire.write(&header(u32::MAX));
        assert!(wire.reason().starts_with("a message of 4294967295 bytes is over the limit"));
    }
}

#[test]
fn a_flood_is_refused_by_either_side() {
    let folder = tempfile::tempdir().unwrap();
    let (listener, flood) = (listen(folder.path()), framed(&[]).repeat(1000));
    let (mut wire, game) = Wire::game(&listener);
    let ending = until(|| {
        wire.write(&flood);
        game.status().ended
    });
    assert_eq!(ending.to_string(), "was refused: it floods the link with messages");

    for flood in [flood, framed(&encoded(&cbor!({ "Order" => "Step" }).unwrap()).repeat(1025))] {
        let mut world = World::new(1);
        let mut editor = Wire::editor(&mut world);
        logged(&mut world, "is linked");
        editor.0.set_write_timeout(Some(std::time::Duration::from_millis(1))).unwrap();
        let mut sent = 0;
        let line = until(|| {
            sent += std::io::Write::write(&mut editor.0, &flood[sent % flood.len()..]).unwrap_or(0);
            world.link_paused();
            world.next_link_message()
        });
        assert!(line.ends_with("was refused: it floods the link with messages"), "{line}");
    }
}

#[test]
fn a_game_that_fills_its_world_without_end_is_dropped() {
    let mut pair = Pair::new(World::new(1));
    let preset = watchman(15.0);
    for _ in 0..100 {
        pair.world.add_guard(GuardDef::new("gate", &preset, AHEAD)).unwrap();
    }
    wait(&mut pair.world, 1);
    for _ in 0..20_000 {
        pair.world.add_target(TargetDef::new("pebble", [0.0; 3])).unwrap();
    }
    let reason = "its world is too large to follow: 100 guards and 10001 targets";
    assert_eq!(until(|| pair.game.status().ended), Ending::Refused(reason.to_owned()));
}
