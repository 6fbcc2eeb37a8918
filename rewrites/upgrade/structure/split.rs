//! The `split` recipes: arguments become a resource of their own, as a deployment's `stage_name` becomes a stage.
//!
//! The new resource has the name, the provider and the instances of the old one.

use super::followers::{Followers, redirected};
use super::repetition::is_known_early;
use super::written::{self, NewItem, lines};
use super::{Repetition, parts, substituted};
use crate::analysis::member_name;
use crate::pass::prelude::*;
use crate::recipes::{Recipe, Split, Written};
use crate::syntax::{line_end, line_start};
use crate::upgrade::dynamic::Dynamic;
use crate::upgrade::existing::import_finding;
use crate::upgrade::sites::{Upgraded, spelled};
use crate::upgrade::terms::{Bindings, Form, Term};
use crate::upgrade::{ignore_changes, reads};

#[derive(Default)]
pub(super) struct Made {
    pub edits: Vec<Edit>,
    pub data_sources: Vec<String>,
}

/// A resource that is about to be written.
pub(super) struct NewResource {
    pub kind: String,
    pub name: String,
    pub repetition: Repetition,
    pub body: Code,
    pub import_id: Code,
}

impl NewResource {
    fn address(&self) -> Address<'_> {
        Address::Resource(&self.kind, &self.name)
    }

    fn code(&self, parent: Node<'_>, comments: &[Span]) -> Code {
        let above = Code::join(comments.iter().map(|comment| code![*comment, "\n"]), "");
        let header = format!("resource \"{}\" \"{}\" {{\n", self.kind, self.name);
        let body = substituted(self.body.clone(), &self.repetition.substitution);
        code!["\n\n", above, header, self.repetition.lines(parent), body, "\n}"]
    }
}

/// Adds the resource that takes over `taken`, points references at it, and reports how the state follows.
/// `None` if the code has a form that cannot be split; nothing is proposed then.
pub(super) fn write<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    split: &Split,
    taken: &[Node<'a>],
    followers: &mut Followers<'a>,
) -> Option<Made> {
    let parent = upgraded.block;
    let old @ Address::Resource(_, name) = Address::declared_by(parent)? else { return None };
    let mut bindings = upgraded.bindings(cx, upgraded.top());
    let (condition, substitution) = existence(upgraded, split, taken, &mut bindings)?;
    let references = cx.module.references(old);
    let moved_reads = moved_reads(cx, recipe, split, parent, taken)?;
    let is_absent = condition.is_null() || condition.as_bool() == Some(false);
    let is_plain = cx.module.declarations(old).len() == 1;
    if is_absent {
        return (!recipe.is_deprecation || (is_plain && moved_reads.is_empty())).then(Made::default);
    }

    // A resource of the new type that refers to this one may be the very object that the arguments made.
    let user = |reference: &Reference<'a>| Address::around(reference.traversal.node()).and_then(Address::resource_type);
    let is_new_type = |kind: &str| kind == split.to || split.parts.as_ref().is_some_and(|parts| kind == parts.to);
    let is_editable = |reference: &&Reference<'a>| cx.is_own(reference.traversal);
    if !is_plain
        || !cx.is_own(parent)
        || references.iter().filter_map(user).any(is_new_type)
        || !moved_reads.iter().all(is_editable)
    {
        return None;
    }
    let condition = match condition.as_bool() {
        Some(_) => None,
        None if !moved_reads.is_empty() && !recipe.is_deprecation => return None,
        None => Some(substituted(condition.operand(Precedence::Or)?, &substitution)),
    };
    if condition.as_ref().is_some_and(|condition| !is_known_early(cx, parent, condition)) {
        return None;
    }

    let is_in_taken = |comment: &Span| taken.iter().any(|item| with_comments(*item).covers(*comment));
    let comments: Vec<Span> = parent.tree.comments_in(parent.span()).iter().copied().filter(is_in_taken).collect();
    bindings.comments.unplaced.replace(comments.clone());
    let mut resources =
        split.parts.as_ref().map_or(Some(Vec::new()), |own| parts::of(&bindings, parent, own, taken))?;
    // The comment above one of several blocks is about that block, and any other about the whole setting.
    let heading = if let [only] = taken { only.comments().0 } else { &[] };
    let heading = bindings.comments.claim(|comment| heading.contains(comment));

    let (has_all, repetition) = (condition.is_none(), Repetition::like(parent, condition));
    let bindings = bindings.with("new", Term::Code(format!("{old}{}", repetition.selector).into()));
    let mut items = written::items(&bindings, &split.write, false)?;
    items.extend(NewItem::remarks(bindings.comments.claim(|_| true)));
    let earlier =
        followers.made.get(&parent).into_iter().flatten().filter(|(_, needed_by)| needed_by.contains(&split.to));
    let awaited: Vec<String> = earlier
        .map(|(address, _)| address.clone())
        .chain(resources.iter().map(|part| part.address().to_string()))
        .collect();
    if !awaited.is_empty() {
        items.push(NewItem::Finished {
            name: String::new(),
            code: format!("depends_on = [{}]", awaited.join(", ")).into(),
        });
    }
    let (lifecycle, followed) = ignoring(upgraded, split, taken, &bindings)?;
    items.extend(lifecycle);
    let [body, import_id] =
        [lines(&items), bindings.fold(&split.import_id).code()?].map(|code| substituted(code, &substitution));
    resources.push(NewResource { kind: split.to.clone(), name: name.into(), repetition, body, import_id });

    let new = Address::Resource(&split.to, name);
    let reads = moved_reads.iter().map(|read| redirected(read, new, has_all)).collect::<Option<Vec<_>>>()?.concat();
    if resources.iter().any(|resource| cx.module.declaration(resource.address()).is_some()) {
        return None;
    }

    let mut blocks = Code::default();
    for resource in &resources {
        blocks.push(resource.code(parent, if resource.kind == split.to { &heading } else { &[] }));
        blocks.push(announce(cx, upgraded, recipe, taken[0], resource));
    }
    for reference in references {
        let waiter = reference.traversal.top_level();
        let is_listed = reference.traversal.enclosing_item().is_some_and(|item| item.is_named("depends_on"));
        let needs_it = waiter.block_kind() == BlockKind::Resource
            && user(reference).is_some_and(|kind| split.needed_by.iter().any(|own| own == kind));
        if (is_listed || (needs_it && cx.is_own(waiter))) && !cx.model.file_of(waiter).is_json {
            let list = followers.waiting.entry(waiter).or_default();
            list.extend(Some(new.to_string()).filter(|address| list.last() != Some(address)));
        }
    }
    followers.made.entry(parent).or_default().push((new.to_string(), split.needed_by.clone()));
    followers.ignored.entry(parent).or_default().extend(followed);
    followers.reads.extend(reads.clone());
    let outside = comments.into_iter().filter(|comment| taken.iter().all(|item| !item.span().covers(*comment)));
    let edits =
        outside.map(|comment| removal(parent, comment)).chain([Edit::insert(parent.tree, parent.end(), blocks)]);
    Some(Made { edits: edits.chain(reads).collect(), data_sources: bindings.missing_data_sources.take() })
}

/// When the new resource exists, and what takes the place of the iterator of a lone `dynamic` block.
fn existence<'a>(
    upgraded: &Upgraded<'a>,
    split: &Split,
    taken: &[Node<'a>],
    bindings: &mut Bindings<'_, '_, 'a>,
) -> Option<(Term<'a>, Vec<Edit>)> {
    let exists =
        |bindings: &Bindings<'_, '_, 'a>| split.exists.as_ref().map_or(Term::Bool(true), |own| bindings.fold(own));
    let is_single = |block: Node<'a>| {
        let mut releases = upgraded.upgrade.earlier_releases().chain([upgraded.upgrade.target]).rev();
        releases
            .find_map(|release| release.member_at(&upgraded.key, &[member_name(block)]))
            .is_some_and(|own| own.at_most_one)
    };
    match *taken {
        [only] if only.block_kind() == BlockKind::Dynamic && is_single(only) => {
            let (dynamic, is_there) =
                (Dynamic::of(only)?, bindings.fold(&Term::call("is_set", [Term::Blocks(vec![only])])));
            bindings.opened = Some(only);
            let both = match exists(bindings) {
                Term::Bool(holds) => {
                    if holds {
                        is_there
                    } else {
                        Term::Bool(false)
                    }
                }
                // Before Terraform 1.12, `&&` evaluates both sides, and the element may not be there.
                further => {
                    bindings.fold(&Term::Compound(Form::Conditional, vec![is_there, further, Term::Bool(false)]))
                }
            };
            Some((both, dynamic.lone_element(bindings.cx)))
        }
        _ => Some((exists(bindings), Vec::new())),
    }
}

/// The references that have to read the new resource. `None` if another read of a deprecated setting stays behind:
/// the old resource would learn that value only in the run after the new one has set it.
fn moved_reads<'m, 'a>(
    cx: &Context<'m, 'a>,
    recipe: &Recipe,
    split: &Split,
    parent: Node<'a>,
    taken: &[Node<'a>],
) -> Option<Vec<&'m Reference<'a>>> {
    let is_moved = |name: &str| split.attributes.iter().any(|own| own == name);
    let references = cx.module.references(Address::declared_by(parent)?).iter();
    let moved: Vec<_> = references.filter(|own| own.attribute().is_some_and(|step| is_moved(step.name()))).collect();
    let stays = |read: &reads::Read<'a>| {
        (is_moved(read.name) || read.name == member_name(taken[0]))
            && moved.iter().all(|reference| reference.attribute().is_some_and(|step| *step != read.node))
    };
    (!recipe.is_deprecation || !reads::of_block(cx, parent).iter().any(stays)).then_some(moved)
}

/// The new resource's `lifecycle` block, and the entries of the old one's `ignore_changes` that it takes over.
fn ignoring<'a>(
    upgraded: &Upgraded<'a>,
    split: &Split,
    taken: &[Node<'a>],
    bindings: &Bindings<'_, '_, 'a>,
) -> Option<(Option<NewItem>, Vec<Node<'a>>)> {
    let mut entries = ignore_changes::entries(upgraded.block);
    entries.retain(|entry| taken.iter().any(|item| entry.names[0].is_named(member_name(*item))));
    let is_ignored = taken.iter().any(|item| ignore_changes::covers(upgraded.block, member_name(*item)));
    // A part of a setting has another path in the new resource, and an ignored list of parts has no counterpart.
    if entries.iter().any(|entry| !entry.traversal.is_bare_name()) || (is_ignored && split.parts.is_some()) {
        return None;
    }
    let is_setting = |item: &&Written| match item {
        Written::Argument { name, value } => name != "region" && value.path_from("new").is_none(),
        _ => true,
    };
    let mut paths: Vec<String> = Vec::new();
    for item in split.write.iter().filter(is_setting).filter(|_| is_ignored) {
        let (Written::Argument { name, .. } | Written::Block { name, .. } | Written::Dynamic { name, .. }) = item;
        paths.push(name.clone());
    }
    let listed = split.ignores.iter().map(|term| bindings.fold(term));
    let listed = listed.flat_map(|term| term.as_list().unwrap_or(vec![term])).filter_map(|path| path.as_text());
    let schema = upgraded.upgrade.target.get(&format!("resource.{}", split.to))?;
    for path in listed {
        let first = path.split(['[', '.']).next()?;
        if schema.get(first).is_some() && paths.iter().all(|whole| whole != first) {
            paths.push(path);
        }
    }
    let list = NewItem::plain("ignore_changes", format!("[{}]", paths.join(", ")));
    let block =
        (!paths.is_empty()).then(|| NewItem::Block { name: "lifecycle".into(), items: vec![list], is_wrapper: false });
    Some((block, entries.iter().map(|entry| entry.traversal.node()).collect()))
}

/// Reports how the state follows, and gives the `import` block if the code can have one.
fn announce<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    origin: Node<'a>,
    resource: &NewResource,
) -> Code {
    let (parent, new, mut block) = (upgraded.block, resource.address(), Code::default());
    let id = substituted(resource.import_id.clone(), &resource.repetition.substitution);
    // An `import` block fails in a new environment, and deprecated code has to keep working there.
    let may_have_block = !recipe.is_deprecation && !cx.carries_states() && is_surely_root(cx);
    let advice = if may_have_block && resource.repetition.argument.is_none() {
        block = code![format!("\n\nimport {{\nto = {new}\nid = "), id, "\n}"];
        "The `import` block adopts what exists. Remove that block once it has, or if nothing is deployed yet".into()
    } else {
        let id = spelled(&id, parent);
        format!("The plan creates it. Where it exists already, import it first by the value of `{id}`")
    };
    let (provider, major, what) = (upgraded.upgrade.provider, recipe.major, member_name(origin));
    let more = recipe.afterwards.as_ref().map(|more| format!(". {more}")).unwrap_or_default();
    let message = format!("{provider} {major}: `{what}` has become the resource {new} below. {advice}{more}");
    cx.propose(Report::new(AnyDialect, parent, message).with_id(import_finding(&resource.kind)));
    block
}

/// Only a root may have an `import` block. A module that is called from elsewhere may configure its provider too.
fn is_surely_root(cx: &Context<'_, '_>) -> bool {
    let module = cx.module;
    let needs_no_caller = || module.blocks(BlockKind::Variable).all(|variable| variable.item("default").is_some());
    module.is_root()
        && (module.has_backend() || module.has_states() || module.values_files().next().is_some() || needs_no_caller())
}

fn with_comments(item: Node<'_>) -> Span {
    let (above, beside) = item.comments();
    Span::new(
        above.first().map_or(item.start(), |first| first.start),
        beside.last().map_or(item.end(), |last| last.end),
    )
}

/// Takes away a comment that has moved, with its line.
fn removal(near: Node<'_>, comment: Span) -> Edit {
    let text = &near.tree.text;
    let (start, end) = (line_start(text, comment.start), line_end(text, comment.end));
    let is_alone = text[start..comment.start].trim().is_empty() && end == comment.end;
    Edit::delete(near.tree, if is_alone { Span::new(start, end + 1) } else { comment }).laid_out()
}
