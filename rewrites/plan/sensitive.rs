//! Keeps back the secrets that a plan does not mark: what only the schema calls sensitive, and the keys of maps.

use rustc_hash::FxHashSet;

use super::differences::{Difference, Kind, Step, spelled};
use crate::model::Model;
use crate::schema::{self, BlockSchema};

/// Cuts each difference off at a sensitive attribute, so that neither its keys nor the way it differs are told.
pub(super) fn hide(resource_type: &str, differences: &mut Vec<Difference>) {
    // The oldest release that has the type is the nearest to those that 0.12 ran.
    let Some(schema) = schemas(resource_type).next() else { return };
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

/// From the oldest release on.
fn schemas(resource_type: &str) -> impl Iterator<Item = &'static BlockSchema> {
    let (provider, key) = (resource_type.split('_').next().unwrap_or_default(), format!("resource.{resource_type}"));
    schema::releases(provider).filter_map(move |release| release.get(&key))
}

/// The names of the code's arguments and blocks, and the keys that its maps spell out.
pub(super) struct KnownKeys<'a>(FxHashSet<&'a str>);

impl<'a> KnownKeys<'a> {
    pub fn of(model: &Model<'a>) -> Self {
        let files = model.modules.iter().flat_map(|module| module.configuration().chain(module.values_files()));
        Self(
            files
                .flat_map(|file| file.root.descendants())
                .filter(|node| node.is_item())
                .map(|item| item.name())
                .collect(),
        )
    }

    /// Spells a path, with `tags[...]` for a key that the code works out, as in `{ (var.token) = "admin" }`.
    pub fn spell(&self, resource_type: &str, path: &[Step], kind: Kind) -> String {
        let mut names = Vec::new();
        for (position, step) in path.iter().enumerate() {
            let Step::Name(name) = step else { continue };
            names.push(name.as_str());
            // A block keeps its attributes, while a map gains and loses keys.
            let comes_or_goes = position + 1 == path.len() && matches!(kind, Kind::KeyAdded | Kind::KeyRemoved);
            let is_known = position == 0
                || (matches!(path[position - 1], Step::Index(_)) && !comes_or_goes)
                || self.0.contains(name.as_str())
                || schemas(resource_type).any(|schema| schema.member_at(&names).is_some());
            if !is_known {
                return spelled(&path[..position]) + "[...]";
            }
        }
        spelled(path)
    }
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
