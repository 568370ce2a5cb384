//! A small file cannot ask for a great deal of memory.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{support::*, tiled::packed};

#[track_caller]
fn assert_refused(files: &[(&str, &str)], cause: &str) {
    let messages = Folder::with(files).messages(&format!("file: {:?}", files[0].0));
    assert!(messages.iter().any(|it| it.contains(cause)), "{messages:#?}");
}

#[test]
fn packed_tiles_are_unpacked_no_further_than_their_layer() {
    for compression in ["zlib", "gzip"] {
        assert_refused(&[("a.tmx", &tmx(&packed(compression, &[1; 50_000])))], "more tiles than its 6 cells");
    }
    // A window of 2 GB, then blocks that each repeat a byte 128 thousand times.
    let frame = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3][..], &[2, 0, 0x10, 0].repeat(20_000)].concat();
    let data = format!("<data encoding='base64' compression='zstd'>{}</data>", BASE64_STANDARD.encode(frame));
    assert_refused(
        &[("a.tmx", &tmx(&format!("<layer width='3' height='2'>{data}</layer>")))],
        "more of them than it has cells",
    );
}

#[test]
fn a_size_that_a_map_only_claims_is_refused() {
    let layer = layer("Walls", "1").replace("'3'", "'4000000000'");
    assert_refused(&[("a.tmx", &tmx(&layer))], "over 33554432 cells");
    assert_refused(&[("a.map", "height 5793\nwidth 5793\nmap\n")], "over 33554432 cells");
    let level = r#"{"levels": [{"identifier": "One", "pxWid": 1e300, "pxHei": 8}]}"#;
    assert_refused(&[("a.ldtk", level)], "more than 100000 tiles");
}

#[test]
fn tags_are_limited_in_number_and_entities_are_not_expanded() {
    assert_refused(&[("a.tmx", &tmx(&"<a/>".repeat(2_000_000)))], "limit of 2000000 tags");
    assert_refused(
        &[("a.tmj", &format!("{{\"a\": [{}1]}}", "{},".repeat(2_000_000)))],
        "limit of 2000000 tags",
    );
    let entity = format!("<!DOCTYPE map [<!ENTITY a 'aa'>]>{}", tmx("<group name='&a;'/>"));
    assert_refused(&[("a.tmx", &entity)], "entity `a`");
}

#[test]
fn a_template_counts_toward_the_size_each_time_that_it_is_used() {
    let map = tmx(&format!("<objectgroup>{}</objectgroup>", "<object template='a.tx'/>".repeat(64)));
    let template = format!("<template><object note='{}'/></template>", "a".repeat(1 << 20));
    assert_refused(&[("a.tmx", &map), ("a.tx", &template)], "the map is over 64 MB");
}

#[test]
fn a_name_that_would_be_copied_many_times_must_be_short() {
    let name = "a".repeat(257);
    assert_refused(&[("a.tmx", &tmx(&format!("<group class='{name}'/>")))], "over 256 characters");
    let world = format!(r#"{{"worlds": [{{"identifier": "{name}", "levels": []}}]}}"#);
    assert_refused(&[("a.ldtk", &world)], "over 256 characters");
}

#[test]
fn walls_that_cross_too_often_are_refused_and_a_few_long_ones_are_not() {
    let map = |shape: &str, points: &mut dyn Iterator<Item = (u32, u32)>| {
        let points: Vec<_> = points.map(|(x, y)| format!("{x},{y}")).collect();
        tmx(&format!(
            "<objectgroup name='Walls'><object><{shape} points='{}'/></object></objectgroup>",
            points.join(" ")
        ))
    };
    // Lines from one side to the other in opposite orders: each of the 2,000 crosses nearly all the rest.
    let star = || (0..1000).flat_map(|index| [(0, 16 * index), (8000, 16_000 - 16 * index)]);
    for shape in ["polygon", "polyline"] {
        assert_refused(&[("a.tmx", &map(shape, &mut star()))], "cross one another more than 100000 times");
    }
    let zigzag = (0..10_000).map(|index| (8 * index, 64 * (index % 2)));
    let skewered = map("polyline", &mut [(80_000, 32), (0, 32)].into_iter().chain(zigzag));
    assert_eq!(Folder::with(&[("a.tmx", &skewered)]).messages("file: \"a.tmx\""), [""; 0]);
}
