//! Moves a Terragrunt folder's values to `inputs`, and gives a type to each variable that takes a list or map there.

use super::conversion::Conversion;
use super::{git, left_behind, values_of_old_meaning};
use crate::legacy::terragrunt::{NEW_NAME, OLD_NAME};
use crate::model::File;
use crate::rules::prelude::*;
use crate::rules::surroundings::loose_file::LooseFile;

pub(crate) const PASS: Pass = Pass {
    name: "terragrunt-inputs",
    scope: Scope::Any,
    run,
    explanation: "Moves a Terragrunt folder's values to `inputs`, and gives a type to each variable that takes a list or map there.

Inputs reach Terraform as `TF_VAR_` text, which only a typed variable reads as a list or a map. The values
move in a folder that takes its code from a `source`. They stay in `terraform.tfvars` beside `.tf` files,
in a file that git ignores or that others include, and wherever inputs would change one.",
    example: r#"
variable "zones" {
  default = []
}
--- live/terraform.tfvars
terragrunt = {
  terraform {
    source = ".."
  }
}

zones = ["a", "b"]
"#,
};

fn run(cx: &Context<'_, '_>) {
    // The collections among the inputs, by name.
    let mut collections: Vec<String> = existing_inputs(cx);
    for file in cx.module.values_files().filter(|file| !file.is_locked && !file.root.is_childless()) {
        // With `--skip`, the values are right where they are.
        if cx.is_asked_for() && file.path.ends_with(OLD_NAME) && move_values(cx, file).is_some() {
            collections.extend(collections_in(cx, file.root));
        }
    }
    collections.sort();
    collections.dedup();
    for variable in collections.iter().filter_map(|name| cx.module.declaration(Address::Variable(name))) {
        let Some(address) = Address::declared_by(variable) else { continue };
        // A module that was written for inputs may decode the text itself.
        let is_decoded = |reference: &Reference<'_>| {
            reference.traversal.passed_to().is_some_and(|(call, _)| matches!(call.name(), "jsondecode" | "yamldecode"))
        };
        if cx.module.argument(address, "type").is_none() && !cx.module.references(address).iter().any(is_decoded) {
            cx.propose(Fix::new(AnyDialect, variable, [Edit::prepend_item(variable.value(), "type = any")]));
        }
    }
}

/// The lists and maps that a `terragrunt.hcl` beside the module gives it, or the nearest file above that it includes.
fn existing_inputs(cx: &Context<'_, '_>) -> Vec<String> {
    let Some(own) = LooseFile::read(cx, &cx.module.outline.folder.join(NEW_NAME)) else { return Vec::new() };
    let files = [own.included(cx), Some(own)];
    let inputs = files.iter().flatten().filter_map(|file| file.root().argument("inputs"));
    let maps =
        inputs.flat_map(|inputs| inputs.call_of("merge").map_or(vec![inputs], |call| call.arguments().collect()));
    maps.flat_map(|map| collections_in(cx, behind_local(map))).collect()
}

/// The value of `local.zones` in the same Terragrunt file, or else the expression itself.
fn behind_local(node: Node<'_>) -> Node<'_> {
    let Some(Address::Local(name)) = Reference::new(node).filter(|it| it.is_whole()).map(|it| it.address) else {
        return node;
    };
    node.ancestors().last().and_then(|root| root.item("locals")?.argument(name)).unwrap_or(node)
}

fn collections_in(cx: &Context<'_, '_>, values: Node<'_>) -> Vec<String> {
    let is_collection = |value: Node<'_>| value.is_braces() || matches!(value.kind(), Kind::Tuple | Kind::For);
    let has_such_default = |name: &str| {
        let variable = cx.module.declaration(Address::Variable(name));
        variable.and_then(|variable| variable.argument("default")).is_some_and(is_collection)
    };
    let given =
        values.items().filter(|item| is_collection(behind_local(item.value())) || has_such_default(item.name()));
    given.map(|item| item.name().to_owned()).collect()
}

/// Moves the values of a file whose settings this run has moved, if they are to go.
fn move_values<'a>(cx: &Context<'_, 'a>, file: &File<'a>) -> Option<()> {
    let conversion = Conversion::of(cx, file).filter(|conversion| may_move(cx, file, conversion))?;
    let text = &file.root.tree.text;
    // The comments before the first value are about all of them, if a blank line follows.
    let first = file.root.children().next()?;
    let split = text[..first.start()].rfind("\n\n").map_or(0, |at| at + 2);
    let is_in_comment = file.root.tree.comments.iter().any(|comment| comment.start < split && split < comment.end);
    let (header, values) = text.split_at(if is_in_comment { 0 } else { split });
    let alteration = conversion.file(&format!("\n{header}inputs = {{\n{}\n}}\n", values.trim_end()))?;
    cx.propose(Fix { applies: AnyDialect, origin: file.root, alteration });
    let emptied = Edit::span(file.root.tree, Span::new(0, text.len()), left_behind(&conversion.path));
    cx.propose(Fix::new(AnyDialect, file.root, [Edit { drops_comments: true, lays_out: false, ..emptied }]));
    Some(())
}

fn may_move<'a>(cx: &Context<'_, 'a>, file: &File<'a>, conversion: &Conversion<'_>) -> bool {
    let unit = &conversion.unit;
    // Inputs are inherited, and a parent's values were not.
    let is_leaf = !conversion.has_code && !conversion.is_parent && unit.is_complete() && unit.source().is_some();
    // As a `-var-file` the values win over the files before it, while inputs lose to every file.
    let is_var_file = unit
        .var_files()
        .any(|named| named.text().contains(OLD_NAME) && unit.path(named).is_none_or(|path| path == file.path));
    // A module that is only read cannot be given its types.
    let is_module_at_hand = unit.source_folder().is_none_or(|folder| {
        folder == cx.module.outline.folder && cx.module.configuration().all(|file| !file.is_locked)
    });
    let is_secret = git::is_ignored(cx.files(), file.path) && !git::is_ignored(cx.files(), &conversion.path);
    is_leaf
        && !is_var_file
        && is_module_at_hand
        && !is_secret
        && file.owners.len() == 1
        // Each of these has a finding, which has to stay beside it.
        && values_of_old_meaning(cx, file).is_empty()
        && file.root.children().all(|item| survives_as_text(cx, item) && !unit.sets_in_environment(item.name()))
        && cx.assumes(Assumption::InputsArrive, file.root)
}

/// Terraform reads the text of a `TF_VAR_` as an expression if the variable's type is a collection or `any`.
fn survives_as_text<'a>(cx: &Context<'_, 'a>, item: Node<'a>) -> bool {
    let value = item.value();
    if value.is_string() {
        return cx.module.argument(Address::Variable(item.name()), "type").is_none_or(|ty| ty.text() != "any");
    }
    !value.descendants().any(|part| part.is(Kind::Text) && (part.text().contains("${") || part.text().contains("%{")))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{Trial, newer, old};

    const MODULE: &str = "variable \"zones\" {\n  type = list(string)\n}";
    const SETTINGS: &str = "terragrunt = {\n  terraform {\n    source = \"../..\"\n  }\n}";
    const CONVERTED: &str = "terraform {\n  source = \"../..\"\n}";
    const VALUES: &str = "zones = [\"a\"]";

    fn unit(settings: &str, values: &str, others: &str) -> Trial {
        old(super::super::PASS, &format!("{MODULE}\n--- live/app/terraform.tfvars\n{settings}\n\n{values}{others}"))
            .with(&[PASS.name])
    }

    fn converted(settings: &str, values: &str, others: &str) -> String {
        format!("{MODULE}\n--- live/app/terragrunt.hcl\n{settings}\n--- live/app/terraform.tfvars\n{values}{others}")
    }

    fn given(variable: &str, inputs: &str) -> Trial {
        newer(PASS, &format!("{variable}\n--- terragrunt.hcl\ninputs = {{\n  {inputs}\n}}"))
    }

    #[test]
    fn keeps_the_values_of_a_file_that_git_ignores() {
        let ignore = "\n--- .gitignore\n*.tfvars";
        unit(SETTINGS, VALUES, ignore).gives(&converted(CONVERTED, VALUES, ignore));
    }

    #[test]
    fn keeps_values_that_are_also_passed_as_a_var_file() {
        let named = |indent: &str| {
            let lines =
                ["extra_arguments \"a\" {", "  commands  = []", "  arguments = [\"-var-file=terraform.tfvars\"]", "}"];
            format!("\"../..\"\n{}", lines.map(|line| format!("{indent}{line}")).join("\n"))
        };
        unit(&SETTINGS.replace("\"../..\"", &named("    ")), VALUES, "").gives(&converted(
            &CONVERTED.replace("\"../..\"", &named("  ")),
            VALUES,
            "",
        ));
    }

    #[test]
    fn keeps_a_value_that_would_now_lose_to_the_environment() {
        let set = |indent: &str| {
            let lines = [
                "extra_arguments \"a\" {",
                "  commands = []",
                "  env_vars = {",
                "    TF_VAR_zones = \"[]\"",
                "  }",
                "}",
            ];
            format!("\"../..\"\n{}", lines.map(|line| format!("{indent}{line}")).join("\n"))
        };
        let settings = CONVERTED.replace("\"../..\"", &set("  "));
        unit(&SETTINGS.replace("\"../..\"", &set("    ")), VALUES, "").gives(&converted(&settings, VALUES, ""));
        unit(SETTINGS, VALUES, "").assuming_nothing().gives(&converted(CONVERTED, VALUES, ""));
    }

    #[test]
    fn keeps_a_list_whose_text_terraform_would_read_as_a_template() {
        unit(SETTINGS, "zones = [\"%{a}\"]", "").gives(&converted(CONVERTED, "zones = [\"%%{a}\"]", ""));
    }

    #[test]
    fn keeps_a_variable_that_is_no_input_or_that_is_decoded() {
        given("variable \"zones\" {\n  default = []\n}", "name = \"a\"").unchanged();
        given("variable \"zones\" {}\nlocals {\n  zones = jsondecode(var.zones)\n}", VALUES).unchanged();
    }

    #[test]
    fn moves_the_values_with_their_comments() {
        let inputs = "\n\n# Values\n\ninputs = {\n  # Two soon.\n  zones = [\"a\"]\n}";
        unit(SETTINGS, &format!("# Values\n\n# Two soon.\n{VALUES}"), "").gives(&converted(
            &format!("{CONVERTED}{inputs}"),
            "# What this file held is now in terragrunt.hcl.",
            "",
        ));
    }

    #[test]
    fn types_a_variable_that_gets_a_list() {
        given("variable \"zones\" {}", VALUES).rewrites("\"zones\" {}", "\"zones\" {\n  type = any\n}");
        given("variable \"zones\" {\n  default = []\n}", "zones = local.zones")
            .rewrites("  default", "  type    = any\n  default");
    }

    #[test]
    fn finds_a_list_among_merged_inputs_and_behind_a_local() {
        let given = |inputs: &str| {
            let locals = "locals {\n  list = [\"a\"]\n  text = \"a\"\n}";
            newer(PASS, &format!("variable \"zones\" {{\n}}\n--- terragrunt.hcl\n{locals}\ninputs = {inputs}"))
        };
        given("{ zones = local.text }").unchanged();
        for inputs in ["{ zones = local.list }", "merge(local.other, { zones = [] })"] {
            given(inputs).rewrites("\"zones\" {\n", "\"zones\" {\n  type = any\n");
        }
    }
}
