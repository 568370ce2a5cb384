use glam::Vec3;
use lookout_runtime::*;

use crate::yard::*;

fn points(drawing: &Drawing, ink: Ink) -> Vec<Vec3> {
    let lines = drawing.lines.iter().filter(|line| line.ink == ink);
    lines.flat_map(|line| [line.from.into(), line.to.into()]).collect()
}

#[test]
fn a_sentry_is_a_half_disc_of_15_metres_a_circle_of_2_2_and_a_label() {
    let drawing = duel(&stock()[0]).0.draw(None, |_, _| true);
    let cone = points(&drawing, Ink::Cone(Awareness::Unknown));
    let on_rim = |point: &&Vec3| (point.truncate().length() - 15.0).abs() < 1e-3 && point.x > -1e-3;
    assert_eq!(cone.iter().filter(on_rim).count(), cone.len() - 2);
    assert!(cone.iter().any(|point| point.y > 14.99) && cone.iter().any(|point| point.y < -14.99));
    let circle = points(&drawing, Ink::Circle);
    assert!(circle.len() > 20 && circle.iter().all(|point| (point.truncate().length() - 2.2).abs() < 1e-3));
    assert_eq!(drawing.labels[0].text, "Patrol\ngate: aware of nothing");
}

#[test]
fn a_wall_cuts_the_cone() {
    let drawing = duel(&stock()[0]).0.draw(None, |_, to| to[0] < 5.0);
    let furthest =
        points(&drawing, Ink::Cone(Awareness::Unknown)).iter().map(|point| point.x).fold(0.0, f32::max);
    assert!((4.9..5.0).contains(&furthest), "{furthest}");
}

#[test]
fn a_lost_target_is_marked_where_it_was_last_seen() {
    let (mut world, _, player) = duel(&stock()[0]);
    wait(&mut world, 30);
    world.command_target(player, TargetCommand::Pose(TargetPose::at([90.0, 0.0, 0.0]))).unwrap();
    wait(&mut world, 20);
    let mark = points(&world.draw(None, |_, _| true), Ink::LastKnown(Awareness::Lost));
    assert!(mark.len() > 2 && mark[1..].iter().all(|point| point.distance(Vec3::X * 10.0) < 0.5));
}

#[test]
fn one_watched_guard_is_drawn_alone_with_its_own_search() {
    let mut world = yard(Space::new(Up::Y, 100.0).unwrap());
    play(&mut world, 170);
    let open = |_, _| true;
    let squares =
        |drawing: &Drawing| [Ink::Unsearched, Ink::Searched].map(|ink| points(drawing, ink).len() / 8);
    assert!(squares(&world.draw(None, open)).iter().all(|count| *count > 0));
    for guard in world.guards() {
        let drawing = world.draw(Some(guard.id()), open);
        let cells = || world.searches().filter(|search| search.has(guard.id())).flat_map(SearchView::cells);
        assert_eq!(
            squares(&drawing),
            [false, true].map(|done| cells().filter(|cell| cell.searched == done).count())
        );
        assert!(matches!(&drawing.labels[..], [only] if only.text.ends_with(&guard.debug_line())));
    }
    assert_eq!(world.draw(None, open).labels.len(), 10);
}
