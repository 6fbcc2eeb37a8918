//! The walk from an expression forward, with its value unchanged, to the places that do something with the value.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::functions::{self, Passing};
use super::{Key, Within, key_of, loops};
use crate::model::{Address, Model, Reference};
use crate::syntax::views::{Call, Place, Step};
use crate::syntax::{Kind, Node};

/// `Model::ends` gives up after this many places, so that many walks cannot take quadratic time.
const MOST_VISITS: usize = 2000;

/// One place on the value's way.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position<'a> {
    /// An expression. A step, or a traversal's first name, stands for the traversal as far as that.
    pub node: Node<'a>,
    /// The collections that the value is in there, innermost first.
    pub path: Vec<Within<'a>>,
    /// The value is an object, such as a resource. A splat or a `merge` then leaves it whole.
    pub is_object: bool,
    /// Values from elsewhere arrive here too, as in `concat(aws_lb.a, aws_elb.b)`.
    pub is_mixed: bool,
    /// The `type` of the last variable on the way that is an `object({ ... })`, and so drops what it does not name.
    pub narrowed_to: Option<Node<'a>>,
    /// The splats before `node` in its traversal, which make lists of what follows.
    splats: Vec<Step<'a>>,
}

/// What becomes of the value at a position.
pub(crate) enum Hop<'a> {
    /// It goes on unchanged, in the expression around it.
    To(Position<'a>),
    /// A loop goes over the collection that it is in, and has an element at each of these nodes.
    Elements(Vec<Node<'a>>),
    /// It is, or is in, the value of this variable, local or output.
    Declared(Node<'a>),
    /// Something is computed from it, or an argument takes it.
    Used,
    /// It is left behind, as when another key of its map is picked.
    Nowhere,
}

impl<'a> Position<'a> {
    /// The value is at `path` in the value of `node`.
    pub fn new(node: Node<'a>, path: &[Within<'a>]) -> Self {
        let (path, splats) = (path.to_vec(), splats_before(node));
        Self { node, path, is_object: false, is_mixed: false, narrowed_to: None, splats }
    }

    /// An object, which is in `depth` lists or maps at `node`.
    pub fn of_object(node: Node<'a>, depth: usize) -> Self {
        Self { is_object: true, ..Self::new(node, &vec![Within::Item; depth]) }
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

    /// Whether `node` is only the start of a traversal, or a step of one.
    pub fn is_in_traversal(&self) -> bool {
        self.node.wrapped().parent().is_some_and(|parent| parent.is(Kind::Traversal))
    }

    pub fn at(&self, node: impl Into<Node<'a>>) -> Self {
        let node = node.into();
        Self { node, path: self.path.clone(), splats: splats_before(node), ..*self }
    }

    pub fn inside(mut self, collection: Within<'a>) -> Self {
        self.path.push(collection);
        self
    }

    fn mixed_if(mut self, is_mixed: bool) -> Self {
        self.is_mixed |= is_mixed;
        self
    }

    /// After a pick from the outermost collection.
    fn picked(mut self, key: Key<'a>) -> Hop<'a> {
        match (self.path.pop(), key) {
            (None, _) => Hop::Used,
            (Some(Within::Key(Some(held))), Some(key)) if held != key => Hop::Nowhere,
            (Some(held), _) => Hop::To(self.mixed_if(matches!(held, Within::Key(Some(_))) && key.is_none())),
        }
    }
}

fn splats_before(node: Node<'_>) -> Vec<Step<'_>> {
    let mut splats = Vec::new();
    let steps = node.as_step().into_iter().flat_map(|last| last.traversal().steps());
    for step in steps.take_while(|step| step.start() < node.start()) {
        if step.is_splat() {
            splats.push(step);
        } else if step.is_index() {
            splats.pop_if(|splat| ends_at_index(*splat));
        }
    }
    splats
}

/// An index after `.*` picks from the whole list. After `[*]`, it picks from each element.
pub(crate) fn ends_at_index(splat: Step<'_>) -> bool {
    splat.text().starts_with('.')
}

/// The positions that are still to be visited, each with what its question has noted on the way there.
///
/// ```text
/// while let Some((position, hop, state)) = walk.next() { if is_of_interest { walk.follow(&position, hop, state) } }
/// ```
pub(crate) struct Walk<'m, 'a, S> {
    model: &'m Model<'a>,
    pending: Vec<(Position<'a>, S)>,
    /// The places where the way forked, which are the only ones that it can come back to.
    forks: FxHashSet<(Position<'a>, S)>,
    pub visits: usize,
}

impl<'m, 'a, S: Copy + Eq + Hash> Walk<'m, 'a, S> {
    pub fn new(model: &'m Model<'a>, start: Position<'a>, state: S) -> Self {
        Self { model, pending: vec![(start, state)], forks: FxHashSet::default(), visits: 0 }
    }

    /// A walk that starts at everything that reads a variable, a local or an output.
    pub fn from_declaration(model: &'m Model<'a>, declaration: Node<'a>, path: &[Within<'a>], state: S) -> Self {
        let pending = model.reads(&Position::new(declaration, path)).into_iter().map(|read| (read, state)).collect();
        Self { model, pending, forks: FxHashSet::default(), visits: 0 }
    }

    pub fn next(&mut self) -> Option<(Position<'a>, Hop<'a>, S)> {
        let (position, state) = self.pending.pop()?;
        self.visits += 1;
        let hop = match position.next_step() {
            Some(step) => through_step(&position, step),
            None => self.model.through_parent(&position),
        };
        Some((position, hop, state))
    }

    /// Goes on from a position as its hop says.
    pub fn follow(&mut self, position: &Position<'a>, hop: Hop<'a>, state: S) {
        match hop {
            Hop::To(next) => self.pending.push((next, state)),
            Hop::Elements(reads) => {
                if let Hop::To(element) = position.clone().picked(None) {
                    self.fork(position.clone(), state, |_| reads.into_iter().map(|read| element.at(read)).collect());
                }
            }
            Hop::Declared(declaration) => {
                let model = self.model;
                self.fork(position.at(declaration), state, |declared| model.reads(declared));
            }
            Hop::Used | Hop::Nowhere => {}
        }
    }

    /// Goes on from a position that the question has chosen itself.
    pub fn jump(&mut self, position: Position<'a>, state: S) {
        self.pending.push((position, state));
    }

    /// Goes on from several positions, unless the walk has been at this fork before.
    pub fn fork(&mut self, at: Position<'a>, state: S, onward: impl FnOnce(&Position<'a>) -> Vec<Position<'a>>) {
        if self.forks.insert((at.clone(), state)) {
            self.pending.extend(onward(&at).into_iter().map(|next| (next, state)));
        }
    }
}

impl<'a> Model<'a> {
    /// The places where a value is used, or leaves the tree. `None` if there are too many to tell.
    pub fn ends(&self, start: Position<'a>) -> Option<Vec<Position<'a>>> {
        let (mut walk, mut ends) = (Walk::new(self, start, ()), Vec::new());
        while let Some((position, hop, ())) = walk.next() {
            let is_end = match &hop {
                Hop::Used => true,
                Hop::Declared(output) => self.is_read_from_outside(*output),
                // What `distinct` makes of a string depends on its value.
                Hop::To(next) => {
                    !next.is_object && next.node.is(Kind::Call) && functions::compares_elements(next.node.name())
                }
                Hop::Elements(_) | Hop::Nowhere => false,
            };
            walk.follow(&position, hop, ());
            ends.extend(is_end.then_some(position));
            if walk.visits > MOST_VISITS {
                return None;
            }
        }
        Some(ends)
    }

    fn is_read_from_outside(&self, declaration: Node<'a>) -> bool {
        matches!(Address::declared_by(declaration), Some(Address::Output(_)))
            && self.module_of(declaration).is_run_from_outside()
    }

    fn through_parent(&self, position: &Position<'a>) -> Hop<'a> {
        let node = position.node.wrapped();
        let Some(parent) = node.parent() else { return Hop::Nowhere };
        if parent.is(Kind::Traversal) {
            return Hop::To(position.splats.iter().fold(position.at(parent), |list, _| list.inside(Within::Item)));
        }
        let declaration = matches!(node.place(), Place::Value(_)).then(|| self.declaration_set_by(parent)).flatten();
        if let Some(declaration) = declaration {
            return Hop::Declared(declaration);
        }
        if let Some(elements) = loops::elements_of(node) {
            return if position.path.is_empty() { Hop::Used } else { Hop::Elements(elements) };
        }
        match node.place() {
            Place::Element(list) => Hop::To(position.at(list).inside(Within::Item).mixed_if(has_company(node))),
            Place::Branch(choice) => Hop::To(position.at(choice).mixed_if(!is_nothing(choice.other_branch(node)))),
            Place::Value(item) if let Some(map) = item.parent().filter(|braces| self.is_map(*braces)) => {
                let key = key_of(item.key());
                Hop::To(position.at(map).inside(Within::Key(key)).mixed_if(key.is_none()))
            }
            Place::Value(item) if item.is_named("depends_on") => Hop::Nowhere,
            Place::Argument(call, at) => through_call(position, call, at),
            _ => match parent.as_for().and_then(|each| Some((each, loops::result_of(each)?))) {
                Some((each, (result, is_grouped))) if result == node => {
                    let element = position.at(each);
                    let element = if is_grouped { element.inside(Within::Item) } else { element };
                    Hop::To(element.inside(if each.makes_list() { Within::Item } else { Within::Key(None) }))
                }
                _ => Hop::Used,
            },
        }
    }

    /// Whether braces hold a map. Where no schema can want a block, 0.11 also took `default { a = 1 }` for one.
    fn is_map(&self, braces: Node<'a>) -> bool {
        let mut items = braces.ancestors().filter(|outer| outer.is_item());
        braces.is(Kind::Object) || items.any(|item| self.declaration_set_by(item).is_some())
    }

    /// Where the value that a variable, a local or an output holds is read. `declared` is at the declaration.
    fn reads(&self, declared: &Position<'a>) -> Vec<Position<'a>> {
        let module = self.module_of(declared.node);
        let Some(address) = Address::declared_by(declared.node) else { return Vec::new() };
        let Address::Output(name) = address else {
            let mut declared = declared.clone();
            if let Address::Variable(name) = address {
                let object = module.argument(address, "type").filter(|ty| ty.text().contains("object("));
                declared.narrowed_to = object.or(declared.narrowed_to);
                declared.is_mixed |= module.supplies(name).len() > 1 || module.may_have_unseen_callers();
            }
            let key = if let Some(&Within::Key(key)) = declared.path.last() { key } else { None };
            return module.references_to_entry(address, key).map(|read| declared.at(read.name_step())).collect();
        };
        let named = self.readers(declared.node).into_iter().filter_map(Reference::attribute);
        // `for app in module.apps : app.db` reads an output without naming it in the reference.
        let of_whole_calls = self.calls_of(module).flat_map(|(caller, call)| {
            caller.references_to_attribute(call, "").iter().map(move |read| {
                let outputs = declared.at(read.name_step()).inside(Within::Key(Some(name)));
                if caller.has_instances(call) { outputs.inside(Within::Item) } else { outputs }
            })
        });
        // A remote state gives the old value until its root is applied, so no rewrite there is right throughout.
        let remote = self.remote_reads(declared.node).iter().map(|step| declared.at(*step));
        let whole_states = self.whole_remote_reads(module).iter().map(|step| declared.at(*step));
        let remote = remote.chain(whole_states.map(|outputs| outputs.inside(Within::Key(Some(name)))));
        let in_callers = named.map(|step| declared.at(step)).chain(of_whole_calls);
        in_callers.chain(remote.map(|read| read.mixed_if(true))).collect()
    }
}

fn through_step<'a>(position: &Position<'a>, step: Step<'a>) -> Hop<'a> {
    let mut next = Position { node: *step, ..position.clone() };
    if step.is_index() && next.splats.pop_if(|splat| ends_at_index(*splat)).is_some() {
        return Hop::To(next);
    }
    if step.is_splat() && (next.is_object || !next.path.is_empty()) {
        // A known key belongs to an object, which the splat puts in a list.
        next.path.pop_if(|outer| !matches!(outer, Within::Key(Some(_))));
        next.splats.push(step);
        return Hop::To(next);
    }
    next.picked(key_of(*step))
}

fn through_call<'a>(position: &Position<'a>, call: Call<'a>, at: usize) -> Hop<'a> {
    let mut next = position.at(call);
    // In `merge(maps...)`, each element is an argument.
    if at + 1 == call.arguments().len() && call.expands_arguments() {
        let Hop::To(element) = next.picked(None) else { return Hop::Used };
        next = element;
    }
    let passing = functions::passing(call, at);
    let is_joined = |(other, argument): (usize, Node<'a>)| {
        other != at && functions::passing(call, other) != Passing::Used && !is_nothing(argument)
    };
    let has_company =
        !matches!(passing, Passing::Wrapped(Within::Key(Some(_)))) && call.arguments().enumerate().any(is_joined);
    let mut next = next.mixed_if(has_company);
    match passing {
        Passing::Whole => Hop::To(next),
        Passing::Wrapped(collection) => Hop::To(next.inside(collection)),
        // Another argument may give an attribute of the same name, which `is_mixed` says.
        Passing::Parts if next.is_object && call.is_named("merge") => Hop::To(next),
        Passing::Used => Hop::Used,
        _ if next.path.is_empty() => Hop::Used,
        Passing::Converted | Passing::Parts => Hop::To(next),
        Passing::Picked(key) => next.picked(key),
        Passing::Moved(collection) => match next.picked(None) {
            Hop::To(element) => Hop::To(element.inside(collection)),
            other => other,
        },
        Passing::Chunked => Hop::To(next.inside(Within::Item)),
        Passing::Flattened => {
            while next.path.pop_if(|outer| *outer == Within::Item).is_some() {}
            Hop::To(next.inside(Within::Item))
        }
        Passing::Measured => Hop::Nowhere,
    }
}

/// Whether the brackets around an element hold anything else.
fn has_company(element: Node<'_>) -> bool {
    element.parent().is_some_and(|list| list.children().any(|other| other != element && !is_nothing(other)))
}

/// `null`, `""`, `[]` or `{}`, from which nobody reads an attribute.
fn is_nothing(node: Node<'_>) -> bool {
    let node = node.unwrapped();
    match node.kind() {
        Kind::Tuple => node.children().all(is_nothing),
        kind => matches!(kind, Kind::Null | Kind::Object | Kind::Quoted) && node.is_childless(),
    }
}
