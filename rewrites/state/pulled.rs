//! What `--carry` has to know of a state that it has pulled. Unlike the rest of this folder, it hands out values.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Instance, Resource, State, Writer};

/// One workspace's state. Its values are secrets: they are for Terraform, and for no report.
#[derive(Clone, Debug)]
pub struct PulledState {
    pub(crate) state: Arc<State>,
    header: Arc<Header>,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
    #[serde(default)]
    lineage: String,
    #[serde(default)]
    serial: u64,
    outputs: Option<BTreeMap<String, Value>>,
    /// Version 3 has the outputs in its first module.
    modules: Option<Vec<Module3>>,
}

#[derive(Deserialize)]
struct Module3 {
    outputs: Option<BTreeMap<String, Value>>,
}

impl std::fmt::Debug for Header {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Header").field("serial", &self.serial).finish_non_exhaustive()
    }
}

/// What a `terraform_remote_state` last read.
#[non_exhaustive]
pub struct RemoteRead {
    /// The name of its block, if that is in the root module and has one instance.
    pub block_in_root: Option<String>,
    pub backend: String,
    pub settings: Map<String, Value>,
    pub workspace: String,
}

/// An object that exists, and that the state has to learn of.
#[derive(PartialEq, Eq)]
#[cfg_attr(test, derive(Debug))]
#[non_exhaustive]
pub struct Import {
    pub address: String,
    pub id: String,
}

impl PulledState {
    /// An error says why the text is no state, and quotes nothing.
    pub fn read(json: &str) -> io::Result<Self> {
        let state = State::read("the state", json).map_err(io::Error::other)?;
        let header = serde_json::from_str(json).map_err(|_| io::Error::other("it is JSON of another shape"))?;
        Ok(Self { state: state.into(), header: Arc::new(header) })
    }

    fn outputs(&self) -> Option<&BTreeMap<String, Value>> {
        let of_version_3 = || self.header.modules.as_ref()?.first()?.outputs.as_ref();
        self.header.outputs.as_ref().or_else(of_version_3).filter(|outputs| !outputs.is_empty())
    }

    pub fn holds_something(&self) -> bool {
        self.state.resources().next().is_some() || self.outputs().is_some()
    }

    /// What all revisions of one state have in common.
    pub fn lineage(&self) -> &str {
        &self.header.lineage
    }

    /// Whether 0.11 pulled this from where a later release pulled `converted`. 0.11 may raise the serial as it reads.
    pub fn is_same_revision(&self, converted: &Self) -> bool {
        let rise = self.header.serial.checked_sub(converted.header.serial);
        self.lineage() == converted.lineage() && rise.is_some_and(|rise| rise <= 1)
    }

    pub fn is_readable_by_0_11(&self) -> bool {
        self.header.version == 3
    }

    /// Whether nothing in it shows that a later release has written it.
    pub fn may_be_from_0_11(&self) -> bool {
        self.state.writer != Some(Writer::Later)
    }

    /// Whether some resource is still in 0.11's form, which today's providers cannot all read.
    pub fn has_flat_resources(&self) -> bool {
        self.state.resources().any(|resource| !resource.is_data && resource.is_flat())
    }

    /// The providers that it knows by name alone, as before 0.13.
    pub fn providers_without_source(&self) -> BTreeSet<String> {
        let providers = self.state.resources().map(|resource| &resource.provider);
        providers.filter(|provider| provider.is_legacy).map(|provider| provider.name.clone()).collect()
    }

    /// Whether two states differ in no more than the values of attributes, which any refresh may change.
    pub fn has_form_of(&self, other: &Self) -> bool {
        let form = |state: &Self| {
            let resources = state.state.resources().filter(|resource| !resource.is_data || resource.is_flat());
            let of_instance = |resource: &Resource, instance: &Instance| {
                let attributes = (instance.schema_version, instance.attributes.is_flat(), instance.attributes.names());
                (instance.address_as(&resource.own_address()), resource.provider.address.clone(), attributes)
            };
            BTreeSet::from_iter(
                resources.flat_map(|resource| resource.instances.iter().map(move |each| of_instance(resource, each))),
            )
        };
        self.header.version == other.header.version && self.outputs() == other.outputs() && form(self) == form(other)
    }

    /// For a resource that has become `to`, of another type: each instance's old address, and how it is imported again.
    pub fn reimports(&self, from: &str, to: &str) -> Vec<(String, Import)> {
        let Some(resource) = self.state.resource(from) else { return Vec::new() };
        let new = to.strip_prefix(&super::module_prefix(&resource.calls)).unwrap_or(to);
        let reimport = |instance: &Instance| {
            let import = Import { address: instance.address_as(new), id: instance.attributes.id()? };
            Some((instance.address_as(&resource.own_address()), import))
        };
        resource.instances.iter().filter(|instance| !instance.is_deposed).filter_map(reimport).collect()
    }

    pub fn reads(&self) -> Vec<RemoteRead> {
        let readers =
            self.state.resources().filter(|resource| resource.is_data && resource.kind == "terraform_remote_state");
        let read = |resource: &Resource, instance: &Instance| {
            let all = instance.attributes.all();
            let text = |name: &str| all.get(name)?.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
            // 0.11 stored `"config.HASH.bucket": "a"`, and later releases `"config": { "value": { "bucket": "a" } }`.
            let flat = all.iter().filter_map(|(name, value)| {
                Some((name.strip_prefix("config.")?.rsplit('.').next()?.to_owned(), value.clone()))
            });
            let typed = all.get("config").and_then(|config| config["value"].as_object());
            let named = ["workspace", "environment"].into_iter().filter_map(text).find(|name| name != "default");
            let is_alone = resource.calls.is_empty() && resource.instances.len() == 1;
            Some(RemoteRead {
                block_in_root: is_alone.then(|| resource.name.clone()),
                backend: text("backend")?,
                settings: typed.cloned().unwrap_or_else(|| flat.collect()),
                workspace: named.unwrap_or("default".into()),
            })
        };
        readers.flat_map(|resource| resource.instances.iter().filter_map(move |each| read(resource, each))).collect()
    }

    /// Every string in it, so that a message can be cleared of them.
    pub fn texts(&self) -> Vec<String> {
        let instances = self.state.resources().flat_map(|resource| &resource.instances);
        let outputs = self.outputs().into_iter().flat_map(BTreeMap::values).map(|output| output["value"].clone());
        let mut pending =
            Vec::from_iter(instances.map(|instance| Value::Object(instance.attributes.all())).chain(outputs));
        let mut texts = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => texts.push(text),
                Value::Array(items) => pending.extend(items),
                Value::Object(entries) => pending.extend(entries.into_values()),
                _ => {}
            }
        }
        texts
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn with(mode: &str, kind: &str, module: &str, instances: Value) -> PulledState {
        let resource = json!({ "module": module, "mode": mode, "type": kind, "name": "a", "instances": instances });
        PulledState::read(&json!({ "version": 4, "resources": [resource] }).to_string()).unwrap()
    }

    #[test]
    fn another_value_is_no_other_form_but_a_new_attribute_or_schema_is() {
        let pet = |instance: Value| with("managed", "random_pet", "", json!([instance]));
        let stored = pet(json!({ "attributes": { "id": "a" } }));
        assert!(pet(json!({ "attributes": { "id": "b" } })).has_form_of(&stored));
        for changed in [
            json!({ "attributes": { "id": "a", "region": null } }),
            json!({ "attributes": { "id": "a" }, "schema_version": 1 }),
            json!({ "attributes": { "id": "a" }, "index_key": 0 }),
            json!({ "attributes_flat": { "id": "a" } }),
        ] {
            assert!(!pet(changed).has_form_of(&stored));
        }
    }

    #[test]
    fn each_instance_is_imported_again_under_its_own_keys() {
        let state =
            with("managed", "old", "module.m[\"eu\"]", json!([{ "index_key": 1, "attributes": { "id": "i" } }]));
        let import = Import { address: "module.m[\"eu\"].new.a[1]".into(), id: "i".into() };
        assert_eq!(state.reimports("module.m.old.a", "module.m.new.a"), [("module.m[\"eu\"].old.a[1]".into(), import)]);
    }

    #[test]
    fn a_remote_state_reads_the_same_in_both_forms() {
        let flat = json!({ "backend": "s3", "config.#": "1", "config.2093.key": "k", "workspace": "default", "environment": "prod" });
        let typed = json!({ "backend": "s3", "config": { "value": { "key": "k" } }, "workspace": "prod" });
        for instance in [json!({ "attributes_flat": flat }), json!({ "attributes": typed })] {
            let read = with("data", "terraform_remote_state", "", json!([instance])).reads().remove(0);
            assert_eq!(
                (read.block_in_root.as_deref(), &*read.workspace, &read.settings["key"]),
                (Some("a"), "prod", &json!("k"))
            );
        }
    }
}
