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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    fn overridden(text: &str) -> String {
        format!("resource \"null_resource\" \"node\" {{\n  count = 3\n}}\n--- override.tf\n{text}\n")
    }

    fn with_count(count: u32) -> String {
        overridden(&format!("resource \"null_resource\" \"node\" {{\n  count = {count}\n}}"))
    }

    #[test]
    fn keeps_another_count_which_0_11_obeyed() {
        old(PASS, &with_count(2)).unchanged();
    }

    #[test]
    fn keeps_a_count_of_one_in_an_ordinary_file() {
        old(PASS, "resource \"null_resource\" \"node\" {\n  count = 1\n}").unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &with_count(1)).unchanged();
    }

    #[test]
    fn removes_a_count_of_one_which_0_11_ignored() {
        old(PASS, &with_count(1)).rewrites("  count = 1\n", "");
    }

    #[test]
    fn declares_a_variable_that_only_an_override_has() {
        old(
            PASS,
            &format!(
                "{}--- versions.tf\nterraform {{\n  required_version = \">= 0.12\"\n}}\n",
                overridden("variable \"zone\" {}")
            ),
        )
        .rewrites("0.12\"\n}\n", "0.12\"\n}\n\nvariable \"zone\" {}\n");
    }

    #[test]
    fn reports_a_resource_that_only_an_override_has() {
        old(PASS, &overridden("resource \"null_resource\" \"extra\" {}")).reports("move `null_resource.extra`");
    }
}
