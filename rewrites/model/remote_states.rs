//! Which root module's state each `terraform_remote_state` reads, where both are in the group.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Address, Model, Module, Reference};
use crate::syntax::views::{BlockKind, Step};
use crate::syntax::{Kind, Node, strings};

/// How many literals and references one setting is put together from. It ends a walk through locals that repeat.
const MOST_STEPS: usize = 200;
const LONGEST_SETTING: usize = 2048;

/// Where a root module's states are kept. All its workspaces have the one location.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StateLocation {
    File(PathBuf),
    /// The type of the backend, then the settings that name the state, such as the bucket and the key.
    Remote(Vec<String>),
}

/// The settings that together name a state.
pub(crate) fn naming_settings(backend: &str) -> Option<&'static [&'static str]> {
    Some(match backend {
        "s3" | "oss" => &["bucket", "key"],
        "gcs" => &["bucket", "prefix"],
        "azurerm" | "azure" => &["storage_account_name", "container_name", "key"],
        "consul" | "local" => &["path"],
        "http" => &["address"],
        "remote" => &["organization", "workspaces"],
        "atlas" => &["name"],
        _ => return None,
    })
}

/// Stands for `terraform.workspace` in a setting.
const ANY_WORKSPACE: &str = "\0";

/// The value of a naming setting in a `backend` block or a `config` map.
fn setting<'a>(settings: Node<'a>, name: &str) -> Option<Node<'a>> {
    let value = settings.argument(name)?;
    let inner = value.sole_child().filter(|_| value.is(Kind::Tuple)).unwrap_or(value);
    if name == "workspaces" { inner.argument("name").or(inner.argument("prefix")) } else { Some(value) }
}

/// Whether a setting may be left out, and is then empty.
fn is_optional(name: &str) -> bool {
    name == "prefix"
}

impl StateLocation {
    /// The location that a root's `backend` block gives, or the lack of one. A partial block gives none.
    pub fn of_root(folder: &Path, backend: Option<Node<'_>>) -> Option<Self> {
        let setting = |name: &str| match setting(backend?, name) {
            Some(value) => Some(value.literal()?.into_owned()),
            None => is_optional(name).then(String::new),
        };
        match backend.and_then(Node::first_label).unwrap_or("local") {
            "local" => Some(Self::file(folder, &setting("path").unwrap_or("terraform.tfstate".into()))),
            kind => {
                let settings = naming_settings(kind)?.iter().map(|name| setting(name));
                [Some(kind.to_owned())].into_iter().chain(settings).collect::<Option<_>>().map(Self::Remote)
            }
        }
    }

    /// A state file need not exist yet, so its path is resolved as text.
    fn file(folder: &Path, path: &str) -> Self {
        let mut resolved = PathBuf::new();
        for part in folder.join(path).components() {
            match part {
                Component::ParentDir => drop(resolved.pop()),
                part => resolved.push(part),
            }
        }
        // `net/terraform.tfstate.d/prod/terraform.tfstate` belongs to the root in `net`.
        let workspaces = resolved.ancestors().nth(2).filter(|above| above.ends_with("terraform.tfstate.d"));
        Self::File(workspaces.map_or(resolved.clone(), |above| above.with_file_name("terraform.tfstate")))
    }
}

/// The `backend` block among the top-level blocks of a module. An override file comes last, and wins.
pub(crate) fn backend_block<'a>(top_level: impl Iterator<Item = Node<'a>>) -> Option<Node<'a>> {
    let settings = top_level.filter(|block| block.block_kind() == BlockKind::Terraform);
    settings.flat_map(|block| block.items_of(BlockKind::Backend)).last()
}

#[derive(Default)]
pub(super) struct StateLinks<'a> {
    /// For each `terraform_remote_state` block, the roots that it may read.
    roots: FxHashMap<Node<'a>, Vec<usize>>,
    /// For a root and the name of one of its outputs, the steps that read that output.
    reads: FxHashMap<(usize, &'a str), Vec<Step<'a>>>,
}

impl<'a> Reference<'a> {
    /// The `.vpc` of `data.terraform_remote_state.net.vpc`, or of `data.terraform_remote_state.net.outputs.vpc`.
    pub fn remote_output(self) -> Option<Step<'a>> {
        let step = self.attribute().filter(|_| matches!(self.address, Address::Data("terraform_remote_state", _)))?;
        if step.is_named("outputs") { step.next().filter(|next| next.is_dot()) } else { Some(step) }
    }
}

impl<'a> Module<'a> {
    /// Its `data "terraform_remote_state"` blocks.
    pub fn remote_states(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks(BlockKind::Data).filter(|data| data.first_label() == Some("terraform_remote_state")).map(Node::from)
    }
}

impl<'a> Model<'a> {
    /// The roots in the group whose states a `terraform_remote_state` block reads. There are several if it is in a
    /// module whose callers give it different keys. There are none unless every state that it names is in the group.
    pub fn roots_read_by(&self, data: Node<'a>) -> impl Iterator<Item = &Module<'a>> {
        self.state_links().roots.get(&data).into_iter().flatten().map(|&id| &self.modules[id])
    }

    /// Whether a variable or a local helps to name the state, so that a value from outside the tree may name another.
    pub fn has_variable_location(&self, data: Node<'a>) -> bool {
        let backend = data.argument("backend").and_then(Node::literal).unwrap_or_default();
        let settings = naming_settings(&backend).into_iter().flatten();
        let mut parts = settings.filter_map(|name| setting(data.argument("config")?, name)).flat_map(Node::descendants);
        parts.any(|part| Reference::new(part).is_some())
    }

    /// The steps by which remote states read an output of a root module.
    pub fn remote_reads(&self, output: Node<'a>) -> &[Step<'a>] {
        let key = (output.module(), output.first_label().unwrap_or_default());
        self.state_links().reads.get(&key).map_or(&[], Vec::as_slice)
    }

    fn state_links(&self) -> &StateLinks<'a> {
        self.state_links.get_or_init(|| {
            let mut links = StateLinks::default();
            let mut readers = self.modules.iter().flat_map(Module::remote_states).peekable();
            let mut owners: FxHashMap<StateLocation, Vec<usize>> = FxHashMap::default();
            for root in self.modules.iter().filter(|module| module.may_be_root() && readers.peek().is_some()) {
                if let Some(location) = StateLocation::of_root(&root.outline.folder, backend_block(root.top_level())) {
                    owners.entry(location).or_default().push(root.id);
                }
            }
            for data in readers {
                let found: Option<Vec<_>> = self.locations_read_by(data).iter().map(|at| owners.get(at)).collect();
                let roots: Vec<usize> = found.into_iter().flatten().flatten().copied().collect();
                let references = Address::declared_by(data).map_or(&[][..], |own| self.module_of(data).references(own));
                for output in references.iter().filter_map(|reference| reference.remote_output()) {
                    roots.iter().for_each(|&root| links.reads.entry((root, output.name())).or_default().push(output));
                }
                links.roots.insert(data, roots);
            }
            links
        })
    }

    /// The states that a `terraform_remote_state` block names, with each value that the tree gives its variables.
    pub fn locations_read_by(&self, data: Node<'a>) -> Vec<StateLocation> {
        let backend = data.argument("backend").and_then(Node::literal).unwrap_or_default();
        let Some((names, config)) = naming_settings(&backend).zip(data.argument("config")) else { return Vec::new() };
        let mut settings = vec![vec![backend.to_string()]];
        for name in names {
            let texts = match setting(config, name) {
                Some(value) => self.texts(value, &mut { MOST_STEPS }).unwrap_or_default(),
                None => Vec::from_iter(is_optional(name).then(String::new)),
            };
            // S3 keeps the state of a workspace under `env:/NAME/KEY`.
            let own_key = |text: &String| Some(text.strip_prefix("env:/")?.split_once('/')?.1.to_owned());
            let texts = Vec::from_iter(texts.into_iter().map(|text| own_key(&text).unwrap_or(text)));
            let longer = |start: &Vec<String>| {
                Vec::from_iter(texts.iter().map(|text| [&start[..], std::slice::from_ref(text)].concat()))
            };
            settings = settings.iter().flat_map(longer).take(MOST_STEPS).collect();
        }
        // A relative path starts from where Terraform is run.
        let folder = &self.root_of(self.module_of(data)).outline.folder;
        let location = |settings: Vec<String>| match &*backend {
            "local" => StateLocation::file(folder, &settings[1]),
            _ => StateLocation::Remote(settings),
        };
        settings.into_iter().map(location).collect()
    }

    /// Every text that the tree gives an expression of literals, variables, locals and `path.module`.
    fn texts(&self, node: Node<'a>, steps_left: &mut usize) -> Option<Vec<String>> {
        *steps_left = steps_left.checked_sub(1)?;
        let node = node.as_interpolation().map_or(node, |part| part.inner()).unwrapped();
        let module = self.module_of(node);
        let is_path = |name| node.as_traversal().is_some_and(|path| path.is_exactly("path", name));
        let is_workspace = |name| node.as_traversal().is_some_and(|path| path.is_exactly("terraform", name));
        let mut texts = match Reference::new(node).filter(|reference| reference.is_whole()).map(|whole| whole.address) {
            Some(address @ Address::Variable(name)) => {
                let given = module.supplies(name).iter().map(|item| item.value());
                let each = given.chain(module.argument(address, "default")).map(|value| self.texts(value, steps_left));
                // `default = ""` names no state, and only says that a caller has to.
                let all = each.collect::<Option<Vec<_>>>()?.into_iter().flatten();
                all.filter(|text| !text.is_empty()).collect()
            }
            Some(address @ Address::Local(_)) => self.texts(module.declaration(address)?.value(), steps_left)?,
            _ if is_path("module") => vec![module.outline.folder.to_str()?.to_owned()],
            _ if is_path("root") || is_path("cwd") => vec![self.root_of(module).outline.folder.to_str()?.to_owned()],
            _ if node.is(Kind::Text) => vec![strings::decode(node).into_owned()],
            _ if is_workspace("workspace") || is_workspace("env") => vec![ANY_WORKSPACE.to_owned()],
            _ if node.is(Kind::Quoted) => node
                .children()
                .try_fold(vec![String::new()], |starts, part| joined(&starts, &self.texts(part, steps_left)?))?,
            _ if let Some(call) = node.call_of("format") => {
                let format = call.first_argument()?.literal()?;
                let mut pieces = format.split("%s").map(|piece| (!piece.contains('%')).then(|| vec![piece.to_owned()]));
                let mut arguments = call.arguments().skip(1);
                let first = pieces.next()??;
                pieces.try_fold(first, |starts, piece| {
                    joined(&joined(&starts, &self.texts(arguments.next()?, steps_left)?)?, &piece?)
                })?
            }
            _ => return None,
        };
        texts.sort();
        texts.dedup();
        Some(texts)
    }
}

/// Each start followed by each end.
fn joined(starts: &[String], ends: &[String]) -> Option<Vec<String>> {
    let all = starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
    Some(Vec::from_iter(all.take(MOST_STEPS))).filter(|all| all.iter().all(|text| text.len() <= LONGEST_SETTING))
}
