//! States for these rules' tests, each as one more file of a trial's text.

use serde_json::json;

/// The module calls of an address such as `module.a.data.external.b`, and its other words.
fn split(address: &str) -> (Vec<&str>, Vec<&str>) {
    let words: Vec<&str> = address.split('.').collect();
    let calls: Vec<&str> = words.chunks(2).take_while(|pair| pair[0] == "module").map(|pair| pair[1]).collect();
    let own = words[2 * calls.len()..].to_vec();
    (calls, own)
}

pub(super) fn as_of_0_11(name: &str, addresses: &[&str]) -> String {
    let module = |address: &&str| {
        let (calls, own) = split(address);
        let path = [vec!["root"], calls].concat();
        json!({ "path": path, "resources": { own.join("."): { "primary": { "attributes": { "id": "a" } } } } })
    };
    let modules: Vec<_> = addresses.iter().map(module).collect();
    format!("--- {name}.tfstate\n{}\n", json!({ "version": 3, "modules": modules }))
}

pub(super) fn as_of_1(name: &str, addresses: &[&str]) -> String {
    let resource = |address: &&str| {
        let (calls, own) = split(address);
        let (kind, name) = (own[own.len() - 2], own[own.len() - 1]);
        json!({
            "module": Vec::from_iter(calls.iter().map(|call| format!("module.{call}"))).join("."),
            "mode": if own[0] == "data" { "data" } else { "managed" },
            "type": kind,
            "name": name,
            "provider": format!("provider[\"registry.terraform.io/hashicorp/{}\"]", kind.split('_').next().unwrap()),
            "instances": [{ "attributes": { "id": "a" } }],
        })
    };
    let resources: Vec<_> = addresses.iter().map(resource).collect();
    format!("--- {name}.tfstate\n{}\n", json!({ "version": 4, "resources": resources }))
}
