//! What the preview, the timeline and the inspector show of a level with many guards.

use eframe::egui::{Event, Key, Modifiers, Rect, Shape, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::bench::Bench;

fn canvas(bench: &Bench) -> Rect {
    bench.harness.get_by_role_and_label(Role::Unknown, "Level").rect()
}

/// All that was painted on the level in the last frame.
fn painted(bench: &Bench) -> Vec<Shape> {
    let (canvas, shapes) = (canvas(bench).expand(1.0), &bench.harness.output().shapes);
    shapes.iter().filter(|it| canvas.contains_rect(it.clip_rect)).map(|it| it.shape.clone()).collect()
}

fn texts(bench: &Bench) -> Vec<(String, Rect)> {
    let text = |shape: Shape| match shape {
        Shape::Text(text) => {
            Some((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())))
        }
        _ => None,
    };
    painted(bench).into_iter().filter_map(text).collect()
}

/// Guards `g0` and on in rows of three, so many metres apart. Each row is a squad, and all face west.
fn rows(count: usize, apart: f32) -> (String, Vec<[f32; 2]>) {
    let places: Vec<_> =
        (0..count).map(|it| [(it % 3) as f32 * apart - 15.0, (it / 3) as f32 * apart - 8.0]).collect();
    let guard = |(index, [x, y]): (usize, &[f32; 2])| {
        let preset = ["sentry", "stalker", "warden"][index % 3];
        format!(
            r#"(name: "g{index}", preset: "{preset}", at: ({x}, {y}), facing: 180, squad: "row {}"),"#,
            index / 3
        )
    };
    (format!("guards: [{}],", String::from_iter(places.iter().enumerate().map(guard))), places)
}

#[test]
fn labels_shrink_to_glyphs_in_a_crowd_and_keep_off_every_guard() {
    for (count, apart, named) in [(6, 12.0, 6), (30, 1.2, 1)] {
        let (guards, places) = rows(count, apart);
        let bench = Bench::new("", &guards);
        let texts = texts(&bench);
        let labels: Vec<_> = texts.iter().filter(|(text, _)| text.starts_with('g')).collect();
        assert_eq!(labels.len(), named, "{labels:?}");
        assert!(labels.iter().any(|(text, _)| text.starts_with("g0")), "the selected guard keeps its name");
        assert!(
            labels.iter().all(|(_, rect)| places.iter().all(|at| rect.distance_to_pos(bench.at(*at)) > 8.0))
        );
        for initials in ["S", "St", "W"] {
            assert_eq!(texts.iter().filter(|(text, _)| text == initials).count(), count / 3);
        }
    }
}

#[test]
fn framing_fits_the_floor_and_nothing_lies_over_it() {
    let rock = "walls: [(points: [(-20, -12), (20, -12), (20, 12), (-20, 12)], closed: true,
        holes: [[(-18, -11), (-4, -11), (-4, 11), (-18, 11)], [(-3, -11), (2, -11), (2, 0), (-3, 0)]])]";
    let bench = Bench::new(rock, &format!(r#"{} targets: [(name: "player", at: (0, -5))]"#, rows(3, 2.0).0));
    let (canvas, floor) =
        (canvas(&bench), Rect::from_two_pos(bench.at([-18.0, -11.0]), bench.at([2.0, 11.0])));
    assert!(canvas.contains_rect(floor) && canvas.center().distance(floor.center()) < 5.0);
    assert!((floor.size() / canvas.size()).max_elem() > 0.9);
    for name in ["The eye of player", "The mark of a guard with the preset warden", "Overlays"] {
        assert!(!bench.harness.get_by_label_contains(name).rect().intersects(canvas.shrink(1.0)), "{name}");
    }
}

#[test]
fn a_patrol_is_drawn_round_the_wall_that_it_is_walked_round() {
    let guard = r#"guards: [(name: "gate", preset: "listener", at: (-8, 0), patrol: [(-8, 0), (8, 0)])]"#;
    let mut bench = Bench::new("walls: [(points: [(0, -11), (0, 6)])]", guard);
    for picked in [false, true] {
        if picked {
            bench.click_at([-8.0, 0.0]);
        }
        let lines = painted(&bench).into_iter().flat_map(|shape| match shape {
            // The grid's lines are as long as the pane.
            Shape::LineSegment { points, .. } if points[0].distance(points[1]) < 20.0 => points.to_vec(),
            Shape::Path(path) if path.points.len() > 2 => path.points,
            _ => Vec::new(),
        });
        let points: Vec<_> = lines.collect();
        let passes = |place| points.iter().any(|point| point.distance(bench.at(place)) < 12.0);
        assert!(passes([0.0, 6.3]) && passes([4.0, 3.2]) && !passes([4.0, 0.0]));
    }
}

/// Twelve guards face west, and the player stands in view of none but a thirteenth.
fn watched_from_afar() -> Bench {
    let tower = r#"(name: "tower", preset: "sentry", at: (8, 0), pinned: true)],"#;
    let guards = rows(12, 2.0).0.replace("],", tower);
    Bench::new("", &format!(r#"{guards} targets: [(name: "player", at: (18, 0))]"#))
}

#[test]
fn the_timeline_sums_up_all_guards_folds_by_squad_and_scrolls_to_the_selection() {
    let mut bench = watched_from_afar();
    assert!(
        bench.shows("All 13 guards: at most 1 of 13 alert") && bench.shows("row 0: at most 0 of 3 alert")
    );
    assert!(bench.shows("Lane of g0") && !bench.shows("Lane of tower"));
    bench.click("Fold row 0");
    assert!(!bench.shows("Lane of g0") && bench.shows("Unfold row 0"));

    bench.harness.get_by_label_contains("Detection: tower spots player").click();
    bench.settle();
    bench.harness.run_steps(30);
    let (lane, pane) =
        (bench.harness.get_by_label("Lane of tower"), bench.harness.get_by_label("Timeline scrubber"));
    assert!(pane.rect().y_range().expand(1.0).contains(lane.rect().bottom()), "{:?}", lane.rect());
}

#[test]
fn the_banner_speaks_for_the_whole_run() {
    let bench = watched_from_afar();
    assert!(bench.shows("tower spots player at 1.") && bench.shows("1 of 13 guards detects someone"));
    assert!(bench.shows("g0 is not one of them") && !bench.shows("never spots"));
}

#[test]
fn after_a_take_why_opens_on_the_guard_who_spotted_the_player() {
    let guards = r#"guards: [
        (name: "far", preset: "sentry", at: (-18, 0), facing: 180),
        (name: "near", preset: "sentry", at: (0, 0), pinned: true),
    ],"#;
    let mut bench = Bench::new("", &format!(r#"{guards} targets: [(name: "player", at: (16, 0))]"#));
    bench.point_at([5.0, 5.0]);
    bench.key(Key::P);
    bench.hold(&[Key::A], 180);
    assert!(bench.shows("Spotted by near"));
    bench.press(Modifiers::NONE, Key::Escape);
    assert_eq!(bench.session().guard().map(|name| name.as_str()), Some("near"));
    assert!(bench.shows("near has player Detected"));
    assert!(bench.shows("Sight: yes"));
    // He comes into range after 0.5 s, and the meter takes 1.11 s.
    assert!((bench.session().moment().unwrap().seconds() - 1.61).abs() < 0.15);
}

#[test]
fn the_logic_workspace_gives_the_preview_s_room_to_the_level() {
    let mut bench = watched_from_afar();
    bench.press(Modifiers::COMMAND, Key::Num2);
    assert!(
        !bench.shows("Wall tool") && bench.shows("Play as the intruder") && bench.shows("The eye of player")
    );
    assert_eq!(
        texts(&bench).iter().filter(|(text, _)| ["S", "St", "W"].contains(&text.as_str())).count(),
        13
    );
}

#[test]
fn what_the_outliner_hides_is_not_drawn() {
    let mut bench = Bench::new(r#"labels: [(text: "Yard", at: (9, 9))]"#, &rows(3, 12.0).0);
    bench.click("Outliner");
    let shown = |bench: &Bench| ["W", "YARD", "St"].map(|text| texts(bench).iter().any(|(it, _)| it == text));
    assert_eq!(shown(&bench), [true; 3]);
    for name in ["Hide g2", "Hide Yard"] {
        bench.click(name);
    }
    assert_eq!(shown(&bench), [false, false, true]);
}

#[test]
fn in_a_take_the_view_runs_ahead_of_the_player() {
    let mut bench = Bench::new("", r#"targets: [(name: "player", at: (0, 0))]"#);
    bench.point_at([0.0, 0.0]);
    bench.harness.event(Event::Zoom(4.0));
    bench.settle();
    bench.key(Key::P);
    bench.with_keys(Modifiers::SHIFT, |bench| bench.hold(&[Key::D], 90));
    let is_diamond = |shape: Shape| match shape {
        Shape::Path(path) if path.closed && path.points.len() == 4 => Some(path.points[0]),
        _ => None,
    };
    let (canvas, player) = (canvas(&bench), painted(&bench).into_iter().rev().find_map(is_diamond).unwrap());
    let across = (player.x - canvas.left()) / canvas.width();
    assert!((0.3..0.45).contains(&across), "he runs east, {across} of the way across the view");
}
