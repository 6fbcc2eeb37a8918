//! Which assumption a change may have broken. Migrated code does not record them, so this goes by what tflift writes
//! under each, together with the way in which the value differs.

use super::differences::Kind;
use super::locate::Site;
use crate::Assumption;
use crate::model::{Address, Model, Reference};
use crate::syntax::{Node, Op};

const MOST_NODES: usize = 200;

/// The place nearest to the change that rests on an assumption, and that assumption.
pub(super) fn behind<'a>(model: &Model<'a>, sites: &[Site<'a>], kind: Kind) -> Option<(Node<'a>, Assumption)> {
    let first = |test: fn(Node<'_>) -> bool, assumption| {
        let mut nodes = sites.iter().flat_map(|site| nodes_of(site));
        nodes.find(|node| test(*node)).map(|node| (node, assumption))
    };
    let input = || sites.iter().find_map(|site| input_from_outside(model, site));
    match kind {
        Kind::BoolSpelling => input().map(|reference| (reference.traversal.node(), Assumption::PlainValues)),
        Kind::KeyRemoved => first(is_root_map_with_default, Assumption::WholeMaps),
        Kind::Other if input().is_some() => first(is_rounded_quotient, Assumption::NotNegative)
            .or_else(|| first(|node| node.is_call("substr"), Assumption::PlainText)),
        _ => None,
    }
}

/// The nodes of a site. A large map is cut short, so that the work for each change stays bounded.
fn nodes_of<'a>(site: &Site<'a>) -> impl Iterator<Item = Node<'a>> {
    site.node.descendants().take(MOST_NODES).chain([site.node])
}

/// A read of a root module's variable, or of another root's state.
fn input_from_outside<'a>(model: &Model<'a>, site: &Site<'a>) -> Option<Reference<'a>> {
    nodes_of(site).filter_map(Reference::new).find(|reference| match reference.address {
        Address::Variable(_) => model.module_of(site.node).id == 0,
        address => address.resource_type() == Some("terraform_remote_state"),
    })
}

/// `floor(var.nodes / 2)`
fn is_rounded_quotient(node: Node<'_>) -> bool {
    let quotient = node.call_of("floor").and_then(|call| call.first_argument()?.unwrapped().as_binary());
    quotient.is_some_and(|quotient| quotient.op() == Op::Divide)
}

/// The root is the first module.
fn is_root_map_with_default(node: Node<'_>) -> bool {
    let is_variable = node.is_top_level() && matches!(Address::declared_by(node), Some(Address::Variable(_)));
    is_variable
        && node.module() == 0
        && node.argument("default").is_some_and(|default| default.items().next().is_some())
}
