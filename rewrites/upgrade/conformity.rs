//! Reports each type, argument and attribute that the new release's schema still refuses once the recipes have run.
//! So an argument that no recipe knows of gets a finding too.

use rustc_hash::FxHashMap;

use super::ignore_changes;
use super::misfit::{Misfit, misfit};
use super::order::{Order, makes_instances, order_use};
use super::reads::{self, Read};
use super::references;
use super::route::Crossing;
use super::sites::{Site, Standing, Upgraded, items_named, upgraded_blocks};
use super::terms::Term;
use crate::analysis::member_name;
use crate::pass::prelude::*;
use crate::recipes::{Level, Operation, Recipe, Subject};
use crate::schema::{self, BlockSchema, Member, Release, Shape, Type};

pub(crate) const PASS: Pass = Pass {
    name: "provider-schema",
    scope: Scope::Any,
    run,
    explanation: "Reports what a provider's new release refuses and `--providers` could not rewrite.

It compares the upgraded code with the schema of the release asked for: types, arguments, blocks,
references and `ignore_changes`. So whatever that release drops, retypes, requires or makes read-only has a
finding at its line, even where no recipe knows what to write instead.",
    example: r#"
# With --providers latest
resource "aws_simpledb_domain" "users" {
  name = "users"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for upgraded in upgraded_blocks(cx) {
        let check = Check { cx, upgraded: &upgraded };
        match upgraded.upgrade.target.get(&upgraded.key) {
            Some(schema) => {
                check.block(upgraded.top(), schema, &mut Vec::new());
                check.ignored_changes();
                reads::of_block(cx, upgraded.block).into_iter().for_each(|read| check.read(read, &mut Vec::new()));
            }
            None => check.missing_type(),
        }
    }
}

struct Check<'k, 'c, 'a> {
    cx: &'k Context<'c, 'a>,
    upgraded: &'k Upgraded<'a>,
}

impl<'a> Check<'_, '_, 'a> {
    fn report(&self, origin: impl Into<Node<'a>>, message: String) {
        let upgrade = self.upgraded.upgrade;
        self.cx.propose(Report::new(
            AnyDialect,
            origin,
            format!("{} {}: {message}", upgrade.provider, upgrade.target.major),
        ));
    }

    fn member(&self, release: &'static Release, path: &[&str]) -> Option<&'static Member> {
        release.member_at(&self.upgraded.key, path)
    }

    /// Whether something that the target lacks is gone, as opposed to newer than its schema or only in google-beta.
    fn is_gone(&self, is_in: impl Fn(&'static Release) -> bool) -> bool {
        let upgrade = self.upgraded.upgrade;
        upgrade.earlier_releases().any(is_in)
            || (upgrade.crossing(upgrade.target.major) == Crossing::Yes && !upgrade.is_beta())
    }

    /// The recipes that have already reported a place with a message of their own, so that it needs no second finding.
    fn explaining(&self) -> impl Iterator<Item = &Recipe> {
        let is_note = |recipe: &Recipe| {
            matches!(recipe.operation, Operation::Report { level: Level::Note, .. } | Operation::Harmless { .. })
        };
        self.upgraded.recipes().filter(move |recipe| recipe.message.is_some() && !is_note(recipe))
    }

    /// Whether a recipe has settled a place, so that the schema check can pass over it. A recipe that does not apply
    /// still has if its condition reads `beta` and the provider is google-beta, which kept what google lost, or if
    /// an earlier run left its TODO in this block.
    fn has_spoken(&self, recipe: &Recipe, standing: Standing) -> bool {
        let is_in_beta = self.upgraded.upgrade.is_beta() && mentions(recipe, "beta", &[]);
        standing != Standing::Void || is_in_beta || self.has_todo_of(recipe)
    }

    fn has_todo_of(&self, recipe: &Recipe) -> bool {
        let is_here = |item: Node<'a>| item.top_level() == self.upgraded.block;
        self.cx.todos(super::UPGRADE.name).any(|todo| todo.item.is_some_and(is_here) && todo.ids.contains(&recipe.id))
    }

    /// Whether the code may be for a release before the oldest schema, so that no schema shows what it accepted.
    fn may_predate_schemas(&self) -> bool {
        self.cx.dialect().is_old() && self.upgraded.key != "provider"
    }

    fn missing_type(&self) {
        let (cx, upgraded) = (self.cx, self.upgraded);
        let is_on_type = |recipe: &&Recipe| {
            matches!(
                recipe.operation,
                Operation::Report { subject: Subject::Block, .. } | Operation::ReplaceType { .. }
            )
        };
        let mut recipes = self.explaining().filter(is_on_type).filter(|recipe| recipe.inside.is_empty());
        if self.is_gone(|release| release.get(&upgraded.key).is_some())
            && !recipes.any(|recipe| self.has_spoken(recipe, upgraded.standing(cx, recipe, upgraded.top(), |_| false)))
        {
            let state = if upgraded.block.block_kind() == BlockKind::Resource {
                ", and `terraform state rm` this one"
            } else {
                ""
            };
            self.report(
                upgraded.block,
                format!("{} is gone; write what its upgrade guide names instead{state}", upgraded.type_name()),
            );
        }
    }

    fn block(&self, site: Site<'a>, schema: &'static BlockSchema, path: &mut Vec<&'a str>) {
        let meta = schema::built_in(if self.upgraded.key == "provider" { "meta.provider" } else { "meta.resource" });
        let is_meta = |name| path.is_empty() && meta.is_some_and(|meta| meta.get(name).is_some());
        let items: Vec<_> = site.braces.items().filter(|item| !is_meta(item.name())).collect();
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for item in items {
            let name = member_name(item);
            let count = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let is_repeated = *count == 2 && items_named(site.braces, name).take(2).all(|block| block.is_named(name));
            path.push(name);
            if let Some(problem) =
                self.problem(item, schema.get(name), path, is_repeated).filter(|_| !self.is_explained(site, item, path))
            {
                self.report(item, format!("`{}` of {} {problem}", path.join("."), self.upgraded.type_name()));
            } else if let Some(inner) = schema.get(name).and_then(|member| member.ty.object()) {
                Site::inside(item).into_iter().for_each(|site| self.block(site, inner, path));
            }
            path.pop();
        }
        if self.upgraded.is_declaration(self.cx) {
            schema.members.iter().filter(|member| member.required).for_each(|member| self.required(site, member, path));
        }
    }

    fn problem(
        &self,
        item: Node<'a>,
        member: Option<&'static Member>,
        path: &[&str],
        is_repeated: bool,
    ) -> Option<String> {
        let Some(member) = member else {
            return self
                .is_gone(|release| self.member(release, path).is_some())
                .then(|| "is gone; remove it, or write what the upgrade guide names instead".into());
        };
        let earlier = || self.upgraded.upgrade.earlier_releases().filter_map(|release| self.member(release, path));
        // An argument that no earlier release accepted either was a mistake before the upgrade.
        let was_different = || {
            earlier().any(|old| {
                old.read_only != member.read_only || old.is_block != member.is_block || !same_type(old.ty, member.ty)
            })
        };
        if is_repeated && member.at_most_one && earlier().any(|old| !old.at_most_one) {
            return Some("can now be given only once; merge the blocks".into());
        }
        Some(match was_different().then(|| misfit(self.cx, item, member))?? {
            Misfit::ReadOnly => "is now read-only; remove it".into(),
            Misfit::NeedsBlock => format!("is now a block; write `{} {{ ... }}`", member.name),
            Misfit::NeedsArgument => format!("is now an argument; write `{} = ...`", member.name),
            Misfit::NeedsType(ty) => format!("now takes a {ty}; convert the value, or give null for none"),
        })
    }

    fn is_explained(&self, site: Site<'a>, item: Node<'a>, path: &[&str]) -> bool {
        let is_on_arguments = |recipe: &&Recipe| {
            matches!(
                recipe.operation,
                Operation::Rename { .. }
                    | Operation::Drop { .. }
                    | Operation::Reshape(_)
                    | Operation::Report { subject: Subject::Argument(_), .. }
            )
        };
        self.explaining().filter(is_on_arguments).any(|recipe| {
            let subjects = recipe.subjects();
            // A rewrite of several arguments has one finding, at the first.
            let own = subjects.iter().find(|subject| subject.len() == 1 && recipe.path_to(subject) == path);
            own.is_some_and(|subject| {
                self.has_spoken(recipe, self.upgraded.standing_for(self.cx, recipe, site, &[(subject, item)]))
            })
        })
    }

    fn required(&self, site: Site<'a>, member: &'static Member, path: &[&'a str]) {
        let (cx, upgraded, name) = (self.cx, self.upgraded, member.name);
        if upgraded.bodies(cx, site).into_iter().any(|body| items_named(body, name).next().is_some()) {
            return;
        }
        let full = [path, &[name]].concat();
        let was_optional = upgraded
            .upgrade
            .earlier_releases()
            .any(|release| self.member(release, &full).is_none_or(|old| !old.required));
        let asks_for_it = |recipe: &&Recipe| match &recipe.operation {
            Operation::Report { subject: Subject::Block, .. } => mentions(recipe, "old", &[name]),
            Operation::Default { name: own, .. } => own == name,
            _ => false,
        };
        let mut recipes = self.explaining().filter(|recipe| recipe.inside == path).filter(asks_for_it);
        if (was_optional || self.may_predate_schemas())
            && !recipes.any(|recipe| self.has_spoken(recipe, upgraded.standing(cx, recipe, site, |_| false)))
        {
            self.report(
                site.owner,
                format!("{} now requires `{}`; set it to what is deployed", upgraded.type_name(), full.join(".")),
            );
        }
    }

    fn ignored_changes(&self) {
        for entry in ignore_changes::entries(self.upgraded.block) {
            let names: Vec<&str> = entry.names.iter().map(|name| name.name()).collect();
            for (depth, name) in entry.names.iter().enumerate() {
                let (path, what) =
                    (&names[..=depth], format!("`{}` of {}", names[..=depth].join("."), self.upgraded.type_name()));
                let is_indexed =
                    name.next_sibling().and_then(Node::as_step).is_some_and(|step| !step.is_dot() || step.is_numeric());
                match self.member(self.upgraded.upgrade.target, path) {
                    None if self.is_gone(|release| self.member(release, path).is_some()) => {
                        self.report(
                            entry.traversal,
                            format!("{what} is gone; name what replaces it in `ignore_changes`, or remove it there"),
                        );
                    }
                    Some(member) if member.ty.is_set() && is_indexed => {
                        self.report(
                            entry.traversal,
                            format!("{what} is now a set, which has no index; ignore the whole of it"),
                        );
                    }
                    Some(member) if member.ty.object().is_some() => continue,
                    _ => {}
                }
                break;
            }
        }
    }

    fn read(&self, read: Read<'a>, path: &mut Vec<&'a str>) {
        path.push(read.name);
        let member = self.member(self.upgraded.upgrade.target, path);
        let never_had = || self.upgraded.upgrade.earlier_releases().all(|release| self.member(release, path).is_none());
        let problem = match member {
            Some(member) => self.retyping(read, member, path),
            // In `merge(aws_eip.nat, var.more).owner`, a name that the type never had is the other object's.
            None if read.is_mixed && never_had() => None,
            None => self
                .is_gone(|release| self.member(release, path).is_some())
                .then(|| "is gone; read what the upgrade guide names instead".into()),
        };
        if let Some(problem) = problem.filter(|_| !self.is_read_explained(path)) {
            self.report(read.node, format!("`{}` of {} {problem}", path.join("."), self.upgraded.type_name()));
        }
        if let Some(member) = member.filter(|member| member.ty.object().is_some()) {
            read.inner(self.cx, member.ty.element().is_some()).for_each(|inner| self.read(inner, path));
        }
        path.pop();
    }

    fn retyping(&self, read: Read<'a>, new: &'static Member, path: &[&str]) -> Option<String> {
        let upgrade = self.upgraded.upgrade;
        let differs = |release| self.member(release, path).filter(|old| !same_type(old.ty, new.ty));
        let earlier = upgrade.earlier_releases().find_map(differs)?;
        if new.ty.is_set() && earlier.ty.element().is_some() && order_use(self.cx, read) == Order::Indexed {
            return Some("is now a set, which has no index; pick the element with a `for` expression, since `tolist` may give another order".into());
        }
        let old = upgrade.old_releases().find_map(differs)?;
        match (old.ty.shape(), new.ty.shape()) {
            (Shape::List(_), Shape::Set(_)) => (!new.at_most_one && order_use(self.cx, read) == Order::Shown)
                .then(|| "is now a set, so its elements may come in another order; check the plan".into()),
            (Shape::Set(_), Shape::List(_)) => {
                (makes_instances(self.cx, read) || (!old.at_most_one && order_use(self.cx, read) == Order::Shown)).then(
                    || "was a set and is now a list, in the provider's order; `toset(...)` keeps the old value".into(),
                )
            }
            _ if old.ty.is_scalar() && new.ty.is_scalar() => {
                let uses = read.node.parent().map(|traversal| self.cx.uses(traversal, &[])).unwrap_or_default();
                uses.intersects(Uses::COMPARED | Uses::TYPED)
                    .then(|| format!("was a {} and is now a {}; `to{0}(...)` keeps the old value", old.ty, new.ty))
            }
            _ => Some(format!("was a {} and is now a {}; change what reads it", described(old.ty), described(new.ty))),
        }
    }

    /// Whether a recipe has reported the reads of this attribute, or has kept its old value.
    fn is_read_explained(&self, path: &[&str]) -> bool {
        let (cx, upgraded) = (self.cx, self.upgraded);
        let exists = self.member(upgraded.upgrade.target, path).is_some();
        upgraded.recipes().any(|recipe| {
            let Some(subject) = recipe.subjects().into_iter().find(|subject| recipe.path_to(subject) == path) else {
                return false;
            };
            let standing = || references::standing(cx, upgraded, recipe, subject);
            match &recipe.operation {
                Operation::Report { subject: Subject::Attribute(_), level, .. } => {
                    *level != Level::Note && self.has_spoken(recipe, standing())
                }
                Operation::Reference { .. } if recipe.message.is_some() => self.has_spoken(recipe, standing()),
                // A recipe replaces a read with the argument's value where it can. A read that is still here could not be replaced.
                Operation::Reference { read, .. } if read.path_from("top").is_some() => false,
                Operation::Reference { .. } => exists && matches!(standing(), Standing::Applies | Standing::Unsure),
                _ => false,
            }
        })
    }
}

/// Whether a recipe's conditions read `root.path`.
fn mentions(recipe: &Recipe, root: &str, path: &[&str]) -> bool {
    let mut terms = recipe.when.iter().chain(&recipe.unless).flat_map(Term::all);
    terms.any(|term| term.path_from(root).is_some_and(|own| own == path))
}

/// The members of objects are compared one by one, so any two objects count as the same here.
fn same_type(a: Type, b: Type) -> bool {
    match (a.shape(), b.shape()) {
        (Shape::List(a), Shape::List(b)) | (Shape::Set(a), Shape::Set(b)) | (Shape::Map(a), Shape::Map(b)) => {
            same_type(a, b)
        }
        (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
    }
}

fn described(ty: Type) -> String {
    match ty.shape() {
        Shape::Object(_) => "single object".into(),
        _ if ty.object().is_some() => ty.to_string().replace("any", "object"),
        _ => ty.to_string(),
    }
}
