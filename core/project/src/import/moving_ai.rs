//! The grid maps of the Moving AI path-finding benchmarks.

use glam::DVec2;
use lookout_schema::Diagnostic;

use super::{
    Map, PartKind,
    guess::Hint,
    map::{Grid, MOST_CELLS},
    source::Text,
};

/// Each terrain's name, its letters, and what it is to a guard.
const TERRAINS: [(&str, &[u8], Hint); 4] = [
    ("Out of bounds", b"@O", Hint::Wall),
    ("Trees", b"T", Hint::Wall),
    ("Water", b"W", Hint::Gap),
    ("Swamp", b"S", Hint::None),
];
const FLOOR: &[u8] = b".G";

pub(super) fn read(file: &Text) -> Result<Map, Diagnostic> {
    let starts = file
        .text
        .split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line.trim_end())));
    let mut lines = starts.filter(|(_, line)| !line.is_empty());
    let [columns, rows] = header(file, &mut lines)?;

    let terrain = |letter: &u8| TERRAINS.iter().position(|(_, letters, _)| letters.contains(letter));
    let mut cells = Vec::new();
    for row in 0..rows {
        let short = || file.error(file.text.len(), format!("the map ends after {row} of its {rows} rows"));
        let (at, line) = lines.next().ok_or_else(short)?;
        let known =
            |letter| u8::try_from(letter).is_ok_and(|it| FLOOR.contains(&it) || terrain(&it).is_some());
        if let Some((column, letter)) = line.char_indices().find(|&(_, letter)| !known(letter)) {
            let message = format!("{letter:?} is no terrain; a map has only . G S @ O T and W");
            return Err(file.error(at + column, message));
        }
        if line.len() != columns {
            return Err(
                file.error(at, format!("this row has {} cells, and the width is {columns}", line.len()))
            );
        }
        cells.extend(line.bytes().map(|letter| terrain(&letter).map(|index| index as u8)));
    }
    if let Some((at, _)) = lines.next() {
        return Err(file.error(at, format!("the height is {rows}, and this row is one more")));
    }

    let (mut map, fail) = (Map::default(), |message| file.error(0, message));
    let mut groups = Vec::new();
    for (name, _, hint) in TERRAINS {
        let label = map.parts.label(name, PartKind::Value, hint).map_err(fail)?;
        groups.push(map.group(&[label]).map_err(fail)?);
    }
    let grid = Grid { cells: &cells, columns, origin: DVec2::ZERO, cell: 1.0 };
    map.reach(DVec2::ZERO, grid.corner(columns, rows)).map_err(fail)?;
    map.add_cells(grid, |&cell| groups.get(usize::from(cell?)).copied()).map_err(fail)?;
    Ok(map)
}

/// The width and the height.
fn header<'a>(file: &Text, lines: impl Iterator<Item = (usize, &'a str)>) -> Result<[usize; 2], Diagnostic> {
    let (mut width, mut height) = (None, None);
    for (at, line) in lines {
        let count = |text: &str| match text.parse::<usize>() {
            Ok(count @ 1..) => Ok(Some(count)),
            _ => Err(file.error(at, "a map's size must be a whole number from 1 up")),
        };
        match (&Vec::from_iter(line.split_whitespace())[..], width.zip(height)) {
            (["type", _], _) => {}
            (["height", text], _) => height = count(text)?,
            (["width", text], _) => width = count(text)?,
            (["map"], Some((width, height))) if width.saturating_mul(height) > MOST_CELLS => {
                return Err(file.error(at, format!("{width} by {height} is over {MOST_CELLS} cells")));
            }
            (["map"], Some(size)) => return Ok(size.into()),
            _ => {
                return Err(
                    file.error(at, "a Moving AI map begins with `type`, `height`, `width` and `map` lines")
                );
            }
        }
    }
    Err(file.error(file.text.len(), "the file ends before its `map` line"))
}
