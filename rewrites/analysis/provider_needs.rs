//! What some modules need of a provider, and which of its releases have all of that.

use std::rc::Rc;

use super::{Analysis, member_name, schema_key};
use crate::model::{Address, Module, provider_name};
use crate::schema::{self, History, Release, ReleaseSet};
use crate::syntax::views::BlockKind;
use crate::syntax::{Kind, Node};

/// A type, such as `resource.aws_eip`, or one of its arguments or attributes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Need<'a> {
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

/// What one module needs of a provider.
#[derive(Default)]
pub(super) struct ModuleNeeds<'a> {
    /// For each set of releases, the first need that they alone meet, with its place.
    telling: Vec<(ReleaseSet, Need<'a>, Node<'a>)>,
    /// The names of the arguments and blocks in the `provider` blocks.
    settings: Vec<&'a str>,
}

pub(crate) struct Needs<'a> {
    releases: &'static [Release],
    modules: Vec<Rc<ModuleNeeds<'a>>>,
}

impl<'a> Analysis<'a> {
    pub fn provider_needs<'m>(&self, provider: &'a str, modules: impl Iterator<Item = &'m Module<'a>>) -> Needs<'a>
    where
        'a: 'm,
    {
        let mut known = self.provider_needs.borrow_mut();
        let of_module = |module: &Module<'a>| {
            known.entry((module.id, provider)).or_insert_with(|| ModuleNeeds::of(provider, module).into()).clone()
        };
        Needs { releases: schema::releases(provider).as_slice(), modules: modules.map(of_module).collect() }
    }
}

impl<'a> ModuleNeeds<'a> {
    fn of(provider: &str, module: &Module<'a>) -> Self {
        let mut needs = Self::default();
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
        needs
    }

    fn add(&mut self, Subject { key, history }: Subject<'_>, path: &[&'a str], is_set: bool, place: Node<'a>) {
        let met_by = history.releases_with(path, is_set);
        let known = self.telling.iter().position(|(releases, ..)| *releases == met_by);
        let is_earlier = |at: usize| {
            let other = &self.telling[at].1;
            (key, path, is_set) < (&other.key, &other.path, other.is_set)
        };
        // What no release has, such as `count`, tells nothing.
        if met_by != 0 && known.is_none_or(is_earlier) {
            known.map(|at| self.telling.swap_remove(at));
            self.telling.push((met_by, Need { key: key.to_owned(), path: path.to_vec(), is_set }, place));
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
}

impl<'a> Needs<'a> {
    /// Something that no embedded schema of this major release has. A major with no schema lacks nothing.
    pub fn lacking_in(&self, major: u32) -> Option<(&Need<'a>, Node<'a>)> {
        let of_major = release_set(self.releases.iter().map(|release| release.major == major));
        let all = self.modules.iter().flat_map(|module| &module.telling);
        let lacking = all.filter(|(met_by, ..)| of_major != 0 && met_by & of_major == 0);
        lacking.map(|(_, need, place)| (need, *place)).min_by_key(|(need, _)| *need)
    }

    /// Whether the `provider` block has something that this major release is the first to insist on, as azurerm 2
    /// does on `features {}`.
    pub fn is_ready_for(&self, major: u32) -> bool {
        let is_required = |major: u32, name: &str| {
            let mut releases = self.releases.iter().filter(|release| release.major == major);
            releases.any(|release| release.member_at("provider", &[name]).is_some_and(|member| member.required))
        };
        let mut settings = self.modules.iter().flat_map(|module| &module.settings);
        major > 0 && settings.any(|name| is_required(major, name) && !is_required(major - 1, name))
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
