//! Reads the output of `terraform providers schema -json`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{BlockSchema, Member, Type};

/// Schemas that the user gave. They are leaked, to be used as the embedded ones are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supplied {
    /// By the provider's name, then by the same keys as an embedded release.
    providers: BTreeMap<String, BTreeMap<String, &'static BlockSchema>>,
}

impl Supplied {
    pub fn add(&mut self, json: &str) -> serde_json::Result<()> {
        let document: Document = serde_json::from_str(json)?;
        for (address, schemas) in document.provider_schemas {
            let name = address.rsplit('/').next().unwrap_or(&address);
            let keyed = |prefix: &'static str, schemas: BTreeMap<String, Schema>| {
                schemas.into_iter().map(move |(name, schema)| (format!("{prefix}.{name}"), schema))
            };
            let all = keyed("resource", schemas.resource_schemas)
                .chain(keyed("data", schemas.data_source_schemas))
                .chain(schemas.provider.map(|schema| ("provider".to_owned(), schema)));
            self.providers
                .entry(name.to_owned())
                .or_default()
                .extend(all.map(|(key, schema)| (key, block(schema.block))));
        }
        Ok(())
    }

    pub fn get(&self, provider: &str, key: &str) -> Option<&'static BlockSchema> {
        self.providers.get(provider)?.get(key).copied()
    }
}

#[derive(Deserialize)]
struct Document {
    provider_schemas: BTreeMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    provider: Option<Schema>,
    resource_schemas: BTreeMap<String, Schema>,
    data_source_schemas: BTreeMap<String, Schema>,
}

/// A resource's schema, or a nested block type's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Schema {
    block: Body,
    nesting_mode: String,
    min_items: u64,
    max_items: u64,
}

/// A block, or an attribute's nested type.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    attributes: BTreeMap<String, Attribute>,
    block_types: BTreeMap<String, Schema>,
    nesting_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    r#type: Value,
    nested_type: Option<Body>,
    required: bool,
    optional: bool,
    computed: bool,
    sensitive: bool,
}

fn block(body: Body) -> &'static BlockSchema {
    let attributes = body.attributes.into_iter().map(|(name, attribute)| {
        let nested = |body: Body| collection(&body.nesting_mode.clone(), Type::of_object(block(body)));
        let is_nested_attribute = attribute.nested_type.is_some();
        let ty = attribute.nested_type.map_or_else(|| constraint(&attribute.r#type), nested);
        Member {
            is_nested_attribute,
            required: attribute.required,
            read_only: attribute.computed && !attribute.optional,
            sensitive: attribute.sensitive,
            ..member(name, ty)
        }
    });
    let blocks = body.block_types.into_iter().map(|(name, schema)| Member {
        is_block: true,
        required: schema.min_items > 0,
        at_most_one: schema.max_items == 1,
        ..member(name, collection(&schema.nesting_mode, Type::of_object(block(schema.block))))
    });
    leak(attributes.chain(blocks).collect())
}

fn constraint(ty: &Value) -> Type {
    match (ty.as_str(), ty[0].as_str(), &ty[1]) {
        (Some("string"), ..) => Type::STRING,
        (Some("number"), ..) => Type::NUMBER,
        (Some("bool"), ..) => Type::BOOL,
        (_, Some("object"), Value::Object(fields)) => {
            Type::of_object(leak(fields.iter().map(|(name, ty)| member(name.clone(), constraint(ty))).collect()))
        }
        (_, Some(kind @ ("list" | "set" | "map")), element) => collection(kind, constraint(element)),
        _ => Type::ANY,
    }
}

fn collection(kind: &str, element: Type) -> Type {
    match kind {
        "list" => element.list(),
        "set" => element.set(),
        "map" => element.map(),
        _ => element,
    }
}

fn member(name: String, ty: Type) -> Member {
    Member {
        name: name.leak(),
        ty,
        is_block: false,
        is_nested_attribute: false,
        required: false,
        read_only: false,
        sensitive: false,
        at_most_one: false,
        deprecated: false,
        reshaped_in: None,
    }
}

fn leak(mut members: Vec<Member>) -> &'static BlockSchema {
    members.sort_by_key(|member| member.name);
    Box::leak(Box::new(BlockSchema::new(members, false)))
}
