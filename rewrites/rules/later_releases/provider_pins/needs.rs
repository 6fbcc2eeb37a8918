//! What some modules need of a provider, and which of its releases have all of that.

use std::collections::BTreeMap;

use crate::analysis::{member_name, schema_key};
use crate::model::{Module, provider_name};
use crate::rules::prelude::*;
use crate::schema::{self, Release};

/// A type, such as `resource.aws_eip`, or one of its arguments or attributes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need<'a> {
    key: String,
    /// Such as `["ingress", "from_port"]`. Empty for the type itself.
    path: Vec<&'a str>,
    /// The code sets it, so it is not enough that it can be read.
    is_set: bool,
}

impl Need<'_> {
    fn is_met_by(&self, release: &'static Release) -> bool {
        match release.member_at(&self.key, &self.path) {
            Some(member) => !(self.is_set && member.read_only),
            None => self.path.is_empty() && release.get(&self.key).is_some(),
        }
    }

    /// Such as `aws_eip.vpc`.
    pub fn name(&self) -> String {
        [&[self.key.trim_start_matches("resource.")], &self.path[..]].concat().join(".")
    }
}

/// Each need that some embedded release meets, with the first place that has it. Others, such as `count`, tell nothing.
pub(super) struct Needs<'a> {
    provider: String,
    places: BTreeMap<Need<'a>, Node<'a>>,
}

impl<'a> Needs<'a> {
    pub fn of<'m>(provider: &str, modules: impl Iterator<Item = &'m Module<'a>>) -> Self
    where
        'a: 'm,
    {
        let mut needs = Self { provider: provider.to_owned(), places: BTreeMap::new() };
        for module in modules {
            let blocks = module.blocks(BlockKind::Provider).chain(module.resources_and_data()).map(Node::from);
            for block in blocks.filter(|block| provider_name(*block) == Some(provider)) {
                let Some(key) = schema_key(block) else { continue };
                needs.add_block(&key, block, &[]);
                let address = Address::declared_by(block).filter(|address| module.declaration(*address) == Some(block));
                let readers = address.map_or(&[][..], |address| module.references(address));
                for attribute in readers.iter().filter_map(|reader| reader.attribute()) {
                    needs.add(Need { key: key.clone(), path: vec![attribute.name()], is_set: false }, attribute.node());
                }
            }
        }
        needs.places.retain(|need, _| schema::releases(provider).any(|release| need.is_met_by(release)));
        needs
    }

    fn add(&mut self, need: Need<'a>, place: Node<'a>) {
        self.places.entry(need).or_insert(place);
    }

    fn add_block(&mut self, key: &str, item: Node<'a>, path: &[&'a str]) {
        self.add(Need { key: key.to_owned(), path: path.to_vec(), is_set: true }, item);
        let is_dynamic = item.block_kind() == BlockKind::Dynamic;
        let body = if is_dynamic { item.item("content") } else { Some(item).filter(|item| item.is(Kind::Block)) };
        for inner in body.into_iter().flat_map(Node::items) {
            self.add_block(key, inner, &[path, &[member_name(inner)]].concat());
        }
    }

    /// Something that no embedded schema of this major release has. A major with no schema lacks nothing.
    pub fn lacking_in(&self, major: u32) -> Option<(&Need<'a>, Node<'a>)> {
        let releases = || schema::releases(&self.provider).filter(|release| release.major == major);
        releases().next()?;
        let lacking = self.places.iter().find(|(need, _)| !releases().any(|release| need.is_met_by(release)));
        lacking.map(|(need, place)| (need, *place))
    }

    /// Whether the `provider` block has something that this major release is the first to insist on, as azurerm 2
    /// does on `features {}`.
    pub fn is_ready_for(&self, major: u32) -> bool {
        let is_required = |major: u32, need: &Need<'_>| {
            let mut releases = schema::releases(&self.provider).filter(|release| release.major == major);
            releases.any(|release| release.member_at(&need.key, &need.path).is_some_and(|member| member.required))
        };
        let mut settings = self.places.keys().filter(|need| need.key == "provider" && need.path.len() == 1);
        major > 0 && settings.any(|need| is_required(major, need) && !is_required(major - 1, need))
    }
}
