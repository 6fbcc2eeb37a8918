//! Reports a call of a module that was migrated before its caller, where that can have changed a value.

use crate::analysis::Passage;
use crate::model::Module;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "migrated-apart",
    scope: Scope::Meaning,
    run,
    explanation: "Reports a call of a module that was migrated before its caller, where that can have changed a value.

The run that migrated the module could not see what this caller gives it and does with its outputs, and
its 0.11 text is gone now. The exact way is to restore the module from version control and migrate both
in one run. Most calls need nothing, and get no finding.",
    example: r#"
module "db" {
  source = "./db"
}

output "flags" {
  value = "--backup=${module.db.backup}"
}

output "name" {
  value = "${module.db.backup ? "safe" : "fast"}"
}
--- db/main.tf
terraform {
  required_version = ">= 1.0"
}

variable "backup" {
  default = true
}

output "backup" {
  value = var.backup
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for call in cx.module.blocks(BlockKind::Module).filter(|call| cx.era(*call) == Era::Old) {
        let is_migrated =
            |module: &&Module<'_>| cx.analysis.dialect(module) == Dialect::New && module.required_version().is_some();
        let Some(callee) = cx.model.callee(call).filter(is_migrated) else { continue };
        let below = cx.model.reachable([callee]);
        let in_arguments = call.items().filter_map(|argument| Some((argument, doubt_about(cx, argument, &below)?)));
        let in_callee = below.iter().find_map(|module| doubt_within(cx, module)).map(|doubt| (call.node(), doubt));
        for (place, doubt) in in_arguments.chain(in_callee) {
            let message = format!(
                "the called module was migrated without this caller, and {doubt}; check the plan, or restore the module and migrate both in one run"
            );
            cx.propose(Report::new(OldMeaning, place, message));
        }
    }
}

/// What the module's own run would have guarded against, had it seen this argument.
fn doubt_about<'a>(cx: &Context<'_, 'a>, argument: Node<'a>, below: &[&Module<'a>]) -> Option<&'static str> {
    let (variable, given) = (cx.model.variable_set_by(argument)?, argument.value());
    let (value, uses) = (cx.value(given), cx.uses(given, &[]));
    let is_measured = || {
        let mut calls = below
            .iter()
            .flat_map(|module| module.function_calls())
            .filter(|call| matches!(call.name(), "length" | "substr"));
        calls.any(|call| call.first_argument().is_some_and(|text| cx.value(text).has(Traits::NON_ASCII)))
    };
    let has_no_shape =
        variable.argument("type").is_some_and(|ty| ty.text() == "any") && variable.item("default").is_none();
    if uses.contains(Uses::NUMBER)
        && (value.has(Traits::OCTAL) || value.range.is_some_and(|(low, _)| low < 0.0 && low.is_finite()))
    {
        Some("its arithmetic may not expect a negative number or a leading zero")
    } else if value.has(Traits::NON_ASCII) && is_measured() {
        Some("now counts this text in characters, not bytes")
    } else if has_no_shape && given.is(Kind::Tuple) && value.item().is(Kinds::MAP) {
        Some("no longer says whether this is a list, or a map whose brackets have to go")
    } else {
        None
    }
}

/// What the module's own run would have written otherwise, had it known that it is called from here.
fn doubt_within<'a>(cx: &Context<'_, 'a>, module: &Module<'a>) -> Option<&'static str> {
    // A variable with `type = bool` was typed by a person, who saw its value.
    let was_bare = |bool: &Node<'a>| {
        bool.is_in_plain_data() && bool.top_level().argument("type").is_none_or(|ty| ty.text() != "bool")
    };
    let is_spelled_outside = |bool: Node<'a>| {
        cx.uses(bool, &[]).intersects(Uses::TEXT | Uses::LEAVES_AS_TEXT)
            && cx.analysis.trace(bool, |_| Passage::Passes, |item, _| cx.era(item) == Era::Old).is_some()
    };
    let is_module_path = |path: Node<'_>| path.as_traversal().is_some_and(|path| path.is_exactly("path", "module"));
    if module.nodes(|kind| kind == Kind::Bool).filter(was_bare).any(is_spelled_outside) {
        Some("a bare `true` or `false` of it ends up as text here, which was `1` or `0` in 0.11")
    } else if module
        .function_calls()
        .any(|call| call.is_named("abspath") && call.first_argument().is_some_and(is_module_path))
    {
        Some("its `abspath(path.module)` is not the folder under .terraform that 0.11 stored")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{Trial, detected};

    const MARK: &str = "terraform { required_version = \">= 0.12\" }";
    const SWITCH: &str = "variable \"on\" { default = true }\noutput \"out\" { value = var.on }";

    /// A 0.11 root that gives `arguments` to a migrated child, and has this string as an output.
    fn calling(child: &str, arguments: &str, output: &str) -> Trial {
        let call = format!("module \"a\" {{\n  source = \"./a\"\n  {arguments}\n}}");
        let outputs = format!("output \"a\" {{ value = \"{output}\" }}\noutput \"b\" {{ value = \"${{path.cwd}}\" }}");
        detected(PASS, &format!("{call}\n{outputs}\n--- a/main.tf\n{MARK}\n{child}"))
    }

    #[test]
    fn passes_over_a_bool_that_is_only_a_condition() {
        calling(SWITCH, "", "${module.a.out ? 1 : 2}").unchanged();
    }

    #[test]
    fn passes_over_a_bool_that_only_the_migrated_module_spells_out() {
        let child =
            "variable \"on\" { default = true }\nresource \"null_resource\" \"a\" { triggers = { a = var.on } }";
        calling(child, "", "").unchanged();
    }

    #[test]
    fn passes_over_a_positive_number() {
        calling("variable \"n\" {}\noutput \"out\" { value = floor(var.n / 2) }", "n = 7", "").unchanged();
    }

    #[test]
    fn reports_a_bare_bool_that_the_caller_spells_out() {
        calling(SWITCH, "", "on=${module.a.out}").reports("ends up as text");
    }

    #[test]
    fn reports_a_negative_number() {
        calling("variable \"n\" {}\noutput \"out\" { value = floor(var.n / 2) }", "n = -7", "").reports("negative");
    }

    #[test]
    fn reports_text_that_is_not_ascii_and_is_measured() {
        calling("variable \"s\" {}\noutput \"out\" { value = length(var.s) }", "s = \"é\"", "").reports("characters");
    }

    #[test]
    fn reports_maps_in_brackets_for_a_variable_of_any_type() {
        calling("variable \"m\" { type = any }", "m = [{ a = \"b\" }]", "").reports("brackets");
    }

    #[test]
    fn reports_a_path_that_was_made_absolute_as_for_a_root() {
        calling("output \"out\" { value = abspath(path.module) }", "", "").reports(".terraform");
    }
}
