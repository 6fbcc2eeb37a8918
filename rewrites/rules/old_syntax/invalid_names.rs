//! Renames what later releases cannot name, with all its uses.

use rustc_hash::FxHashSet;

use crate::StateAction;
use crate::model::Role;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "invalid-names",
    scope: Scope::Syntax,
    run,
    explanation: "Renames what later releases cannot name, with all its uses.

A name may no longer start with a digit or hold a dot, and a variable may not be called `count`,
`depends_on`, `for_each`, `lifecycle`, `locals`, `provider`, `providers`, `source` or `version`. Callers
and tfvars files in the tree follow. A finding says what else has to: the state, for a resource or a
module, and callers or `-var` options elsewhere.",
    example: r#"
module "pool" {
  source = "./pool"
  count  = 2
}
--- pool/main.tf
variable "count" {}

output "size" {
  value = "${var.count}"
}
"#,
};

const RESERVED: [&str; 9] =
    ["count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"];

fn run(cx: &Context<'_, '_>) {
    let mut given = FxHashSet::default();
    for item in cx.module.top_level().chain(cx.module.locals()) {
        let Some(address) = Address::declared_by(item) else { continue };
        let name = name_node(item).name();
        let is_reserved = matches!(address, Address::Variable(_)) && RESERVED.contains(&name);
        if (is_reserved || !strings::is_identifier(name)) && cx.module.declaration(address) == Some(item) {
            rename(cx, item, address, &new_name(cx, address, name, is_reserved, &mut given));
        }
        if item.block_kind() == BlockKind::Module && item.is_top_level() && cx.dialect().is_old() {
            report_foreign_arguments(cx, item);
        }
    }
}

fn name_node(declaration: Node<'_>) -> Node<'_> {
    declaration.as_block().and_then(|block| block.labels().next_back()).unwrap_or(declaration.key())
}

fn new_name(
    cx: &Context<'_, '_>,
    address: Address<'_>,
    old: &str,
    is_reserved: bool,
    given: &mut FxHashSet<String>,
) -> String {
    let valid = old.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let mut name = match (is_reserved, strings::is_identifier(&valid)) {
        (true, _) => format!("{old}_value"),
        (_, true) => valid,
        (_, false) => format!("_{valid}"),
    };
    while cx.module.declaration(address.renamed(&name)).is_some() || !given.insert(address.renamed(&name).to_string()) {
        name.push('_');
    }
    name
}

fn rename<'a>(cx: &Context<'_, 'a>, declaration: Node<'a>, address: Address<'a>, new: &str) {
    let key = |item: Node<'a>| Edit::replace(item.key(), new).laid_out();
    let step = |step: Step<'a>| Edit::replace(step, format!(".{new}"));
    let declarations = cx.module.declarations(address).iter();
    let mut edits: Vec<Edit> = declarations
        .map(|&item| if item.is_top_level() { Edit::replace(name_node(item), strings::quote(new)) } else { key(item) })
        .collect();
    let readers = cx.model.readers(declaration).into_iter();
    match address {
        Address::Output(_) => edits.extend(readers.filter_map(Reference::attribute).map(step)),
        _ => edits.extend(readers.map(Reference::name_step).map(step)),
    }
    let renamed = address.renamed(new);
    if let Address::Variable(old) = address {
        edits.extend(cx.module.supplies(old).iter().copied().map(key));
    }
    let dependencies = cx.module.top_level().filter_map(|block| block.argument("depends_on")).flat_map(Node::children);
    let mentions = dependencies.filter(|entry| entry.literal().is_some_and(|text| text == address.to_string()));
    edits.extend(mentions.map(|entry| Edit::replace(entry, strings::quote(&renamed.to_string()))));
    cx.propose(Fix::new(AnyDialect, declaration, edits));

    let is_used_elsewhere = cx.module.may_be_root() || cx.module.is_published();
    match address {
        Address::Resource(..) | Address::ModuleCall(_) if cx.model.file_of(declaration).role == Role::Primary => {
            let message = format!(
                "`{address}` is now `{renamed}`, and would be replaced unless the state follows; before any later release \
                 reads the state, run with Terraform 0.11.14, for each use of this module"
);
let steps = cx.state_steps(|instance| StateAction::Move { from: instance.state_address(address), to: instance.state_address(renamed) });
cx.propose(Report::new(AnyDialect, declaration, message).with_steps(steps));
}
Address::Variable(_) if is_used_elsewhere => cx.propose(Report::new(AnyDialect, declaration, format!(
            "`{address}` is now `{renamed}`, as later releases reject its name; rename it in callers outside this tree, \
             and in `-var` options and `TF_VAR_` settings"
        ))),
        Address::Output(_) if is_used_elsewhere => cx.propose(Report::new(AnyDialect, declaration, format!(
            "`{address}` is now `{renamed}`, as later releases reject its name; rename it wherever it is read outside this tree"
        ))),
        _ => {}
    }
}

/// In 0.11, `count = 2` in a `module` block set the module's variable `count`. From 0.13 on it makes two instances.
fn report_foreign_arguments<'a>(cx: &Context<'_, 'a>, call: Node<'a>) {
    for item in call.items().filter(|item| matches!(item.name(), "count" | "depends_on" | "for_each")) {
        if cx.model.variable_set_by(item).is_none_or(|variable| cx.model.file_of(variable).is_locked) {
            cx.propose(Report::new(AnyDialect, item, format!(
                "0.11 passed `{}` to the module as a variable, but 0.12 rejects it and later releases apply it to the call; \
                 use the name that the module's migrated version has for it",
                item.name()
            )));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const REMOTE_CALL: &str = "module \"pool\" {\n  source = \"acme/pool/aws\"\n  count  = 2\n}\n";

    #[test]
    fn keeps_valid_names() {
        old(PASS, "variable \"web-2\" {}\nresource \"null_resource\" \"_1st\" {}\n").unchanged();
    }

    #[test]
    fn keeps_a_reserved_word_that_names_no_variable() {
        old(PASS, "locals { count = 1 }\noutput \"version\" { value = 1 }\n").unchanged();
    }

    #[test]
    fn keeps_a_count_on_a_call_in_newer_code() {
        newer(PASS, REMOTE_CALL).unchanged();
    }

    #[test]
    fn renames_a_local_with_its_readers_and_needs_no_person() {
        old(PASS, "locals { \"1st\" = 1 }\noutput \"a\" { value = \"${local.1st}\" }\n")
            .rewrites_each(&[("\"1st\"", "_1st"), ("local.1st", "local._1st")]);
    }

    #[test]
    fn picks_a_name_that_is_free() {
        old(PASS, "locals { \"1st\" = 1 }\nlocals { _1st = 2 }\n").rewrites("\"1st\"", "_1st_");
    }

    #[test]
    fn renames_a_variable_with_the_callers_in_the_tree() {
        old(
            PASS,
            "module \"pool\" {\n  source = \"./pool\"\n\n  count = 2\n}\n--- pool/main.tf\nvariable \"count\" {}\n",
        )
        .rewrites("count", "count_value");
    }

    #[test]
    fn reports_a_root_variable_since_options_may_set_it() {
        old(PASS, "variable \"version\" {}\n--- terraform.tfvars\nversion = \"2\"\n")
            .reporting("`-var`")
            .rewrites("version", "version_value");
    }

    #[test]
    fn reports_a_root_output_since_others_may_read_it() {
        old(PASS, r#"output "db.host" { value = 1 }"#).reporting("`output.db_host`").rewrites("db.host", "db_host");
    }

    #[test]
    fn renames_a_resource_in_depends_on_and_gives_the_state_move() {
        let module = "resource \"null_resource\" \"1st\" {}\n\
                      resource \"null_resource\" \"next\" { depends_on = [\"null_resource.1st\"] }\n";
        old(PASS, module).reporting("state mv null_resource.1st null_resource._1st").rewrites("1st", "_1st");
    }

    #[test]
    fn reports_a_count_that_a_module_from_elsewhere_took_as_a_variable() {
        old(PASS, REMOTE_CALL).reports("`count`");
    }
}
