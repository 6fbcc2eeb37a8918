//! Removes the `backend` or `connection` block that 0.11 passed over, since a second one is now an error.

use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "duplicate-blocks",
    scope: Scope::Meaning,
    run,
    explanation:
        "Removes the `backend` or `connection` block that 0.11 passed over, since a second one is now an error.

Of the backends in a module's files, 0.11 took the one in the file whose name sorts last. Of the
connections in one resource or provisioner, it took the first.",
    example: r#"
resource "null_resource" "node" {
  connection {
    host = "node.example.com"
  }

  connection {
    user = "admin"
  }
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // An override file may replace the backend in every release.
    let settings =
        cx.module.blocks(BlockKind::Terraform).filter(|block| cx.model.file_of(*block).role == Role::Primary);
    let backends: Vec<Node<'_>> = settings.flat_map(|block| block.items_of(BlockKind::Backend)).collect();
    if let Some((used, unused)) = backends.split_last() {
        unused.iter().for_each(|backend| remove_backend(cx, *backend, *used));
    }
    for resource in cx.module.blocks(BlockKind::Resource) {
        for owner in resource.items_of(BlockKind::Provisioner).chain([resource.node()]) {
            for unused in owner.items_of(BlockKind::Connection).skip(1) {
                cx.propose(Fix::new(OldMeaning, unused, [Edit::remove(unused)]));
            }
        }
    }
}

fn remove_backend<'a>(cx: &Context<'_, 'a>, backend: Node<'a>, used: Node<'a>) {
    // 0.11 rejected two in one file, and other modules that link to the file may use this one.
    if backend.tree.document == used.tree.document || cx.model.file_of(backend).owners.len() > 1 {
        let message = "a module may have only one backend, and 0.11 took the one in the file whose name sorts last; \
                       remove this one, or put the other in an override file";
        return cx.propose(Report::new(AnyDialect, backend, message));
    }
    let settings = backend.top_level();
    let whole = if settings.value().sole_child().is_some() { settings } else { backend };
    cx.propose(Fix::new(OldMeaning, backend, [Edit::remove(whole)]));
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::old;

    const LOCAL: &str = "terraform {\n  backend \"local\" {}\n}";
    const CONSUL: &str = "terraform {\n  backend \"consul\" {}\n}";

    #[test]
    fn keeps_a_backend_that_an_override_file_replaces() {
        old(PASS, &format!("{LOCAL}\n--- override.tf\n{CONSUL}")).unchanged();
    }

    #[test]
    fn keeps_the_connections_of_a_resource_and_of_its_provisioner() {
        let provisioner = "  provisioner \"file\" {\n    connection {}\n  }";
        old(PASS, &format!("resource \"null_resource\" \"a\" {{\n  connection {{}}\n{provisioner}\n}}")).unchanged();
    }

    #[test]
    fn keeps_the_backend_of_the_last_file() {
        old(PASS, &format!("{LOCAL}\n\nlocals {{}}\n--- state.tf\n{CONSUL}"))
            .gives(&format!("locals {{}}\n--- state.tf\n{CONSUL}"));
    }

    #[test]
    fn reports_two_backends_in_one_file() {
        old(PASS, &format!("{LOCAL}\n{CONSUL}")).reports("only one backend");
    }

    #[test]
    fn keeps_the_first_connection() {
        let second = "  connection {\n    user = \"b\"\n  }\n";
        old(PASS, &format!("resource \"null_resource\" \"a\" {{\n  connection {{\n    host = \"a\"\n  }}\n{second}}}"))
            .rewrites(second, "");
    }
}
