//! The `replace_type` recipes: a resource or a data source has another type, and the state has to follow.

use super::existing::import_finding;
use super::imports;
use super::route::Leg;
use super::sites::{Standing, Upgraded};
use crate::StateAction;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe, StateChange};

pub(super) fn replace<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, leg: Leg) {
    let recipes = upgraded.recipes_of(leg).filter(|recipe| matches!(recipe.operation, Operation::ReplaceType { .. }));
    let mut undecided = None;
    for recipe in recipes.filter(|_| upgraded.is_declaration(cx)) {
        match upgraded.standing(cx, recipe, upgraded.top(), |_| false) {
            Standing::Applies if apply(cx, upgraded, recipe).is_some() => return,
            Standing::Void => {}
            _ => undecided = Some(recipe),
        }
    }
    undecided.into_iter().for_each(|recipe| upgraded.explain(cx, recipe, upgraded.block));
}

fn apply<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &Recipe) -> Option<()> {
    let (Operation::ReplaceType { to, state, take }, block) = (&recipe.operation, upgraded.block) else { return None };
    let old = Address::declared_by(block)?;
    let new = match old {
        Address::Resource(_, name) => Address::Resource(to, name),
        Address::Data(_, name) => Address::Data(to, name),
        _ => return None,
    };
    if cx.module.declaration(new).is_some() {
        return None;
    }
    let labels = cx.module.declarations(old).iter().filter_map(|block| block.as_block()?.labels().next());
    let mut edits: Vec<Edit> = labels.map(|label| Edit::replace(label, strings::quote(to))).collect();
    edits.extend(block.items().filter(|item| take.iter().any(|name| item.is_named(name))).map(Edit::remove));
    // The `from` of a `moved` block is an address that the state once had.
    let is_history = |reference: &&Reference<'a>| reference.traversal.top_level_kind() == BlockKind::Moved;
    let references = cx.module.references(old).iter().filter(|reference| !is_history(reference));
    edits.extend(
        references.map(|reference| {
            Edit::span(reference.traversal.tree, reference.name_step().span_through(), new.to_string())
        }),
    );
    let after_block = |text: String| Edit::add_after(block, format!("\n{text}"));
    let change = format!("{} {} replaced {} with {to}", upgraded.upgrade.provider, recipe.major, upgraded.type_name());
    match state {
        StateChange::None => {}
        StateChange::Moved => edits.push(after_block(format!("moved {{\nfrom = {old}\nto = {new}\n}}"))),
        // Terraform cannot read a state's resource whose type the provider lacks, even for a `removed` block.
        StateChange::Import(id) => {
            let id = id.as_ref().map(|id| upgraded.bindings(cx, upgraded.top()).fold(id));
            let is_single = cx.module.is_root() && !cx.module.has_instances(old);
            let blocks = match id {
                _ if cx.carries_states() => None,
                Some(id) => id.as_text().filter(|_| is_single).map(|id| vec![after_block(imports::block(new, &id))]),
                None => imports::from_states(cx, block, old, new),
            };
            let report = match blocks {
                Some(blocks) => {
                    edits.extend(blocks);
                    let steps =
                        cx.state_steps(|instance| StateAction::Remove { addresses: vec![instance.state_address(old)] });
                    recipe
                        .finding(
                            block,
                            format!(
                                "{change}, which the `import` block adopts; first make the state forget the old one"
                            ),
                        )
                        .with_steps(steps)
                }
                None => {
                    let steps = cx.state_steps(|instance| StateAction::Reimport {
                        from: instance.state_address(old),
                        to: instance.state_address(new),
                    });
                    recipe
                        .finding(block, format!("{change}; import it again by the id that the state has"))
                        .with_steps(steps)
                }
            };
            cx.propose(report.with_id(import_finding(to)));
        }
    }
    cx.propose(Fix::new(AnyDialect, block, edits));
    Some(())
}
