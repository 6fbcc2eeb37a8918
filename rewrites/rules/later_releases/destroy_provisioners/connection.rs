//! Moves a resource's `connection` into the provisioners that use it.
//!
//! 0.13 rejects `host = var.host` there as soon as the resource has a destroy-time provisioner, even a `local-exec`,
//! which connects to nothing. A connection is not in the state, so no plan shows the move.

use super::runs_on_destroy;
use crate::rules::prelude::*;

/// The edits, unless a destroy-time provisioner needs the connection, or an override file may bring one that does.
pub(super) fn hand_down<'a>(cx: &Context<'_, 'a>, resource: Block<'a>, connection: Node<'a>) -> Option<Vec<Edit>> {
    let users = || resource.items_of(BlockKind::Provisioner).filter(|block| block.first_label() != Some("local-exec"));
    let is_overridden = cx.module.declarations(Address::declared_by(resource)?).len() > 1;
    if is_overridden || users().any(runs_on_destroy) || !connection.value().is_braces() {
        return None;
    }
    let give = |provisioner: Node<'a>| match provisioner.item("connection") {
        None => Some(Edit::append_item(provisioner.value(), code!["\n", connection])),
        // A provisioner's own settings won over the resource's.
        Some(own) => {
            let missing: Vec<Node<'a>> = connection.items().filter(|item| own.item(item.name()).is_none()).collect();
            (!missing.is_empty()).then(|| Edit::append_item(own.value(), Code::join(missing, "\n")))
        }
    };
    Some(users().filter_map(give).chain([Edit::remove(connection)]).collect())
}
