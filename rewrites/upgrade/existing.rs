//! The objects that an upgrade gives a resource of their own, and that exist already: how `--carry` imports them.

use super::terms::{Form, Term};
use crate::Options;
use crate::recipes::{Operation, Reshape, Written};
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
/// upgrade, so it still has the arguments that were taken out. It may have more: a bucket with `grant` blocks stores
/// `acl = "private"`. So an id is void if it names an argument that the new resource leaves unset.
pub(crate) fn id_of_split_off(
    options: &Options,
    (parent, instance): (&Resource, &Instance),
    kind: &str,
    is_unset: impl Fn(&str) -> bool,
) -> Option<String> {
    let recipes = options.recipes.of_type(&parent.provider.name, &format!("resource.{}", parent.kind));
    recipes.iter().find_map(|recipe| match &recipe.operation {
        Operation::Reshape(Reshape { split: Some(split), .. }) if split.to == kind => {
            text(&split.import_id, &|name| instance.attributes.text(name).filter(|_| !is_unset(name)))
        }
        _ => None,
    })
}

/// The import id of one of a split's parts, such as a role's inline policy, if this instance of its parent has it.
/// `planned` gives the part's arguments.
pub(crate) fn id_of_part<'p>(
    options: &Options,
    (parent, instance): (&Resource, &Instance),
    kind: &str,
    planned: impl Fn(&str) -> Option<&'p str>,
) -> Option<String> {
    let recipes = options.recipes.of_type(&parent.provider.name, &format!("resource.{}", parent.kind));
    let parts = recipes.iter().find_map(|recipe| match &recipe.operation {
        Operation::Reshape(Reshape { split: Some(split), .. }) => split.parts.as_ref().filter(|parts| parts.to == kind),
        _ => None,
    })?;
    let is_its_own = parts.write.iter().any(|item| match item {
        Written::Argument { name, value } => value
            .path_from("new")
            .is_some_and(|path| planned(name).map(Into::into) == instance.attributes.text(&path[0])),
        _ => false,
    });
    let exists = is_its_own && instance.attributes.mentions(planned(&parts.key)?);
    text(&parts.import_id, &|name| planned(name).map(Into::into)).filter(|_| exists)
}

/// The value of a template such as `"${old.rest_api_id}/${old.stage_name}"`, if no part of it is empty.
fn text(term: &Term<'_>, attribute: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    match term {
        Term::Text(text) => Some(text.clone()),
        Term::Compound(Form::Template, parts) => parts.iter().map(|part| text(part, attribute)).collect(),
        _ => match &["old", "new", "part"].iter().find_map(|root| term.path_from(root))?[..] {
            [name] => attribute(name).filter(|value| !value.is_empty()),
            _ => None,
        },
    }
}
