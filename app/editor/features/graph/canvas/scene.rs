//! Shows cards and wires through egui_graph, and turns what the pointer does into commands.

use eframe::egui::{
    self, Key, PointerButton, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
    accesskit,
};
use egui_graph::{EdgesCtx, NodeId, NodesCtx, ResizeBehavior, SocketKind, View, edge::EdgeShape};
use lookout_schema::Path;

use super::{
    Canvas, Card, Command, Diagram, Ink, Pin, Wire, camera::ZOOM, card::explain, frames, menus::Menu,
};
use crate::editor::{
    features::graph::subject::Subject,
    ui::{theme, widgets},
};

/// How near a click must be to a wire, and a dropped wire to a card, in points on screen.
const REACH: f32 = 7.0;

/// The distance between the dots of the background. Zoomed out, some are left out, so that they stay about this far apart.
const GRID: f32 = 40.0;

/// With more wires than this, those that do not concern the selected cards are dimmed.
const FEW_WIRES: usize = 8;

/// What lasts from frame to frame while the pointer works.
#[derive(Default)]
pub struct Gesture {
    /// Positions move here during a drag, and reach the document when it ends.
    view: View,
    /// The wire being drawn.
    pin: Option<Pin>,
    /// Whether the latest press was on this canvas.
    began_here: bool,
    /// Whether Escape was pressed during this drag.
    pub cancelled: bool,
    /// The cards of a frame that is being dragged, and how far it has gone.
    pub carried: Option<(Vec<Path>, Vec2)>,
    /// The cards and labels as last drawn.
    pub taken: Vec<Rect>,
    bounds: Option<Rect>,
}

fn id_of(path: &Path) -> NodeId {
    NodeId::new(path)
}

fn bounds(subject: &Subject, cards: &[Card], wires: &[Wire], ink: &Ink) -> Rect {
    let frames = frames::around(subject, cards, ink).into_iter().map(|frame| frame.rect);
    let all = cards.iter().map(Card::rect).chain(wires.iter().map(Wire::bounds)).chain(frames);
    all.fold(Rect::NOTHING, Rect::union)
}

impl Canvas {
    pub(super) fn show_scene(
        &mut self,
        ui: &mut Ui,
        subject: &Subject,
        diagram: &mut dyn Diagram,
        cards: &mut [Card],
    ) {
        let screen = ui.available_rect_before_wrap();
        if screen.size().min_elem() < 20.0 {
            return;
        }
        self.camera.screen = screen;
        let hovered = self.is_hovered(ui);
        let held = self.begin_gesture(ui, hovered, cards);
        if self.camera.needs_fitting() {
            let ink = Ink::new(ui, 1.0);
            let bounds = match &*cards {
                // A lone card goes in the corner, which leaves the rest to build on.
                [only] => {
                    Rect::from_min_size(only.at - Vec2::splat(GRID / 2.0), screen.size() - Vec2::splat(GRID))
                }
                _ => bounds(subject, cards, &diagram.wires(subject, cards, &ink), &ink),
            };
            self.camera.keep_in_view(bounds);
        } else if let Some(bounds) = self.gesture.bounds.filter(|_| !held) {
            self.camera.keep_in_view(bounds);
        }
        if hovered {
            // A wheel zooms, as it does in the preview, so the scene must not scroll by it too.
            ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
        }
        ui.painter().rect_filled(screen, 0.0, theme::of(ui).canvas);
        let whole = ui.interact(screen, ui.id().with("canvas"), Sense::hover());
        whole.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Graph canvas"));
        let mut view = std::mem::take(&mut self.gesture.view);
        view.scene_rect = self.camera.visible();
        let graph = egui_graph::Graph::from_id(ui.id().with("graph"))
            .background(false)
            .dot_grid_step(GRID * (1.0 / self.camera.zoom).round().max(1.0))
            .zoom_range(ZOOM)
            .resize_behavior(ResizeBehavior::MaintainView)
            .auto_pan(None)
            .selected_nodes(self.selection.iter().map(id_of).collect());
        let mut wires = Vec::new();
        let shown = graph.show(&mut view, ui, |ui, show| {
            // This is also how near a press must be to a socket. The usual size would swallow a card's corners.
            ui.spacing_mut().interact_size.x = 12.0;
            show.nodes(ui, |nodes, ui| {
                cards.iter_mut().for_each(|card| self.show_card(nodes, ui, subject, card))
            })
            .edges(ui, |edges, ui| {
                let ink = Ink::new(ui, self.camera.zoom);
                wires = diagram.wires(subject, cards, &ink);
                self.show_frames(ui, &ink, &frames::around(subject, &*cards, &ink));
                self.show_wires(ui, &ink, subject, &wires);
                for wire in wires.iter().filter(|wire| wire.arrow) {
                    self.show_arrow_ends(ui, &ink, wire, cards);
                }
                self.draw_new_wire(edges, ui, cards);
            });
        });
        self.gesture.view = view;
        let by_pointer =
            ui.input(|input| input.pointer.primary_pressed() || input.pointer.primary_released());
        if let Some(ids) = shown.selection_changed.filter(|_| by_pointer) {
            self.selection =
                cards.iter().map(|card| card.key.clone()).filter(|key| ids.contains(&id_of(key))).collect();
        }
        if shown.nodes_moved && !self.gesture.cancelled {
            self.request(Command::Move { may_change_frame: true });
        }
        self.use_background(ui, &shown.response, &wires, hovered);
        let tags = wires.iter().flat_map(|wire| &wire.tags).map(|tag| tag.rect);
        self.gesture.taken = cards.iter().map(Card::rect).chain(tags).collect();
        let bounds = bounds(subject, cards, &wires, &Ink::new(ui, self.camera.zoom));
        if self.gesture.bounds.replace(bounds) != self.gesture.bounds {
            ui.ctx().request_repaint();
        }
    }

    /// Whether the pointer is over the canvas. The pane's `Ui` cannot tell, because cards have layers of their own.
    pub(super) fn is_hovered(&self, ui: &Ui) -> bool {
        let pointer = ui.ctx().pointer_latest_pos().filter(|at| self.camera.screen.contains(*at));
        let covered = |at| ui.ctx().layer_id_at(at).is_some_and(|layer| layer.order > ui.layer_id().order);
        pointer.is_some_and(|at| !covered(at))
    }

    /// Returns whether the button is held.
    fn begin_gesture(&mut self, ui: &Ui, hovered: bool, cards: &[Card]) -> bool {
        let (pressed, held, escaped) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.any_pressed(),
                pointer.primary_down() || pointer.primary_released(),
                input.key_pressed(Key::Escape),
            )
        });
        if pressed {
            self.gesture.began_here = hovered;
            self.refusal = None;
            // A popup closes at a click elsewhere, but would stay open over a drag.
            self.menu.take_if(|_| hovered);
        }
        self.gesture.cancelled = held && (self.gesture.cancelled || escaped);
        let layout = &mut self.gesture.view.layout;
        if !held || !self.gesture.began_here || layout.len() != cards.len() {
            *layout = cards.iter().map(|card| (id_of(&card.key), card.at)).collect();
        }
        if let Some((members, offset)) = self.gesture.carried.take() {
            let offset = if self.gesture.cancelled { Vec2::ZERO } else { offset };
            let carried = cards.iter().filter(|card| members.contains(&card.key));
            layout.extend(carried.map(|card| (id_of(&card.key), card.at + offset)));
        }
        held
    }

    fn show_card(&mut self, nodes: &mut NodesCtx, ui: &mut Ui, subject: &Subject, card: &mut Card) {
        let (inputs, zoom, cancelled) = (card.inputs(), self.camera.zoom, self.gesture.cancelled);
        let visible = self.camera.visible().expand(2.0 * REACH);
        let node = egui_graph::node::Node::from_id(id_of(&card.key))
            .max_width(card.width)
            .socket_radius(4.5)
            .socket_color(card.badge.colour)
            .animation_time(0.0);
        let shown = node.show(nodes, ui, |node| {
            let selected = node.interaction().selected || node.interaction().in_selection_rect;
            node.framed_with(egui::Frame::NONE, |ui, sockets| {
                let (_, rect) = ui.allocate_space(card.size());
                if !cancelled {
                    card.at = rect.min;
                }
                inputs.iter().enumerate().for_each(|(index, down)| sockets.input_at(index, card.at.y + down));
                for (index, (down, _)) in card.outputs().into_iter().enumerate() {
                    sockets.output_at(index, card.at.y + down);
                }
                let is_on_screen = visible.intersects(card.rect());
                is_on_screen.then(|| card.show(ui, &Ink::new(ui, zoom), subject, selected)).flatten()
            })
        });
        let outputs = card.outputs();
        for (index, socket) in shown.sockets().outputs() {
            let row = outputs.get(index).and_then(|(_, path)| path.key_at(card.key.0.len() + 1));
            self.name(
                socket,
                &format!("{}{} output", card.title, row.map(|it| format!(" {it}")).unwrap_or_default()),
            );
        }
        for (index, socket) in shown.sockets().inputs() {
            self.name(socket, &format!("{} input {}", card.title, index + 1));
        }
        let egui::InnerResponse { inner: edit, response } = shown.into_inner();
        self.queue.extend(edit);
        self.name(&response, &format!("{} node", card.title));
        // egui_graph misses a press and a release in one frame, which is how a trackpad's tap can come.
        if response.clicked() && ui.input(|input| input.pointer.primary_pressed()) {
            self.request(Command::Select(card.key.clone()));
        }
        self.use_item(&response, &card.key);
        self.tooltip(response, |ui| explain(ui, subject, &card.key, &card.title, &card.tip));
    }

    /// A menu opens beside the pointer, just where a tooltip would cover it.
    fn tooltip(&self, response: Response, contents: impl FnOnce(&mut Ui)) {
        if self.menu.is_none() {
            response.on_hover_ui(contents);
        }
    }

    /// Gives screen readers a name, and a place on the screen rather than in the graph.
    pub(super) fn name(&self, response: &Response, name: &str) {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let Rect { min, max } = self.camera.to_screen() * response.rect;
        let bounds = accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into());
        response.ctx.accesskit_node_builder(response.id, |node| node.set_bounds(bounds));
    }

    pub(super) fn use_item(&mut self, response: &Response, key: &Path) {
        if response.double_clicked() {
            self.request(Command::Open(key.clone()));
        } else if response.secondary_clicked() {
            self.ask_about(&response.ctx, key);
        }
    }

    fn ask_about(&mut self, ctx: &egui::Context, key: &Path) {
        if !self.selection.contains(key) {
            self.selection = vec![key.clone()];
        }
        self.menu = ctx.pointer_latest_pos().map(|at| Menu::about(at, key.clone()));
    }

    fn wire_under<'a>(&self, pointer: Option<Pos2>, wires: &'a [Wire]) -> Option<&'a Path> {
        let pointer = self.camera.to_graph(pointer?);
        let near = wires
            .iter()
            .filter_map(|wire| Some((wire.nearest(pointer)?.distance(pointer), wire.key.as_ref()?)));
        let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|(distance, _)| distance * self.camera.zoom < REACH).map(|(_, key)| key)
    }

    fn show_wires(&mut self, ui: &Ui, ink: &Ink, subject: &Subject, wires: &[Wire]) {
        let mut hovered =
            self.wire_under(ui.ctx().pointer_hover_pos().filter(|_| ui.response().hovered()), wires);
        for tag in wires.iter().flat_map(|wire| &wire.tags) {
            let response = ui.interact(tag.rect, ui.id().with(&tag.key), Sense::click_and_drag());
            self.name(&response, &tag.name);
            if response.clicked() {
                self.request(Command::Select(tag.key.clone()));
            }
            self.use_item(&response, &tag.key);
            hovered = hovered.or(response.hovered().then_some(&tag.key));
            self.tooltip(response, |ui| explain(ui, subject, &tag.key, &tag.name, &tag.tip));
        }
        let keys = |wire: &Wire| {
            Vec::from_iter(wire.key.iter().chain(wire.tags.iter().map(|tag| &tag.key)).cloned())
        };
        let concerns_selection = |wire: &Wire| wire.cards.iter().any(|card| self.selection.contains(card));
        let (has_focus, dimmed) =
            (wires.len() > FEW_WIRES && wires.iter().any(concerns_selection), ink.dimmed());
        let mut inks = Vec::new();
        for wire in wires {
            let keys = keys(wire);
            let is_selected = keys.iter().any(|key| self.selection.contains(key));
            let is_hovered = keys.iter().any(|key| hovered == Some(key));
            let is_dimmed = has_focus && !is_selected && !is_hovered && !concerns_selection(wire);
            let ink = if is_dimmed { &dimmed } else { ink };
            wire.paint(ink, is_selected, is_hovered);
            inks.push(ink);
        }
        for (wire, ink) in wires.iter().zip(inks) {
            for tag in &wire.tags {
                tag.paint(ink, subject, self.selection.contains(&tag.key), hovered == Some(&tag.key));
            }
        }
    }

    /// A wire may be dropped anywhere on a card, or on nothing to add a node there.
    fn draw_new_wire(&mut self, edges: &EdgesCtx, ui: &Ui, cards: &[Card]) {
        if let Some(wire) = edges.in_progress(ui).filter(|_| !self.gesture.cancelled) {
            wire.show_styled(ui, Some(Stroke::new(2.0, theme::of(ui).accent)), EdgeShape::flow(0.5));
            let socket = wire.start.socket;
            self.gesture.pin =
                cards.iter().find(|card| id_of(&card.key) == socket.node).map(|card| match socket.kind {
                    SocketKind::Output => {
                        Pin::Output(card.outputs().get(socket.index).map_or(&card.key, |it| it.1).clone())
                    }
                    SocketKind::Input => Pin::Input(card.key.clone(), socket.index),
                });
            return;
        }
        let dragged = ui.input(|input| input.pointer.primary_released() && !input.pointer.primary_clicked());
        let (Some(pin), Some(pointer), true) =
            (self.gesture.pin.take(), ui.ctx().pointer_latest_pos(), dragged)
        else {
            return;
        };
        let at = self.camera.to_graph(pointer);
        match cards.iter().rfind(|card| card.rect().expand2(egui::vec2(2.0 * REACH, 3.0)).contains(at)) {
            Some(card) => {
                let input = card.inputs().iter().position(|down| (card.at.y + down - at.y).abs() < 9.0);
                self.request(Command::Connect(pin.joined(card.key.clone(), input)));
            }
            None if self.camera.screen.contains(pointer) => {
                self.menu = Some(Menu::add(pointer, Some(at), Some(pin)))
            }
            None => {}
        }
    }

    fn use_background(&mut self, ui: &Ui, background: &Response, wires: &[Wire], hovered: bool) {
        let pointer = ui.ctx().pointer_latest_pos();
        let is_clicked = background.clicked() || background.secondary_clicked();
        match self.wire_under(pointer.filter(|_| is_clicked), wires) {
            Some(key) if background.clicked() => self.request(Command::Select(key.clone())),
            Some(key) if background.secondary_clicked() => self.ask_about(ui.ctx(), key),
            None if background.secondary_clicked() || background.double_clicked() => {
                self.menu = pointer.map(|at| Menu::add(at, Some(self.camera.to_graph(at)), None));
            }
            None if background.clicked() && !ui.input(|input| input.modifiers.command) => {
                self.selection.clear()
            }
            Some(_) | None => {}
        }
        let (mut pan, zoom) = if hovered { widgets::scroll_gesture(ui) } else { (Vec2::ZERO, 1.0) };
        if background.dragged_by(PointerButton::Secondary) || background.dragged_by(PointerButton::Middle) {
            pan += ui.input(|input| input.pointer.delta());
        }
        if let Some(pointer) = pointer.filter(|_| pan != Vec2::ZERO || zoom != 1.0) {
            self.camera.pan_and_zoom(pan, zoom, pointer);
            ui.ctx().request_repaint();
        }
    }
}
