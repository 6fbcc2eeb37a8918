//! Hides what a provider's schema calls sensitive. Plans before Terraform 0.15 do not mark it themselves.

use super::differences::{Difference, Kind, Step};
use crate::schema::{self, BlockSchema};

/// Cuts each difference off at a sensitive attribute, so that neither its keys nor the way it differs are told.
pub(super) fn hide(resource_type: &str, differences: &mut Vec<Difference>) {
    let (provider, key) = (resource_type.split('_').next().unwrap_or_default(), format!("resource.{resource_type}"));
    // The oldest release that has the type is the nearest to those that 0.12 ran.
    let Some(schema) = schema::releases(provider).find_map(|release| release.get(&key)) else { return };
    for Difference { path, kind, .. } in differences.iter_mut() {
        // That a whole attribute gets a value, or is unknown, decides whether the change is real, and shows nothing.
        let tells = |length: &usize| *length < path.len() || !matches!(kind, Kind::Set | Kind::Unknown);
        if let Some(length) = steps_to_sensitive(schema, path).filter(tells) {
            path.truncate(length);
            *kind = Kind::Sensitive;
        }
    }
    differences.dedup_by(|a, b| a.path == b.path);
}

fn steps_to_sensitive(mut schema: &'static BlockSchema, path: &[Step]) -> Option<usize> {
    for (position, step) in path.iter().enumerate() {
        let Step::Name(name) = step else { continue };
        let member = schema.get(name)?;
        if member.sensitive {
            return Some(position + 1);
        }
        schema = member.ty.object()?;
    }
    None
}
