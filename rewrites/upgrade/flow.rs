//! Follows a value forward, unchanged, through collections, locals, variables, outputs and loops, to the places
//! that do something with it.

use rustc_hash::FxHashSet;

use super::loops;
use crate::model::defaulted_variable;
use crate::pass::prelude::*;

/// The walk gives up after this many places, so that many walks cannot take quadratic time.
const MOST_VISITS: usize = 2000;

/// The key under which a collection holds a value. `None` for an element of a list, or a key that is not known.
pub(super) type Key<'a> = Option<&'a str>;

/// The key that a step picks, or that an expression or a map's key spells out.
pub(super) fn key_of(node: Node<'_>) -> Key<'_> {
    match node.as_step() {
        Some(step) if step.is_dot() => (!step.is_numeric()).then(|| step.name()),
        Some(step) => key_of(step.index()?),
        None if node.is(Kind::Name) => Some(node.name()),
        None => node.literal().filter(|text| text == node.name()).map(|_| node.name()),
    }
}

/// One place on the value's way.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position<'a> {
    /// An expression. A step, or a traversal's first name, stands for the traversal as far as that.
    pub node: Node<'a>,
    /// The collections that the value is in there, innermost first.
    pub keys: Vec<Key<'a>>,
    /// Values from elsewhere arrive here too, as in `concat(aws_lb.a, aws_elb.b)`.
    pub is_mixed: bool,
    /// The `type` of the last variable on the way that is an `object({ ... })`, and so drops what it does not name.
    pub narrowed_to: Option<Node<'a>>,
    /// The splats before `node` in its traversal, which make lists of what follows.
    splats: Vec<Step<'a>>,
}

impl<'a> Position<'a> {
    /// The value is in `depth` lists or maps at `node`.
    pub fn new(node: Node<'a>, depth: usize) -> Self {
        let before = std::iter::successors(node.as_step().and_then(Step::previous), |step| step.previous());
        let mut steps: Vec<_> = before.collect();
        steps.reverse();
        let mut splats: Vec<Step<'a>> = Vec::new();
        for step in steps {
            if step.is_splat() {
                splats.push(step);
            } else if step.is_index() {
                splats.pop_if(|splat| ends_at_index(*splat));
            }
        }
        Self { node, keys: vec![None; depth], is_mixed: false, narrowed_to: None, splats }
    }

    /// The splats whose elements `node` is applied to.
    pub fn splats(&self) -> &[Step<'a>] {
        &self.splats
    }

    /// The step that is applied to the value here.
    pub fn next_step(&self) -> Option<Step<'a>> {
        match (self.node.as_step(), self.node.wrapped().place()) {
            (Some(step), _) => step.next(),
            (None, Place::Base(traversal)) => traversal.first_step(),
            _ => None,
        }
    }

    fn at(&self, node: impl Into<Node<'a>>) -> Self {
        Self { node: node.into(), splats: Vec::new(), ..self.clone() }
    }

    fn inside(mut self, key: Key<'a>) -> Self {
        self.keys.push(key);
        self
    }

    fn mixed_if(mut self, is_mixed: bool) -> Self {
        self.is_mixed |= is_mixed;
        self
    }

    /// After a pick from the outermost collection. Nothing, if the pick is of another key.
    fn picked(mut self, key: Key<'a>) -> Option<Self> {
        match (self.keys.pop()?, key) {
            (Some(held), Some(key)) if held != key => None,
            (held, _) => Some(self.mixed_if(held.is_some() && key.is_none())),
        }
    }
}

/// An index after `.*` picks from the whole list. After `[*]`, it picks from each element.
pub(super) fn ends_at_index(splat: Step<'_>) -> bool {
    splat.text().starts_with('.')
}

/// The places where the value is used, or leaves the tree. `None` if there are too many to tell.
/// A splat makes a list of one from an object, so `is_object` says whether a splat leaves the value whole.
pub(super) fn ends<'a>(cx: &Context<'_, 'a>, start: Position<'a>, is_object: bool) -> Option<Vec<Position<'a>>> {
    let (mut ends, mut pending, mut seen) = (Vec::new(), vec![start], FxHashSet::default());
    while let Some(position) = pending.pop() {
        let onward = match position.next_step() {
            Some(step) => through_step(&position, step, is_object),
            None => through_parent(cx, &position, is_object, &mut ends),
        };
        match onward {
            Some(onward) => pending.extend(onward.into_iter().filter(|next| seen.insert(next.clone()))),
            None => ends.push(position),
        }
        if seen.len() > MOST_VISITS {
            return None;
        }
    }
    Some(ends)
}

fn through_step<'a>(position: &Position<'a>, step: Step<'a>, is_object: bool) -> Option<Vec<Position<'a>>> {
    let mut next = Position { node: *step, ..position.clone() };
    if step.is_index() && next.splats.pop_if(|splat| ends_at_index(*splat)).is_some() {
        return Some(vec![next]);
    }
    if step.is_splat() && (is_object || !next.keys.is_empty()) {
        // A known key belongs to an object, which the splat puts in a list.
        next.keys.pop_if(|key| key.is_none());
        next.splats.push(step);
        return Some(vec![next]);
    }
    (!next.keys.is_empty()).then(|| Vec::from_iter(next.picked(key_of(*step))))
}

/// Where the value goes from the end of an expression. `None` if it is used there.
fn through_parent<'a>(
    cx: &Context<'_, 'a>,
    position: &Position<'a>,
    is_object: bool,
    ends: &mut Vec<Position<'a>>,
) -> Option<Vec<Position<'a>>> {
    let node = position.node.wrapped();
    let parent = node.parent()?;
    if parent.is(Kind::Traversal) {
        return Some(vec![position.splats.iter().fold(position.at(parent), |list, _| list.inside(None))]);
    }
    if let Some(elements) = loops::elements_of(node) {
        let element = position.clone().picked(None)?;
        return Some(elements.into_iter().map(|read| element.at(read)).collect());
    }
    let has_company = || parent.children().any(|other| other != node && !other.is(Kind::Name) && !is_nothing(other));
    let next = match node.place() {
        Place::Element(list) => position.at(list).inside(None).mixed_if(has_company()),
        Place::Branch(choice) => position.at(choice).mixed_if(!is_nothing(choice.other_branch(node))),
        Place::Value(item) if item.parent()?.is(Kind::Object) => {
            let key = key_of(item.key());
            position.at(item.parent()?).inside(key).mixed_if(key.is_none())
        }
        Place::Value(item) => return through_item(cx, position, item, ends),
        // In `merge(maps...)`, each element is an argument.
        Place::Argument(call, _) if call.expands_arguments() && call.arguments().last() == Some(node) => {
            position.at(call).picked(None).filter(|_| matches!(call.name(), "merge" | "concat" | "coalesce"))?
        }
        Place::Argument(call, at) => match (call.name(), at, position.keys.is_empty()) {
            ("try" | "coalesce", ..) | ("concat" | "coalescelist" | "merge", _, false) => {
                position.at(call).mixed_if(has_company())
            }
            // Another argument may give an attribute of the same name.
            ("merge", _, true) if is_object => position.at(call).mixed_if(has_company()),
            ("lookup", 2, _) => position.at(call).mixed_if(true),
            ("sensitive" | "nonsensitive", ..) => position.at(call),
            ("tolist" | "toset" | "tomap" | "slice" | "reverse" | "compact", 0, false) => position.at(call),
            // What these make of a string depends on its value, so only an object goes on unchanged.
            ("distinct" | "matchkeys", 0, false) | ("zipmap", 1, false) if is_object => position.at(call),
            ("chunklist", 0, false) if is_object => position.at(call).inside(None),
            ("setproduct", _, false) if is_object => position.at(call).inside(None).mixed_if(true),
            ("values", 0, false) => position.at(call).picked(None)?.inside(None),
            ("flatten", 0, false) => {
                let lists = position.keys.iter().rev().take_while(|key| key.is_none()).count();
                Position { keys: position.keys[..position.keys.len() - lists].to_vec(), ..position.at(call) }
                    .inside(None)
            }
            ("element" | "one" | "lookup", 0, false) => {
                let key = call.arguments().nth(1).filter(|_| call.is_named("lookup")).and_then(key_of);
                let has_fallback = call.arguments().nth(2).is_some_and(|fallback| !is_nothing(fallback));
                return Some(Vec::from_iter(position.at(call).mixed_if(has_fallback).picked(key)));
            }
            ("length" | "keys", 0, false) => return Some(Vec::new()),
            _ => return None,
        },
        _ => return through_for(position, node, parent.as_for()?),
    };
    Some(vec![next])
}

/// `null`, `""`, `[]` or `{}`, from which nobody reads an attribute.
fn is_nothing(node: Node<'_>) -> bool {
    let node = node.unwrapped();
    match node.kind() {
        Kind::Tuple => node.children().all(is_nothing),
        kind => matches!(kind, Kind::Null | Kind::Object | Kind::Quoted) && node.is_childless(),
    }
}

fn through_for<'a>(position: &Position<'a>, node: Node<'a>, each: For<'a>) -> Option<Vec<Position<'a>>> {
    let (_, is_grouped) = loops::result_of(each).filter(|(result, _)| *result == node)?;
    let element = position.at(each).inside(None);
    Some(vec![if is_grouped { element.inside(None) } else { element }])
}

/// The value is that of a local, an output, a module's argument or a `for_each`.
fn through_item<'a>(
    cx: &Context<'_, 'a>,
    position: &Position<'a>,
    item: Node<'a>,
    ends: &mut Vec<Position<'a>>,
) -> Option<Vec<Position<'a>>> {
    let readers = |declaration: Node<'a>| cx.model.readers(declaration).into_iter();
    let module = cx.model.module_of(item);
    if item.is_named("depends_on") && item.owner_kind() != Some(BlockKind::Locals) {
        return Some(Vec::new());
    }
    if let Some(variable) = cx.model.variable_set_by(item).or_else(|| defaulted_variable(item)) {
        let callee = cx.model.module_of(variable);
        let is_shared = callee.supplies(variable.first_label()?).len() > 1 || callee.is_published();
        let object = variable.argument("type").filter(|ty| ty.text().contains("object("));
        let position = Position { narrowed_to: object.or(position.narrowed_to), ..position.clone() };
        return Some(readers(variable).map(|read| position.at(read.name_step()).mixed_if(is_shared)).collect());
    }
    match item.owner_kind()? {
        BlockKind::Locals => Some(readers(item).map(|read| position.at(read.name_step())).collect()),
        BlockKind::Output if item.is_named("value") => {
            ends.extend((module.may_be_root() || module.is_published()).then(|| position.clone()));
            let name = item.top_level().first_label();
            let in_call = |read: Reference<'a>| {
                let outputs = position.at(read.name_step()).inside(name);
                let is_repeated = cx.model.module_of(read.traversal).has_instances(read.address);
                if is_repeated { outputs.inside(None) } else { outputs }
            };
            // `for app in module.apps : app.db` reads an output without naming it in the reference.
            let calls = module.callers.iter().filter_map(|&call| Some((call, Address::declared_by(call)?)));
            let of_calls = calls.flat_map(|(call, address)| cx.model.module_of(call).references(address));
            let of_whole_calls = of_calls.copied().filter(|read| read.attribute().is_none());
            // A remote state gives the old value until its root is applied, so no rewrite there is right throughout.
            let remote = cx.model.remote_reads(item.top_level()).iter().map(|step| position.at(*step).mixed_if(true));
            Some(readers(item.top_level()).chain(of_whole_calls).map(in_call).chain(remote).collect())
        }
        _ => None,
    }
}
