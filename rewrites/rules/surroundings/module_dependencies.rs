//! Shortens a `depends_on` that reaches into a module to the module itself.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "module-dependencies",
    scope: Scope::Any,
    run,
    explanation: "Shortens a `depends_on` that reaches into a module to the module itself.

0.12 let an entry go on to a resource inside the module, and 0.13 rejects that. The whole module includes
the resource, so nothing starts earlier than it did.",
    example: r#"
module "pool" {
  source = "./pool"
}

output "ready" {
  value      = "yes"
  depends_on = [module.pool.null_resource.member]
}
--- pool/main.tf
resource "null_resource" "member" {}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let blocks = cx.module.top_level().filter(|_| cx.target >= Target::V0_13);
    let lists = blocks.filter_map(|block| block.argument("depends_on")).filter(|list| list.is(Kind::Tuple));
    for entry in lists.flat_map(Node::children).filter_map(Reference::new) {
        // `module.pool.size` names an output, which is allowed.
        let inside = entry.attribute().filter(|step| step.next().is_some());
        if let (Address::ModuleCall(_), Some(inside)) = (entry.address, inside) {
            cx.propose(Fix::replace(AnyDialect, entry.traversal, inside.span_before()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn depending_on(entry: &str) -> Trial {
        newer(PASS, &format!("resource \"null_resource\" \"a\" {{\n  depends_on = [{entry}]\n}}")).target(Target::V0_13)
    }

    #[test]
    fn keeps_a_module_an_output_and_a_resource() {
        depending_on("module.pool, module.pool[0], module.pool.size, data.null_data_source.b").unchanged();
    }

    #[test]
    fn keeps_what_0_12_accepts() {
        depending_on("module.pool.null_resource.member").target(Target::V0_12).unchanged();
    }

    #[test]
    fn shortens_an_entry_to_its_module() {
        depending_on("module.pool.null_resource.member[0]").rewrites(".null_resource.member[0]", "");
        depending_on("module.pool[1].module.inner").rewrites(".module.inner", "");
    }
}
