//! Finds what a plan would create though it exists: the resources that an upgrade has split off others.

use serde::Deserialize;
use serde_json::Value;

use crate::{Import, Options, PulledState, upgrade};

#[derive(Deserialize)]
struct Plan {
    #[serde(default)]
    resource_changes: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    address: String,
    module_address: Option<String>,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    index: Option<Value>,
    change: Change,
}

#[derive(Deserialize)]
struct Change {
    actions: Vec<String>,
    #[serde(default)]
    after: Value,
    /// An `import` block names it.
    importing: Option<Value>,
}

/// What to import so that this plan, as `terraform show -json` prints it, creates nothing that `state` shows to exist.
pub fn imports_for(plan: &str, state: &PulledState, options: &Options) -> Vec<Import> {
    let planned = serde_json::from_str(plan).map_or(Vec::new(), |plan: Plan| plan.resource_changes);
    let import = |resource: Resource| {
        let id = match &resource.change.importing {
            Some(importing) => importing["id"].as_str()?.to_owned(),
            None if resource.change.actions == ["create"] => id_of_existing(&resource, state, options)?,
            None => return None,
        };
        Some(Import { address: resource.address, id })
    };
    planned.into_iter().filter_map(import).collect()
}

/// A resource that was split off has the name and the instances of its parent, whose stored attributes give its id.
fn id_of_existing(new: &Resource, state: &PulledState, options: &Options) -> Option<String> {
    let module = new.module_address.as_ref().map(|address| format!("{address}.")).unwrap_or_default();
    let key = new.index.as_ref().map(|key| format!("[{key}]")).unwrap_or_default();
    let namesakes = state.state.resources().filter(|parent| !parent.is_data && parent.name == new.name);
    let mut ids = namesakes.filter_map(|parent| {
        // A lone parent's resource has a `count` if it exists only under some condition.
        let mut instances = parent.instances.iter().filter(|each| !each.is_deposed && each.module == module);
        // A resource that only some instances of a counted parent have is keyed by their indexes: `["2"]` for `[2]`.
        let is_same = |own: &str| own == key || own == key.replace('"', "") || (own.is_empty() && key == "[0]");
        let instance = instances.find(|each| is_same(&each.key))?;
        let is_unset = |name: &str| new.change.after.get(name).is_some_and(Value::is_null);
        upgrade::id_of_split_off(options, (parent, instance), &new.kind, is_unset)
    });
    let planned = |name: &str| new.change.after[name].as_str();
    let of_part = || {
        let parents = state.state.resources().filter(|parent| !parent.is_data && new.name.starts_with(&parent.name));
        let mut all = parents.flat_map(|parent| parent.instances.iter().map(move |instance| (parent, instance)));
        all.find_map(|parent| upgrade::id_of_part(options, parent, &new.kind, planned))
    };
    ids.next().or_else(of_part).or_else(|| upgrade::id_of_association(&new.kind, planned, &state.state))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const SITE: &str = "module.site[\"eu\"]";

    /// The ids for a plan that does `action` to the stage `a["blue"]`, if its deployment has these attributes.
    fn ids(action: &str, name: &str, attributes: Value) -> Vec<String> {
        let instances = json!([
            { "index_key": "green", "attributes": { "rest_api_id": "other", "stage_name": "green" } },
            { "index_key": "blue", "attributes": attributes },
        ]);
        let parent = json!({
            "module": SITE, "mode": "managed", "type": "aws_api_gateway_deployment", "name": "a", "instances": instances,
        });
        let state = PulledState::read(&json!({ "version": 4, "resources": [parent] }).to_string()).unwrap();
        let planned = json!({
            "address": "-", "module_address": SITE, "type": "aws_api_gateway_stage", "name": name, "index": "blue",
            "change": { "actions": [action] },
        });
        let imports = imports_for(&json!({ "resource_changes": [planned] }).to_string(), &state, &Options::default());
        imports.into_iter().map(|import| import.id).collect()
    }

    #[test]
    fn what_no_stored_resource_has_made_is_not_imported() {
        let with_stage = json!({ "rest_api_id": "api", "stage_name": "live" });
        assert_eq!(ids("create", "b", with_stage.clone()), [""; 0]);
        assert_eq!(ids("update", "a", with_stage), [""; 0]);
        assert_eq!(ids("create", "a", json!({ "rest_api_id": "api", "stage_name": "" })), [""; 0]);
    }

    #[test]
    fn each_instance_is_imported_by_the_attributes_of_its_own_parent() {
        assert_eq!(ids("create", "a", json!({ "rest_api_id": "api", "stage_name": "live" })), ["api/live"]);
    }

    #[test]
    fn an_acl_of_grants_is_imported_without_the_canned_acl_that_its_bucket_stores() {
        let imported = |acl: Value| {
            let attributes = json!({ "id": "logs", "acl": "private" });
            let parent = json!({ "mode": "managed", "type": "aws_s3_bucket", "name": "a", "instances": [{ "attributes": attributes }] });
            let state = PulledState::read(&json!({ "version": 4, "resources": [parent] }).to_string()).unwrap();
            let change = json!({ "actions": ["create"], "after": { "acl": acl } });
            let planned = json!({ "address": "-", "type": "aws_s3_bucket_acl", "name": "a", "change": change });
            imports_for(&json!({ "resource_changes": [planned] }).to_string(), &state, &Options::default()).remove(0).id
        };
        assert_eq!([imported(Value::Null), imported(json!("private"))], ["logs", "logs,private"]);
    }

    #[test]
    fn an_association_is_imported_only_if_the_state_has_the_attachment() {
        let imported = |stored: &str| {
            let attributes = json!({ "id": "/nic", "network_security_group_id": stored });
            let parent = json!({ "mode": "managed", "type": "azurerm_network_interface", "name": "a", "instances": [{ "attributes": attributes }] });
            let state = PulledState::read(&json!({ "version": 4, "resources": [parent] }).to_string()).unwrap();
            let after = json!({ "network_interface_id": "/nic", "network_security_group_id": "/group" });
            let planned = json!({
                "address": "-", "type": "azurerm_network_interface_security_group_association", "name": "a_2",
                "change": { "actions": ["create"], "after": after },
            });
            imports_for(&json!({ "resource_changes": [planned] }).to_string(), &state, &Options::default())
                .pop()
                .map(|import| import.id)
        };
        assert_eq!([imported(""), imported("/GROUP")], [None, Some("/nic|/group".into())]);
    }

    #[test]
    fn a_policy_is_imported_only_if_its_own_role_has_it() {
        let imported = |role: &str, name: &str| {
            let attributes = json!({ "name": "till", "inline_policy": [{ "name": "logs" }] });
            let parent = json!({ "mode": "managed", "type": "aws_iam_role", "name": "a", "instances": [{ "attributes": attributes }] });
            let state = PulledState::read(&json!({ "version": 4, "resources": [parent] }).to_string()).unwrap();
            let change = json!({ "actions": ["create"], "after": { "role": role, "name": name } });
            let planned = json!({ "address": "-", "type": "aws_iam_role_policy", "name": "a_logs", "change": change });
            let imports =
                imports_for(&json!({ "resource_changes": [planned] }).to_string(), &state, &Options::default());
            imports.first().map(|import| import.id.clone())
        };
        assert_eq!([imported("safe", "logs"), imported("till", "mail")], [None, None]);
        assert_eq!(imported("till", "logs").unwrap(), "till:logs");
    }
}
