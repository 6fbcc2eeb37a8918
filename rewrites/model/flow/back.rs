//! The walk from an expression back to the places where its value is written out or computed.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::is_nullable;
use super::functions::{self, Passing};
use super::{Key, Within, key_of, loops};
use crate::model::{Address, Model, Reference};
use crate::syntax::views::{Call, Expression, Place, Step, Traversal};
use crate::syntax::{Kind, Node, Op};

/// The walk gives up after this many expressions, so that many walks cannot take quadratic time.
pub(super) const MOST_VISITS: usize = 500;
/// A map with more entries is searched through an index.
const MOST_UNINDEXED: usize = 32;

/// One step from a collection to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pick<'a> {
    /// The entry with this key, or with `None` any entry or element.
    One(Key<'a>),
    /// Any element that is no list, in lists of any depth, as `flatten` takes them.
    Flat,
}

/// A value that is looked for: an expression, or a part of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Goal<'a> {
    pub node: Node<'a>,
    /// What leads from the expression to the value. The last pick is applied first.
    pub picks: Vec<Pick<'a>>,
    /// The `module` blocks through which the expression's module was entered. With none, every caller counts.
    pub calls: Vec<Node<'a>>,
    /// Something on the way lets no `null` through, as `x != null ? x : 1` does.
    pub is_not_null: bool,
    /// Something on the way lets no `""` through, as `coalesce` does.
    pub is_not_empty: bool,
    /// The expression reads a variable that the tree gives no value.
    pub is_unset: bool,
}

pub(crate) struct Origins<'a> {
    /// Where the walk ended, nearest first: at literals, and at whatever is computed or comes from a resource.
    pub ends: Vec<Goal<'a>>,
    /// There were too many to find them all.
    pub is_cut_short: bool,
    /// The way leads through something that can be set from outside the tree, such as a root module's variable.
    pub is_settable: bool,
}

impl<'a> Goal<'a> {
    pub fn new(node: Node<'a>) -> Self {
        Self { node, picks: Vec::new(), calls: Vec::new(), is_not_null: false, is_not_empty: false, is_unset: false }
    }

    /// The whole value of another expression in the same module.
    pub fn beside(&self, node: Node<'a>) -> Self {
        Self { calls: self.calls.clone(), ..Self::new(node) }
    }

    pub fn picking(mut self, key: Key<'a>) -> Self {
        self.picks.push(Pick::One(key));
        self
    }

    /// Whether this is `null`, or the `optional(string)` in a type that stands for an attribute that is left out.
    pub fn is_null(&self) -> bool {
        self.picks.is_empty() && (self.node.is(Kind::Null) || self.node.is_call("optional"))
    }

    fn at(&self, node: Node<'a>) -> Self {
        Self { node, ..self.clone() }
    }

    /// The goal at an element of the collection that this goal is at.
    fn at_element(&self, element: Node<'a>) -> Self {
        let mut goal = self.at(element);
        goal.picks.pop_if(|pick| *pick != Pick::Flat);
        goal
    }

    /// Adds the picks of some steps. A splat makes a new list, which is not followed.
    fn after(mut self, steps: impl Iterator<Item = Step<'a>>) -> Option<Self> {
        let picks = steps.map(|step| (!step.is_splat()).then(|| Pick::One(key_of(*step))));
        self.picks.extend(picks.collect::<Option<Vec<_>>>()?.into_iter().rev());
        Some(self)
    }

    fn is_ruled_out(&self) -> bool {
        let is_empty = self.picks.is_empty() && self.node.is(Kind::Quoted) && self.node.is_childless();
        (self.is_not_null && self.is_null()) || (self.is_not_empty && is_empty)
    }
}

impl<'a> Model<'a> {
    /// The expressions that a value can be.
    pub fn origins(&self, goal: Goal<'a>) -> Origins<'a> {
        self.walk_back(goal, |_, sources| sources)
    }

    /// Like `origins`, but `steer` sees each goal with the goals that its value comes from unchanged, or `None` where
    /// it is written out or computed. It answers with the goals to go on with, or with `None` to end there.
    pub fn walk_back(
        &self,
        start: Goal<'a>,
        mut steer: impl FnMut(&Goal<'a>, Option<Vec<Goal<'a>>>) -> Option<Vec<Goal<'a>>>,
    ) -> Origins<'a> {
        let mut origins = Origins { ends: Vec::new(), is_cut_short: false, is_settable: false };
        let (mut pending, mut seen) = (VecDeque::from([start]), FxHashSet::default());
        while let Some(mut goal) = pending.pop_front() {
            goal.node = goal.node.unwrapped();
            if goal.picks.is_empty() && goal.node.is(Kind::Traversal) {
                goal.is_not_null |= is_tested_against(goal.node, "null");
                goal.is_not_empty |= is_tested_against(goal.node, "\"\"");
            }
            if goal.is_ruled_out() || !seen.insert(goal.clone()) {
                continue;
            }
            if seen.len() > MOST_VISITS {
                return Origins { is_cut_short: true, ..origins };
            }
            let sources = if goal.is_unset { None } else { self.sources(&goal, &mut origins.is_settable) };
            match steer(&goal, sources) {
                Some(sources) => pending.extend(sources),
                None => origins.ends.push(goal),
            }
        }
        origins
    }

    fn sources(&self, goal: &Goal<'a>, is_settable: &mut bool) -> Option<Vec<Goal<'a>>> {
        let node = goal.node;
        match (node.expression(), goal.picks.last()) {
            (Expression::Conditional(choice), _) => Some(choice.branches().map(|branch| goal.at(branch)).into()),
            (Expression::Call(call), _) => through_call(goal, call),
            (Expression::Traversal(traversal), _) => self.through_name(goal, traversal, is_settable),
            (Expression::For(each), Some(pick)) if each.makes_list() || *pick != Pick::Flat => {
                let (result, _) = loops::result_of(each).filter(|(_, is_grouped)| !is_grouped)?;
                Some(vec![goal.at_element(result)])
            }
            (_, Some(_)) if node.is(Kind::Tuple) => {
                Some(node.children().take(MOST_VISITS + 1).map(|element| goal.at_element(element)).collect())
            }
            // It is no list, so it is what `flatten` keeps.
            (_, Some(Pick::Flat)) => {
                Some(vec![Goal { picks: goal.picks[..goal.picks.len() - 1].into(), ..goal.clone() }])
            }
            (_, Some(&Pick::One(key))) if node.is_braces() => {
                Some(self.entries(node, key).into_iter().map(|entry| goal.at_element(entry.value())).collect())
            }
            _ => None,
        }
    }

    /// The entries of a literal map that may have this key.
    fn entries(&self, map: Node<'a>, key: Key<'a>) -> Vec<Node<'a>> {
        if key.is_none() || map.children().len() <= MOST_UNINDEXED {
            let fits = |entry: &Node<'a>| key.zip(key_of(entry.key())).is_none_or(|(wanted, own)| wanted == own);
            return map.items().filter(fits).take(MOST_VISITS + 1).collect();
        }
        let mut indexes = self.map_indexes.borrow_mut();
        let index = indexes.entry(map).or_insert_with(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            map.items().for_each(|entry| index.entry(key_of(entry.key())).or_default().push(entry));
            index
        });
        [key, None].iter().filter_map(|key| index.get(key)).flatten().copied().take(MOST_VISITS + 1).collect()
    }

    fn through_name(&self, goal: &Goal<'a>, read: Traversal<'a>, is_settable: &mut bool) -> Option<Vec<Goal<'a>>> {
        if read.root_name().is_none() {
            return Some(vec![goal.at(read.base()).after(read.steps())?]);
        }
        if let Some((collection, naming)) = loops::collection_of(read) {
            return Some(vec![goal.at(collection).after(read.steps().skip(naming))?.picking(None)]);
        }
        let reference = Reference::new(read).filter(|reference| !reference.is_splat())?;
        let (module, address) = (self.module_of(read), reference.address);
        let is_variable = matches!(address, Address::Variable(_));
        let definitions = self.definitions(reference, &goal.calls)?;
        *is_settable |= definitions.is_settable;
        let mut sources =
            Vec::from_iter(definitions.values.is_empty().then(|| Goal { is_unset: true, ..goal.clone() }));
        let mut goal = goal.clone().after(definitions.named_by.following())?;
        goal.is_not_null |= is_variable && goal.picks.is_empty() && !is_nullable(module, address);
        let given = definitions.values.into_iter();
        sources.extend(given.map(|given| Goal { node: given.value, calls: given.calls, ..goal.clone() }));
        if let Some(ty) = module.argument(address, "type").filter(|_| is_variable) {
            add_optional_defaults(goal.at(ty), &mut sources);
        }
        Some(sources)
    }
}

fn through_call<'a>(goal: &Goal<'a>, call: Call<'a>) -> Option<Vec<Goal<'a>>> {
    let (mut sources, mut passes_any) = (Vec::new(), false);
    for (position, argument) in call.arguments().enumerate() {
        let mut source = goal.at(argument);
        let (passing, pick) = (functions::passing(call, position), goal.picks.last().copied());
        match (passing, pick) {
            (Passing::Used | Passing::Measured, _) => continue,
            (Passing::Whole | Passing::Converted, _) | (Passing::Parts, Some(_)) => {}
            (Passing::Picked(key), _) => source = source.picking(key),
            (Passing::Wrapped(Within::Key(Some(own))), Some(Pick::One(Some(wanted)))) if own != wanted => {
                passes_any = true;
                continue;
            }
            (Passing::Wrapped(_), Some(_)) => source = goal.at_element(argument),
            (Passing::Moved(_), Some(_)) => source = goal.at_element(argument).picking(None),
            (Passing::Flattened, Some(Pick::Flat)) => {}
            (Passing::Flattened, Some(_)) => {
                source = goal.at_element(argument);
                source.picks.push(Pick::Flat);
            }
            _ => return None,
        }
        if functions::drops_empty(call.name()) && source.picks.len() == usize::from(passing == Passing::Parts) {
            (source.is_not_null, source.is_not_empty) = (true, true);
        }
        // In `merge(maps...)`, each element is an argument.
        let is_expanded = position + 1 == call.arguments().len() && call.expands_arguments();
        sources.push(if is_expanded { source.picking(None) } else { source });
    }
    (passes_any || !sources.is_empty()).then_some(sources)
}

/// Adds what the `optional(...)` on the way to a goal in a variable's type gives an attribute that a caller leaves out.
fn add_optional_defaults<'a>(ty: Goal<'a>, sources: &mut Vec<Goal<'a>>) -> Option<()> {
    let call = ty.node.as_call()?;
    let inner = call.first_argument()?;
    let next = match (call.name(), ty.picks.last()) {
        ("optional", pick) => {
            let left_out = pick.is_none().then_some(ty.node);
            sources.extend(call.arguments().nth(1).or(left_out).map(|default| ty.at(default)));
            ty.at(inner)
        }
        ("object", Some(Pick::One(Some(key)))) => ty.at_element(inner.argument(key)?),
        ("list" | "set" | "map", Some(_)) => ty.at_element(inner),
        ("object", Some(Pick::Flat)) => Goal { picks: ty.picks[..ty.picks.len() - 1].into(), ..ty },
        _ => return None,
    };
    add_optional_defaults(next, sources)
}

/// Whether a conditional takes this expression only when it differs from a literal, as the second `var.size` in
/// `var.size != null ? var.size : 1`.
fn is_tested_against(node: Node<'_>, literal: &str) -> bool {
    node.ancestors().any(|branch| match branch.place() {
        Place::Branch(choice) => differ(choice.condition(), choice.branches()[0] == branch, [node.text(), literal]),
        _ => false,
    })
}

/// Whether the expressions with these two texts differ, given that the condition comes out as `outcome`.
fn differ(condition: Node<'_>, outcome: bool, texts: [&str; 2]) -> bool {
    let Some(operation) = condition.unwrapped().as_binary() else { return false };
    let sides = operation.operands();
    match (operation.op(), outcome) {
        (Op::And, true) | (Op::Or, false) => sides.iter().any(|side| differ(*side, outcome, texts)),
        (Op::NotEqual, true) | (Op::Equal, false) => {
            texts.iter().all(|text| sides.iter().any(|side| side.text() == *text))
        }
        _ => false,
    }
}
