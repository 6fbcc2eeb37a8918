//! Keeps the value of a reference whose attribute was renamed, moved or given another value.

use rustc_hash::FxHashSet;

use super::ignore_changes;
use super::order::{Order, order_use};
use super::reads::{self, Read};
use super::reports;
use super::sites::{Standing, Upgraded, spelled};
use super::terms::{Bindings, Form, Term};
use crate::analysis::{member_path, schema_key};
use crate::model::flow::Position;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe, Subject};

/// The reads that lead to a nested attribute: `.cluster_mode`, then `.num_node_groups`.
type Chain<'a> = Vec<Read<'a>>;

pub(super) struct References<'r, 'c, 'a> {
    cx: &'r Context<'c, 'a>,
    upgraded: &'r Upgraded<'a>,
    reads: Vec<Read<'a>>,
}

/// The reads and traversals that this stage has rewritten. A second edit there would collide with the first.
pub(super) type Rewritten<'a> = FxHashSet<Node<'a>>;

impl<'r, 'c, 'a> References<'r, 'c, 'a> {
    pub fn new(cx: &'r Context<'c, 'a>, upgraded: &'r Upgraded<'a>) -> Self {
        Self { cx, upgraded, reads: reads::of_block(cx, upgraded.block) }
    }

    pub fn rewrite(&self, recipe: &Recipe, rewritten: &mut Rewritten<'a>) {
        match &recipe.operation {
            Operation::Reference { name, read, same_in, only_indexed } => {
                let needs_it = |chain: &Chain<'a>| {
                    let last = chain[chain.len() - 1];
                    !is_same_everywhere(self.cx, last, same_in)
                        && (!only_indexed || order_use(self.cx, last) == Order::Indexed)
                };
                for chain in self.chains(recipe, std::slice::from_ref(name)).into_iter().filter(needs_it) {
                    let template = self.as_written(read, chain[0]).unwrap_or_else(|| read.clone());
                    self.replace(recipe, &chain, std::slice::from_ref(name), &template, rewritten);
                }
            }
            Operation::Rename { from, to, value, read } if value.is_none() || read.is_some() => {
                let renamed = Term::Name("new".into()).attribute(to);
                let bindings = Bindings::new(self.cx, self.upgraded.block).with("it", renamed.clone());
                let template = read.as_ref().map_or(renamed, |read| bindings.fold(read));
                for chain in self.chains(recipe, std::slice::from_ref(from)) {
                    self.replace(recipe, &chain, std::slice::from_ref(from), &template, rewritten);
                }
            }
            Operation::Reshape(reshape) => {
                for (from, to) in
                    reshape.moves.iter().filter(|(from, _)| reshape.take.iter().any(|taken| from.starts_with(taken)))
                {
                    for chain in self.chains(recipe, from) {
                        if let Some(template) = self.path_in_new_schema(recipe, to) {
                            self.replace(recipe, &chain, from, &template, rewritten);
                        }
                    }
                }
            }
            Operation::Report { subject: Subject::Attribute(name), same_in, .. } => {
                let path = std::slice::from_ref(name);
                let lasts = self.chains(recipe, path).into_iter().filter_map(|mut chain| chain.pop());
                for read in lasts.filter(|read| !is_same_everywhere(self.cx, *read, same_in)) {
                    if standing(self.cx, self.upgraded, recipe, path) != Standing::Void {
                        reports::propose(self.cx, self.upgraded, recipe, read.node);
                    }
                }
            }
            _ => {}
        }
    }

    /// For the template `top.NAME`, a copy of that argument. It means the same only within the module, and only if the
    /// block has one instance and takes the argument as it is: no override, no `ignore_changes`, and no set.
    fn as_written(&self, template: &Term<'a>, read: Read<'a>) -> Option<Term<'a>> {
        let (path, block) = (template.path_from("top")?, self.upgraded.block);
        let address = Address::declared_by(block).filter(|address| !self.cx.module.has_instances(*address));
        let is_direct = |address| {
            self.cx.module.references(address).iter().any(|reference| {
                reference.selector().is_none() && reference.attribute().is_some_and(|step| *step == read.node)
            })
        };
        let is_taken = |value: &Node<'a>| {
            address.is_some_and(|address| self.cx.module.declarations(address).len() == 1)
                && !ignore_changes::covers(block, &path[0])
                && !self.cx.value(*value).seen.contains(Kinds::SET)
        };
        let value = block.argument(&path[0]).filter(|value| !value.is_multiline() && address.is_some_and(is_direct));
        let value = value.filter(is_taken);
        Some(value.map_or(Term::Unwritable, |value| Term::Code(Code::from(value.text()).binding(value.precedence()))))
    }

    fn chains(&self, recipe: &Recipe, subject: &[String]) -> Vec<Chain<'a>> {
        let path = recipe.path_to(subject);
        let first = self.reads.iter().filter(|read| read.name == path[0]).map(|read| vec![*read]).collect();
        (1..path.len()).fold(first, |chains: Vec<Chain<'a>>, depth| {
            let mut releases =
                self.upgraded.upgrade.earlier_releases().rev().filter(|release| release.major < recipe.major);
            let block = releases.find_map(|release| release.member_at(&self.upgraded.key, &path[..depth]));
            let is_list = block.is_none_or(|block| block.ty.element().is_some());
            let longer = |chain: &Chain<'a>| {
                let inner = chain[depth - 1].inner(self.cx, is_list).filter(|read| read.name == path[depth]);
                inner.map(|read| [&chain[..], &[read]].concat()).collect::<Vec<_>>()
            };
            chains.iter().flat_map(longer).collect()
        })
    }

    /// `new.version[0].instance_template`, for the path `version.instance_template`. A set has no such path.
    fn path_in_new_schema(&self, recipe: &Recipe, path: &[String]) -> Option<Term<'a>> {
        let release = self.upgraded.upgrade.release_of(recipe)?;
        path.iter().enumerate().try_fold(Term::Name("new".into()), |term, (depth, name)| {
            let member = release.member_at(&self.upgraded.key, &recipe.path_to(&path[..=depth]))?;
            match member.ty.element().filter(|_| depth + 1 < path.len()) {
                None => Some(term.attribute(name)),
                Some(_) if member.ty.is_set() => None,
                Some(_) => Some(Term::Compound(Form::Index, vec![term.attribute(name), Term::Number(0.0)])),
            }
        })
    }

    /// `subject` is the end of the chain that `template` stands for.
    fn replace(
        &self,
        recipe: &Recipe,
        chain: &[Read<'a>],
        subject: &[String],
        template: &Term<'a>,
        rewritten: &mut Rewritten<'a>,
    ) {
        let (cx, upgraded) = (self.cx, self.upgraded);
        let (first, last) = (chain[chain.len() - subject.len()], chain[chain.len() - 1]);
        let standing = standing(cx, upgraded, recipe, subject);
        if standing == Standing::Void || rewritten.contains(&last.node) {
            return;
        }
        let is_plain = template.path_from("new").is_some();
        let is_free = is_plain || last.node.parent().is_some_and(|traversal| !rewritten.contains(&traversal));
        let edit = first.replaced_through(cx, last, template).filter(|_| is_free);
        let is_silent = matches!(recipe.operation, Operation::Reference { only_indexed: false, .. })
            && upgraded.upgrade.target.member_at(&upgraded.key, &recipe.path_to(subject)).is_some();
        let what = format!("the value of {}'s `{}`", upgraded.type_name(), last.name);
        match (standing, edit) {
            _ if is_silent && reads::names_a_trigger(last.node) => {}
            _ if is_kept_already(last, template) && super::pins::cannot_move(cx) => {}
            (Standing::Applies, Some(edit)) => {
                rewritten.insert(last.node);
                rewritten.extend(last.node.parent().filter(|_| !is_plain));
                cx.propose(Fix::new(AnyDialect, last.node, [edit]));
            }
            (Standing::Unsure, _) if !is_silent || is_kept_already(last, template) => {}
            (Standing::Unsure, _) => {
                upgraded.report_unsure(cx, recipe, last.node, &what, &advice(cx, upgraded, template, first.node))
            }
            _ if recipe.message.is_some() && matches!(recipe.operation, Operation::Reference { .. }) => {
                upgraded.explain(cx, recipe, last.node)
            }
            // Where the attribute is gone, the schema's own finding follows.
            (Standing::Applies, None) if is_silent => {
                let (provider, release) = (upgraded.upgrade.provider, recipe.release());
                let message = format!(
                    "{provider} {release} changed {what}; where this reads one, {}",
                    advice(cx, upgraded, template, first.node)
                );
                cx.propose(recipe.finding(last.node, message));
            }
            _ => {}
        }
    }
}

/// The standing of a recipe at the references to the attribute that `subject` names.
pub(super) fn standing<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    subject: &[String],
) -> Standing {
    let site = upgraded.sites(recipe).first().copied().unwrap_or(upgraded.top());
    let is_indexed = matches!(recipe.operation, Operation::Reference { only_indexed: true, .. });
    upgraded.standing(cx, recipe, site, |release| {
        release.member_at(&upgraded.key, &recipe.path_to(subject)).is_none_or(|member| is_indexed && member.ty.is_set())
    })
}

/// `read` is the step that reads the attribute, or else where the whole object goes.
pub(super) fn advice<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, template: &Term<'a>, read: Node<'a>) -> String {
    let object = Address::declared_by(upgraded.block).map(|address| {
        let is_direct = |step: &Step<'a>| {
            Reference::new(step.traversal()).is_some_and(|reference| reference.address == address)
                && !step.traversal().steps().take_while(|other| other != step).any(Step::is_splat)
        };
        match read.as_step().filter(is_direct) {
            Some(step) => step.tree.slice(step.span_before()).to_owned(),
            None if cx.module.has_instances(address) => format!("{address}[KEY]"),
            None => address.to_string(),
        }
    });
    let code =
        Bindings::new(cx, upgraded.block).with("new", Term::Name(object.unwrap_or_default())).fold(template).code();
    code.map_or("write the value that it had".into(), |code| {
        format!("`{}` keeps the old value", spelled(&code, upgraded.block))
    })
}

/// Whether the code adds what the template would, as `"${aws_cloudwatch_log_group.app.arn}:*"` does.
fn is_kept_already(read: Read<'_>, template: &Term<'_>) -> bool {
    let Term::Compound(Form::Template, parts) = template else { return false };
    let following =
        read.node.parent().and_then(Node::parent).and_then(Node::as_interpolation).and_then(|part| part.next_sibling());
    following.zip(parts.last().and_then(Term::as_text)).is_some_and(|(text, suffix)| text.text().starts_with(&suffix))
}

/// Whether the old and the new value do the same in every place that this read reaches.
fn is_same_everywhere<'a>(cx: &Context<'_, 'a>, read: Read<'a>, same_in: &[Term<'a>]) -> bool {
    let (mut pending, mut seen) = (vec![read.node], FxHashSet::default());
    while let Some(start) = pending.pop().filter(|_| !same_in.is_empty()) {
        let Some(ends) = cx.model.ends(Position::new(start, &[])) else { return false };
        for end in ends.iter().filter(|end| !same_in.iter().any(|place| is_at(cx, end, place))) {
            // At the end of a longer string, it goes on as part of that string.
            let Place::Interpolated(part) = end.node.wrapped().place() else { return false };
            let Some(string) = part.parent().filter(|_| part.next_sibling().is_none()) else { return false };
            pending.extend(seen.insert(string).then_some(string));
        }
    }
    !same_in.is_empty()
}

/// `place` is `"aws_route53_record.name"`, `"sets"` for every argument that is a set, or a call around `it`.
fn is_at<'a>(cx: &Context<'_, 'a>, end: &Position<'a>, place: &Term<'a>) -> bool {
    match (place, end.node.wrapped().place()) {
        (Term::Text(sets), Place::Value(item)) if sets == "sets" => {
            end.path.is_empty() && cx.analysis.member(item).is_some_and(|member| member.ty.is_set())
        }
        (Term::Text(path), Place::Value(item)) => schema_key(item.top_level()).is_some_and(|key| {
            *path == format!("{}.{}", key.trim_start_matches("resource."), member_path(item).join("."))
        }),
        (Term::Compound(Form::Call { name, .. }, pattern), Place::Argument(call, position)) => {
            let fits = |(at, (wanted, given)): (usize, (&Term<'a>, Node<'a>))| match wanted {
                Term::Name(_) => at == position,
                literal => literal.equals(&Term::Source(given)) == Some(true),
            };
            call.is_named(name)
                && pattern.len() == call.arguments().len()
                && pattern.iter().zip(call.arguments()).enumerate().all(fits)
        }
        _ => false,
    }
}
