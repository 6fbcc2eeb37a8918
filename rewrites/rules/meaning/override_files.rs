//! Keeps what override files did in 0.11.

use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "override-files",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps what override files did in 0.11.

0.11 could not tell `count = 1` in an override from no count, and so ignored it; later releases obey it
and destroy the other instances. An override could also declare something new, which now needs a
declaration to override.",
    example: r#"
resource "null_resource" "node" {
  count = 3
}
--- override.tf
resource "null_resource" "node" {
  count = 1
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let overrides = cx.module.configuration().filter(|file| file.role == Role::Override);
    for block in overrides.flat_map(|file| file.root.children()) {
        let Some(address) = Address::declared_by(block) else { continue };
        if cx.module.declaration(address) == Some(block) {
            declare(cx, block, address);
        } else if let Some(count) =
            block.item("count").filter(|count| count.value().name() == "1" && address.resource_type().is_some())
        {
            cx.propose(Fix::new(OldMeaning, count, [Edit::remove(count)]));
        }
    }
}

fn declare<'a>(cx: &Context<'_, 'a>, block: Node<'a>, address: Address<'a>) {
    match (address, cx.settings_file()) {
        (Address::Variable(name), Some(file)) => cx.propose(Fix::new(
            OldMeaning,
            block,
            [Edit::append_block(file.root.tree, format!("variable \"{name}\" {{}}"))],
        )),
        _ => cx.propose(Report::new(
            OldMeaning,
            block,
            format!("an override can no longer declare anything new; move `{address}` to an ordinary file"),
        )),
    }
}
