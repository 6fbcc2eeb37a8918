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
    let is_run_here = !cx.module.is_published();
    let may_fail = settings::is_behind(cx, Version::V0_15) || (is_run_here && !settings::requires(cx, Version::V0_15));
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
