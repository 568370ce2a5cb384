use eframe::egui::{self, Pos2, Rect};
use lookout_project::{Kind, Project};
use lookout_runtime::def::{Amount, Condition};

use super::*;
use crate::editor::ui::theme;

/// Each stock machine as it opens.
fn stock_pictures() -> Vec<(Subject, Vec<Card>, Vec<Wire>)> {
    let (ctx, mut pictures) = (egui::Context::default(), Vec::new());
    theme::install(&ctx);
    let mut session = Session::new(&ctx, Project::stock(crate::stock()), Default::default());
    let output = ctx.run_ui(Default::default(), |ui| {
        for file in session.document().available(Kind::Preset) {
            session.inspect(file);
            session.apply_actions();
            let (subject, ink) = (Subject::of(&session).unwrap(), Ink::new(ui, 1.0));
            let mut diagram = MachineDiagram::default();
            let mut cards = diagram.cards(&subject, &ink);
            let positions = diagram.arrange(&subject, &cards, &ink);
            cards.iter_mut().zip(positions).for_each(|(card, at)| card.at = at.round());
            let wires = diagram.wires(&subject, &cards, &ink);
            pictures.push((subject, cards, wires));
        }
    });
    output.drop_without_applying_deltas();
    pictures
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
    let pictures = stock_pictures();
    assert!(pictures.iter().any(|(subject, ..)| subject.def.machine.states.len() == 8));
    for (subject, cards, wires) in &pictures {
        let (name, machine) = (subject.file.name(), &subject.def.machine);
        let tags: Vec<_> = wires.iter().flat_map(|wire| &wire.tags).collect();
        assert_eq!(
            tags.len(),
            machine.transitions.len() + 1,
            "{name}: a label for each transition and the start"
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
            tags.iter().flat_map(|tag| &tag.lines).all(|line| !line.ends_with('…')),
            "{name}: a label is cut short"
        );
        let all = boxes.iter().fold(Rect::NOTHING, |all, (_, rect)| all.union(*rect));
        let zoom = (egui::vec2(900.0, 310.0) / all.size()).min_elem();
        assert!(zoom >= 0.8, "{name} fits only at {zoom}, being {:?}", all.size());
    }
}

#[test]
fn a_condition_reads_as_a_sentence() {
    let under_fire = Condition::Danger { at_least: Amount::Number(0.0), within: Amount::Number(0.0) };
    let both =
        Condition::All(vec![Condition::Unseen(Amount::Number(2.0)), Condition::Not(Box::new(under_fire))]);
    let say = |condition| sentence::condition(&PresetDef::default(), &condition);
    assert_eq!(say(both.clone()), "unseen for 2 s and not under fire");
    assert_eq!(
        say(Condition::Any(vec![Condition::Arrived, both.clone()])),
        "arrived or (unseen for 2 s and not under fire)"
    );
    assert_eq!(say(Condition::Not(Box::new(both))), "not unseen for 2 s or under fire");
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
