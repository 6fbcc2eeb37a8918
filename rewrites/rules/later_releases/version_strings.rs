//! Spells a provider's version constraint so that later releases read it as 0.11 did.

use crate::rules::prelude::*;
use crate::schema::facts;

pub(crate) const PASS: Pass = Pass {
    name: "version-strings",
    scope: Scope::Any,
    run,
    explanation: r#"Spells a provider's version constraint so that later releases read it as 0.11 did.

From 0.13 on, Terraform rejects `v2.1`, `2.1.0.0`, `2.1.0+build`, `2.1.0beta`, two spaces after an operator
and an empty constraint. It also reads `~> 1` as `~> 1.0`, where 0.11 and 0.12 set no upper bound."#,
    example: r#"
provider "null" {
  version = "~> v2.1"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for (provider, pin) in cx.module.provider_pins() {
        let Some(text) = pin.literal().filter(|_| pin.is(Kind::Quoted)) else { continue };
        let respells = cx.target >= Target::V0_13;
        if text.is_empty() && respells {
            cx.propose(Fix::new(AnyDialect, pin, pin.parent().map(Edit::remove)));
            continue;
        }
        let last_major = facts::last_major_for_0_11(provider).filter(|_| cx.era(pin) == Era::Old);
        let bounded = each_term(&text, |term| with_its_old_bound(term, last_major?));
        let wanted = each_term(&bounded, |term| respelled(term).filter(|_| respells));
        if wanted != text {
            let applies = if bounded == text { AnyDialect } else { CannotWait };
            cx.propose(Fix::replace(applies, pin, strings::quote(&wanted)));
        }
    }
}

/// Changes the terms between the commas, and keeps the spaces around them.
fn each_term(constraint: &str, change: impl Fn(&str) -> Option<String>) -> String {
    let terms = constraint.split(',').map(|term| match change(term.trim()) {
        Some(changed) => term.replacen(term.trim(), &changed, 1),
        None => term.to_owned(),
    });
    terms.collect::<Vec<_>>().join(",")
}

/// On 0.11, `~> 1` allowed every major release from 1 up to the last that 0.11 could run.
fn with_its_old_bound(term: &str, last_major: u32) -> Option<String> {
    let major: u32 = term.strip_prefix("~>")?.trim_start().trim_start_matches('v').parse().ok()?;
    Some(if major < last_major { format!(">= {major}.0") } else { format!("~> {major}.0") })
}

/// A term in the strict spelling of 0.13. `None` if it is no version at all.
fn respelled(term: &str) -> Option<String> {
    let spaced = term.trim_start_matches(['<', '>', '=', '~', '!']);
    let (operator, version) = (&term[..term.len() - spaced.len()], spaced.trim_start());
    let gap = if version == spaced { "" } else { " " };
    let version = version.trim_start_matches('v').split('+').next()?;
    let preview = version.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let mut numbers = Some(&version[..version.len() - preview.len()]).filter(|numbers| !numbers.is_empty())?;
    while numbers.matches('.').count() > 2 {
        numbers = numbers.strip_suffix(".0")?;
    }
    let dash = if preview.is_empty() || preview.starts_with('-') { "" } else { "-" };
    Some(format!("{operator}{gap}{numbers}{dash}{preview}"))
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{newer, old};

    fn pinned(constraint: &str) -> String {
        format!("provider \"aws\" {{\n  version = \"{constraint}\"\n}}")
    }

    #[test]
    fn keeps_what_later_releases_accept() {
        for constraint in ["~>2.7", " >= 2.7 ,< 3 ", "2.07.0", ">= 2.7.0-beta", "nonsense"] {
            newer(PASS, &pinned(constraint)).target(Target::V1).unchanged();
        }
    }

    #[test]
    fn keeps_a_loose_spelling_for_target_0_12() {
        newer(PASS, &pinned("~> v2.7")).unchanged();
    }

    #[test]
    fn keeps_a_lone_major_in_newer_code() {
        newer(PASS, &pinned("~> 3")).target(Target::V1).unchanged();
    }

    #[test]
    fn writes_the_strict_spelling() {
        let spellings = [
            ("~> v2.7, != v2.9.0", "~> 2.7, != 2.9.0"),
            (">=   2.7", ">= 2.7"),
            ("2.7.0.0", "2.7.0"),
            ("=2.7.0+local", "=2.7.0"),
            (">= 2.7.0beta1", ">= 2.7.0-beta1"),
        ];
        for (loose, strict) in spellings {
            newer(PASS, &pinned(loose)).target(Target::V0_13).gives(&pinned(strict));
        }
    }

    #[test]
    fn drops_an_empty_constraint() {
        newer(PASS, &pinned("")).target(Target::V0_13).gives("provider \"aws\" {\n}");
    }

    #[test]
    fn keeps_the_releases_that_a_lone_major_allowed_on_0_11() {
        old(PASS, &pinned("~> 1")).gives(&pinned(">= 1.0"));
        old(PASS, &pinned("~> 2")).gives(&pinned("~> 2.0"));
    }
}
