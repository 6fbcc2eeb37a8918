//! Reports a call whose downloaded module does not work on the target as it did before.

use std::collections::BTreeSet;

use crate::model::version::Version;
use crate::model::{Download, Module, Source, provider_name};
use crate::rules::prelude::*;
use crate::schema::facts;

pub(crate) const PASS: Pass = Pass {
    name: "downloaded-modules",
    scope: Scope::Any,
    run,
    explanation: "Reports a call whose downloaded module does not work on the target as it did before.

tflift reads what `terraform get` put in `.terraform/modules`, and never writes there. A newer release
of a module usually changes resources, so `--vendor DIR` is the exact way out: it copies the download
into the tree, and migrates it with the rest.",
    example: r#"
module "name" {
  source = "git::https://example.com/name.git?ref=v1"
}
--- .terraform/modules/modules.json
{"Modules": [{"Key": "name", "Source": "git::https://example.com/name.git?ref=v1", "Dir": ".terraform/modules/name"}]}
--- .terraform/modules/name/main.tf
variable "team" {
  type = "string"
}
"#,
};

/// The rules that also rewrite or report what the target accepts. `old_forms` looks for the part of their work that it does not.
const TIDYING_RULES: [&str; 16] = [
    "cloudinit",
    "list-and-map-calls",
    "never-equal",
    "one-per-parent",
    "provider-aliases",
    "provider-pins",
    "required-providers",
    "required-version",
    "splat-indexes",
    "state-steps",
    "strip-interpolation",
    "template-provider",
    "templatefile",
    "unquote-references",
    "upgrade-leftovers",
    "upgrade-types",
];

fn run(cx: &Context<'_, '_>) {
    // A call inside a download counts toward the call in the user's code.
    for call in cx.module.blocks(BlockKind::Module).filter(|_| cx.module.outline.download.is_none()) {
        let is_cached = |module: &&Module<'_>| matches!(module.outline.download, Some(Download::Cached { .. }));
        let modules = cx.model.reachable(cx.model.callee(call).filter(is_cached));
        let mut reasons: BTreeSet<String> = modules.iter().flat_map(|module| old_forms(cx, module)).collect();
        let mut rules = BTreeSet::new();
        for download in modules.iter().filter_map(|module| module.outline.download.as_ref()) {
            if let Download::Cached { needed_rules, is_unreadable } = download {
                rules.extend(needed_rules.iter().map(String::as_str).filter(|rule| !TIDYING_RULES.contains(rule)));
                reasons.extend(is_unreadable.then(|| "has a file that cannot be read".into()));
            }
        }
        reasons.extend((!rules.is_empty()).then(|| format!("needs the rules {}", Vec::from_iter(rules).join(", "))));
        if let Some(source) = call.argument("source").filter(|_| !reasons.is_empty()) {
            let message = format!(
                "the download of {} is not ready for {} and the chosen providers: it {}; move to a release of it that \
                 is, or keep these very resources with `tflift --vendor DIR`",
                Source::new(source.name()),
                super::release_name(cx.target),
                Vec::from_iter(reasons).join(", and "),
            );
            cx.propose(Report::new(AnyDialect, call, message));
        }
    }
}

fn old_forms(cx: &Context<'_, '_>, module: &Module<'_>) -> Vec<String> {
    let (release, is_1) = match cx.target {
        Target::V0_12 => (Version([0, 12, 31]), false),
        Target::V0_13 => (Version([0, 13, 7]), false),
        Target::V1 => (Version([1, 0, 0]), true),
    };
    let is_shut_out = module.required_version().is_some_and(|allowed| !allowed.reaches(release));
    let mut types = module.blocks(BlockKind::Variable).filter_map(|variable| variable.argument("type"));
    let mut ignored =
        module.resources_and_data().filter_map(|block| block.item("lifecycle")?.argument("ignore_changes"));
    let forms = [
        (is_shut_out, "has a `required_version` that shuts the target out"),
        (is_1 && types.any(|ty| ty.is(Kind::Quoted)), "has a `type` in quotes"),
        (
            is_1 && ignored.any(|list| list.children().any(|entry| entry.text() == "\"*\"")),
            "has `\"*\"` in `ignore_changes`",
        ),
        (
            is_1 && module.function_calls().any(|call| matches!(call.name(), "list" | "map") && !call.is_type()),
            "calls `list()` or `map()`",
        ),
        (
            cx.target >= Target::V0_13 && lacks_a_source(module),
            "gives no `source` for a provider that is not HashiCorp's",
        ),
    ];
    forms.into_iter().filter(|(is_there, _)| *is_there).map(|(_, form)| form.into()).collect()
}

fn lacks_a_source(module: &Module<'_>) -> bool {
    let has_source = |name: &str| {
        module.required_providers().any(|all| all.item(name).is_some_and(|entry| entry.item("source").is_some()))
    };
    let is_foreign = |name: &&str| facts::provider_source(name).is_some_and(|source| !source.starts_with("hashicorp/"));
    module.resources_and_data().filter_map(provider_name).filter(is_foreign).any(|name| !has_source(name))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, detected};

    fn calling(module: &str) -> Trial {
        let manifest =
            r#"{"Modules": [{"Key": "a", "Source": "x/y/z", "Version": "1.0.0", "Dir": ".terraform/modules/a"}]}"#;
        let call = "module \"a\" {\n  source = \"x/y/z\"\n}";
        detected(
            PASS,
            &format!(
                "{call}\n--- .terraform/modules/modules.json\n{manifest}\n--- .terraform/modules/a/main.tf\n{module}"
            ),
        )
    }

    #[test]
    fn keeps_quiet_about_a_module_that_is_merely_old_in_style() {
        let module = "variable \"a\" {\n  type = \"string\"\n}\noutput \"a\" {\n  value = \"${list(var.a)}\"\n}";
        calling(module).with(&["strip-interpolation", "unquote-references", "list-and-map-calls"]).unchanged();
    }

    #[test]
    fn takes_no_type_for_a_call() {
        calling("variable \"a\" {\n  type = map(list(string))\n}").target(Target::V1).unchanged();
    }

    #[test]
    fn reports_what_the_target_rejects() {
        calling("terraform {\n  required_version = \"< 0.12\"\n}").reports("shuts the target out");
        calling("variable \"a\" {\n  type = \"string\"\n}").target(Target::V1).reports("has a `type` in quotes");
        calling("resource \"cloudflare_zone\" \"a\" {}").target(Target::V0_13).reports("gives no `source`");
        calling("locals { a = 1, b = 2 }").reports("needs the rules legacy-syntax");
        calling("locals {").reports("cannot be read");
    }

    #[test]
    fn reports_a_value_that_would_change() {
        calling("output \"a\" {\n  value = \"${7 / 2}\"\n}")
            .with(&["integer-division"])
            .reports("rules integer-division");
    }
}
