//! What some modules need of a provider, and which of its releases have all of that.

use crate::analysis::{member_name, schema_key};
use crate::model::{Module, provider_name};
use crate::rules::prelude::*;
use crate::schema::{self, History, Release, ReleaseSet};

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
    /// Such as `aws_eip.vpc`.
    pub fn name(&self) -> String {
        [&[self.key.trim_start_matches("resource.")], &self.path[..]].concat().join(".")
    }
}

/// The needs that some embedded releases meet and others do not. The rest, such as `count`, tell nothing.
pub(super) struct Needs<'a> {
    releases: &'static [Release],
    /// Each need, with the first place that has it and the releases that meet it.
    telling: Vec<(Need<'a>, Node<'a>, ReleaseSet)>,
    /// The names of the arguments and blocks in the `provider` blocks.
    settings: Vec<&'a str>,
}

impl<'a> Needs<'a> {
    pub fn of<'m>(provider: &str, modules: impl Iterator<Item = &'m Module<'a>>) -> Self
    where
        'a: 'm,
    {
        let mut needs =
            Self { releases: schema::releases(provider).as_slice(), telling: Vec::new(), settings: Vec::new() };
        for module in modules {
            let blocks = module.blocks(BlockKind::Provider).chain(module.resources_and_data()).map(Node::from);
            for block in blocks.filter(|block| provider_name(*block) == Some(provider)) {
                let Some(key) = schema_key(block) else { continue };
                let Some(history) = schema::history(provider, &key) else { continue };
                let subject = Subject { key: &key, history };
                needs.add_block(subject, block, &mut Vec::new());
                if block.block_kind() == BlockKind::Provider {
                    needs.settings.extend(block.items().map(member_name));
                }
                let address = Address::declared_by(block).filter(|address| module.declaration(*address) == Some(block));
                let readers = address.map_or(&[][..], |address| module.references(address));
                for attribute in readers.iter().filter_map(|reader| reader.attribute()) {
                    needs.add(subject, &[attribute.name()], false, attribute.node());
                }
            }
        }
        needs.telling.sort_by(|a, b| a.0.cmp(&b.0));
        needs
    }

    fn add(&mut self, subject: Subject<'_>, path: &[&'a str], is_set: bool, place: Node<'a>) {
        let met_by = subject.history.releases_with(path, is_set);
        if met_by != 0 && met_by.count_ones() as usize != self.releases.len() {
            self.telling.push((Need { key: subject.key.to_owned(), path: path.to_vec(), is_set }, place, met_by));
        }
    }

    fn add_block(&mut self, subject: Subject<'_>, item: Node<'a>, path: &mut Vec<&'a str>) {
        self.add(subject, path, true, item);
        let is_dynamic = item.block_kind() == BlockKind::Dynamic;
        let body = if is_dynamic { item.item("content") } else { Some(item).filter(|item| item.is(Kind::Block)) };
        for inner in body.into_iter().flat_map(Node::items) {
            path.push(member_name(inner));
            self.add_block(subject, inner, path);
            path.pop();
        }
    }

    /// Something that no embedded schema of this major release has. A major with no schema lacks nothing.
    pub fn lacking_in(&self, major: u32) -> Option<(&Need<'a>, Node<'a>)> {
        let of_major = release_set(self.releases.iter().map(|release| release.major == major));
        let lacking = self.telling.iter().find(|(.., met_by)| of_major != 0 && met_by & of_major == 0);
        lacking.map(|(need, place, _)| (need, *place))
    }

    /// Whether the `provider` block has something that this major release is the first to insist on, as azurerm 2
    /// does on `features {}`.
    pub fn is_ready_for(&self, major: u32) -> bool {
        let is_required = |major: u32, name: &str| {
            let mut releases = self.releases.iter().filter(|release| release.major == major);
            releases.any(|release| release.member_at("provider", &[name]).is_some_and(|member| member.required))
        };
        major > 0 && self.settings.iter().any(|name| is_required(major, name) && !is_required(major - 1, name))
    }
}

/// A type, such as `resource.aws_eip`, with what each release has of it.
#[derive(Clone, Copy)]
struct Subject<'s> {
    key: &'s str,
    history: History,
}

fn release_set(is_member: impl Iterator<Item = bool>) -> ReleaseSet {
    is_member.enumerate().map(|(position, is_member)| ReleaseSet::from(is_member) << position).sum()
}
