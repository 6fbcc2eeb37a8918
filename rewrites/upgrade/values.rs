//! The `respell`, `convert` and `unset` recipes: an argument stays, and what it is given changes.

use hcl_edit::expr::BinaryOperator;

use super::origins::{self, Origins};
use super::sites::{Site, Standing, Upgraded, items_named, spelled};
use super::terms::{Bindings, Form, Term};
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe};

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe) {
    let (Operation::MapValues { name, .. } | Operation::Convert { name, .. } | Operation::Unset { name, .. }) =
        &recipe.operation
    else {
        return;
    };
    for site in upgraded.sites(recipe) {
        for item in items_named(site.braces, name).filter(|item| item.is(Kind::Attribute)) {
            let standing = upgraded.standing_for(cx, recipe, site, &[(std::slice::from_ref(name), item)]);
            let edits = if standing == Standing::Void { Vec::new() } else { edits(cx, upgraded, recipe, site, item) };
            match (standing, &recipe.operation, &edits[..]) {
                (_, _, []) => {}
                (Standing::Undecided, ..) => upgraded.explain(cx, recipe, item),
                (Standing::Unsure, Operation::Convert { .. }, [edit]) => {
                    let advice = if edit.code.pieces.is_empty() {
                        "remove it".into()
                    } else {
                        format!("write `{}`", spelled(&edit.code, item))
                    };
                    upgraded.report_unsure(cx, recipe, item, &format!("what `{name}` means"), &advice);
                }
                // A new spelling, or null for "not set", is right whichever release the code ran with.
                _ => {
                    if clears_a_stored_value(cx, recipe, item) {
                        upgraded.explain(cx, recipe, item);
                    }
                    cx.propose(Fix::new(AnyDialect, item, edits));
                }
            }
        }
    }
}

/// The state holds a `"0"` that meant "not set", so the plan shows it going. An empty value goes unseen.
fn clears_a_stored_value<'a>(cx: &Context<'_, 'a>, recipe: &Recipe, item: Node<'a>) -> bool {
    let Operation::Unset { values, .. } = &recipe.operation else { return false };
    let mut stored = values.iter().filter(|value| value.as_text().is_some_and(|text| !text.is_empty()));
    recipe.message.is_some() && stored.any(|value| origins::of(cx, item.value()).shows(value))
}

fn edits<'a>(
    cx: &Context<'_, 'a>,
    upgraded: &Upgraded<'a>,
    recipe: &Recipe,
    site: Site<'a>,
    item: Node<'a>,
) -> Vec<Edit> {
    let value = item.value();
    let mut changes = Vec::new();
    match &recipe.operation {
        Operation::Convert { to, .. } => changes.push((value, converted(cx, upgraded.bindings(cx, site), value, to))),
        Operation::Unset { values, .. } => unset(cx, value, values, &mut changes),
        Operation::MapValues { spellings, ignores_case, .. } => {
            let old_schema = || upgraded.upgrade.earlier_releases().chain([upgraded.upgrade.target]);
            let path = recipe.path_to(recipe.subjects()[0]);
            let member = old_schema().find_map(|release| release.member_at(&upgraded.key, &path));
            let is_list = member.is_some_and(|member| member.ty.element().is_some());
            Spellings { pairs: spellings, ignores_case: *ignores_case }.respell(cx, value, is_list, &mut changes);
        }
        _ => {}
    }
    changes.retain(|(node, new)| !is_same(&Term::Source(*node), new));
    let edit = |(node, new): (Node<'a>, Term<'a>)| match new.is_null() && node == value {
        true if site.braces.is(Kind::Body) && !site.overrides(cx) => Some(Edit::remove(item)),
        _ => Some(Edit::replace(node, new.code()?)),
    };
    changes.into_iter().filter_map(edit).collect()
}

fn is_same<'a>(old: &Term<'a>, new: &Term<'a>) -> bool {
    match (old.as_list(), new.as_list()) {
        (Some(old), Some(new)) => old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| is_same(old, new)),
        _ => old.opened() == new.opened(),
    }
}

/// A template over `it`, for a value that may be null. Null stays null, since it means "not set".
pub(super) fn converted<'a>(
    cx: &Context<'_, 'a>,
    bindings: Bindings<'_, '_, 'a>,
    value: Node<'a>,
    template: &Term<'a>,
) -> Term<'a> {
    let bindings = bindings.with("it", Term::Source(value));
    let handles_null = template
        .all()
        .iter()
        .any(|term| matches!(term, Term::Compound(Form::Binary(_), sides) if sides.contains(&Term::Null)));
    if handles_null || !origins::of(cx, value).shows(&Term::Null) {
        return bindings.fold(template);
    }
    bindings.fold(&template.clone().unless(Term::Name("it".into()).binary(BinaryOperator::Eq, Term::Null)))
}

type Changes<'a> = Vec<(Node<'a>, Term<'a>)>;

/// A literal becomes null where it stands, as in `var.on ? var.key : ""`. Anything else gets a test.
fn unset<'a>(cx: &Context<'_, 'a>, node: Node<'a>, values: &[Term<'a>], changes: &mut Changes<'a>) {
    let (source, inner) = (Term::Source(node), node.unwrapped());
    if values.iter().any(|value| source.equals(value) == Some(true)) {
        return changes.push((node, Term::Null));
    }
    if let Some(choice) = inner.as_conditional() {
        let untested = choice.branches().into_iter().filter(|branch| !is_tested(choice, *branch));
        return untested.for_each(|branch| unset(cx, branch, values, changes));
    }
    // The code has a test of its own inside, as in `try(local.next, var.rank != 0 ? var.rank : null)`.
    let has_test = |part: Node<'a>| {
        part.as_conditional()
            .is_some_and(|choice| choice.branches().into_iter().any(|branch| is_tested(choice, branch)))
    };
    if let Some(attempts) = inner.call_of("try").filter(|call| call.arguments().any(has_test)) {
        return attempts.arguments().for_each(|attempt| unset(cx, attempt, values, changes));
    }
    let origins = origins::of(cx, node);
    if let Some(fallback) = fallback(node, values, &origins) {
        return changes.push((fallback, Term::Null));
    }
    let tests = values.iter().filter(|value| origins.shows(value)).map(|value| is_equal(cx, node, value, &origins));
    let mut tests: Vec<_> = tests.collect();
    tests.dedup();
    if let Some(test) = tests.into_iter().reduce(|all, test| all.binary(BinaryOperator::Or, test)) {
        changes.push((node, source.unless(test)));
    }
}

/// Whether the conditional decides between this branch and null by the branch's own value: `x == "" ? null : x`.
fn is_tested<'a>(choice: Conditional<'a>, branch: Node<'a>) -> bool {
    choice.other_branch(branch).unwrapped().is(Kind::Null)
        && choice.condition().descendants().any(|part| part.text() == branch.unwrapped().text())
}

/// The `""` of `try(aws_eip.nat[0].id, "")` or of `element(concat(aws_eip.nat[*].id, [""]), 0)`, if the value has no
/// other way to be one of `values`.
fn fallback<'a>(node: Node<'a>, values: &[Term<'a>], origins: &Origins<'a>) -> Option<Node<'a>> {
    let is_unset = |literal: &&Term<'a>| values.iter().any(|value| literal.equals(value) == Some(true));
    let [only @ Term::Source(literal)] = origins.literals.iter().filter(is_unset).collect::<Vec<_>>()[..] else {
        return None;
    };
    // A `for` on the way may test the value, and would let null through.
    let mut around = literal.ancestors().skip(1).take_while(|outer| matches!(outer.kind(), Kind::Call | Kind::Tuple));
    (only.as_text().is_some() && !origins.is_settable && around.any(|outer| outer == node)).then_some(*literal)
}

/// `==` never converts, so the test spells the value in the type that the expression has.
fn is_equal<'a>(cx: &Context<'_, 'a>, node: Node<'a>, value: &Term<'a>, origins: &Origins<'a>) -> Term<'a> {
    let (source, kinds) = (Term::Source(node), cx.value(node));
    let (left, right) = match value.as_text() {
        None if origins.shows(&Term::Null) => {
            (Term::call("try", [Term::call("length", [source]), Term::Number(0.0)]), Term::Number(0.0))
        }
        None => (Term::call("length", [source]), Term::Number(0.0)),
        Some(text) if text.is_empty() || kinds.is(Kinds::STRING) => (source, Term::Text(text)),
        Some(_) if kinds.is(Kinds::NUMBER) => (source, value.as_number().map_or(Term::Null, Term::Number)),
        Some(_) if kinds.is(Kinds::BOOL) => (source, value.as_bool().map_or(Term::Null, Term::Bool)),
        Some(text) => (Term::call("tostring", [source]), Term::Text(text)),
    };
    left.binary(BinaryOperator::Eq, right)
}

struct Spellings<'s, 'a> {
    pairs: &'s [(String, Term<'a>)],
    ignores_case: bool,
}

impl<'a> Spellings<'_, 'a> {
    /// The new spelling of a literal, if it needs one.
    fn of(&self, literal: &Term<'a>) -> Option<Term<'a>> {
        let text = literal.as_text()?;
        let key = if self.ignores_case { text.to_lowercase() } else { text.clone() };
        let (_, new) = self.pairs.iter().find(|(old, _)| *old == key)?;
        (new.as_text() != Some(text)).then(|| new.clone())
    }

    fn respell(&self, cx: &Context<'_, 'a>, node: Node<'a>, is_list: bool, changes: &mut Changes<'a>) {
        let (source, inner) = (Term::Source(node), node.unwrapped());
        if let Some(choice) = inner.as_conditional() {
            return choice.branches().into_iter().for_each(|branch| self.respell(cx, branch, is_list, changes));
        }
        if inner.is(Kind::Tuple) {
            return inner.children().for_each(|element| self.respell(cx, element, false, changes));
        }
        if source.as_text().is_some() {
            return changes.extend(self.of(&source).map(|new| (node, new)));
        }
        let origins = if is_list { origins::of_elements(cx, node) } else { origins::of(cx, node) };
        let is_done = inner.call_of("lookup").and_then(Call::first_argument).is_some_and(|map| map.is(Kind::Object));
        if is_done || origins.literals.iter().all(|literal| self.of(literal).is_none()) {
            return;
        }
        let mut new = self.looked_up(if is_list { Term::Name("value".into()) } else { source.clone() }, &origins);
        if is_list {
            let form = Form::For { names: vec!["value".into()], makes_map: false, groups: false };
            new = Term::Compound(form, vec![source.clone(), new]);
        }
        let may_be_null = origins::of(cx, node).shows(&Term::Null);
        changes.push((node, if may_be_null { new.unless(source.binary(BinaryOperator::Eq, Term::Null)) } else { new }));
    }

    /// `lookup({ tcp = "Tcp" }, lower(x), x)`. Where the tree shows every value, the map has only those.
    fn looked_up(&self, value: Term<'a>, origins: &Origins<'a>) -> Term<'a> {
        let is_needed = |(_, new): &&(String, Term<'a>)| {
            let is_shown = origins.literals.iter().any(|literal| self.of(literal).as_ref() == Some(new));
            is_shown || !origins.is_complete || origins.is_settable
        };
        let map = Term::map(self.pairs.iter().filter(is_needed).map(|(old, new)| (old.as_str(), new.clone())));
        let key = if self.ignores_case { Term::call("lower", [value.clone()]) } else { value.clone() };
        Term::call("lookup", [map, key, value])
    }
}
