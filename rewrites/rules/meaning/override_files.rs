//! Keeps what override files did in 0.11.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "override-files",
    scope: Scope::Meaning,
    run,
    explanation: "Keeps what override files did in 0.11.

0.11 could not tell `count = 1` in an override from no count, and so ignored it; later releases obey it
and destroy the other instances. It also ignored a resource's `depends_on`, `lifecycle`, `provider` and a
`connection` with no provisioner, a module's `providers` and `version`, and a provider's `version`. All of these
are removed, and a note lists them: move one to the original block if it is meant.

An override could also declare something new, which now needs a declaration to override.",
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
    let (mut removed, providers) = (Vec::new(), LazyCell::new(|| first_provider_blocks(cx)));
    let mut undeclared = Vec::new();
    let overrides = cx.module.configuration().filter(|file| file.role == Role::Override);
    for block in overrides.flat_map(|file| file.root.children()) {
        match Address::declared_by(block) {
            Some(address) if cx.module.declaration(address) == Some(block) => undeclared.push((block, address)),
            None if block.block_kind() == BlockKind::Locals => {
                for local in
                    block.items().filter(|local| cx.module.declaration(Address::Local(local.name())) == Some(*local))
                {
                    undeclared.push((local, Address::Local(local.name())));
                }
            }
            None if block.block_kind() != BlockKind::Provider => {}
            // With no earlier block of the same name to change, an override's `provider` block counted in full.
            None if providers[&block.first_label()] == block.tree.document => {}
            address => {
                for item in block.items().filter(|item| was_ignored(*item)) {
                    cx.propose(Fix::new(OldMeaning, item, [Edit::remove(item)]));
                    let owner = address
                        .map_or(format!("provider.{}", block.first_label().unwrap_or_default()), |address| {
                            address.to_string()
                        });
                    removed.extend((cx.era(item) == Era::Old).then(|| format!("`{}` of {owner}", item.name())));
                }
                if let Some(list) = block.item("depends_on").filter(|_| block.block_kind() == BlockKind::Output) {
                    let message = "an override can no longer set `depends_on`; move it to the output's own block";
                    cx.propose(Report::new(OldMeaning, list, message));
                }
            }
        }
    }
    // A folder of nothing but overrides is a patch, to be copied into a module that may well have the declarations.
    let is_patch = || cx.module.configuration().all(|file| file.role == Role::Override || file.root.is_childless());
    match undeclared.first() {
        Some((first, _)) if is_patch() => {
            let message = "an override can no longer declare anything new; move to an ordinary file whatever the \
                           module that gets these files does not declare";
            cx.propose(Report::new(OldMeaning, *first, message));
        }
        _ => undeclared.into_iter().for_each(|(block, address)| declare(cx, block, address)),
    }
    if !removed.is_empty() && !cx.is_skipped() {
        cx.propose(Notice::new("0.11 ignored these in override files, so they are removed").listing(removed));
    }
}

/// The document that has the first `provider` block of each name.
fn first_provider_blocks<'a>(cx: &Context<'_, 'a>) -> FxHashMap<Option<&'a str>, usize> {
    let mut documents = FxHashMap::default();
    for block in cx.module.top_level().filter(|block| block.block_kind() == BlockKind::Provider) {
        documents.entry(block.first_label()).or_insert(block.tree.document);
    }
    documents
}

/// Whether 0.11 left this item out when it merged an override into the original block.
fn was_ignored(item: Node<'_>) -> bool {
    match (item.top_level_kind(), item.name()) {
        (BlockKind::Resource | BlockKind::Data, "count") => item.value().name() == "1",
        (BlockKind::Resource, "connection") => item.top_level().items_of(BlockKind::Provisioner).next().is_none(),
        (BlockKind::Resource | BlockKind::Data, "depends_on" | "lifecycle" | "provider")
        | (BlockKind::Module, "providers" | "version")
        | (BlockKind::Provider, "version") => true,
        _ => false,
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
    fn keeps_the_version_of_a_provider_that_only_the_override_has() {
        old(PASS, &overridden("provider \"null\" {\n  version = \"2.1.0\"\n}")).unchanged();
    }

    #[test]
    fn keeps_a_connection_that_the_provisioners_of_the_override_use() {
        let blocks = "  connection {}\n  provisioner \"remote-exec\" {}\n";
        old(PASS, &overridden(&format!("resource \"null_resource\" \"node\" {{\n{blocks}}}"))).unchanged();
    }

    #[test]
    fn removes_the_meta_arguments_that_0_11_ignored() {
        for line in ["depends_on = []", "provider = \"null.spare\"", "lifecycle {}", "connection {}"] {
            old(PASS, &overridden(&format!("resource \"null_resource\" \"node\" {{\n  {line}\n}}")))
                .noting("of null_resource.node")
                .rewrites(&format!("  {line}\n"), "");
        }
    }

    #[test]
    fn removes_the_version_of_a_provider_or_a_module() {
        for block in ["provider \"null\"", "module \"net\""] {
            old(PASS, &format!("{block} {{}}\n--- override.tf\n{block} {{\n  version = \"9.0.0\"\n}}\n"))
                .noting("`version` of")
                .rewrites("  version = \"9.0.0\"\n", "");
        }
    }

    #[test]
    fn reports_a_new_local_and_the_dependencies_of_an_output() {
        old(PASS, &overridden("locals { size = 1 }")).reports("move `local.size`");
        old(PASS, "output \"a\" { value = 1 }\n--- override.tf\noutput \"a\" { depends_on = [] }\n")
            .reports("`depends_on`");
    }

    #[test]
    fn removes_a_count_of_one_which_0_11_ignored() {
        old(PASS, &with_count(1)).noting("`count` of null_resource.node").rewrites("  count = 1\n", "");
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

    #[test]
    fn gives_a_folder_of_nothing_but_overrides_one_finding_and_no_declarations() {
        let text = "--- a_override.tf\nvariable \"v\" {}\nresource \"null_resource\" \"a\" {}\nlocals { b = 1 }";
        old(PASS, text).reports("the module that gets these files");
    }
}
