use lookout_runtime::{Inputs, LoadError, Preset, def::Input};

fn with_graph(nodes: &str) -> Result<Preset, LoadError> {
    let text = format!(r#"Preset(format: 1, parameters: {{"skill": 7.0}}, graphs: {{"g": {{{nodes}}}}})"#);
    Preset::from_ron("own.preset.ron", &text)
}

fn error(nodes: &str) -> String {
    with_graph(nodes).unwrap_err().to_string()
}

#[test]
fn each_kind_of_node_computes_what_it_says_wherever_it_is_listed() {
    for (node, expected) in [
        ("Number(2.5)", 2.5),
        (r#"Parameter("skill")"#, 7.0),
        ("Input(DistanceShare)", 0.4),
        (r#"Add(["d", 1.0, "d"])"#, 13.0),
        (r#"Subtract(from: 1.0, take: "d")"#, -5.0),
        (r#"Multiply(["d", "d", 0.5])"#, 18.0),
        (r#"Divide(of: "d", by: 4.0)"#, 1.5),
        (r#"Divide(of: "d", by: 0.0)"#, 0.0),
        (r#"Min(["d", 9.0])"#, 6.0),
        (r#"Max(["d", 9.0])"#, 9.0),
        (r#"Clamp(of: "d", least: 1.0, most: 4.0)"#, 4.0),
        (r#"Remap(of: "d", from: (4.0, 12.0), to: (100.0, 0.0))"#, 75.0),
        (r#"Remap(of: "d", from: (0.0, 2.0), to: (0.0, 10.0))"#, 10.0),
        (r#"Select(when: "d", then: 2.0, otherwise: 3.0)"#, 2.0),
        ("Select(when: 0.0, then: 2.0, otherwise: 3.0)", 3.0),
    ] {
        let preset =
            with_graph(&format!(r#""out": Output("n"), "n": {node}, "d": Input(Distance)"#)).unwrap();
        let value = preset.graph("g").unwrap().evaluate(&Inputs::default().with(Input::Distance, 6.0));
        assert_eq!(value, expected, "{node}");
    }
}

#[test]
fn wires_in_a_circle_are_an_error_that_names_the_nodes() {
    let error = error(r#""out": Output("a"), "a": Add(["b"]), "b": Add(["c", 1.0]), "c": Add(["a"])"#);
    assert!(error.starts_with("own.preset.ron:1:"), "{error}");
    assert!(error.ends_with("form a circle: `a` feeds `c` feeds `b` feeds `a`"), "{error}");
}

#[test]
fn a_graph_needs_one_output_wires_that_lead_somewhere_and_points_in_order() {
    assert!(error(r#""a": Number(1.0)"#).contains("needs one `Output` node, and has 0"));
    assert!(error(r#""a": Output(1.0), "b": Output(2.0)"#).contains("and has 2"));
    assert!(error(r#""near": Number(1.0), "out": Output("naer")"#).contains("did you mean `near`"));
    let backwards = r#""c": Curve(curve: Linear([(1.0, 0.0), (0.0, 1.0)])), "out": Output("c")"#;
    assert!(error(backwards).contains("from left to right"));
}

#[test]
fn a_danger_graphs_angle_is_a_share_of_all_round_as_it_is_in_a_run() {
    let text = r#"Preset(format: 1, danger: (graph: "g"), graphs: {"g": {"a": Input(AngleShare), "out": Output("a")}})"#;
    let preset = Preset::from_ron("own.preset.ron", text).unwrap();
    assert_eq!(preset.graph("g").unwrap().evaluate(&Inputs::default().with(Input::Angle, 45.0)), 0.25);
}
