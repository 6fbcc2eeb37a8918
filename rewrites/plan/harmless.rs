//! Decides whether a difference leaves the resource as it is. When in doubt, it does not.

use super::differences::{Difference, Kind, Step};
use super::document::Action;
use crate::recipes::Recipes;
use crate::schema;

/// `is_written` says that the code sets the attribute, or may.
pub(super) fn is_harmless(
    recipes: &Recipes,
    resource_type: &str,
    action: Action,
    difference: &Difference,
    is_written: bool,
) -> bool {
    let names: Vec<&str> = difference
        .path
        .iter()
        .filter_map(|step| match step {
            Step::Name(name) => Some(name.as_str()),
            Step::Index(_) => None,
        })
        .collect();
    match difference.kind {
        // They say how long the provider waits, and never reach the resource.
        _ if names.first() == Some(&"timeouts") => true,
        // The replacement is reported, and a new object starts without whatever the old one had worked out.
        _ if action == Action::Replace => !is_written,
        // `with_state = "ARCHIVED"` that becomes unknown may be lost. `last_modified` is nobody's choice.
        Kind::Unknown => !is_written && (difference.was_empty || is_read_only(resource_type, &names)),
        // `ip_restriction_default_action = "Allow"` looks just like `force_destroy = false`.
        Kind::Set | Kind::KeyAdded => recipes.is_harmless_to_fill(resource_type, &names, is_written),
        _ => false,
    }
}

/// Whether no release that has the attribute lets code set it, or what it is part of.
fn is_read_only(resource_type: &str, path: &[&str]) -> bool {
    let (provider, key) = (resource_type.split('_').next().unwrap_or_default(), format!("resource.{resource_type}"));
    let Some(history) = schema::history(provider, &key) else { return false };
    let mut starts = (1..=path.len()).map(|length| &path[..length]);
    starts.any(|start| history.releases_with(start, false) != 0 && history.releases_with(start, true) == 0)
}
