//! Keeps `required_version` true: it allows the target, shuts out what cannot read the result, and marks 0.11 code as migrated.

use crate::analysis::{dialect, is_from_upgrade_tool};
use crate::model::version::{Constraint, Version};
use crate::model::{Module, Need};
use crate::rules::prelude::*;
use crate::rules::shared::settings;
use crate::rules::surroundings::backends;
use crate::syntax::line_end;

pub(crate) const PASS: Pass = Pass {
    name: "required-version",
    scope: Scope::Syntax,
    run,
    explanation: "Marks a migrated module with `required_version`, and raises that where the result needs a later release.

A constraint that shuts out 0.11 is how tflift knows a migrated module, which makes a second run safe. A new one goes into
`versions.tf`. In newer code the constraint changes only if it shuts out the target, or if a rewrite has written something
that its oldest release lacks, such as an `import` block. A limit that allows the target, such as `= 1.5.7`, is never
passed: the place gets a finding.",
    example: r#"
terraform {
  required_version = "~> 0.11.7"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    let pins = Vec::from_iter(cx.module.required_versions().map(|pin| (pin, Constraint::parse(pin.name()))));
    // A second run must not read a converted module as 0.11 again, so it gets its `required_version` even under
    // `--only OTHER`. `--skip required-version` is obeyed only if new syntax, as in `a = var.b`, shows the same.
    let is_recognisable = pins.is_empty() && cx.module.configuration().any(|file| file.root.tree.has_new_syntax);
    let is_vital = cx.progress.is_converted && !(cx.is_skipped() && is_recognisable);
    remove_signs_of_unfinished_work(cx);
    if !is_vital && (!cx.is_asked_for() || (cx.is_fragment() && pins.is_empty())) {
        return;
    }
    let need = new_need(cx).filter(|need| is_within_limits(cx, need));
    let is_to_be_marked = match cx.dialect() {
        Dialect::Old | Dialect::HalfMigrated => cx.progress.is_touched,
        Dialect::Unclear => !dialect::is_marked_newer(cx.module) && (cx.progress.is_converted || need.is_some()),
        Dialect::New => false,
    };
    let is_leaving = pins.iter().any(|(_, allowed)| shuts_out_target(cx, *allowed));
    let of_target = Version::oldest_of(cx.target).max(settled_need(cx));
    let floor = need.map(|need| need.release).max((is_to_be_marked || is_leaving).then_some(of_target));
    let must_rise = floor.is_some_and(|floor| !settings::requires(cx, floor));
    let floor = floor.unwrap_or(Version::oldest_of(cx.target));
    let remark = if is_to_be_marked && dialect::is_wholly_old_style(cx.module) { dialect::MIGRATED } else { "" };
    for &(pin, allowed) in &pins {
        let is_stale = shuts_out_target(cx, allowed);
        // 1.x rejects a prerelease, as in `">= 0.11.0-rc1"`.
        let is_rejected =
            pin.literal().is_some_and(|text| text.is_empty() || (cx.target == Target::V1 && text.contains('-')));
        if must_rise || is_stale || is_rejected {
            // In `">= 0.10, < 0.14"` the limit allows target 0.12, so it stays and only the floor rises.
            let floor = floor.max(if is_stale { Version::default() } else { allowed.lowest });
            let limits = pin.name().split(',').filter_map(|term| limit(term.trim(), floor)).filter(|_| !is_stale);
            let terms = Vec::from_iter(std::iter::once(format!(">= {floor}")).chain(limits)).join(", ");
            let is_last_in_line = line_end(&pin.tree.text, pin.end()) == pin.end() && !cx.model.file_of(pin).is_json;
            let remark = if is_last_in_line { remark } else { "" };
            cx.propose(Fix::replace(AnyDialect, pin, format!("\"{terms}\"{remark}")));
        }
    }
    // A lock file is a mark too, and shows 0.14 or later.
    let is_implied = cx.module.outline.has_lock_file && (is_to_be_marked || floor <= Version([0, 14, 0]));
    if pins.is_empty() && must_rise && !is_implied {
        add(cx, format!("required_version = \">= {floor}\"{remark}"));
    }
}

fn add(cx: &Context<'_, '_>, setting: String) {
    if let Some(block) = settings::block(cx) {
        let gap = if block.items().next().is_some() { "\n" } else { "" };
        cx.propose(Fix::new(AnyDialect, block, [Edit::prepend_item(block.value(), setting + gap)]));
    } else if let Some(file) = cx.settings_file() {
        cx.propose(Fix::new(AnyDialect, file.root, settings::new_block(cx, setting.into())));
    }
}

fn remove_signs_of_unfinished_work(cx: &Context<'_, '_>) {
    // With its blank first line, `versions.tf` shows a module that `0.12upgrade` has left half done.
    let is_finished = cx.dialect().is_old() && cx.progress.is_touched;
    for file in cx.module.configuration().filter(|file| is_finished && is_from_upgrade_tool(file.root.tree)) {
        cx.propose(Fix::new(AnyDialect, file.root, [Edit::delete(file.root.tree, Span::new(0, 1))]));
    }
    for pin in cx.module.required_versions().filter(|pin| dialect::is_remarked_on(*pin)) {
        let remark = Edit::delete(pin.tree, Span::new(pin.end(), pin.end() + dialect::MIGRATED.len()));
        let is_idle = !dialect::is_wholly_old_style(cx.module);
        cx.propose(Fix::new(AnyDialect, pin, is_idle.then_some(Edit { drops_comments: true, ..remark })));
    }
}

/// `"0.12.29"` was chosen for 0.12, and so allows that target. `"<= 0.12"` was meant for 0.11.
fn shuts_out_target(cx: &Context<'_, '_>, allowed: Constraint) -> bool {
    let is_for_0_11 = !allowed.excludes_0_11() && cx.target < Target::V1;
    !allowed.reaches(if is_for_0_11 { Version::newest_of(cx.target) } else { Version::oldest_of(cx.target) })
}

/// What this run has written that needs a later release than anything that the module had before.
fn new_need(cx: &Context<'_, '_>) -> Option<Need> {
    let before = cx.module.outline.first_need.as_ref().map(|need| need.release);
    let now = cx.progress.is_touched.then(|| cx.module.latest_need().max(backends::need_of_files(cx)))??;
    // Nobody runs 0.12.3, so a function that came with an early patch of 0.12 is not worth a floor of its own.
    let is_new = Some(now.release) > before && now.release >= Version([0, 12, 10]);
    Some(now).filter(|now| is_new && now.release <= Version::newest_of(cx.target))
}

/// The release that the module needed before this run, where the target has it.
fn settled_need(cx: &Context<'_, '_>) -> Version {
    let release = cx.module.outline.first_need.as_ref().map(|need| need.release);
    release
        .filter(|release| (Version([0, 12, 10])..=Version::newest_of(cx.target)).contains(release))
        .unwrap_or_default()
}

/// Reports a limit of the module's, or of a root that calls it, which shuts out the release that the result needs.
fn is_within_limits<'a>(cx: &Context<'_, 'a>, need: &Need) -> bool {
    let roots = cx.model.instances(cx.module).iter().map(|instance| &cx.model.modules[instance.root]);
    let mut pins = std::iter::once(cx.module).chain(roots).flat_map(Module::required_versions);
    let holds_back = |pin: &Node<'a>| {
        let allowed = Constraint::parse(pin.name());
        !allowed.reaches(need.release) && !shuts_out_target(cx, allowed)
    };
    let Some(pin) = pins.find(holds_back) else { return true };
    let Need { release, what } = need;
    let module = if pin.module() == cx.module.id { "this module" } else { "a module that this one calls" };
    let message = format!(
        "{module} now has {what}, which needs Terraform {release} or OpenTofu, and `required_version` shuts that out; \
         allow that release, or write that part for the one in use"
    );
    cx.propose(Report::new(AnyDialect, pin, message).with_id(format!("needs-{release}")));
    false
}

/// What one term of a constraint still rules out above the new floor. `~> 0.12.6` gives `< 0.13`.
fn limit(term: &str, floor: Version) -> Option<String> {
    let term = term.split('-').next().unwrap_or(term);
    let allowed = Constraint::parse(term);
    match term.strip_prefix("!=") {
        Some(excluded) => Version::parse(excluded).filter(|(version, _)| *version >= floor).map(|_| term.to_owned()),
        None if term.starts_with('<') => Some(term.to_owned()),
        // Whoever wrote `~> 0.11` was thinking of 0.11, and not of all releases before 1.0.
        None => allowed.limit.filter(|_| allowed.excludes_0_11()).map(|limit| format!("< {limit}")),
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
        let pin = "required_version = \"~> 0.12\"\n\n  required_providers {\n    null = \"~> 2.1\"\n  }";
        let entry = "null = {\n      source  = \"hashicorp/null\"\n      version = \"~> 2.1\"\n    }";
        newer(PASS, &format!("terraform {{\n  {pin}\n}}"))
            .target(Target::V0_13)
            .with(&["required-providers"])
            .rewrites_each(&[("~> 0.12", ">= 0.13, < 1.0"), ("null = \"~> 2.1\"", entry)]);
    }

    /// The `required_version` of each module after a run, and the findings of this rule.
    fn after_upgrade(root: &str, child: &str) -> (Vec<String>, Vec<String>) {
        let providers = "required_providers {\n aws = {\n source = \"hashicorp/aws\"\n version = \"~> 4.0\"\n }\n }";
        let settings = |pin| format!("terraform {{\nrequired_version = \"{pin}\"\n{providers}\n}}\n");
        let cluster = "resource \"aws_ecs_cluster\" \"a\" {\n  name = \"a\"\n  capacity_providers = [\"FARGATE\"]\n}\n";
        let files = MemoryFiles::from_iter([
            (
                "/main.tf",
                settings(root)
                    + "provider \"aws\" {\n  region = \"a\"\n}\n"
                    + cluster
                    + "module \"child\" {\n  source = \"./child\"\n}\n",
            ),
            ("/child/main.tf", settings(child) + "resource \"aws_eip\" \"a\" {\n  vpc = true\n}\n"),
        ]);
        let options = Options { target: Target::V1, providers: "aws=6".parse().unwrap(), ..Options::default() };
        let migration = crate::migrate(&files, &crate::group(&files, &["/".into(), "/child".into()])[0], &options);
        let pin =
            |text: &str| text.split("required_version = \"").nth(1).unwrap().split('"').next().unwrap().to_owned();
        let findings = migration.findings.into_iter().filter(|finding| finding.rule == PASS.name);
        (migration.changes.iter().rev().map(|it| pin(&it.after)).collect(), findings.map(|it| it.message).collect())
    }

    #[test]
    fn keeps_a_limit_that_allows_the_target_and_says_what_needs_more() {
        let (pins, findings) = after_upgrade("= 1.5.7", ">= 0.13");
        assert_eq!(pins, ["= 1.5.7", ">= 0.13"]);
        assert!(findings.len() == 1 && findings[0].contains("needs Terraform 1.6"), "{findings:?}");
    }

    #[test]
    fn rises_only_in_the_module_whose_result_needs_it() {
        assert_eq!(after_upgrade("~> 1.2", ">= 0.13"), (vec![">= 1.6, < 2.0".into(), ">= 0.13".into()], vec![]));
    }

    #[test]
    fn takes_the_prerelease_out_for_1_x() {
        detected(PASS, &requiring(">= 0.11.0-rc1")).unchanged();
        detected(PASS, &requiring(">= 0.11.0-rc1")).target(Target::V1).gives(&requiring(">= 1.0"));
        detected(PASS, &requiring(">= 1.3.0-beta1, < 2.0.0-a")).target(Target::V1).gives(&requiring(">= 1.3, < 2.0.0"));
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
