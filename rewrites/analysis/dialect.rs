//! Decides whether a module's text has 0.11's meaning or a later one.

use rustc_hash::FxHashSet;

use super::providers::majors_past_0_11;
use super::{Analysis, functions};
use crate::legacy::flaws;
use crate::model::version::Version;
use crate::model::{Address, File, Module};
use crate::syntax::views::{BlockKind, Place};
use crate::syntax::{Format, Kind, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Written for 0.11.
    Old,
    /// It has new syntax, such as `name = var.name`, and also some that 0.12 rejects, such as `tags { ... }`. So no later
    /// release has run it, and 0.11 wrote its state.
    HalfMigrated,
    /// It has both styles, and nothing shows which release last ran it.
    Unclear,
    /// Written for 0.12 or later.
    #[default]
    New,
}

/// A module's dialect, and what tells the expressions of a mixed module apart.
#[derive(Debug, Default)]
pub(crate) struct DialectFacts {
    pub dialect: Dialect,
    /// In an unclear module, only the expressions that are still written as `"${x}"` are in doubt.
    pub is_mostly_new: bool,
    /// Its configuration is migrated, and only the tfvars files that may be changed are 0.11's.
    pub is_values_only: bool,
    /// The files that it shares with a module for a later release, which were migrated together with that module.
    pub migrated_documents: FxHashSet<usize>,
    /// In a half-migrated module, the arguments that look old but were edited for a later release, such as
    /// `ports = "${toset(var.ports)}"`.
    pub newer_arguments: FxHashSet<String>,
}

/// Whose meaning one expression has. In a module that mixes both styles, it differs from line to line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Era {
    Old,
    Unsure,
    New,
}

impl Dialect {
    pub fn is_old(self) -> bool {
        self == Self::Old
    }
}

impl<'a> Analysis<'a> {
    pub fn dialect(&self, module: &Module<'_>) -> Dialect {
        self.dialects[module.id].dialect
    }

    pub fn era(&self, node: Node<'a>) -> Era {
        let is_literal = |node: Node<'_>| {
            node.is_item()
                || node.is_braces()
                || matches!(node.kind(), Kind::Tuple | Kind::Bool | Kind::Number | Kind::Name)
        };
        let facts = self.dialects[node.module()];
        let is_edited = || argument_key(node).is_some_and(|key| facts.newer_arguments.contains(&key));
        match facts.dialect {
            Dialect::HalfMigrated if !facts.newer_arguments.is_empty() && is_edited() => Era::Unsure,
            _ if node.tree.has_legacy_strings && node.ancestors().any(Node::is_legacy_string) => Era::Old,
            _ if facts.migrated_documents.contains(&node.tree.document) => Era::New,
            _ if facts.is_values_only && self.model.file_of(node).is_locked => Era::New,
            Dialect::Old => Era::Old,
            Dialect::HalfMigrated => {
                let marked = node.in_template() || node.sole_interpolation().is_some();
                let is_untouched = || node.ancestors().all(|outer| outer.is_string() || is_literal(outer));
                if marked || is_untouched() { Era::Old } else { Era::Unsure }
            }
            Dialect::Unclear
                if facts.is_mostly_new && !node.ancestors().any(|outer| outer.sole_interpolation().is_some()) =>
            {
                Era::New
            }
            Dialect::Unclear => Era::Unsure,
            Dialect::New => Era::New,
        }
    }
}

/// The dialect of every module. `newer_nearby` says that most modules around declare a later release.
pub(crate) fn detect<'a>(analysis: &Analysis<'a>, newer_nearby: bool) -> Vec<Dialect> {
    let mut own: Vec<Option<Dialect>> =
        analysis.model.modules.iter().map(|module| own_evidence(analysis, module)).collect();
    heed_newer_callers(analysis, &mut own);
    let is_old = |dialect: &Dialect| matches!(dialect, Dialect::Old | Dialect::HalfMigrated);
    // A module that holds only literals, such as `variable "a" { default = true }`, shows no dialect. It takes that of
    // the other modules in its group.
    let fallback = match (own.iter().flatten().any(is_old), own.iter().flatten().next()) {
        (true, _) => Dialect::Old,
        (false, Some(_)) => Dialect::New,
        (false, None) if newer_nearby => Dialect::Unclear,
        (false, None) => Dialect::Old,
    };
    // If such a module calls newer ones, it may be 0.11 code that was left behind when they were migrated.
    let is_left_behind = |module: &Module<'a>| {
        fallback == Dialect::New && !module.outline.sources.is_empty() && !passes_objects(analysis, module)
    };
    let guess = |module| if is_left_behind(module) { Dialect::Unclear } else { fallback };
    own.into_iter()
        .zip(&analysis.model.modules)
        .map(|(dialect, module)| analysis.dialect_by_states(module, dialect.unwrap_or_else(|| guess(module))))
        .collect()
}

/// Whether a module gives a value to a variable of `type = object({ ... })`, which no migration writes.
fn passes_objects<'a>(analysis: &Analysis<'a>, module: &Module<'a>) -> bool {
    let arguments = module.blocks(BlockKind::Module).flat_map(|call| call.items());
    let mut types = arguments.filter_map(|argument| analysis.model.variable_set_by(argument)?.argument("type"));
    types.any(|ty| ty.descendants().any(|part| part.is_call("object")))
}

/// `"${7 / 2}"` is valid in 0.12 too. If only newer root modules call the module that holds it, it may have been 3.5
/// for years. Their lock files prove that; their `required_version` or their syntax only makes it likely.
fn heed_newer_callers<'a>(analysis: &Analysis<'a>, dialects: &mut [Option<Dialect>]) {
    let called_from_elsewhere = |is_proof: &dyn Fn(&Module<'a>) -> bool| {
        let unproven = analysis.model.modules.iter().filter(|module| module.may_be_root() && !is_proof(module));
        analysis.model.reachable(unproven).into_iter().map(|module| module.id).collect::<FxHashSet<usize>>()
    };
    let without_lock = called_from_elsewhere(&|root| root.outline.has_lock_file);
    // No later release has run a root that calls something which 0.12 rejects.
    let is_rejected = vec![std::cell::OnceCell::new(); dialects.len()];
    let may_have_run = |root: &Module<'a>| {
        let is_unmigrated = |module: &Module<'a>| {
            matches!(dialects[module.id], Some(Dialect::Old | Dialect::HalfMigrated))
                && *is_rejected[module.id].get_or_init(|| needs_0_11(analysis, module))
        };
        dialects[root.id] == Some(Dialect::New) && !analysis.model.reachable([root]).into_iter().any(is_unmigrated)
    };
    let has_old_module = dialects.contains(&Some(Dialect::Old));
    let without_mark = called_from_elsewhere(&|root| is_marked_newer(root) || (has_old_module && may_have_run(root)));
    for module in
        analysis.model.modules.iter().filter(|module| !module.may_be_root() && !without_mark.contains(&module.id))
    {
        let is_run_by_a_root = || analysis.model.root_of(module).may_be_root();
        // A root that was only just migrated has not run the download yet.
        if module.outline.is_fetched_by_0_11 && without_lock.contains(&module.id) {
            dialects[module.id].get_or_insert(Dialect::Old);
        } else if dialects[module.id] == Some(Dialect::Old) && is_run_by_a_root() && !needs_0_11(analysis, module) {
            dialects[module.id] = Some(if without_lock.contains(&module.id) { Dialect::Unclear } else { Dialect::New });
        }
    }
}

/// What follows a `required_version` that tflift writes into a module with no new syntax, as after `--only RULE`. Without
/// it, someone has only raised the constraint. Later releases of tflift look for these very words.
pub(crate) const MIGRATED: &str = " # tflift has kept 0.11's values";

pub(crate) fn is_remarked_on(pin: Node<'_>) -> bool {
    pin.tree.text[pin.end()..].starts_with(MIGRATED)
}

/// Whether a module's HCL has old style, and nothing that 0.11 would reject.
pub(crate) fn is_wholly_old_style(module: &Module<'_>) -> bool {
    let in_hcl = module.configuration().filter(|file| !file.is_json);
    let mut strings = in_hcl.flat_map(|file| file.root.tree.nodes(module.id, |kind| kind == Kind::Quoted));
    !has_new_syntax(module) && strings.any(is_old_style)
}

fn has_new_syntax(module: &Module<'_>) -> bool {
    module.configuration().any(|file| file.root.tree.has_new_syntax)
        || module.function_calls().any(|call| functions::is_newer(call.name()))
        || module.required_providers().flat_map(Node::items).any(|entry| entry.value().is_braces())
        || module.blocks(BlockKind::Variable).any(|block| block.item("validation").is_some())
}

pub(crate) fn is_marked_newer(module: &Module<'_>) -> bool {
    module.outline.has_lock_file || module.required_version().is_some_and(|allowed| allowed.excludes_0_11())
}

pub(super) fn needs_0_11<'a>(analysis: &Analysis<'a>, module: &Module<'a>) -> bool {
    module.required_version().is_some_and(|allowed| !allowed.reaches(Version::V0_12))
        || module.configuration().any(|file| is_rejected_by_0_12(analysis, file))
}

/// The arguments whose `"${...}"` holds something that 0.11 never had, each by its declaration and name.
pub(crate) fn newer_arguments(module: &Module<'_>) -> FxHashSet<String> {
    let is_newer = |node: &Node<'_>| node.in_template() && (!node.is(Kind::Call) || functions::is_newer(node.name()));
    let candidates =
        module.nodes(|kind| matches!(kind, Kind::Call | Kind::Object | Kind::Tuple | Kind::For | Kind::Null));
    candidates.filter(is_newer).filter_map(argument_key).collect()
}

/// Whether old style is a rare habit in a large module, and says nothing of the expressions around it.
pub(crate) fn is_mostly_new(module: &Module<'_>) -> bool {
    let old = module.nodes(|kind| kind == Kind::Quoted).filter(|quoted| is_old_style(*quoted)).count();
    let new = module.nodes(|kind| kind == Kind::Traversal).filter(|reference| !reference.in_template()).count();
    new >= 20 * old.max(2)
}

/// Names the argument that holds a node in a way that edits do not change.
fn argument_key(node: Node<'_>) -> Option<String> {
    let argument = node.ancestors().find(|outer| outer.is_item() && !outer.in_template())?;
    Some(format!("{} {}", Address::around(argument)?, argument.name()))
}

fn own_evidence<'a>(analysis: &Analysis<'a>, module: &Module<'a>) -> Option<Dialect> {
    let declared = module.required_version();
    let is_rejected = || module.configuration().any(|file| is_rejected_by_0_12(analysis, file));
    let has_old_style = || {
        module.nodes(|kind| kind == Kind::Quoted).any(is_old_style)
            || declared.is_some_and(|allowed| !allowed.reaches_major(1))
    };
    if is_marked_newer(module) {
        // Someone may have raised the constraint first, and migrated nothing.
        let has_only_the_constraint = !module.outline.has_lock_file
            && declared.is_some_and(|allowed| allowed.lowest < Version::V0_13)
            && !module.required_versions().any(is_remarked_on)
            && is_wholly_old_style(module);
        let is_unmigrated =
            has_only_the_constraint || (module.nodes(|kind| kind == Kind::Quoted).any(is_old_style) && is_rejected());
        return Some(if is_unmigrated { Dialect::Unclear } else { Dialect::New });
    }
    // 0.11 took JSON's `null`, but it was rarely written then. So it counts unless the module's HCL has old style.
    let has_telling_null = || {
        let is_in_hcl = |quoted: &Node<'a>| !analysis.model.file_of(*quoted).is_json;
        module.configuration().any(|file| file.root.tree.is_new_only_for_null)
            && !module.nodes(|kind| kind == Kind::Quoted).filter(is_in_hcl).any(is_old_style)
    };
    let is_all_json = module.configuration().all(|file| file.root.is_childless() || file.is_json);
    // JSON has to write every expression as `"${x}"`, so there that style is no sign of 0.11.
    let is_newer_json = || has_new_syntax(module) || has_outgrown_0_11(module) || has_newer_json(module);
    if is_all_json && is_newer_json() && !needs_0_11(analysis, module) {
        return Some(Dialect::New);
    }
    match (has_new_syntax(module) || has_telling_null(), has_old_style()) {
        (false, true) if has_late_type(module) && !needs_0_11(analysis, module) => Some(Dialect::Unclear),
        (false, true) => Some(Dialect::Old),
        (false, false) if is_rejected() => Some(Dialect::Old),
        (false, false) => by_providers(module),
        (true, true) if needs_0_11(analysis, module) => Some(Dialect::HalfMigrated),
        (true, true) if has_outgrown_0_11(module) || counts_a_module(analysis, module) => Some(Dialect::New),
        (true, true) => Some(Dialect::Unclear),
        (true, false) => Some(Dialect::New),
    }
}

/// Whether a JSON module has a `for_each`, or a type such as `"set(string)"`.
fn has_newer_json(module: &Module<'_>) -> bool {
    let mut types = module.blocks(BlockKind::Variable).filter_map(|variable| variable.argument("type"));
    module.resources_and_data().any(|block| block.item("for_each").is_some())
        || types.any(|ty| !matches!(ty.name(), "string" | "list" | "map"))
}

/// Whether it uses a type such as `aws_s3_bucket_acl`, which came years after the last provider that 0.11 could run.
/// A type of the very next major release shows nothing, since the embedded schema may not be the last of its own.
fn has_late_type(module: &Module<'_>) -> bool {
    module.resources_and_data().any(|block| majors_past_0_11(block.node(), None) > 1)
}

/// The dialect of a module in neither style, if it needs a provider that 0.11 could not run.
fn by_providers(module: &Module<'_>) -> Option<Dialect> {
    let of_block = |block: Node<'_>| {
        let arguments = block.items().map(|item| majors_past_0_11(block, Some(item.name())));
        arguments.fold(majors_past_0_11(block, None), u32::max)
    };
    match module.resources_and_data().map(Node::from).map(of_block).max()? {
        0 => None,
        1 => Some(Dialect::Unclear),
        _ => Some(Dialect::New),
    }
}

/// Whether a module has what no migration writes, because 0.11's state has no place for it or 0.11's values could not
/// fit it: `for_each` on a resource, a `moved` block, `type = object({ ... })`, or a check of values that came with 0.13
/// or later. It was then developed on a later release.
pub(super) fn has_outgrown_0_11(module: &Module<'_>) -> bool {
    module.top_level().any(|block| match block.block_kind() {
        BlockKind::Resource | BlockKind::Module | BlockKind::Data | BlockKind::Output => {
            let is_check = |item: Node<'_>| matches!(item.name(), "precondition" | "postcondition");
            let checks = if block.block_kind() == BlockKind::Output { Some(block) } else { block.item("lifecycle") };
            block.argument("for_each").is_some_and(|value| !value.is_string())
                || checks.is_some_and(|checks| checks.items().any(is_check))
        }
        BlockKind::Moved | BlockKind::Import | BlockKind::Removed => true,
        BlockKind::Variable => {
            block.argument("type").is_some_and(|ty| ty.descendants().any(|part| part.is_call("object")))
                || block
                    .items()
                    .any(|item| matches!(item.name(), "validation" | "nullable" | "sensitive" | "ephemeral"))
        }
        _ => matches!(block.name(), "check" | "ephemeral"),
    })
}

/// Whether a module's call has the `count` that came with 0.13. In 0.11 that name could only set a variable.
fn counts_a_module<'a>(analysis: &Analysis<'a>, module: &Module<'a>) -> bool {
    module.blocks(BlockKind::Module).filter(|call| call.item("count").is_some()).any(|call| {
        analysis.model.callee(call).is_some_and(|callee| callee.declaration(Address::Variable("count")).is_none())
    })
}

/// A whole value in `"${...}"`, or a type in quotes.
fn is_old_style(quoted: Node<'_>) -> bool {
    match quoted.place() {
        Place::Key(_) => false,
        Place::Value(item) if item.is_named("type") && item.owner_kind() == Some(BlockKind::Variable) => true,
        _ => quoted.sole_interpolation().is_some(),
    }
}

fn is_rejected_by_0_12<'a>(analysis: &Analysis<'a>, file: &File<'a>) -> bool {
    let has_wrong_form = |item: Node<'a>| {
        let is_argument = matches!(item.owner_kind(), Some(BlockKind::Locals | BlockKind::Module));
        match analysis.member(item) {
            Some(member) if item.is(Kind::Block) => !member.takes_blocks(),
            Some(member) => member.is_block,
            None => item.is(Kind::Block) && is_argument,
        }
    };
    let mut items = file.root.tree.nodes(file.root.module(), |kind| matches!(kind, Kind::Attribute | Kind::Block));
    !file.is_json && (!flaws::find(file.root, Format::Configuration).is_empty() || items.any(has_wrong_form))
}
