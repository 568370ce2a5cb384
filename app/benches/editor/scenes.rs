//! Files far larger than the stock ones.

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| item(index) + ",\n").collect()
}

/// Sentries who patrol 6 m apart, with two walls each, and four intruders who walk through them.
pub fn crowd(guards: usize) -> String {
    let place = |index: usize| (6.0 * (index % 20) as f32, 6.0 * (index / 20) as f32);
    let walls = list(2 * guards, |index| {
        let ((x, y), lean) = (place(index / 2), (index % 5) as f32 * 0.2);
        let ends = match index % 2 {
            0 => [(x + 1.0, y + 2.0), (x + 3.5, y + 2.0 + lean)],
            _ => [(x + 4.5, y + 1.5), (x + 4.5 + lean, y + 4.5)],
        };
        format!("(points: {ends:?}, height: {})", if index % 4 == 0 { 1.0 } else { 3.0 })
    });
    let guards = list(guards, |index| {
        let (x, y) = place(index);
        let ends = [(x, y), (x + 4.0, y)];
        format!(r#"(name: "guard {index}", preset: "sentry", at: ({x}, {y}), patrol: {ends:?})"#)
    });
    let targets = list(4, |index| {
        let y = 5.0 + 12.0 * index as f32;
        format!(r#"(name: "thief {index}", at: (30.0, {y}), script: [Move(to: (90.0, {y}))])"#)
    });
    format!(
        "Scenario(format: 1, duration: 20.0, level: (walls: [{walls}]), guards: [{guards}], targets: [{targets}])"
    )
}

/// One guard who watches an intruder walk by, so that its graphs show live values.
pub fn alone(preset: &str) -> String {
    format!(
        r#"Scenario(format: 1, duration: 20.0, guards: [(name: "gate", preset: "{preset}", at: (0.0, 0.0))],
            targets: [(name: "thief", at: (9.0, -6.0), script: [Move(to: (9.0, 9.0))])])"#
    )
}

/// Inputs, and then columns of curves and arithmetic, which all end in one sum.
pub fn curve_graph(nodes: usize) -> String {
    const ROWS: usize = 14;
    let body = list(nodes - 2, |index| {
        let (left, other) = (index.saturating_sub(ROWS), index.saturating_sub(ROWS + 1));
        let node = match index % 3 {
            _ if index < ROWS => "Input(DistanceShare)".to_owned(),
            0 => format!(r#"Curve(of: "n{left}", curve: Smooth([(0.0, 1.0), (0.4, 0.7), (1.0, 0.2)]))"#),
            1 => format!(r#"Multiply(["n{left}", 0.9])"#),
            _ => format!(r#"Max(["n{left}", "n{other}"])"#),
        };
        format!(r#""n{index}": {node}"#)
    });
    let last = list(ROWS, |row| format!(r#""n{}""#, nodes - 3 - row));
    format!(
        r#"Preset(format: 1, sight: (graph: "sight"),
            graphs: {{"sight": {{{body} "sum": Add([{last}]), "rate": Output("sum")}}}})"#
    )
}

/// A tree of states, in which every tenth also leads back to its parent.
pub fn machine(states: usize) -> String {
    let transitions = list(states - 1, |index| {
        let (parent, child) = (index / 2, index + 1);
        let back = format!(r#", "up {child}": (from: "s{child}", to: "s{parent}", when: Exactly(Lost))"#);
        let back = if child % 10 == 0 { &back } else { "" };
        format!(r#""down {child}": (from: "s{parent}", to: "s{child}", when: InState(seconds: 1.0)){back}"#)
    });
    let states = list(states, |index| format!(r#""s{index}": (behaviour: Hold)"#));
    format!(
        r#"Preset(format: 1, machine: (entry: "s0", states: {{{states}}}, transitions: {{{transitions}}}))"#
    )
}

/// A dark house of 5 by 5 round rooms as a tile map, and a thief who walks through it past guards of five kinds.
pub fn heist(guards: usize) -> (String, String) {
    const ROOM: usize = 26;
    const SIDE: usize = 5 * ROOM;
    let is_floor = |column: usize, row: usize| {
        let [x, y] = [column, row].map(|tile| (tile % ROOM).abs_diff(ROOM / 2));
        x * x + y * y < 130 || x.min(y) < 2 && [column, row].iter().all(|tile| (2..SIDE - 2).contains(tile))
    };
    let line =
        |row| String::from_iter((0..SIDE).map(|column| if is_floor(column, row) { '.' } else { '@' })) + "\n";
    let map =
        format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{}", String::from_iter((0..SIDE).map(line)));

    let middle = |room: usize| (13.0 * (room % 5) as f32 + 6.5, -13.0 * (room / 5 % 5) as f32 - 6.5);
    let lamps = list(8, |index| format!("(at: {:?})", middle(3 * index + 1)));
    let guards = list(guards, |index| {
        let preset = ["night-watch", "warden", "stalker", "night-watch", "camp-sentry", "trooper"][index % 6];
        let (at, squad) = (middle(2 * index + 1), index % 3);
        let patrol = [at, middle(2 * index + 7)];
        format!(
            r#"(name: "guard {index}", preset: "{preset}", squad: "squad {squad}", at: {at:?}, patrol: {patrol:?})"#
        )
    });
    let script = list(3, |index| format!("Move(to: {:?})", middle([24, 4, 20][index])));
    let scenario = format!(
        r#"Scenario(format: 1, duration: 180.0, guards: [{guards}],
            level: (file: "house.map", metres_per_tile: 0.5, indoors: true, ambient_light: 0.25, lamps: [{lamps}]),
            targets: [(name: "thief", at: {:?}, script: [{script}])])"#,
        middle(0)
    );
    (map, scenario)
}
