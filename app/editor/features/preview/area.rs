//! The area of the check that is in the inspector.

use lookout_sim::def::Expectation;

use super::Scene;
use crate::editor::features::checks;

pub(super) fn draw(scene: &Scene) {
    let check = checks::inspected(scene.session).and_then(|it| scene.moment.stage().def().checks.get(it));
    let Some(&Expectation::AreaUnseen { from, to, .. }) = check.map(|check| &check.expect) else { return };
    let (canvas, corners) = (&scene.canvas, [from, [to[0], from[1]], to, [from[0], to[1]]]);
    canvas.fill(&corners, canvas.palette.accent.gamma_multiply(0.2));
    canvas.line(corners.into_iter().chain([from]), 1.5, canvas.palette.accent);
}
