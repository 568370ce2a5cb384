use eframe::egui::{self, Pos2, Rect, pos2};
use lookout_project::{Kind, Project, Stock};
use lookout_runtime::def::Machine;

use super::*;

type Picture = (Subject, Vec<Card>, Vec<Wire>, Vec<frames::Frame>);

fn garrison() -> Stock {
    Stock::new([(
        "garrison.preset.ron",
        include_str!("../../../../../tests/product/graphs/garrison.preset.ron"),
    )])
}

/// Each machine of `stock` at a zoom, laid out automatically and then with its cards moved by `disturb`.
fn pictures(stock: Stock, zoom: f32, disturb: impl Fn(usize, Pos2) -> Pos2) -> Vec<Picture> {
    let (ctx, mut pictures) = (egui::Context::default(), Vec::new());
    theme::install(&ctx);
    let mut session = Session::new(&ctx, Project::stock(stock), Default::default());
    let output = ctx.run_ui(Default::default(), |ui| {
        for file in session.document().available(Kind::Preset) {
            session.inspect(file);
            session.apply_actions();
            let (subject, ink) = (Subject::of(&session).unwrap(), Ink::new(ui, 1.0));
            let mut diagram = MachineDiagram::default();
            let mut cards = diagram.cards(&subject, &ink);
            for (index, at) in diagram.arrange(&subject, &cards, &ink).into_iter().enumerate() {
                cards[index].at = disturb(index, at).round();
            }
            let ink = Ink::new(ui, zoom);
            let (wires, frames) =
                (diagram.wires(&subject, &cards, &ink), frames::around(&subject, &cards, &ink));
            pictures.push((subject, cards, wires, frames));
        }
    });
    output.drop_without_applying_deltas();
    pictures
}

fn tags(wires: &[Wire]) -> impl Iterator<Item = &super::super::canvas::Tag> {
    wires.iter().flat_map(|wire| &wire.tags)
}

fn assert_no_label_covers_anything((subject, cards, wires, frames): &Picture) {
    assert_eq!(tags(wires).count(), subject.def.machine.transitions.len() + 1);
    let mut taken: Vec<_> =
        cards.iter().map(Card::rect).chain(frames.iter().map(|frame| frame.tab)).collect();
    for tag in tags(wires) {
        assert!(taken.iter().all(|rect| !rect.intersects(tag.rect)), "{} covers something", tag.key);
        taken.push(tag.rect);
    }
}

#[test]
fn twenty_states_open_with_every_label_in_words_and_every_frame_to_itself() {
    let picture = pictures(garrison(), 1.0, |_, at| at).remove(0);
    assert_no_label_covers_anything(&picture);
    let (subject, cards, wires, frames) = &picture;
    assert_eq!((subject.def.machine.states.len(), frames.len()), (20, 3));
    assert!(tags(wires).all(|tag| !tag.is_glyph));
    for frame in frames {
        for card in cards {
            assert_eq!(frame.rect.intersects(card.rect()), frame.members.contains(&card.key), "{}", card.key);
        }
    }
    let words = |key: &str| {
        let tag = tags(wires).find(|tag| tag.key == transitions().key(key)).unwrap();
        Vec::from_iter(tag.lines.iter().map(|line| line.text.as_str())).join(" ")
    };
    assert_eq!(words("spotted"), "detects someone not in Shoot, Pinned down, Rush");
    assert_eq!(words("found"), "has arrived deals with the \"body\" sends the relay \"alarm\"");
}

#[test]
fn labels_shrink_to_glyphs_and_cover_nothing_when_zoomed_out_or_crowded() {
    let far = pictures(garrison(), 0.35, |_, at| at).remove(0);
    assert_no_label_covers_anything(&far);
    assert!(tags(&far.2).all(|tag| tag.is_glyph && tag.rect.height() * 0.35 >= 14.0));

    let packed = |index: usize, _| pos2((index * 7 % 5) as f32 * 135.0, (index / 5) as f32 * 60.0);
    let crowded = pictures(garrison(), 1.0, packed).remove(0);
    assert_no_label_covers_anything(&crowded);
    assert!(tags(&crowded.2).any(|tag| tag.is_glyph));
}

#[test]
fn a_state_keeps_its_colour_whatever_other_states_come_and_go() {
    let whole = pictures(garrison(), 1.0, |_, at| at).remove(0).0.def.machine;
    let mut growing = Machine::default();
    for (key, state) in whole.states.iter().rev() {
        growing.states.insert(key.clone(), state.clone());
        for known in growing.states.keys() {
            assert_eq!(theme::LIGHT.state(&growing, known).colour, theme::LIGHT.state(&whole, known).colour);
        }
    }
}

#[test]
fn every_behaviour_names_an_icon_that_exists() {
    let Shape::Choice(variants) = Behaviour::shape() else { unreachable!() };
    for behaviour in variants.iter().map(|variant| Behaviour::from_node(&variant.example()).unwrap()) {
        assert!(
            !theme::behaviour_glyph(behaviour).is_empty(),
            "there is no icon {}",
            behaviour.traits().icon
        );
    }
}

/// Points along a wire, closer together than anything is thin.
fn samples(wire: &Wire) -> Vec<Pos2> {
    wire.points
        .windows(2)
        .flat_map(|pair| (0..=100).map(|step| pair[0].lerp(pair[1], step as f32 / 100.0)))
        .collect()
}

#[test]
fn every_stock_machine_opens_with_nothing_hidden_and_fits_the_pane() {
    let pictures = pictures(crate::stock(), 1.0, |_, at| at);
    assert!(pictures.iter().any(|(subject, ..)| subject.def.machine.states.len() == 10));
    for (subject, cards, wires, _) in &pictures {
        let (name, machine) = (subject.file.name(), &subject.def.machine);
        let tags: Vec<_> = wires.iter().flat_map(|wire| &wire.tags).collect();
        assert_eq!(
            tags.len(),
            machine.transitions.len() + 1 + machine.states.values().filter(|it| it.is_group()).count(),
            "{name}: a label for each transition, the start and each first state"
        );
        let boxes: Vec<_> = cards
            .iter()
            .map(|card| (&card.key, card.rect()))
            .chain(tags.iter().map(|tag| (&tag.key, tag.rect)))
            .collect();
        for (index, (key, rect)) in boxes.iter().enumerate() {
            for (other, theirs) in &boxes[..index] {
                assert!(!rect.intersects(*theirs), "{name}: {key} covers {other}");
            }
        }
        for wire in wires {
            let (own, points) = (&wire.tags[0].key, samples(wire));
            for (key, rect) in boxes.iter().filter(|(key, _)| wire.tags.iter().all(|tag| tag.key != **key)) {
                assert!(
                    !points.iter().any(|point| rect.shrink(1.0).contains(*point)),
                    "{name}: {own} runs behind {key}"
                );
            }
            let Some(transition) = key_in(&transitions(), own).map(|key| &machine.transitions[key]) else {
                continue;
            };
            let rim = |state: &Name| cards[machine.states.get_index_of(state).unwrap()].rect();
            let tip = points[points.len() - 1];
            assert!(rim(&transition.to).distance_to_pos(tip) < 4.0, "{name}: {own} misses its state");
            assert!(
                transition.from.iter().all(|from| rim(from).distance_to_pos(points[0]) < 4.0),
                "{name}: {own} starts adrift"
            );
            assert!(
                tags.iter().all(|tag| tag.rect.distance_to_pos(tip) > 7.0),
                "{name}: the head of {own} is covered"
            );
        }
        assert!(
            tags.iter().flat_map(|tag| &tag.lines).all(|line| !line.text.ends_with('…')),
            "{name}: a label is cut short"
        );
        let all = boxes.iter().fold(Rect::NOTHING, |all, (_, rect)| all.union(*rect));
        let zoom = (arrange::PANE / all.size()).min_elem();
        assert!(zoom >= 0.8, "{name} fits only at {zoom}, being {:?}", all.size());
    }
}

#[test]
fn moving_a_transition_swaps_it_with_its_neighbour_whatever_came_before() {
    let mut machine = Machine::default();
    let mut expected = vec!["a", "b", "c", "d", "e"];
    machine.transitions.extend(expected.iter().map(|key| (Name::from(*key), Transition::new("x".into()))));
    for turn in 0..200_usize {
        let place = (turn * turn / 3 + turn / 7) % 4;
        machine.transitions = order::moved(&machine, expected[place], 1).unwrap();
        expected.swap(place, place + 1);
        assert_eq!(machine.ordered().iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>(), expected);
    }
    assert!(order::moved(&machine, expected[0], -1).is_none());
}
