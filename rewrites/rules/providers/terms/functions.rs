//! The functions that a template works out by itself: some of Terraform's on literals, and two that only recipes have.

use super::{Bindings, Form, Term};
use crate::rules::prelude::*;

/// `None` leaves the call in the code.
pub(super) fn call<'a>(bindings: &Bindings<'_, '_, 'a>, name: &str, arguments: &[Term<'a>]) -> Option<Term<'a>> {
    match (name, arguments) {
        ("id_of", [value, attribute]) => Some(id_of(value, &attribute.as_text()?).unwrap_or(Term::Unwritable)),
        ("data_source", [kind]) => Some(data_source(bindings, &kind.as_text()?)),
        _ => on_collections(name, arguments)
            .or_else(|| on_text(name, &arguments.iter().map(Term::as_text).collect::<Option<Vec<_>>>()?)),
    }
}

fn on_text<'a>(name: &str, arguments: &[String]) -> Option<Term<'a>> {
    let text = |text: &str| Term::Text(text.into());
    Some(match (name, arguments) {
        ("tostring", [value]) => text(value),
        ("tonumber", [value]) => Term::Number(value.parse().ok()?),
        ("tobool", [value]) => Term::Bool(value.parse().ok()?),
        ("lower", [value]) => text(&value.to_lowercase()),
        ("upper", [value]) => text(&value.to_uppercase()),
        ("title", [word]) if word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
            let (first, rest) = word.split_at_checked(1)?;
            text(&(first.to_uppercase() + rest))
        }
        ("length", [value]) if value.is_ascii() => Term::Number(value.len() as f64),
        ("trimprefix", [value, prefix]) => text(value.strip_prefix(prefix).unwrap_or(value)),
        ("trimsuffix", [value, suffix]) => text(value.strip_suffix(suffix).unwrap_or(value)),
        ("startswith", [value, prefix]) => Term::Bool(value.starts_with(prefix)),
        ("endswith", [value, suffix]) => Term::Bool(value.ends_with(suffix)),
        ("strcontains", [value, part]) => Term::Bool(value.contains(part)),
        // Between slashes, the pattern is a regular expression.
        ("replace", [value, from, to]) if !from.starts_with('/') => text(&value.replace(from, to)),
        ("split", [separator, value]) if !separator.is_empty() => {
            Term::Compound(Form::List, value.split(separator).map(text).collect())
        }
        _ => return None,
    })
}

fn on_collections<'a>(name: &str, arguments: &[Term<'a>]) -> Option<Term<'a>> {
    let is_dynamic = |block: &Node<'_>| block.block_kind() == BlockKind::Dynamic;
    Some(match (name, arguments) {
        ("length", [Term::Null]) => Term::Number(0.0),
        ("length", [Term::Blocks(blocks)]) if !blocks.iter().any(is_dynamic) => Term::Number(blocks.len() as f64),
        ("length", [collection]) => Term::Number(collection.keys_and_values()?.len() as f64),
        ("contains", [list, wanted]) => {
            let answers = list.as_list()?.iter().map(|element| element.equals(wanted)).collect::<Option<Vec<_>>>()?;
            Term::Bool(answers.contains(&true))
        }
        ("lookup", [map, key, fallback]) => {
            let key = key.as_text()?;
            map.as_map()?.into_iter().rfind(|(name, _)| *name == key).map_or(fallback.clone(), |(_, value)| value)
        }
        ("element", [list, index]) => {
            let elements = list.as_list()?;
            elements[(index.as_number().filter(|index| *index >= 0.0)? as usize).checked_rem(elements.len())?].clone()
        }
        ("one", [list]) => match &list.as_list()?[..] {
            [] => Term::Null,
            [only] => only.clone(),
            _ => Term::Unwritable,
        },
        ("concat", lists) => {
            Term::Compound(Form::List, lists.iter().map(Term::as_list).collect::<Option<Vec<_>>>()?.concat())
        }
        ("join", [separator, list]) => Term::Text(
            list.as_list()?.iter().map(Term::as_text).collect::<Option<Vec<_>>>()?.join(&separator.as_text()?),
        ),
        ("coalesce", [only]) | ("try", [only]) => only.clone(),
        ("coalesce", [first, rest @ ..]) if first.is_null() || first.as_text().is_some_and(|text| text.is_empty()) => {
            on_collections(name, rest).unwrap_or_else(|| Term::call(name, rest))
        }
        ("try", [Term::Unwritable, rest @ ..]) => on_collections(name, rest).unwrap_or_else(|| Term::call(name, rest)),
        ("coalesce" | "try", [first, ..]) if first.as_text().is_some() => first.clone(),
        _ => return None,
    })
}

/// `azurerm_key_vault.main.id` for `azurerm_key_vault.main.vault_uri`, given `"azurerm_key_vault.vault_uri"`.
fn id_of<'a>(value: &Term<'a>, attribute: &str) -> Option<Term<'a>> {
    let (Term::Source(node), (kind, name)) = (value, attribute.split_once('.')?) else { return None };
    let reference =
        Reference::new(node.unwrapped()).filter(|reference| reference.address.resource_type() == Some(kind))?;
    let step = reference.attribute().filter(|step| step.is_named(name) && step.next().is_none())?;
    Some(Term::Code(step.span_before().into()).attribute("id"))
}

/// A reference to a data source of this type that takes no arguments, such as `data.google_client_config.current`.
fn data_source<'a>(bindings: &Bindings<'_, '_, 'a>, kind: &str) -> Term<'a> {
    // The data source would answer for the default provider configuration, and the block uses another.
    if bindings.block.item("provider").is_some() {
        return Term::Unwritable;
    }
    let module = bindings.cx.module;
    let plain = module.blocks(BlockKind::Data).filter(|data| data.items().next().is_none());
    let existing = plain.filter_map(Block::type_and_name).find(|(other, _)| *other == kind);
    let name = existing.map(|(_, name)| name.to_owned()).unwrap_or_else(|| {
        let mut names = std::iter::once("current".to_owned()).chain((2..).map(|number| format!("current_{number}")));
        let name = names.find(|name| module.declaration(Address::Data(kind, name)).is_none()).unwrap_or_default();
        bindings.missing_data_sources.borrow_mut().push(format!("data \"{kind}\" \"{name}\" {{}}"));
        name
    });
    Term::Code(format!("data.{kind}.{name}").into())
}
