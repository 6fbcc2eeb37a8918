//! Reads version 3 of the state format, which 0.11 wrote, and version 4, which every later release writes.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Attributes, Instance, Provider, Resource, State, Writer, module_prefix};

/// The fields of both versions, so that the text is parsed once.
#[derive(Deserialize)]
struct File {
    version: Option<u64>,
    modules: Option<Vec<Module3>>,
    resources: Option<Vec<Resource4>>,
    /// Only `terraform show -json` has this.
    format_version: Option<IgnoredAny>,
    /// Only `.terraform/terraform.tfstate` has this, apart from old states that also hold resources.
    backend: Option<IgnoredAny>,
    /// Only a state that OpenTofu encrypted has this.
    encrypted_data: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Module3 {
    /// Starts with `root`.
    path: Vec<String>,
    /// Each key is like `aws_instance.web.2` or `data.aws_ami.base`.
    resources: Option<BTreeMap<String, Resource3>>,
}

#[derive(Deserialize)]
struct Resource3 {
    primary: Option<Instance3>,
    deposed: Option<Vec<Instance3>>,
    #[serde(default)]
    provider: String,
}

#[derive(Deserialize)]
struct Instance3 {
    attributes: Option<Box<RawValue>>,
    #[serde(default)]
    tainted: bool,
}

#[derive(Deserialize)]
struct Resource4 {
    #[serde(default)]
    module: String,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    name: String,
    #[serde(default)]
    provider: String,
    instances: Option<Vec<Instance4>>,
}

#[derive(Deserialize)]
struct Instance4 {
    index_key: Option<serde_json::Value>,
    #[serde(default)]
    schema_version: u64,
    status: Option<String>,
    deposed: Option<String>,
    attributes: Option<Box<RawValue>>,
    attributes_flat: Option<Box<RawValue>>,
}

impl State {
    /// An error says why the text is no state.
    pub fn read(label: &str, json: &str) -> Result<Self, String> {
        if json.trim().is_empty() {
            return Err("it is empty, which is what Terraform prints for a workspace with no state".into());
        }
        // The parser's own message may quote a value.
        let file: File = serde_json::from_str(json).map_err(|error| {
            let fault = if error.is_data() { "it is JSON of another shape" } else { "it is not JSON" };
            format!("{fault}, at line {}, column {}", error.line(), error.column())
        })?;
        let has_backend = file.backend.is_some();
        let (found, is_version_3): (Vec<Resource>, bool) = match file {
            File { encrypted_data: Some(_), .. } => return Err("it is encrypted; `state pull` decrypts it".into()),
            File { format_version: Some(_), .. } => return Err("it is the output of `terraform show -json`".into()),
            File { version: Some(3), modules: Some(modules), .. } => {
                (modules.into_iter().flat_map(resources_of_3).collect(), true)
            }
            File { version: Some(4), resources: Some(resources), .. } => {
                (resources.into_iter().map(resource_of_4).collect(), false)
            }
            File { version: Some(3), .. } if has_backend => (Vec::new(), true),
            File { version: Some(1 | 2), .. } => return Err("it is older than version 3; refresh it with 0.11".into()),
            _ => return Err("it is not a state of version 3 or 4".into()),
        };
        if has_backend && found.is_empty() {
            return Err("it holds only the settings of a backend".into());
        }
        let mut resources = BTreeMap::<String, Resource>::new();
        for mut resource in found.into_iter().filter(|resource| !resource.instances.is_empty()) {
            let instances = std::mem::take(&mut resource.instances);
            resources.entry(resource.address()).or_insert(resource).instances.extend(instances);
        }
        let instances = || resources.values().flat_map(|resource| &resource.instances);
        let has = |is_flat| instances().any(|instance| instance.attributes.is_flat() == is_flat);
        let writer = match (is_version_3 || has(true), has(false)) {
            (true, false) => Some(Writer::Old),
            (false, true) => Some(Writer::Later),
            _ => None,
        };
        Ok(Self { label: label.to_owned(), writer, is_known: true, is_carried: false, resources })
    }
}

/// One resource for each instance, as version 3 has them.
fn resources_of_3(module: Module3) -> impl Iterator<Item = Resource> {
    let calls: Vec<String> = module.path.into_iter().skip(1).collect();
    module.resources.into_iter().flatten().map(move |(key, stored)| {
        let mut words = key.strip_prefix("data.").unwrap_or(&key).split('.');
        let (kind, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let mut resource = Resource {
            calls: calls.clone(),
            is_data: key.starts_with("data."),
            kind: kind.to_owned(),
            name: name.to_owned(),
            provider: provider(&stored.provider, kind),
            instances: Vec::new(),
        };
        let index: Option<u64> = words.next().and_then(|index| index.parse().ok());
        let deposed = stored.deposed.into_iter().flatten().map(|instance| (instance, true));
        let all = stored.primary.map(|instance| (instance, false)).into_iter().chain(deposed);
        resource.instances.extend(all.map(|(instance, is_deposed)| Instance {
            module: module_prefix(&calls),
            key: index.map(|index| format!("[{index}]")).unwrap_or_default(),
            index,
            schema_version: 0,
            is_tainted: instance.tainted,
            is_deposed,
            attributes: Attributes::flat(instance.attributes),
        }));
        resource
    })
}

fn resource_of_4(stored: Resource4) -> Resource {
    let mut resource = Resource {
        calls: split_calls(&stored.module).0,
        is_data: stored.mode == "data",
        provider: provider(&stored.provider, &stored.kind),
        kind: stored.kind,
        name: stored.name,
        instances: Vec::new(),
    };
    let module = if stored.module.is_empty() { String::new() } else { stored.module + "." };
    resource.instances.extend(stored.instances.into_iter().flatten().map(|instance| Instance {
        module: module.clone(),
        key: instance.index_key.as_ref().map(|key| format!("[{key}]")).unwrap_or_default(),
        index: instance.index_key.and_then(|key| key.as_u64()),
        schema_version: instance.schema_version,
        is_tainted: instance.status.as_deref() == Some("tainted"),
        is_deposed: instance.deposed.is_some(),
        attributes: match instance.attributes_flat {
            Some(flat) => Attributes::flat(Some(flat)),
            None => Attributes::typed(instance.attributes),
        },
    }));
    resource
}

/// The names in `module.site["eu"].module.dns`, and whatever follows them.
fn split_calls(mut address: &str) -> (Vec<String>, &str) {
    let mut calls = Vec::new();
    while let Some(rest) = address.strip_prefix("module.") {
        let (name, mut rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        if let Some(key) = rest.strip_prefix('[') {
            // A key in quotes may hold a bracket or a dot of its own.
            let mut values = serde_json::Deserializer::from_str(key).into_iter::<IgnoredAny>();
            values.next();
            rest = key.get(values.byte_offset()..).and_then(|rest| rest.split_once(']')).map_or("", |(_, rest)| rest);
        }
        calls.push(name.to_owned());
        address = rest.strip_prefix('.').unwrap_or(rest);
    }
    (calls, address)
}

/// Reads `module.a.provider.aws.west` or `provider["registry.terraform.io/hashicorp/aws"].west`. Before 0.11 it was
/// just `aws.west`, or nothing for the provider that the resource's type implies.
fn provider(address: &str, kind: &str) -> Provider {
    let (calls, own) = split_calls(address);
    let (name, is_legacy) = match own.strip_prefix("provider[\"").and_then(|rest| rest.split('"').next()) {
        Some(source) => (source.rsplit('/').next(), source.rsplit('/').nth(1) == Some("-")),
        None if own.is_empty() => (kind.split('_').next(), true),
        None => (own.strip_prefix("provider.").unwrap_or(own).split('.').next(), true),
    };
    Provider { address: address.to_owned(), name: name.unwrap_or_default().to_owned(), is_legacy, calls }
}
