//! Gives a type to each variable that takes a list or a map from Terragrunt's `inputs`.

use crate::legacy::terragrunt::NEW_NAME;
use crate::rules::prelude::*;
use crate::rules::surroundings::loose_file::LooseFile;

pub(crate) const PASS: Pass = Pass {
    name: "terragrunt-inputs",
    scope: Scope::Any,
    run,
    explanation: "Gives a type to each variable that takes a list or a map from Terragrunt's `inputs`.

Inputs reach Terraform as `TF_VAR_` text, which only a typed variable reads as a list or a map. In newer
code a variable gets the type only if the module uses it as a collection, so that the text cannot work.",
    example: r#"
variable "zones" {
  default = []
}

output "first" {
  value = var.zones[0]
}
--- terragrunt.hcl
inputs = {
  zones = ["a", "b"]
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let mut collections: Vec<String> = existing_inputs(cx);
    collections.sort();
    collections.dedup();
    for variable in collections.iter().filter_map(|name| cx.module.declaration(Address::Variable(name))) {
        let is_untyped = Address::declared_by(variable).is_some_and(|own| cx.module.argument(own, "type").is_none());
        // A module that was written for inputs may decode the text itself, or pass it on as JSON.
        let needs_a_collection = || cx.analysis.declaration_uses(variable, &[]).contains(Uses::COLLECTION);
        if is_untyped && (cx.dialect().is_old() || needs_a_collection()) {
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

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{Trial, newer};

    fn given(reader: &str, inputs: &str) -> Trial {
        let locals = "locals {\n  list = [\"a\"]\n  text = \"a\"\n}";
        let module = format!("variable \"zones\" {{\n}}\nlocals {{\n  zones = {reader}\n}}");
        newer(PASS, &format!("{module}\n--- terragrunt.hcl\n{locals}\ninputs = {inputs}"))
    }

    #[test]
    fn keeps_a_variable_that_gets_no_collection() {
        given("var.zones[0]", "{ name = [] }").unchanged();
        given("var.zones[0]", "{ zones = local.text }").unchanged();
    }

    #[test]
    fn keeps_a_variable_whose_text_the_module_can_use() {
        given("jsondecode(var.zones)", "{ zones = [] }").unchanged();
        given("\"zones=${var.zones}\"", "{ zones = [] }").unchanged();
    }

    #[test]
    fn types_a_variable_that_gets_a_list_directly_by_a_local_or_by_merge() {
        for inputs in ["{ zones = [] }", "{ zones = local.list }", "merge(local.other, { zones = [] })"] {
            given("var.zones[0]", inputs).rewrites("\"zones\" {\n", "\"zones\" {\n  type = any\n");
        }
    }
}
