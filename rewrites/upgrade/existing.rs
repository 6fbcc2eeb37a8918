//! The objects that an upgrade gives a resource of their own, and that exist already: how `--carry` imports them.

use super::terms::{Form, Term};
use crate::Options;
use crate::recipes::{Operation, Reshape};
use crate::state::{Instance, Resource};

const IMPORT: &str = "import-";

/// The id of the finding that a resource of this type has to be imported, as in `import-aws_api_gateway_stage`.
pub(super) fn import_finding(kind: &str) -> String {
    format!("{IMPORT}{kind}")
}

/// The type that such an id is about.
pub(crate) fn imported_type(id: &str) -> Option<&str> {
    id.strip_prefix(IMPORT)
}

/// The import id of the resource of type `kind` that a recipe splits off this instance. The state is from before the
/// upgrade, so it still has the arguments that were taken out.
pub(crate) fn id_of_split_off(options: &Options, parent: &Resource, instance: &Instance, kind: &str) -> Option<String> {
    let recipes = options.recipes.of_type(&parent.provider.name, &format!("resource.{}", parent.kind));
    recipes.iter().find_map(|recipe| match &recipe.operation {
        Operation::Reshape(Reshape { split: Some(split), .. }) if split.to == kind => text(&split.import_id, instance),
        _ => None,
    })
}

/// The value of a template such as `"${old.rest_api_id}/${old.stage_name}"`, if no part of it is empty.
fn text(term: &Term<'_>, instance: &Instance) -> Option<String> {
    match term {
        Term::Text(text) => Some(text.clone()),
        Term::Compound(Form::Template, parts) => parts.iter().map(|part| text(part, instance)).collect(),
        _ => match &term.path_from("old").or_else(|| term.path_from("new"))?[..] {
            [name] => instance.attributes.text(name).filter(|value| !value.is_empty()),
            _ => None,
        },
    }
}
