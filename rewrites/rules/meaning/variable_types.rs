//! Gives an untyped variable the type that it had in 0.11, where that matters.

use crate::analysis::Within;
use crate::rules::prelude::*;
use crate::schema::Type;

pub(crate) const PASS: Pass = Pass {
    name: "variable-types",
    scope: Scope::Meaning,
    run,
    explanation: "Gives an untyped variable the type that it had in 0.11, where that matters.

Every scalar variable was a string, whoever set it. It now keeps the type of each caller's value, and
`-var` gives a string, so one that is compared, searched for or encoded gets `type = string`. A root
module's list or map also needs a type, or `-var` would be read as text.",
    example: r#"
variable "port" {
  default = 443
}

output "scheme" {
  value = "${var.port == 443 ? "https" : "http"}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    // In a module of unclear dialect no type is added: `equality` and the like report each use.
    for variable in cx.module.blocks(BlockKind::Variable).filter(|variable| cx.era(*variable) == Era::Old) {
        let Some(address) = Address::declared_by(variable) else { continue };
        if cx.module.argument(address, "type").is_some() || cx.module.declaration(address) != Some(variable.node()) {
            continue;
        }
        if let Some(ty) = needed_type(cx, variable.node()) {
            let argument = format!("type = {ty}");
            let edit = match variable.item("description").filter(|description| description.previous_sibling().is_none())
            {
                Some(description) => Edit::add_after(description, argument),
                None => Edit::prepend_item(variable.value(), argument),
            };
            cx.propose(Fix::new(OldMeaning, variable, [edit]));
        }
    }
}

fn needed_type<'a>(cx: &Context<'_, 'a>, variable: Node<'a>) -> Option<Type> {
    let (declared, supplied) = (cx.analysis.declared_type(variable), cx.analysis.supplied(variable));
    let step = if declared.is_map() { Some(Within::Key(None)) } else { declared.element().map(|_| Within::Item) };
    let uses = cx.analysis.variable_uses(variable, step.as_slice());
    // With `default = 1`, `var.on ? a : b` now fails. It works again once `type = string` makes `"1"` of the number.
    let is_digit_condition = uses.contains(Uses::CONDITION) && supplied.leaves().seen.contains(Kinds::NUMBER);
    let matters = uses.intersects(Uses::COMPARED | Uses::TYPED) || is_digit_condition;
    if step.is_none() {
        let is_scalar = Kinds::SCALAR.contains(supplied.seen) && (cx.dialect().is_old() || !supplied.is_nothing());
        return (matters && is_scalar && !uses.contains(Uses::COLLECTION)).then_some(Type::STRING);
    }
    let inferred = cx.analysis.inferred_type(variable);
    // Wherever Terraform may be run, `-var` may be given. A type does no harm if the module is only called.
    ((matters && !inferred.has_any()) || cx.module.may_be_root()).then_some(inferred)
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(default: &str, expression: &str) -> String {
        with_output(&format!("variable \"v\" {{\n  default = {default}\n}}"), expression)
    }

    fn called(module: &str) -> String {
        format!("module \"m\" {{\n  source = \"./m\"\n}}\n--- m/main.tf\n{module}")
    }

    #[test]
    fn keeps_a_scalar_whose_type_does_not_show() {
        old(PASS, &module("443", "var.v + 1")).unchanged();
        old(PASS, &module("443", r#"var.v == "none""#)).unchanged();
    }

    #[test]
    fn keeps_a_variable_that_has_a_type() {
        old(PASS, &with_output(r#"variable "v" { type = "string" }"#, "var.v == 443")).unchanged();
    }

    #[test]
    fn keeps_a_list_of_a_called_module_which_no_option_can_set() {
        old(PASS, &called(&module(r#"["a"]"#, r#"join(",", var.v)"#))).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module("443", "var.v == 443")).unchanged();
    }

    #[test]
    fn makes_a_string_of_a_scalar_whose_type_shows() {
        for expression in ["var.v == 443", "jsonencode(var.v)", "var.v ? 2 : 3"] {
            old(PASS, &module("1", expression)).rewrites("  default", "  type    = string\n  default");
        }
    }

    #[test]
    fn types_the_list_of_a_root_so_that_var_is_parsed() {
        old(PASS, &module(r#"["a"]"#, "var.v")).rewrites("  default", "  type    = list(string)\n  default");
    }

    #[test]
    fn types_an_empty_list_whose_elements_are_only_stored_as_maps() {
        let group = "resource \"aws_autoscaling_group\" \"a\" { tags = [\"${var.v}\"] }";
        let variable = "variable \"v\" {\n  default = []\n}\n";
        old(PASS, &format!("{variable}{group}")).rewrites("  default", "  type    = list(map(string))\n  default");
        old(PASS, &format!("{}\n{group}", module("[]", "jsonencode(var.v)")))
            .rewrites("  default", "  type    = any\n  default");
    }

    #[test]
    fn types_an_empty_list_as_maps_of_strings_only_if_its_elements_are_looked_up() {
        for (expression, ty) in [
            ("element(var.v[0], 1)", "any"),
            (r#"format("%s %s", lookup(var.v[0], "name"), jsonencode(var.v[0]))"#, "any"),
            (r#"upper(lookup(var.v[0], "name", "web"))"#, "list(map(string))"),
        ] {
            old(PASS, &module("[]", expression)).rewrites("  default", &format!("  type    = {ty}\n  default"));
        }
    }

    #[test]
    fn types_the_list_of_a_called_module_that_searches_it() {
        old(PASS, &called(&module("[80]", "contains(var.v, 80)")))
            .rewrites("  default", "  type    = list(string)\n  default");
    }

    #[test]
    fn puts_the_type_after_a_description() {
        old(PASS, &with_output("variable \"v\" {\n  description = \"Port\"\n}", "var.v == 443"))
            .rewrites("\"Port\"\n", "\"Port\"\n  type        = string\n");
    }

    #[test]
    fn types_a_list_also_beside_a_readme() {
        let documented = module(r#"["a"]"#, r#"join(",", var.v)"#) + "\n--- README.md\nUsage";
        old(PASS, &documented).rewrites("  default", "  type    = list(string)\n  default");
    }

    #[test]
    fn writes_any_where_only_an_assumption_gives_the_shape() {
        old(PASS, &module(r#"["a"]"#, "var.v")).assuming_nothing().rewrites("  default", "  type    = any\n  default");
    }
}
