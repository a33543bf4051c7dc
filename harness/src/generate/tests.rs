use super::*;
use clap::ValueEnum;
use rstest::rstest;

fn draws(generator: Generator, count: u64) -> impl Iterator<Item = Draw> {
    (0..count).map(move |number| Draw { generator, seed: 1, number })
}

/// Growing and checking are separate code, so each guards the other.
#[test]
fn the_models_accept_all_that_is_grown() {
    for draw in Generator::value_variants().iter().flat_map(|&generator| draws(generator, 2000)) {
        draw.scenario().check().unwrap_or_else(|error| panic!("{draw:?}: {error:#}"));
    }
}

#[rstest]
#[case::kernels(Generator::Kernels, &["barrier in loop", "return"])]
#[case::events(Generator::Events, &["marker", "failure"])]
#[case::memory(Generator::Memory, &["clEnqueueFillBuffer", "sub-buffer"])]
#[case::geometry(Generator::Geometry, &["offset", "partial group"])]
fn shrinking_keeps_the_cause_and_stays_legal(#[case] generator: Generator, #[case] cause: &[&'static str]) {
    let fails = |scenario: &Scenario| cause.iter().all(|construct| scenario.constructs().contains(construct));
    let length = |scenario: &Scenario| scenario.file("t", "").1.len();
    let draw = draws(generator, 200)
        .filter(|draw| fails(&draw.scenario()))
        .max_by_key(|draw| length(&draw.scenario()))
        .unwrap();
    let shrunk = draw.shrink(&mut |scenarios| {
        scenarios.iter().for_each(|scenario| scenario.check().unwrap());
        ControlFlow::Continue(scenarios.iter().position(fails))
    });
    assert!(fails(&shrunk));
    assert!(2 * length(&shrunk) < length(&draw.scenario()), "{}", shrunk.file("t", "").1);
}

#[rstest]
fn a_saved_scenario_loads_as_it_was(
    #[values(Generator::Events, Generator::Memory, Generator::Geometry)] generator: Generator,
) {
    for scenario in draws(generator, 50).map(Draw::scenario) {
        let (_, text) = scenario.file("t", "");
        assert_eq!(saved::load(&text).unwrap().scenarios[0].file("t", "").1, text);
    }
}

#[rstest]
#[case::out_of_bounds(
    r#"{"memory": {"objects": [{"Buffer": {"bytes": 8, "storage": "Copied"}}],
        "steps": [{"Fill": {"to": {"Range": {"object": 0, "offset": 4, "bytes": 8}}, "pattern_bytes": 4}}]}}"#,
    "out of bounds"
)]
#[case::overlap(
    r#"{"memory": {"objects": [{"Buffer": {"bytes": 8, "storage": "Copied"}}], "steps": [{"Copy": {
        "from": {"Range": {"object": 0, "offset": 0, "bytes": 4}}, "to": {"Range": {"object": 0, "offset": 3, "bytes": 4}}}}]}}"#,
    "overlap"
)]
#[case::layers_to_rows(
    r#"{"memory": {"objects": [
        {"Image": {"kind": "Array1d", "channel_bytes": 1, "size": [2, 2, 1], "storage": "Copied", "pitches": {"row": 0, "slice": 0}}},
        {"Image": {"kind": "Image2d", "channel_bytes": 1, "size": [2, 2, 1], "storage": "Copied", "pitches": {"row": 0, "slice": 0}}}],
        "steps": [{"Copy": {"from": {"Pixels": {"object": 0, "origin": [0, 0, 0], "region": [2, 2, 1]}},
            "to": {"Pixels": {"object": 1, "origin": [0, 0, 0], "region": [2, 2, 1]}}}}]}}"#,
    "layers are copied"
)]
#[case::unordered_copy(
    r#"{"events": {"queues": ["OutOfOrder"], "releases": [], "last_fails": false, "nodes": [
        {"action": "Fill", "queue": 0, "waits": [], "callback": false},
        {"action": {"Copy": {"from": 0}}, "queue": 0, "waits": [], "callback": false}]}}"#,
    "may not be written"
)]
#[case::never_released(
    r#"{"events": {"queues": ["InOrder"], "releases": [], "last_fails": false, "nodes": [
        {"action": "UserEvent", "queue": 0, "waits": [], "callback": false}]}}"#,
    "released once"
)]
#[case::no_axes(r#"{"geometry": {"axes": [], "local_given": true, "non_uniform": false}}"#, "1 to 3 axes")]
fn an_illegal_file_is_refused(#[case] text: &str, #[case] reason: &str) {
    let error = format!("{:#}", saved::load(text).unwrap_err());
    assert!(error.contains(reason), "{error}");
}
