//! Keeps the order that 0.11 gave a set, where the states show it.
//!
//! ```text
//! locals {
//!   all_ids = distinct(concat(
//!     [for id in ["subnet-c", "subnet-a"] : id if contains(data.aws_subnet_ids.all.ids, id)],
//!     sort(data.aws_subnet_ids.all.ids),
//!   ))
//! }
//! ```
//!
//! The first list has the elements of today, in their old order. The second adds those that the set gains later.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::old_order::OldOrder;
use super::set_read::SetRead;
use crate::rules::prelude::*;

/// Takes the reads whose order decides a value, and returns those that the states do not settle.
pub(super) fn settle<'a>(cx: &Context<'_, 'a>, mut reads: Vec<SetRead<'a>>) -> Vec<SetRead<'a>> {
    reads.retain(|read| !read.reference.traversal.ancestors().any(keeps_old_order));
    if !cx.model.has_all_states(cx.module) {
        return reads;
    }
    let mut by_set = BTreeMap::<&str, Vec<SetRead<'a>>>::new();
    for &read in &reads {
        by_set.entry(read.reference.traversal.tree.slice(read.span())).or_default().push(read);
    }
    let (mut unsettled, mut names) = (Vec::new(), FxHashSet::default());
    for (set, readers) in by_set {
        let first = readers[0];
        let Some(order) = OldOrder::of(cx, first) else {
            unsettled.extend(readers);
            continue;
        };
        let disagreement =
            order.disagreeing_states().map(|(one, other)| format!("{one} and {other} order `{set}` differently"));
        let report =
            |message| cx.propose(Report::new(CannotWait, first.reference.traversal, message).with_id("states-differ"));
        let list = match first.reference.is_splat() {
            true => order.expression("elements").map(|each| format!("[for elements in {set} : {each}]")),
            false => order.expression(set),
        };
        match (list, disagreement) {
            _ if order.is_sorted() => {}
            _ if readers.iter().any(|reader| picks_in_each_instance(*reader)) => unsettled.extend(readers),
            (Some(list), disagreement) => {
                rewrite(cx, &readers, set, &list, &mut names);
                let advice = "the code now keeps the order of each, but of no workspace whose state was not given";
                // `--carry` has asked the backend for every workspace.
                disagreement
                    .filter(|_| !cx.carries_states())
                    .into_iter()
                    .for_each(|what| report(format!("{what}; {advice}")));
            }
            (None, Some(what)) => {
                report(format!("{what}, and no one order keeps both; choose it by `terraform.workspace`"))
            }
            (None, None) => {
                report(format!("the instances of `{set}` had different orders in 0.11; give each its own list"))
            }
        }
    }
    if let Some(first) = reads.first().filter(|_| unsettled.is_empty()) {
        cx.propose(Fix::new(CannotWait, first.reference.traversal, cx.settled_todos("set-order", "position")));
    }
    unsettled
}

pub(super) fn can_settle<'a>(cx: &Context<'_, 'a>, read: SetRead<'a>) -> bool {
    !picks_in_each_instance(read) && OldOrder::of(cx, read).is_some_and(|order| order.expression("").is_some())
}

/// Whether this is an expression that an earlier run wrote.
fn keeps_old_order(node: Node<'_>) -> bool {
    let words = || node.text().split_whitespace().collect::<String>();
    (node.is_call("distinct") || node.is(Kind::For))
        && ["distinct(concat([foridin[", "distinct(concat([forpositionin["].into_iter().any(|form| {
            let words = words();
            words.starts_with(form) || (words.starts_with("[forelementsin") && words.contains(form))
        })
}

/// In `aws_lb.web[*].subnets[0]` the index belongs to the splat, while in `aws_lb.web.*.subnets[0]` it follows it.
fn picks_in_each_instance(read: SetRead<'_>) -> bool {
    let splat = read.reference.selector().filter(|step| step.is_splat());
    let next = read.step.next();
    splat.zip(next).is_some_and(|(splat, next)| splat.text().starts_with('[') || !next.is_index())
}

fn rewrite<'a>(cx: &Context<'_, 'a>, readers: &[SetRead<'a>], set: &str, list: &str, names: &mut FxHashSet<String>) {
    let first = readers[0];
    // A local cannot use `count.index`, and one that its own resource reads would be a cycle.
    let home = cx.model.declaration_of(first.reference).filter(|block| {
        first.reference.selector().is_none_or(|step| step.index().is_none_or(|index| index.is(Kind::Number)))
            && cx.is_own(*block)
            && !cx.model.file_of(*block).is_json
            && readers
                .iter()
                .all(|reader| reader.reference.traversal.top_level() != *block && cx.is_own(reader.reference.traversal))
    });
    let (text, declaration) = match home {
        Some(block) => {
            let wanted = format!("{}_{}", first.reference.name_step().name(), first.step.name());
            let name = cx.module.free_local_name(&wanted, |name| names.contains(name));
            let local = format!("\nlocals {{\n# In the order that Terraform 0.11 gave this set.\n{name} = {list}\n}}");
            names.insert(name.clone());
            (format!("local.{name}"), Some(Edit::add_after(block, local)))
        }
        None => (list.replace(",\n]", "]").replace(",\n)", ")").replace(",\n", ", ").replace('\n', ""), None),
    };
    let replace = |reader: &SetRead<'a>| {
        // An earlier run may have written `tolist(...)` around the set.
        let call = reader
            .reference
            .traversal
            .parent()
            .filter(|call| call.is_call("tolist") && reader.reference.traversal.text() == set);
        Edit::span(reader.reference.traversal.tree, call.map_or(reader.span(), Node::span), text.as_str())
    };
    cx.propose(Fix::new(CannotWait, first.reference.traversal, readers.iter().map(replace).chain(declaration)));
}
