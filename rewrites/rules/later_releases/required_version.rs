//! Raises `required_version` to the target, or adds it to a module that was migrated.

use crate::analysis::is_from_upgrade_tool;
use crate::model::version::{Constraint, Version};
use crate::rules::prelude::*;
use crate::rules::shared::{intent, settings};
use crate::rules::surroundings::backends;

pub(crate) const PASS: Pass = Pass {
    name: "required-version",
    scope: Scope::Syntax,
    run,
    explanation: "Raises `required_version` to the target, or adds it to a module that was migrated.

A constraint that shuts out the target stops Terraform. One that shuts out 0.11 is also how tflift knows a
migrated module, which makes a second run safe. A new one goes into `versions.tf`.",
    example: r#"
terraform {
  required_version = "~> 0.11.7"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let pins: Vec<(Node<'_>, Constraint)> =
        cx.module.required_versions().map(|pin| (pin, Constraint::parse(pin.name()))).collect();
    // A second run must not read a converted module as 0.11 again, so it gets its `required_version` even under
    // `--only OTHER`. `--skip required-version` is obeyed only if new syntax, as in `a = var.b`, shows the same.
    let is_recognisable = pins.is_empty() && cx.module.configuration().any(|file| file.root.tree.has_new_syntax);
    let is_vital = cx.progress.is_converted && !(cx.is_skipped() && is_recognisable);
    // With its blank first line, `versions.tf` shows a module that `0.12upgrade` has left half done. This one no longer is.
    let is_finished = cx.dialect().is_old() && cx.progress.is_touched;
    for file in cx.module.configuration().filter(|file| is_finished && is_from_upgrade_tool(file.root.tree)) {
        cx.propose(Fix::new(AnyDialect, file.root, [Edit::delete(file.root.tree, Span::new(0, 1))]));
    }
    if !is_vital && (!cx.is_asked_for() || (cx.is_fragment() && pins.is_empty())) {
        return;
    }
    let (tested, floor) = floor(cx);
    // `"0.12.29"` was chosen for 0.12, and any release that reads the result will do. `"<= 0.12"` was meant for 0.11.
    let is_stale = |allowed: &Constraint| !allowed.reaches(if allowed.excludes_0_11() { floor } else { tested });
    let must_rise =
        (cx.progress.is_touched || pins.iter().any(|(_, allowed)| is_stale(allowed))) && !settings::requires(cx, floor);
    for (pin, allowed) in &pins {
        if must_rise || is_stale(allowed) || pin.literal().is_some_and(|text| text.is_empty()) {
            // In `">= 0.10, < 0.14"` the limit allows target 0.12, so it stays and only the floor rises.
            let limits =
                pin.name().split(',').filter_map(|term| limit(term.trim(), floor)).filter(|_| !is_stale(allowed));
            let terms: Vec<String> = std::iter::once(format!(">= {floor}")).chain(limits).collect();
            cx.propose(Fix::replace(AnyDialect, *pin, format!("\"{}\"", terms.join(", "))));
        }
    }
    // Code that was written for 0.12 or later needs no mark, unless it now has a `source`, which needs 0.13.
    let needs_one = match cx.dialect() {
        Dialect::New => cx.target > Target::V0_12 && cx.module.required_providers().next().is_some(),
        // The upgrade writes what 0.11 cannot read, so a second run would take the module for a new one.
        Dialect::Unclear if cx.upgrades_providers() && cx.module.required_providers().next().is_some() => true,
        Dialect::Unclear => !intent::is_in_use(cx),
        Dialect::Old | Dialect::HalfMigrated => true,
    };
    if pins.is_empty() && cx.progress.is_touched && needs_one && !cx.module.outline.has_lock_file {
        let setting = format!("required_version = \">= {floor}\"");
        if let Some(block) = settings::block(cx) {
            cx.propose(Fix::new(
                AnyDialect,
                block,
                [Edit::prepend_item(block.value(), setting + if block.items().next().is_some() { "\n" } else { "" })],
            ));
        } else if let Some(file) = cx.settings_file() {
            cx.propose(Fix::new(AnyDialect, file.root, settings::new_block(cx, setting.into())));
        }
    }
}

/// What one term of a constraint still rules out above the new floor. `~> 0.12.6` gives `< 0.13`.
fn limit(term: &str, floor: Version) -> Option<String> {
    let allowed = Constraint::parse(term);
    match term.strip_prefix("!=") {
        Some(excluded) => Version::parse(excluded).filter(|(version, _)| *version >= floor).map(|_| term.to_owned()),
        None if term.starts_with('<') => Some(term.to_owned()),
        // Whoever wrote `~> 0.11` was thinking of 0.11, and not of all releases before 1.0.
        None => allowed.limit.filter(|_| allowed.excludes_0_11()).map(|limit| format!("< {limit}")),
    }
}

/// The release that the target is tested with, and the oldest that can read the result.
fn floor(cx: &Context<'_, '_>) -> (Version, Version) {
    match cx.target {
        Target::V0_12 if cx.calls("try").chain(cx.calls("parseint")).next().is_some() => {
            (Version([0, 12, 31]), Version([0, 12, 20]))
        }
        Target::V0_12 => (Version([0, 12, 31]), Version::V0_12),
        Target::V0_13 => (Version([0, 13, 7]), Version::V0_13),
        Target::V1 => {
            let of_backend = backends::oldest_release(cx).map(|(release, _)| release);
            let release = of_backend.max(crate::upgrade::oldest_terraform(cx)).unwrap_or(Version([1, 0, 0]));
            (release, release)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{detected, newer, old};
    use crate::{MemoryFiles, Options, Origin, Target};

    const OLD_STYLE: &str = "output \"a\" {\n  value = \"${max(1, 2)}\"\n}";
    const STRIPPED: &str = "output \"a\" {\n  value = max(1, 2)\n}";

    fn requiring(constraint: &str) -> String {
        format!("terraform {{\n  required_version = \"{constraint}\"\n}}")
    }

    #[test]
    fn keeps_a_constraint_that_allows_the_target() {
        detected(PASS, &requiring(">= 0.12.6")).unchanged();
        detected(PASS, &requiring("~> 1.5")).target(Target::V1).unchanged();
    }

    #[test]
    fn keeps_a_pin_on_an_earlier_patch_release_of_the_target() {
        detected(PASS, &requiring("0.12.29")).unchanged();
        detected(PASS, &requiring(">= 0.12.26, < 0.12.30")).unchanged();
        detected(PASS, &requiring("= 0.13.5")).target(Target::V0_13).unchanged();
    }

    #[test]
    fn keeps_the_limit_of_a_pessimistic_pin_whose_floor_rises() {
        newer(PASS, &format!("{}\n{OLD_STYLE}", requiring("~> 0.12")))
            .target(Target::V0_13)
            .with(&["strip-interpolation"])
            .gives(&format!("{}\n{STRIPPED}", requiring(">= 0.13, < 1.0")));
    }

    #[test]
    fn keeps_a_stale_pin_in_newer_code_when_the_rule_is_skipped() {
        newer(PASS, &requiring("~> 0.12.0"))
            .target(Target::V1)
            .options(|options| options.skip.push("required-version".into()))
            .unchanged();
    }

    #[test]
    fn replaces_a_limit_that_was_meant_for_0_11_and_an_empty_constraint() {
        detected(PASS, &requiring("<= 0.12")).gives(&requiring(">= 0.12"));
        detected(PASS, &requiring("")).gives(&requiring(">= 0.12"));
    }

    #[test]
    fn keeps_a_low_floor_in_a_module_that_nothing_changed() {
        old(PASS, &requiring(">= 0.10")).unchanged();
    }

    #[test]
    fn adds_none_to_a_module_that_nothing_changed() {
        old(PASS, "variable \"region\" {}").unchanged();
    }

    #[test]
    fn adds_none_to_newer_code_that_was_only_tidied() {
        let files = MemoryFiles::from_iter([("/main.tf", OLD_STYLE)]);
        let options = Options { from: Origin::V0_12, ..Options::default() };
        let tidied = crate::migrate(&files, &crate::group(&files, &["/".into()])[0], &options).changes;
        assert_eq!(Vec::from_iter(tidied.iter().map(|change| change.after.as_str())), [STRIPPED]);
    }

    #[test]
    fn raises_a_constraint_that_shuts_out_the_target() {
        detected(PASS, &requiring("~> 0.11.7")).gives(&requiring(">= 0.12"));
        detected(PASS, &requiring("~> 0.12.0")).target(Target::V0_13).gives(&requiring(">= 0.13"));
        detected(PASS, &requiring(">= 0.12, < 0.14")).target(Target::V1).gives(&requiring(">= 1.0"));
    }

    #[test]
    fn raises_the_floor_of_a_migrated_module_and_keeps_a_limit_above_the_target() {
        old(PASS, &format!("{}\n{OLD_STYLE}", requiring(">= 0.10, != 0.11.2, < 0.14")))
            .with(&["strip-interpolation"])
            .gives(&format!("{}\n{STRIPPED}", requiring(">= 0.12, < 0.14")));
    }

    #[test]
    fn marks_a_migrated_module_in_a_new_file() {
        old(PASS, OLD_STYLE)
            .with(&["strip-interpolation"])
            .gives(&format!("{STRIPPED}\n--- versions.tf\n{}", requiring(">= 0.12")));
    }

    #[test]
    fn marks_a_migrated_module_in_its_terraform_block() {
        old(PASS, &format!("terraform {{}}\n{OLD_STYLE}"))
            .with(&["strip-interpolation"])
            .gives(&format!("{}\n{STRIPPED}", requiring(">= 0.12")));
    }

    #[test]
    fn stays_out_of_a_block_with_a_backend_since_that_is_often_generated() {
        let backend = "terraform {\n  backend \"s3\" {}\n}";
        old(PASS, &format!("{backend}\n{OLD_STYLE}"))
            .with(&["strip-interpolation"])
            .gives(&format!("{backend}\n{STRIPPED}\n--- versions.tf\n{}", requiring(">= 0.12")));
    }

    #[test]
    fn asks_for_the_release_that_brought_try() {
        let output = "output \"a\" {\n  value = try(1, 2)\n}";
        detected(PASS, &format!("{}\n{output}", requiring("< 0.12"))).rewrites("< 0.12", ">= 0.12.20");
    }
}
