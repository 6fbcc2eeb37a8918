//! Raises `required_version` to the target, or adds it to a module that was migrated.

use crate::model::version::{Constraint, Version};
use crate::rules::prelude::*;
use crate::rules::shared::settings;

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
    // Without a constraint, new syntax also keeps a second run from reading the module as 0.11.
    let is_recognisable = pins.is_empty() && cx.module.configuration().any(|file| file.root.tree.has_new_syntax);
    let is_vital = cx.progress.is_converted && !(cx.is_skipped() && is_recognisable);
    if !is_vital && (!cx.is_asked_for() || (cx.is_fragment() && pins.is_empty())) {
        return;
    }
    let (tested, floor, spelled) = floor(cx);
    let wanted = format!("\">= {spelled}\"");
    let is_stale = |allowed: &Constraint| !allowed.reaches(tested);
    let must_rise =
        (cx.progress.is_touched || pins.iter().any(|(_, allowed)| is_stale(allowed))) && !settings::requires(cx, floor);
    for (pin, allowed) in pins.iter().filter(|(_, allowed)| must_rise || is_stale(allowed)) {
        // A limit that the target fits under was chosen on purpose.
        let limits = pin
            .name()
            .split(',')
            .map(str::trim)
            .filter(|term| term.starts_with(['<', '!']) && !is_stale(allowed) && !term.contains("0.11"));
        let terms: Vec<&str> = std::iter::once(wanted.trim_matches('"')).chain(limits).collect();
        cx.propose(Fix::replace(AnyDialect, *pin, format!("\"{}\"", terms.join(", "))));
    }
    // Newer code that was only tidied needs no mark.
    let needs_one =
        cx.dialect() != Dialect::New || (cx.target > Target::V0_12 && cx.module.required_providers().next().is_some());
    if pins.is_empty() && cx.progress.is_touched && needs_one && !cx.module.outline.has_lock_file {
        let setting = format!("required_version = {wanted}");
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

/// The release that the target is tested with, and the oldest that can read the result.
fn floor(cx: &Context<'_, '_>) -> (Version, Version, &'static str) {
    match cx.target {
        Target::V0_12 if cx.calls("try").chain(cx.calls("parseint")).next().is_some() => {
            (Version([0, 12, 31]), Version([0, 12, 20]), "0.12.20")
        }
        Target::V0_12 => (Version([0, 12, 31]), Version::V0_12, "0.12"),
        Target::V0_13 => (Version([0, 13, 7]), Version::V0_13, "0.13"),
        Target::V1 => (Version([1, 0, 0]), Version([1, 0, 0]), "1.0"),
    }
}
