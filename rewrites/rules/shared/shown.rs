//! What an expression is with the values in the tree alone.
//!
//! The analysis allows an untyped variable any value from outside, and so does everything that is made from it. With
//! `default = { public = "true" }`, this takes `lookup(var.web, "public")` for a string.

use crate::rules::prelude::*;

/// Each question is asked anew, so a limit keeps a long chain of locals from taking quadratic time.
const MOST_STEPS: usize = 30;

pub(in crate::rules) fn value<'a>(cx: &Context<'_, 'a>, node: Node<'a>) -> Value {
    follow(cx, node, &mut { MOST_STEPS })
}

fn follow<'a>(cx: &Context<'_, 'a>, node: Node<'a>, steps: &mut usize) -> Value {
    let (node, known) = (node.unwrapped(), cx.value(node));
    if *steps == 0 || known.kinds.bits().count_ones() == 1 && known.is(Kinds::SCALAR) {
        return known;
    }
    *steps -= 1;
    let pick = |collection: Value, key: Option<&str>| collection.entry(key).or(&collection.item());
    if let Some(call) = node.as_call().filter(|call| matches!(call.name(), "lookup" | "element")) {
        let Some([collection, key]) = call.leading_arguments() else { return known };
        let entry = pick(follow(cx, collection, steps), key.literal().as_deref());
        // An empty map shows nothing of the entries that a caller gives it.
        return match call.arguments().nth(2) {
            _ if entry.is_nothing() => known,
            Some(fallback) => entry.or(&follow(cx, fallback, steps)),
            None => entry,
        };
    }
    let Some(reference) = Reference::new(node).filter(|reference| !reference.traversal.steps().any(Step::is_splat))
    else {
        return known;
    };
    let module = cx.model.module_of(node);
    let whole = match (reference.address, cx.model.declaration_of(reference)) {
        (Address::Local(_), Some(local)) if module.declarations(reference.address).len() == 1 => {
            follow(cx, local.value(), steps)
        }
        (Address::Variable(name), Some(variable)) if module.argument(reference.address, "type").is_none() => {
            let given = module.supplies(name);
            if given.len() > *steps || cx.model.file_of(variable).owners.len() > 1 {
                cx.analysis.supplied(variable)
            } else {
                let values = given.iter().map(|item| item.value()).chain(module.argument(reference.address, "default"));
                Value::any_of(values.map(|value| follow(cx, value, steps)))
            }
        }
        _ => return known,
    };
    reference.name_step().following().fold(whole, |collection, step| {
        pick(collection, step.index().and_then(Node::literal).as_deref().or(step.dotted_name()))
    })
}
