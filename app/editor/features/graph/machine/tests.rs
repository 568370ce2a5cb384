use eframe::egui::{self, Pos2, Rect, Vec2, pos2, vec2};
use lookout_project::{Kind, Project, Stock};

use super::*;
use crate::editor::features::graph::canvas::Places;

type Picture = (Subject, Vec<Card>, Vec<Wire>, Vec<frames::Frame>);

fn garrison() -> Stock {
    Stock::new([(
        "garrison.preset.ron",
        include_str!("../../../../../tests/product/graphs/garrison.preset.ron"),
    )])
}

/// Each machine of `stock` at a zoom, laid out automatically and then with its cards moved by `disturb`.
fn pictures(stock: Stock, zoom: f32, disturb: impl Fn(usize, Pos2) -> Pos2) -> Vec<Picture> {
    placed_pictures(stock, zoom, |subject, diagram, cards, ink| {
        for (index, at) in diagram.arrange(subject, cards, ink).into_iter().enumerate() {
            cards[index].at = disturb(index, at).round();
        }
    })
}

/// The machine of each preset and part of `stock` at a zoom, with its cards put down by `place`.
fn placed_pictures(
    stock: Stock,
    zoom: f32,
    place: impl Fn(&Subject, &MachineDiagram, &mut [Card], &Ink),
) -> Vec<Picture> {
    let (ctx, mut pictures) = (egui::Context::default(), Vec::new());
    theme::install(&ctx);
    let mut session = Session::new(&ctx, Project::stock(stock), Default::default());
    let output = ctx.run_ui(Default::default(), |ui| {
        for file in [Kind::Preset, Kind::Part].map(|kind| session.document().available(kind)).concat() {
            session.inspect(file);
            session.apply_actions();
            let (subject, ink) = (Subject::of(&session).unwrap(), Ink::new(ui, 1.0));
            if subject.def.machine.states.is_empty() {
                continue;
            }
            let mut diagram = MachineDiagram::default();
            let mut cards = diagram.cards(&subject, &ink);
            place(&subject, &diagram, &mut cards, &ink);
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
fn in_a_hand_layout_no_arrow_passes_behind_another_state() {
    for stride in [1, 7] {
        let in_rows = |index: usize, _| {
            let place = index * stride % 23;
            pos2((place % 5) as f32 * 300.0, (place / 5) as f32 * 130.0)
        };
        for (subject, cards, wires, frames) in pictures(crate::stock(), 1.0, in_rows) {
            if !frames.is_empty() {
                continue;
            }
            for (wire, card) in wires.iter().flat_map(|wire| cards.iter().map(move |card| (wire, card))) {
                let is_behind = samples(wire).iter().any(|point| card.rect().shrink(1.0).contains(*point));
                assert!(!is_behind, "{}, {stride}: {:?} behind {}", subject.file, wire.key, card.key);
            }
        }
    }
}

#[test]
fn no_two_cards_of_a_stock_machine_have_one_title() {
    for (subject, cards, ..) in pictures(crate::stock(), 1.0, |_, at| at) {
        let titles = std::collections::BTreeSet::from_iter(cards.iter().map(|card| &card.title));
        assert_eq!(titles.len(), cards.len(), "{}", subject.file);
    }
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

/// The canvas of the Logic workspace, less its margin, in windows of 1920 x 1080 and 1280 x 720.
const PANE: Vec2 = vec2(1236.0, 958.0);
const SMALL_PANE: Vec2 = vec2(905.0, 598.0);
/// The least zoom at which labels are words.
const LEGIBLE: f32 = 0.62;

/// Everything in a picture that is hidden, misleading or too small.
fn faults((subject, cards, wires, frames): &Picture) -> Vec<String> {
    let (machine, tags, mut faults) = (&subject.def.machine, Vec::from_iter(tags(wires)), Vec::new());
    let mut require = |holds: bool, fault: String| faults.extend((!holds).then_some(fault));
    let firsts = machine.states.values().filter(|it| it.first.is_some()).count();
    require(
        tags.len() == machine.transitions.len() + 1 + firsts,
        "a transition, the start or a first state has no label".to_owned(),
    );
    let boxes: Vec<_> = (cards.iter().map(|card| (card.key.to_string(), card.rect())))
        .chain(tags.iter().map(|tag| (tag.key.to_string(), tag.rect)))
        .chain(frames.iter().map(|frame| (format!("the title {}", frame.title), frame.tab)))
        .collect();
    for (index, (key, rect)) in boxes.iter().enumerate() {
        for (other, theirs) in &boxes[..index] {
            require(!rect.intersects(*theirs), format!("{key} covers {other}"));
        }
    }
    for frame in frames {
        for card in cards.iter().filter(|card| !frame.members.contains(&card.key)) {
            require(
                !frame.rect.intersects(card.rect()),
                format!("{} seems to be in {}", card.key, frame.title),
            );
        }
    }
    for wire in wires {
        let (own, points) = (&wire.tags[0].key, samples(wire));
        for (key, rect) in
            boxes.iter().filter(|(key, _)| wire.tags.iter().all(|tag| tag.key.to_string() != *key))
        {
            let is_behind = points.iter().any(|point| rect.shrink(1.0).contains(*point));
            require(!is_behind, format!("{own} runs behind {key}"));
        }
        let Some(transition) = key_in(&transitions(), own).map(|key| &machine.transitions[key]) else {
            continue;
        };
        let rim = |state: &Name| cards[machine.states.get_index_of(state).unwrap()].rect();
        let tip = points[points.len() - 1];
        require(rim(&transition.to).distance_to_pos(tip) < 4.0, format!("{own} misses its state"));
        require(
            transition.from.iter().all(|from| rim(from).distance_to_pos(points[0]) < 4.0),
            format!("{own} starts adrift"),
        );
        require(
            tags.iter().all(|tag| tag.rect.distance_to_pos(tip) > 7.0),
            format!("the head of {own} is covered"),
        );
    }
    for tag in &tags {
        require(!tag.is_glyph, format!("{} has no room for its words", tag.key));
        require(tag.lines.iter().all(|line| !line.text.ends_with('…')), format!("{} is cut short", tag.key));
    }
    let all = (boxes.iter().map(|(_, rect)| *rect))
        .chain(wires.iter().map(Wire::bounds))
        .chain(frames.iter().map(|frame| frame.rect));
    let size = all.fold(Rect::NOTHING, Rect::union).size();
    for (pane, least) in [(PANE, 0.8), (SMALL_PANE, LEGIBLE)] {
        let zoom = (pane / size).min_elem();
        require(zoom >= least, format!("it fits {pane:?} only at {zoom}, being {size:?}"));
    }
    faults
}

#[test]
fn every_stock_machine_opens_with_nothing_hidden_and_fits_the_pane() {
    let arranged = pictures(crate::stock(), 1.0, |_, at| at);
    assert!(arranged.iter().any(|(subject, ..)| subject.def.machine.states.len() == 10));
    let opened = placed_pictures(crate::stock(), 1.0, |subject, diagram, cards, ink| {
        Places::default().assign(subject, diagram, cards, ink);
    });
    let mut all = Vec::new();
    for (how, pictures) in [("as it opens", opened), ("arranged", arranged)] {
        for picture in &pictures {
            let name = picture.0.file.name();
            all.extend(faults(picture).into_iter().map(|fault| format!("{name}, {how}: {fault}")));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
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
