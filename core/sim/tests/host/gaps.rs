use lookout_schema::Described;
use lookout_sim::def::{Gap, ScenarioDef, WallDef, carry_gaps};

use crate::{runs::scenario, support::from_text};

fn walls(lines: &[&str]) -> Vec<WallDef> {
    lines.iter().map(|points| from_text(&format!("(points: [{points}])"))).collect()
}

#[test]
fn closing_a_gap_gives_back_the_wall_that_it_was_cut_from() {
    let whole = walls(&["(0, 0), (8, 0), (8, 6), (0, 6), (0, 0)", "(20, 0), (30, 0), (30, 4)"]);
    for ends in [
        [[2.0, 0.0], [3.0, 0.0]],
        [[8.0, 4.0], [8.0, 3.0]],
        [[28.0, 0.0], [30.0, 0.0]],
        [[30.0, 3.0], [30.0, 4.0]],
    ] {
        let mut cut = whole.clone();
        Gap(ends).cut(&mut cut);
        assert_ne!(cut, whole, "{ends:?}");
        Gap(ends).close(&mut cut);
        assert_eq!(cut, whole, "{ends:?}");
    }
}

#[test]
fn a_gap_left_by_hand_closes_whichever_way_its_walls_run() {
    let gap = Gap([[2.0, 0.0], [3.0, 0.0]]);
    for (before, after) in [
        (&["(2, 0), (0, 0)", "(9, 0), (3, 0)"][..], &["(9, 0), (0, 0)"][..]),
        (&["(2, 5), (2, 0)", "(0, 0), (2, 0)", "(3, 0), (9, 0)"], &["(2, 5), (2, 0)", "(0, 0), (9, 0)"]),
        (&["(3, 0), (8, 0), (8, 6), (0, 0), (2, 0)"], &["(8, 0), (8, 6), (0, 0), (8, 0)"]),
        (&["(2, 5), (2, 0)"], &["(2, 5), (2, 0)"]),
    ] {
        let mut closed = walls(before);
        gap.close(&mut closed);
        assert_eq!(closed, walls(after));
    }
}

#[test]
fn a_moved_door_or_window_takes_its_gap_along() {
    for (list, name) in [("doors", r#"name: "back","#), ("windows", "")] {
        let level = |wall: u8, gap: u8| {
            let (wall_end, gap_end) = (wall + 1, gap + 1);
            scenario(&format!(
                "duration: 1, level: (walls: [(points: [(0, 0), ({wall}, 0)]), (points: [({wall_end}, 0), (9, 0)])],
                {list}: [({name} from: ({gap}, 0), to: ({gap_end}, 0))])"
            ))
        };
        let mut moved = level(2, 6).to_node();
        carry_gaps(&level(2, 2).to_node(), &mut moved);
        assert_eq!(ScenarioDef::from_node(&moved), Some(level(6, 6)));
    }
}

#[test]
fn a_door_near_a_wall_is_seated_along_it_and_within_its_ends() {
    let (wall, gap) = (walls(&["(0, 0), (0, 8)"]), Gap([[-0.5, 7.5], [1.5, 7.5]]));
    assert_eq!(gap.seated(&wall, 0.6), Some(Gap([[0.0, 6.0], [0.0, 8.0]])));
    assert_eq!(gap.seated(&wall, 0.4), None);
}
