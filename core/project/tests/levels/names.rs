//! What a link can name, and which name decides.

use proptest::prelude::*;
use serde_json::json;

use crate::{ldtk, support::*};

const LINK: &str = "file: \"a.tmx\"";

fn row(folder: &Folder, fields: &str) -> String {
    drawn(&folder.level(&format!("{LINK}, {fields}")), 3, 1)
}

/// Its first tile is ticked as `collides`, and is painted in two layers.
fn two_layers(first: &str, second: &str) -> Folder {
    let tileset = format!(
        "<tileset firstgid='1'><tile id='0'>{}</tile></tileset>",
        properties(&[("collides", "true")])
    );
    let layers = layer(first, "1,2,0,0,0,0") + &layer(second, "0,0,1,0,0,0");
    Folder::with(&[("a.tmx", &tmx(&format!("{tileset}<group name='All'>{layers}</group>")))])
}

#[test]
fn any_object_name_can_be_walls_or_guards() {
    let folder = boxes("Obstacles", &["name='wall'", "name='player'", "name='mummy'"]);
    let link = format!(r#"{LINK}, walls_from: ["wall"], guards_from: [(name: "mummy", preset: "sentry")]"#);
    let scenario = folder.scenario(&link);
    assert_eq!((drawn(&scenario.level, 3, 1).as_str(), folder.messages(&link)), ("#..", vec![]));
    assert_eq!((scenario.guards[0].name.as_str(), scenario.guards[0].at), ("mummy", [2.5, -0.5]));
}

#[test]
fn any_property_can_be_named_with_or_without_its_value() {
    let objects =
        [[("material", "oak")], [("material", "glass")], [("heavy", "true")]].map(|it| properties(&it));
    let folder = Folder::with(&[(
        "a.tmx",
        &tmx(&box_layer("Things", &objects.each_ref().map(|it| ("", it.as_str())))),
    )]);
    assert_eq!(row(&folder, r#"walls_from: ["material"]"#), "##.");
    assert_eq!(row(&folder, r#"walls_from: ["material=glass", "heavy"]"#), ".##");
}

#[test]
fn an_objects_own_property_outweighs_its_layers() {
    for (name, inherited, own) in
        [("solid", "true", "false"), ("depth", "2", "0.0"), ("stuff=rock", "rock", "air")]
    {
        let key = name.split('=').next().unwrap_or(name);
        let objects = box_layer("Things", &[("", ""), ("", &properties(&[(key, own)]))]);
        let map = tmx(&format!("<group name='All'>{}{objects}</group>", properties(&[(key, inherited)])));
        assert_eq!(
            row(&Folder::with(&[("a.tmx", &map)]), &format!("walls_from: [{name:?}]")),
            "#..",
            "{name}"
        );
    }
}

#[test]
fn a_layer_is_named_in_either_unicode_form() {
    let forms = ["Fa\u{e7}ade", "Fac\u{327}ade"];
    for (drawn, typed) in [(0, 1), (1, 0), (1, 1)] {
        let folder = two_layers(forms[drawn], "Other");
        assert_eq!(row(&folder, &format!(r#"walls_from: ["{}"]"#, forms[typed])), "##.");
    }
}

#[test]
fn a_name_can_be_narrowed_to_a_layer_or_a_group() {
    let folder = two_layers("World", "Upstairs");
    assert_eq!(row(&folder, r#"walls_from: ["collides"]"#), "#.#");
    assert_eq!(row(&folder, r#"walls_from: ["World/collides"]"#), "#..");
    assert_eq!(row(&folder, r#"walls_from: ["All/Upstairs/collides"]"#), "..#");
    assert_eq!(row(&folder, r#"walls_from: ["All/World"]"#), "##.");
    assert_eq!(row(&folder, r#"walls_from: ["World/collides"], cover_from: [(name: "collides")]"#), "#.-");
    let says = |names: &str, expected: &str| {
        let messages = folder.messages(&format!("{LINK}, walls_from: [{names}]"));
        assert!(messages.iter().any(|it| it.contains(expected)), "{messages:#?}");
    };
    says(r#""World/colides""#, "or property `colides`; did you mean `collides`?");
    says(r#""World/Upstairs""#, "`World/Upstairs` picks nothing out");
}

#[test]
fn a_layer_with_a_slash_in_its_name_is_not_split() {
    let folder = two_layers("Walls/Roofs", "Walls");
    assert_eq!(row(&folder, r#"walls_from: ["Walls/Roofs"]"#), "##.");
    assert_eq!(row(&folder, r#"walls_from: ["Walls/Roofs/collides"]"#), "#..");
}

#[test]
fn a_name_that_is_both_a_layer_and_a_property_means_the_layer() {
    for (folder, other, expected) in [
        (two_layers("collides", "World"), "World", ["##.", "..#"]),
        (two_layers("World", "collides"), "World", ["..#", "#.."]),
    ] {
        assert_eq!(row(&folder, r#"walls_from: ["collides"]"#), expected[0]);
        assert_eq!(row(&folder, &format!(r#"walls_from: ["{other}/collides"]"#)), expected[1]);
    }
}

#[test]
fn what_is_left_out_is_nothing_whether_walls_are_named_or_guessed() {
    let folder = two_layers("World", "Upstairs");
    assert_eq!(row(&folder, r#"walls_from: ["collides"], leave_out: ["Upstairs"]"#), "#..");
    assert_eq!(row(&folder, r#"leave_out: ["World/collides"]"#), "..#");
}

#[test]
fn an_objects_name_singles_it_out_from_its_class() {
    let folder = boxes("Things", &["type='Desk'", "type='Desk' name='tall one'"]);
    assert_eq!(row(&folder, r#"walls_from: ["tall one"], cover_from: [(name: "Desk")]"#), "-#.");
}

#[test]
fn every_object_can_have_a_name_of_its_own() {
    let objects =
        String::from_iter((0..3000).map(|it| format!("<object name='o{it}' width='10' height='10'/>")));
    let folder =
        Folder::with(&[("a.tmx", &tmx(&format!("<objectgroup name='Things'>{objects}</objectgroup>")))]);
    assert_eq!(row(&folder, r#"walls_from: ["o2999"]"#), "#..");
}

#[test]
fn namesakes_are_numbered_as_they_come_whatever_their_properties() {
    let (odd, even) = (properties(&[("mood", "calm")]), properties(&[("mood", "tense")]));
    let objects = [("name='watch'", odd.as_str()), ("name='watch'", &even), ("name='watch'", &odd)];
    let folder = Folder::with(&[("a.tmx", &tmx(&box_layer("People", &objects)))]);
    let guards =
        folder.scenario(&format!(r#"{LINK}, guards_from: [(name: "People", preset: "sentry")]"#)).guards;
    let found = Vec::from_iter(guards.iter().map(|it| (it.name.as_str(), it.at[0])));
    assert_eq!(found, [("watch", 0.5), ("watch 2", 1.5), ("watch 3", 2.5)]);
}

#[test]
fn a_collision_shape_has_its_own_name_and_class() {
    let shapes =
        "<object width='10' height='10' name='trunk'/><object x='10' width='10' height='10' type='Trigger'/>";
    let tileset =
        format!("<tileset firstgid='1'><tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>");
    let folder = Folder::with(&[("a.tmx", &tmx(&(tileset + &layer("Things", "1,0,0,0,0,0"))))]);
    assert_eq!(row(&folder, ""), "#..");
    assert_eq!(row(&folder, r#"walls_from: ["Trigger"], cover_from: [(name: "trunk")]"#), "-#.");
}

#[test]
fn a_class_has_its_defaults_from_the_tiled_project() {
    let members = json!([{"name": "solid", "type": "bool", "value": true}]);
    let project = json!({"propertyTypes": [{"name": "Desk", "type": "class", "members": members}]});
    let open = properties(&[("solid", "false")]);
    let map = tmx(&box_layer("Things", &[("type='Desk'", ""), ("type='Desk'", &open), ("type='Rug'", "")]));
    let folder = Folder::with(&[("maps/a.tmx", &map), ("game.tiled-project", &project.to_string())]);
    assert_eq!(drawn(&folder.level(r#"file: "maps/a.tmx""#), 3, 1), "#..");
}

#[test]
fn a_member_of_a_property_can_be_named_in_either_notation() {
    let xml = format!(
        "<properties><property name='body' type='class'>{}</property></properties>",
        properties(&[("fixed", "true")])
    );
    let object =
        json!({"width": 10, "height": 10, "properties": [{"name": "body", "value": {"fixed": true}}]});
    let layers = json!([{"type": "objectgroup", "name": "Things", "objects": [object]}]);
    let json = json!({"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": layers});
    for map in [tmx(&box_layer("Things", &[("", &xml)])), json.to_string()] {
        assert_eq!(row(&Folder::with(&[("a.tmx", &map)]), r#"walls_from: ["body.fixed"]"#), "#..");
    }
}

#[test]
fn ldtks_enum_tags_entity_tags_and_fields_can_be_named() {
    let tags = json!([{"enumValueId": "Solid", "tileIds": [5]}, {"enumValueId": "Metal", "tileIds": [5, 6]}]);
    let tileset = json!({"uid": 4, "tileGridSize": 8, "enumTags": tags, "customData": [{"tileId": 7, "data": "creaks"}]});
    let fields =
        json!([{"__identifier": "kind", "__value": "Oak"}, {"__identifier": "holds", "__value": ["Gold"]}]);
    let entity = json!({"__identifier": "Thing", "__tags": ["heavy"], "px": [24, 0], "width": 8, "height": 8, "fieldInstances": fields});
    let things = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 4, "__gridSize": 8, "entityInstances": [entity]});
    let layers = json!([ldtk::tiles("Art", &[5, 6, 7]), things, ldtk::grid("Marks", &[0, 0, 1])]);
    let mut project = ldtk::project(json!([ldtk::level("One", layers)]));
    project["defs"]["tilesets"] = json!([tileset]);
    let folder = ldtk::folder(&project);
    assert_eq!(drawn(&folder.level(ldtk::LINK), 4, 1), "#...");
    for (name, expected) in [
        ("Metal", "##.."),
        ("Art/creaks", "..#."),
        ("heavy", "...#"),
        ("kind=Oak", "...#"),
        ("holds=Gold", "...#"),
    ] {
        assert_eq!(drawn(&folder.level(&format!("{}, walls_from: [{name:?}]", ldtk::LINK)), 4, 1), expected);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// The tile, the template and the object each may or may not say.
    #[test]
    fn the_nearest_class_and_the_nearest_value_win(
        solid in any::<[Option<bool>; 3]>(),
        classes in any::<[Option<bool>; 3]>(),
        spellings in [prop::sample::select(&["class", "type"][..]), prop::sample::select(&["class", "type"][..])],
    ) {
        let ticks = solid.map(|it| it.map(|it| properties(&[("solid", &it.to_string())])).unwrap_or_default());
        let class = |at: usize| {
            let name = classes[at].map(|is_desk| if is_desk { "Desk" } else { "Rug" });
            name.map(|name| format!("{}='{name}'", spellings[at % 2])).unwrap_or_default()
        };
        let tileset = format!("<tileset><tile id='0' {}>{}</tile></tileset>", class(0), ticks[0]);
        let template = format!("<template><tileset source='set.tsx'/><object gid='1' {}>{}</object></template>", class(1), ticks[1]);
        let object = format!("<object template='it.tx' y='10' {}>{}</object>", class(2), ticks[2]);
        let map = tmx(&format!("<objectgroup name='Things'>{object}</objectgroup>"));
        let folder = Folder::with(&[("a.tmx", &map), ("it.tx", &template), ("set.tsx", &tileset)]);
        let expected = |says: [Option<bool>; 3], glyph| if says.iter().flatten().last() == Some(&true) { glyph } else { "..." };
        prop_assert_eq!(row(&folder, ""), expected(solid, "#.."));
        prop_assert_eq!(row(&folder, r#"walls_from: [], cover_from: [(name: "Desk")]"#), expected(classes, "-.."));
    }
}
