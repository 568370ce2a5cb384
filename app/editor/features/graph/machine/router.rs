//! Keeps the arrows' courses from frame to frame.

use eframe::egui::Rect;

use super::{
    arrange::has_hub,
    arrows::{self, Arrow, Route},
};

/// With more arrows than this, routing them all would not keep up with a drag.
const MANY: usize = 20;
/// In a larger machine, how much bending and crossing whole arrows from any state are worth.
const DETOUR: f32 = 25.0;

#[derive(Default)]
pub struct Router {
    cards: Vec<Rect>,
    arrows: Vec<Arrow>,
    /// The same, with those from any state whole if they are drawn so.
    drawn: Vec<Arrow>,
    routes: Vec<Route>,
    /// Whether some arrows have not made way for a dragged card yet.
    is_provisional: bool,
}

impl Router {
    /// One for each arrow. `any` is the index of the any-state card. After it come other things to keep clear of.
    pub fn routes(&mut self, cards: Vec<Rect>, arrows: Vec<Arrow>, any: usize, dragging: bool) -> &[Route] {
        let only_moved = self.arrows == arrows && self.cards.len() == cards.len();
        if only_moved && dragging && arrows.len() > MANY {
            arrows::follow(&cards, &self.drawn, &mut self.routes, |card| {
                self.cards.get(card) != cards.get(card)
            });
            self.is_provisional |= self.cards != cards;
            self.cards = cards;
        } else if !only_moved || self.cards != cards || self.is_provisional {
            let (mut drawn, mut routing) = (arrows.clone(), arrows::route(&cards, &arrows));
            // Arrows from the any-state node are drawn whole if there is room for them all.
            let whole = arrows::whole(&arrows, any);
            if whole != arrows {
                let tried = arrows::route(&cards, &whole);
                if tried.is_clear && (has_hub(any, &arrows) || tried.cost < routing.cost + DETOUR) {
                    (drawn, routing) = (whole, tried);
                }
            }
            *self = Self { cards, arrows, drawn, routes: routing.routes, is_provisional: false };
        }
        &self.routes
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{pos2, vec2};

    use super::*;
    use crate::editor::features::graph::machine::arrows::Source;

    #[test]
    fn in_a_large_machine_arrows_follow_a_dragged_card_and_settle_as_if_routed_afresh() {
        let card = |index| Rect::from_min_size(pos2(300.0 * index as f32, 0.0), vec2(90.0, 40.0));
        let arrow = |from| Arrow {
            from: Source::State(from),
            to: from + 1,
            words: Some(vec2(60.0, 17.0)),
            glyphs: vec2(18.0, 18.0),
        };
        let (mut cards, arrows) = (Vec::from_iter((0..42).map(card)), Vec::from_iter((0..40).map(arrow)));
        let points = |router: &mut Router, cards: &[Rect], dragging| {
            let routes = router.routes(cards.to_vec(), arrows.clone(), 41, dragging);
            Vec::from_iter(routes.iter().map(|route| route.points.clone()))
        };
        let mut router = Router::default();
        points(&mut router, &cards, false);
        cards[0] = card(5).translate(vec2(150.0, 0.0));
        assert!(cards[0].expand(3.0).contains(points(&mut router, &cards, true)[0][0]));
        assert_eq!(points(&mut router, &cards, false), points(&mut Router::default(), &cards, false));
    }
}
