//! Removes the opt-in to an experiment that became part of the language, and reports those that ended otherwise.

use super::backends::Releases;
use crate::model::version::Version;
use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "experiments",
    scope: Scope::Any,
    run,
    explanation:
        "Removes the opt-in to an experiment that became part of the language, and reports those that ended otherwise.

A release rejects the name of an experiment that is over. Optional attributes changed when 1.3 took them in,
and 1.6 replaced the built-in test provider, so each of those gets a finding.",
    example: r#"
terraform {
  required_version = ">= 0.12.20"
  experiments      = [variable_validation]
}
"#,
};

/// Each experiment that went on unchanged, and the first release that has it by default.
const ADOPTED: [(&str, Version); 2] =
    [("variable_validation", Version::V0_13), ("provider_sensitive_attrs", Version::V0_15)];

fn run(cx: &Context<'_, '_>) {
    let releases = Releases::of(cx);
    for setting in cx.module.blocks(BlockKind::Terraform).filter_map(|block| block.item("experiments")) {
        let is_adopted =
            |name: &Node<'_>| ADOPTED.iter().any(|(known, release)| name.text() == *known && releases.reach(*release));
        let (adopted, others): (Vec<_>, Vec<_>) = setting.value().children().partition(is_adopted);
        if !adopted.is_empty() {
            let rest = code!["[", Code::join(others.iter().copied(), ", "), "]"];
            let edit = if others.is_empty() { Edit::remove(setting) } else { Edit::replace(setting.value(), rest) };
            cx.propose(Fix::new(AnyDialect, setting, [edit]));
        }
        if releases.reach(Version([1, 3, 0]))
            && others.iter().any(|name| name.text() == "module_variable_optional_attrs")
        {
            let message = "1.3 rejects this experiment and has no `defaults()`; remove it, write each default as \
                           `optional(TYPE, DEFAULT)`, and require 1.3";
            cx.propose(Report::new(AnyDialect, setting, message));
        }
    }
    let is_for_tests = |entry: &Node<'_>| {
        entry.argument("source").and_then(Node::literal).is_some_and(|source| source == "terraform.io/builtin/test")
    };
    let required = cx.module.required_providers().flat_map(|all| all.items());
    for entry in required.filter(is_for_tests).filter(|_| releases.reach(Version([1, 6, 0]))) {
        let message = "1.6 removed the built-in test provider; write these tests as `run` blocks in a .tftest.hcl file";
        cx.propose(Report::new(AnyDialect, entry, message));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer};

    fn settings(constraint: &str, line: &str) -> Trial {
        newer(PASS, &format!("terraform {{\n  required_version = \"{constraint}\"\n\n  {line}\n}}")).target(Target::V1)
    }

    #[test]
    fn keeps_an_experiment_that_the_target_still_runs() {
        settings(">= 0.12", "experiments = [variable_validation]").target(Target::V0_12).unchanged();
        settings("~> 1.2.0", "experiments = [module_variable_optional_attrs]").unchanged();
    }

    #[test]
    fn removes_an_experiment_that_became_the_default() {
        settings(">= 0.13", "experiments = [variable_validation]")
            .target(Target::V0_13)
            .rewrites("\n\n  experiments = [variable_validation]", "");
        settings("~> 1.2.0", "experiments = [provider_sensitive_attrs, module_variable_optional_attrs]")
            .rewrites("provider_sensitive_attrs, ", "");
    }

    #[test]
    fn reports_the_experiments_that_ended_in_another_form() {
        settings(">= 0.14", "experiments = [module_variable_optional_attrs]").reports("has no `defaults()`");
        settings(">= 0.15", "required_providers {\n    test = { source = \"terraform.io/builtin/test\" }\n  }")
            .reports("removed the built-in test provider");
    }
}
