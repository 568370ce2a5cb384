//! Adds objects, and the shapes of tiles.

use glam::{DAffine2, DVec2};

use super::{
    Import, Template,
    element::Element,
    layers::Layer,
    properties::Properties,
    shape::{Form, Shape, placement},
    tileset::Placed,
};
use crate::import::{
    PartKind,
    guess::Hint,
    labels::{Label, Labels, Placement},
    map::{GroupId, Mark},
};

/// The class of every cell and object whose tile has shapes from Tiled's collision editor.
const WITH_SHAPES: &str = "Tiles with collision shapes";
const SHAPES: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

impl Import<'_, '_> {
    /// `shape` is in the map's pixels.
    pub(super) fn add_shape(&mut self, group: GroupId, shape: &Shape) -> Result<(), String> {
        let points = self.in_tiles(shape);
        match shape.form {
            Form::Box | Form::Polygon => self.map.add_area(group, points),
            Form::Line => self.map.add_line(group, points),
            Form::Point | Form::Text => Ok(()),
        }
    }

    fn in_tiles(&self, shape: &Shape) -> Vec<DVec2> {
        shape.points.iter().map(|&point| point / self.tile).collect()
    }

    /// The group of a tile that has these labels, and its collision shapes, or else the rectangle that it is drawn in.
    pub(super) fn tile_shapes(
        &mut self,
        placed: &Placed,
        drawn: DAffine2,
        mut labels: Labels,
    ) -> Result<(GroupId, Vec<(GroupId, Shape)>), String> {
        let colliders = &placed.tile().colliders;
        if colliders.is_empty() {
            let group = self.map.group(&labels)?;
            return Ok((group, vec![(group, Shape::block(placed.size).moved(drawn))]));
        }
        labels.insert(0, self.map.parts.label(WITH_SHAPES, PartKind::Class, Hint::Wall)?);
        let mut shapes = Vec::new();
        for collider in colliders {
            let description = self.classes.describe(collider.name.as_deref(), &[&collider.properties]);
            let own = self.map.parts.labels_of(&description, Placement::Object)?;
            // A shape can say that it is only a trigger, but not that a creature is a wall.
            let is_open = |it: &Label| matches!(it.hint, Hint::Passable | Hint::Marker);
            let own =
                own.into_iter().map(|it| if is_open(&it) { it } else { Label { hint: Hint::None, ..it } });
            let group = self.map.group(&Vec::from_iter(labels.iter().copied().chain(own)))?;
            self.map.parts.spend(collider.shape.points.len())?;
            shapes.push((group, collider.shape.moved(drawn)));
        }
        Ok((self.map.group(&labels)?, shapes))
    }

    pub(super) fn add_object(
        &mut self,
        own: &Element,
        template: Option<&Template>,
        layer: &Layer,
    ) -> Result<(), String> {
        let object = template.map_or_else(|| own.clone(), |template| inherit(own, &template.object));
        // A tile that comes from the template is numbered by the template's own tileset.
        let tilesets =
            template.filter(|_| own.get("gid").is_none()).map_or(&self.tilesets, |it| &it.tilesets);
        let placed = object.whole("gid")?.map(|gid| tilesets.place(gid, self.tile));

        let own_properties = Properties::of(own);
        let inherited =
            placed.iter().map(|it| &it.tile().properties).chain(template.map(|it| &it.properties));
        let description =
            self.classes.describe(object.get("name"), &Vec::from_iter(inherited.chain([&own_properties])));
        let labels = [
            self.map.parts.inherited(&layer.labels, &description),
            self.map.parts.labels_of(&description, Placement::Object)?,
        ]
        .concat();

        let to_map = DAffine2::from_translation(layer.offset);
        let (outline, (group, shapes)) = match &placed {
            Some(placed) => {
                let size = object.pair("width", "height")?;
                let size = DVec2::select(size.cmpeq(DVec2::ZERO), placed.size, size);
                let drawn = to_map * placement(&object)? * placed.in_object(size);
                (Shape::block(placed.size).moved(drawn), self.tile_shapes(placed, drawn, labels)?)
            }
            None => {
                let (shape, group) = (Shape::of(&object)?.moved(to_map), self.map.group(&labels)?);
                (shape.clone(), (group, vec![(group, shape)]))
            }
        };
        if outline.form == Form::Text {
            return Ok(());
        }
        shapes.iter().try_for_each(|(group, shape)| self.add_shape(*group, shape))?;

        let points = self.in_tiles(&outline);
        let (at, route) = match (outline.form, points.first()) {
            (Form::Line | Form::Polygon, Some(&first)) => (first, points.clone()),
            (_, None) => return Ok(()),
            _ => (points.iter().sum::<DVec2>() / points.len() as f64, Vec::new()),
        };
        let class = own.class().or(object.class());
        let mark = Mark {
            name: object.get("name").or(class).unwrap_or_default().to_owned(),
            at,
            rotation: object.number("rotation", 0.0)?,
            outline: points,
            route,
            loops: outline.form == Form::Polygon,
            ..Mark::default()
        };
        self.map.add_mark(group, mark)
    }
}

/// An instance holds only what it overrides. The first attribute with a name is the one that counts.
fn inherit(own: &Element, template: &Element) -> Element {
    let is_shape = |child: &&Element| SHAPES.contains(&child.tag.as_str());
    let mut object = own.clone();
    object.attributes.extend(template.attributes.iter().cloned());
    if !own.children.iter().any(|child| is_shape(&child)) {
        object.children.extend(template.children.iter().filter(is_shape).cloned());
    }
    object
}
