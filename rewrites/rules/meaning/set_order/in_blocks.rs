//! Finds the sets that are read out of a block which a local, a variable or an output has passed on whole.
//!
//! ```text
//! locals { network = "${aws_eks_cluster.main.vpc_config[0]}" }
//! subnet_id = "${element(local.network["subnet_ids"], 0)}"
//! ```

use crate::model::flow::functions::{self, Passing};
use crate::model::flow::{Position, key_of};
use crate::rules::prelude::*;

pub(super) struct HeldSet<'a> {
    /// The traversal or the `lookup` that gives the set.
    pub read: Node<'a>,
    pub name: &'static str,
    /// One element is taken straight away.
    pub is_picked: bool,
}

pub(super) fn held_sets<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>) -> Vec<HeldSet<'a>> {
    let read = cx.analysis.member_read(reference.traversal).filter(|read| read.step.next().is_none());
    let Some((ty, block)) = read.and_then(|read| Some((read.ty, read.ty.object()?))) else { return Vec::new() };
    let depth = usize::from(ty.element().is_some()) + usize::from(reference.is_splat());
    let ends = cx.model.ends(Position::of_object(reference.traversal.node(), depth)).unwrap_or_default();
    let held = |end: &Position<'a>| {
        let (key, read, is_picked) = match (end.next_step(), end.node.passed_to()) {
            (Some(step), _) => {
                (key_of(*step), step.traversal().node(), step.next().is_some_and(|next| !next.is_splat()))
            }
            (None, Some((call, at))) if let Passing::Picked(key) = functions::passing(call, at) => {
                (key, call.node(), false)
            }
            _ => return None,
        };
        let member = block.get(key?).filter(|member| member.ty.is_set() && !member.at_most_one)?;
        Some(HeldSet { read, name: member.name, is_picked })
    };
    ends.iter().filter_map(held).collect()
}
