use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{Shape, State, Writer};

/// What Terraform 0.11.14 wrote for `testdata/states/input`.
const FROM_0_11: &str = include_str!("../../testdata/states/0.11.tfstate");

fn version_4(resources: Value) -> State {
    State::read("a", &json!({ "version": 4, "terraform_version": "1.15.5", "resources": resources }).to_string())
        .unwrap()
}

fn pet(module: &str, provider: &str, instances: Value) -> Value {
    json!({
        "module": module, "mode": "managed", "type": "random_pet", "name": "a", "provider": provider,
        "instances": instances,
    })
}

#[test]
fn what_is_no_state_is_refused_with_the_reason_and_no_value() {
    for (text, reason) in [
        (" \n", "it is empty"),
        ("password = hunter2", "it is not JSON, at line 1"),
        (r#"{"version": "hunter2"}"#, "JSON of another shape"),
        (r#"{"version": 4, "resources": [{"mode": ["hunter2"]}]}"#, "JSON of another shape"),
        ("{}", "not a state of version 3 or 4"),
        (r#"{"version": 5, "resources": []}"#, "not a state of version 3 or 4"),
        (r#"{"version": 2, "modules": []}"#, "older than version 3"),
        (r#"{"format_version": "1.0", "values": {}}"#, "terraform show -json"),
        (r#"{"serial": 1, "encrypted_data": "hunter2"}"#, "encrypted"),
        (r#"{"version": 3, "backend": {}, "modules": [{"path": ["root"]}]}"#, "settings of a backend"),
    ] {
        let error = State::read("a", text).unwrap_err();
        assert!(error.contains(reason) && !error.contains("hunter2"), "{text}: {error}");
    }
}

#[test]
fn version_3_has_its_instances_gathered_by_resource() {
    let state = State::read("a", FROM_0_11).unwrap();
    let placed = state.resource("null_resource.placed").unwrap();
    assert_eq!(Vec::from_iter(placed.instances.iter().map(|each| each.index)), [0, 1, 2, 3].map(Some));
    assert_eq!((placed.provider.name.as_str(), placed.provider.is_legacy), ("null", true));
    assert!(state.resource("module.east.random_pet._1st").is_some());
    assert!(state.holds("module.east") && !state.holds("module.eas"));
    assert!(!format!("{state:?}").contains("planted-secret"));
}

#[test]
fn the_form_of_the_attributes_tells_the_writer_and_the_version_does_not() {
    let (flat, typed) = (json!({ "attributes_flat": { "id": "a" } }), json!({ "attributes": { "id": "a" } }));
    let writer = |instances| version_4(json!([pet("", "provider.random", instances)])).writer;
    assert_eq!(writer(json!([flat])), Some(Writer::Old));
    assert_eq!(writer(json!([typed])), Some(Writer::Later));
    assert_eq!(writer(json!([flat, typed])), None);
    assert_eq!(writer(json!([])), None);
}

#[test]
fn a_module_s_key_may_hold_dots_and_brackets() {
    let provider = r#"module.site.provider["registry.terraform.io/-/random"].spare"#;
    let state = version_4(json!([pet(r#"module.site["a].b"].module.dns[0]"#, provider, json!([{}]))]));
    let provider = &state.resource("module.site.module.dns.random_pet.a").unwrap().provider;
    assert_eq!((provider.name.as_str(), provider.is_legacy, provider.calls.len()), ("random", true, 1));
}

#[test]
fn a_remote_state_gives_the_shapes_of_what_it_read() {
    let shapes = |state: &State| {
        let read = &state.resource("data.terraform_remote_state.network").unwrap().instances[0];
        ["name", "zones", "tags"].map(|name| read.attributes.remote_outputs()[name].clone())
    };
    let expected = [Shape::Scalar, Shape::List(Shape::Scalar.into()), Shape::Map(Shape::Scalar.into())];
    assert_eq!(shapes(&State::read("a", FROM_0_11).unwrap()), expected);
    let outputs = json!({ "value": { "name": 1, "zones": ["a"], "tags": { "team.name": "core" } } });
    let later = json!([{
        "mode": "data", "type": "terraform_remote_state", "name": "network",
        "instances": [{ "attributes": { "outputs": outputs } }],
    }]);
    assert_eq!(shapes(&version_4(later)), expected);
}
