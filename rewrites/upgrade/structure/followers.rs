//! What follows a setting to its new resource: reads, entries of `ignore_changes`, and whatever waited for it.
//!
//! Several splits can want the same list changed, so the wishes of a whole module are gathered first.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::pass::comments;
use crate::pass::prelude::*;
use crate::upgrade::ignore_changes;

#[derive(Default)]
pub(super) struct Followers<'a> {
    /// The edits that point reads at new resources. Each is also in the fix of its split.
    pub reads: Vec<Edit>,
    /// The entries of each block's `ignore_changes` that new resources have taken over.
    pub ignored: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    /// What each block has to gain in `depends_on`.
    pub waiting: FxHashMap<Node<'a>, Vec<String>>,
    /// The resources split off each block so far, with the types that need them.
    pub made: FxHashMap<Node<'a>, Vec<(String, Vec<String>)>>,
    /// For each document, the items that a `tflift-ignore` comment keeps this rule off.
    left_alone: FxHashMap<usize, FxHashSet<Span>>,
}

impl<'a> Followers<'a> {
    /// The engine would drop the split's own fix, and nothing may then refer to the new resource.
    pub fn is_ignored(&mut self, cx: &Context<'_, 'a>, origin: Node<'a>) -> bool {
        let spans = self.left_alone.entry(origin.tree.document).or_insert_with(|| {
            comments::ignored(origin.tree)
                .into_iter()
                .filter(|(rule, _)| *rule == cx.rule())
                .map(|(_, span)| span)
                .collect()
        });
        origin.ancestors().any(|node| spans.contains(&node.span()))
    }

    pub fn propose(self, cx: &Context<'_, 'a>) {
        for (block, entries) in self.ignored {
            cx.propose(Fix::new(AnyDialect, block, ignore_changes::removal(block, &entries)));
        }
        for (block, addresses) in self.waiting {
            let entries = addresses.join(", ");
            let edit = match block.argument("depends_on").map(|list| (list, list.children().next_back())) {
                Some((_, Some(last))) => Edit::insert(block.tree, last.end(), format!(", {entries}")),
                Some((list, None)) => Edit::replace(list, format!("[{entries}]")),
                None if block.is_multiline() => Edit::append_item(block.value(), format!("\ndepends_on = [{entries}]")),
                None => {
                    let kept = block.items().map(|item| code![item.span(), "\n"]);
                    Edit::replace(block.value(), code!["{\n", Code::join(kept, ""), "depends_on = [", entries, "]\n}"])
                }
            };
            cx.propose(Fix::new(AnyDialect, block, [edit]));
        }
    }
}

/// The edits that make a reference read `new`. `None` for a form that has no counterpart.
///
/// `new` may lack instances that the old resource has, unless `has_all`. Such a read gives null, as the old one did.
pub(super) fn redirected<'a>(reference: &Reference<'a>, new: Address<'_>, has_all: bool) -> Option<Vec<Edit>> {
    let (name, attribute) = (reference.name_step(), reference.attribute()?);
    let around = |before: String, after: &str| {
        let end = format!("{}{after}", attribute.text());
        vec![Edit::span(name.tree, name.span_through(), before), Edit::span(name.tree, attribute.span(), end)]
    };
    Some(match reference.selector() {
        _ if has_all => vec![Edit::span(name.tree, name.span_through(), new.to_string())],
        _ if attribute.next().is_some() => return None,
        None => around(format!("one({new}[*]"), ")"),
        Some(splat) if splat.is_splat() => {
            let head = format!("[for index in range(length({})) : try({new}", reference.address);
            [around(head, ", null)]"), vec![Edit::span(name.tree, splat.span(), "[index]")]].concat()
        }
        Some(_) => around(format!("try({new}"), ", null)"),
    })
}
