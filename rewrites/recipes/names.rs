//! Checks that a template uses only the names and functions that it can have a value for.

use crate::recipes::terms::{Form, Term};

/// What describes the old block, wherever a recipe looks at one.
pub(crate) const OF_BLOCK: &[&str] = &["old", "top", "old_major", "beta"];

/// Terraform's functions that recipes call, and those that only recipes have.
const FUNCTIONS: &str = "attribute_of base64encode basename coalesce compact concat contains data_source element \
    endswith fixed flatten formatdate is is_empty is_read is_set is_true join jsondecode length lookup lower one range regex \
    replace sensitive setsubtract sha1 sort split startswith strcontains title tobool tolist tomap tonumber toset \
    tostring tree_has trimprefix trimsuffix try upper";

pub(crate) fn check(term: &Term<'_>, names: &[&str]) -> Result<(), String> {
    match term {
        Term::Name(name) if !names.contains(&name.as_str()) => Err(format!("`{name}` stands for nothing here")),
        Term::Compound(Form::Call { name, .. }, _) if !FUNCTIONS.split(' ').any(|known| known == name) => {
            Err(format!("`{name}` is no function that recipes have"))
        }
        Term::Compound(Form::For { names: bound, .. }, parts) => {
            let inside: Vec<&str> = names.iter().copied().chain(bound.iter().map(String::as_str)).collect();
            check(&parts[0], names)?;
            parts[1..].iter().try_for_each(|part| check(part, &inside))
        }
        Term::Compound(_, parts) => parts.iter().try_for_each(|part| check(part, names)),
        _ => Ok(()),
    }
}
