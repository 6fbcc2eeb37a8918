//! Which of the assumptions in `docs/meaning.md` a change may have broken. Migrated code does not record them, so this
//! goes by what tflift writes under each, together with the way in which the value differs.

use super::differences::Kind;
use super::locate::Site;
use crate::model::{Address, Model, Reference};
use crate::syntax::{Node, Op};

/// The place nearest to the change that rests on an assumption, and that assumption.
pub(super) fn behind<'a>(model: &Model<'a>, sites: &[Site<'a>], kind: Kind) -> Option<(Node<'a>, &'static str)> {
    let first = |test: &dyn Fn(Node<'a>) -> bool| {
        sites.iter().flat_map(|site| site.node.descendants()).find(|node| test(*node))
    };
    let input = sites.iter().find_map(|site| input_from_outside(model, site));
    match kind {
        Kind::BoolSpelling => Some((
            input?,
            "a value from outside the tree is no bare bool whose text is used; write \"1\" or \"0\" at its source",
        )),
        Kind::LineEnds => Some((
            first(&|node| node.is_string() && node.is_multiline())?,
            "git does not convert line ends on checkout; put `*.tf text eol=lf` in .gitattributes",
        )),
        Kind::KeyRemoved => Some((
            first(&|node| is_root_map_with_default(model, node))?,
            "no map is given in part through `-var` or `TF_VAR_`, which 0.11 merged with the default; pass the whole map",
        )),
        Kind::Other => {
            input?;
            let rounded = first(&is_rounded_quotient).map(|node| (node, "a variable that is never negative in the tree stays so; `floor()` rounds down, where 0.11 rounded toward zero"));
            rounded.or_else(|| {
                Some((
                    first(&|node| node.is_call("substr"))?,
                    "text from outside the tree is ASCII; 0.11 counted bytes, and later releases count characters",
                ))
            })
        }
        _ => None,
    }
}

/// A root module's variable, or a read of another root's state.
fn input_from_outside<'a>(model: &Model<'a>, site: &Site<'a>) -> Option<Node<'a>> {
    let mut references = site.node.descendants().filter_map(Reference::new);
    let is_input = |reference: &Reference<'a>| match reference.address {
        Address::Variable(_) => model.module_of(site.node).id == 0,
        address => address.resource_type() == Some("terraform_remote_state"),
    };
    references.find(is_input).map(|reference| reference.traversal.node())
}

/// `floor(var.nodes / 2)`
fn is_rounded_quotient(node: Node<'_>) -> bool {
    let quotient = node.call_of("floor").and_then(|call| call.first_argument()?.unwrapped().as_binary());
    quotient.is_some_and(|quotient| quotient.op() == Op::Divide)
}

fn is_root_map_with_default<'a>(model: &Model<'a>, node: Node<'a>) -> bool {
    let is_variable = node.is_top_level() && matches!(Address::declared_by(node), Some(Address::Variable(_)));
    is_variable
        && node.module() == model.modules[0].id
        && node.argument("default").is_some_and(|default| default.items().next().is_some())
}
