//! Marks an output that holds a sensitive value as sensitive, for target 1.

use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::rules::shared::settings;

pub(crate) const PASS: Pass = Pass {
    name: "sensitive-outputs",
    scope: Scope::Any,
    run,
    explanation: "Marks an output that holds a sensitive value as sensitive, for target 1.

Terraform 1.x refuses to show such a value unless the root module's output says so. `terraform output
-raw NAME` still prints it.",
    example: r#"
resource "random_password" "admin" {
  length = 16
}

output "login" {
  value = "admin:${random_password.admin.result}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    if !cx.module.may_be_root() {
        return;
    }
    let may_fail = !settings::requires(cx, Version::V0_15);
    for output in cx.module.blocks(BlockKind::Output).filter(|_| cx.target >= Target::V1 && may_fail) {
        let Some(value) = output.item("value").filter(|item| cx.value(item.value()).has(Traits::SENSITIVE)) else {
            continue;
        };
        match output.argument("sensitive") {
            None => cx.propose(Fix::new(AnyDialect, output, [Edit::add_after(value, "sensitive = true")])),
            Some(flag) if flag.name() == "false" => cx.propose(Fix::replace(AnyDialect, flag, "true")),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    const LOGIN: &str = r#"resource "random_password" "admin" {}

output "login" {
  value = "admin:${random_password.admin.result}"
}"#;

    fn for_1(text: &str) -> Trial {
        newer(PASS, text).target(Target::V1)
    }

    fn flagged(flag: &str) -> String {
        LOGIN.replace("value =", "value     =").replace("\"\n}", &format!("\"\n  sensitive = {flag}\n}}"))
    }

    #[test]
    fn keeps_it_for_an_earlier_target() {
        newer(PASS, LOGIN).target(Target::V0_13).unchanged();
    }

    #[test]
    fn keeps_an_output_that_holds_no_secret() {
        for_1(&LOGIN.replace("result", "length")).unchanged();
    }

    #[test]
    fn keeps_an_output_that_is_marked() {
        for_1(&flagged("true")).unchanged();
    }

    #[test]
    fn keeps_the_output_of_a_called_module() {
        for_1(&format!("module \"users\" {{ source = \"./users\" }}\n--- users/main.tf\n{LOGIN}")).unchanged();
    }

    #[test]
    fn keeps_code_that_has_run_on_a_release_with_this_check() {
        for_1(&format!("terraform {{ required_version = \">= 0.15\" }}\n{LOGIN}")).unchanged();
    }

    #[test]
    fn marks_an_output_that_is_computed_from_a_secret() {
        for_1(LOGIN).gives(&flagged("true"));
    }

    #[test]
    fn turns_the_flag_on() {
        for_1(&flagged("false")).gives(&flagged("true"));
    }
}
