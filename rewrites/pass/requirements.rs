//! Writes what a module requires of its providers: their sources, and the releases that it allows.

use std::borrow::Cow;

use super::settings;
use crate::model::Module;
use crate::model::version::Version;
use crate::pass::prelude::*;
use crate::schema::facts;

/// The registry serves these under `hashicorp/` as well as at their new homes, so code with no `source` still works.
const ALSO_UNDER_HASHICORP: [&str; 4] = ["alicloud", "github", "oci", "vsphere"];

/// The source that a provider's local name stands for in a module, such as `cloudflare/cloudflare`.
///
/// A `provider` block configures a called module only if both mean the same source. So a source that any module of
/// the same tree has settled on comes before the place where the provider lives today.
pub(crate) fn source<'a>(cx: &Context<'_, 'a>, module: &Module<'a>, name: &str) -> Option<String> {
    let settled = |module: &Module<'a>| {
        let assumed = || has_run_without_source(module, name).then(|| format!("hashicorp/{name}"));
        module.provider_source(name).map(Cow::into_owned).or_else(assumed)
    };
    let callers = || module.callers.iter().find_map(|call| settled(cx.model.module_of(*call)));
    let in_tree = || cx.model.provider_users(cx.model.root_of(module), name).find_map(settled);
    settled(module).or_else(callers).or_else(in_tree).or_else(|| facts::provider_source(name).map(Into::into))
}

/// Whether 0.13 or later has been using `hashicorp/NAME` for this module, whose state then holds that address.
fn has_run_without_source(module: &Module<'_>, name: &str) -> bool {
    let is_for_0_13 = || module.required_version().is_some_and(|allowed| allowed.lowest >= Version::V0_13);
    ALSO_UNDER_HASHICORP.contains(&name) && (is_for_0_13() || module.outline.has_lock_file)
}

/// The edits after which the module allows exactly these releases of these providers, as in `("aws", "~> 6.0")`.
/// Name all providers in one call, since they may share a new `terraform` block.
pub(crate) fn replace_constraints(cx: &Context<'_, '_>, wanted: &[(&str, String)]) -> Vec<Edit> {
    write_constraints(cx, wanted, |name, constraint| {
        let pins = cx.module.provider_pins().filter(|(provider, _)| *provider == name);
        pins.map(|(_, pin)| Edit::replace(pin, strings::quote(constraint))).collect()
    })
}

/// Like `replace_constraints`, but what the module says already stays: `">= 2.20"` becomes `">= 2.20, < 3.0"`.
pub(crate) fn add_constraints<'a>(cx: &Context<'_, 'a>, wanted: &[(&str, String)]) -> Vec<Edit> {
    write_constraints(cx, wanted, |name, constraint| {
        // A `provider` block in a linked file also serves modules that may need other releases.
        let can_change = |pin: Node<'a>| pin.top_level_kind() == BlockKind::Terraform || cx.is_own(pin);
        let mut pins = cx.module.provider_pins().filter(|(provider, pin)| *provider == name && can_change(*pin));
        let narrowed = pins.find_map(|(_, pin)| {
            let known = pin.literal().filter(|_| pin.is(Kind::Quoted))?;
            let both = if known.trim().is_empty() { constraint.into() } else { format!("{known}, {constraint}") };
            Some(Edit::replace(pin, strings::quote(&both)))
        });
        Vec::from_iter(narrowed)
    })
}

/// `in_place` changes a provider's existing constraints. If it has no edit, `required_providers` gets one.
fn write_constraints(
    cx: &Context<'_, '_>,
    wanted: &[(&str, String)],
    in_place: impl Fn(&str, &str) -> Vec<Edit>,
) -> Vec<Edit> {
    let (mut edits, mut entries) = (Vec::new(), Vec::new());
    for (name, constraint) in wanted {
        let (changed, quoted) = (in_place(name, constraint), strings::quote(constraint));
        match (cx.module.provider_requirement(name), source(cx, cx.module, name)) {
            _ if !changed.is_empty() => edits.extend(changed),
            (Some(entry), _) if entry.value().is_braces() && entry.item("version").is_none() => {
                edits.push(Edit::append_item(entry.value(), format!("version = {quoted}")));
            }
            (Some(_), _) => {}
            (None, Some(source)) if cx.target >= Target::V0_13 => {
                entries.push(format!("{name} = {{\nsource = {}\nversion = {quoted}\n}}", strings::quote(&source)));
            }
            (None, _) => entries.push(format!("{name} = {quoted}")),
        }
    }
    edits.extend(add_entries(cx, &entries));
    edits
}

/// Adds entries such as `aws = "~> 2.7"` to `required_providers`, of which a module may have only one.
pub(crate) fn add_entries(cx: &Context<'_, '_>, entries: &[String]) -> Option<Edit> {
    let entries = entries.join("\n");
    let block = code!["required_providers {\n", entries.as_str(), "\n}"];
    match (cx.module.required_providers().next(), settings::block(cx)) {
        _ if entries.is_empty() => None,
        (Some(required), _) => Some(Edit::append_item(required.value(), entries)),
        (None, Some(settings)) => Some(Edit::append_item(
            settings.value(),
            code![if settings.items().next().is_some() { "\n" } else { "" }, block],
        )),
        (None, None) => settings::new_block(cx, block),
    }
}
