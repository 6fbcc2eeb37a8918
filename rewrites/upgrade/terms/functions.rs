//! The functions that a template works out by itself: some of Terraform's on literals, and those that only recipes have.

use hcl_edit::expr::BinaryOperator;

use super::{Bindings, Form, Term};
use crate::pass::prelude::*;
use crate::upgrade::dynamic::Dynamic;
use crate::upgrade::structure::with_edits_inside;
use crate::upgrade::{origins, reads};

/// `None` leaves the call in the code.
pub(super) fn call<'a>(bindings: &Bindings<'_, '_, 'a>, name: &str, arguments: &[Term<'a>]) -> Option<Term<'a>> {
    match (name, arguments) {
        ("attribute_of", [value, old, new]) => {
            Some(attribute_of(value, &old.as_text()?, &new.as_text()?).unwrap_or(Term::Unwritable))
        }
        ("is_set", [value]) => Some(is_set(bindings, value)),
        // Like `is_set`, these test a computed value only for what the tree shows.
        ("is", [value, wanted]) => Some(match (value.equals(wanted), value) {
            (None, Term::Source(node)) if origins::of(bindings.cx, *node).shows(wanted) => {
                value.clone().binary(BinaryOperator::Eq, wanted.clone())
            }
            (answer, _) => Term::Bool(answer == Some(true)),
        }),
        ("is_true", [value]) => Some(match value.as_bool() {
            None if !value.is_null() && bindings.may_be_null(value) => {
                Term::call("coalesce", [value.clone(), Term::Bool(false)])
            }
            None if !value.is_null() => value.clone(),
            answer => Term::Bool(answer == Some(true)),
        }),
        ("is_read", names) => {
            let names = names.iter().map(Term::as_text).collect::<Option<Vec<_>>>()?;
            let reads = reads::of_block(bindings.cx, bindings.block);
            Some(Term::Bool(reads.iter().any(|read| names.iter().any(|name| name == read.name))))
        }
        ("fixed", [value]) => Some(fixed(bindings, value).map_or(Term::Null, Term::Text)),
        ("startswith" | "trimprefix", [Term::Source(text), Term::Text(prefix)]) if text.literal().is_none() => {
            after_prefix(*text, prefix).map(|rest| match rest {
                _ if name == "startswith" => Term::Bool(rest.is_some()),
                rest => rest.unwrap_or(Term::Source(*text)),
            })
        }
        ("is_empty", [value]) => Some(Term::Bool(
            matches!(value, Term::Blocks(blocks) if blocks.iter().all(|block| block.items().next().is_none())),
        )),
        ("tree_has", [kind]) => {
            let kind = kind.as_text()?;
            let mut resources = bindings.cx.model.modules.iter().flat_map(|module| module.blocks(BlockKind::Resource));
            Some(Term::Bool(resources.any(|resource| resource.first_label() == Some(&kind))))
        }
        ("data_source", [kind]) => Some(data_source(bindings, &kind.as_text()?)),
        _ => on_collections(name, arguments)
            .or_else(|| on_text(name, &arguments.iter().map(Term::as_text).collect::<Option<Vec<_>>>()?)),
    }
}

/// The one text that an expression can be, if nothing outside the tree can set it.
fn fixed<'a>(bindings: &Bindings<'_, '_, 'a>, value: &Term<'a>) -> Option<String> {
    let Term::Source(node) = value else { return value.as_text() };
    let origins = Some(origins::of(bindings.cx, *node)).filter(|own| own.is_complete && !own.is_settable)?;
    let first = origins.literals.first()?.as_text();
    origins.literals.iter().all(|other| other.as_text() == first).then_some(first)?
}

/// What follows `https://` in `"https://${var.host}"`, or `Some(None)` if the string starts otherwise.
/// `None` if its opening text does not tell.
fn after_prefix<'a>(string: Node<'a>, prefix: &str) -> Option<Option<Term<'a>>> {
    let inside = string.text().strip_prefix('"').filter(|_| string.is(Kind::Quoted))?;
    let Some(rest) = inside.strip_prefix(prefix) else {
        let opening = inside.split(['$', '%', '\\']).next()?;
        return (!prefix.starts_with(opening)).then_some(None);
    };
    let start = string.end() - rest.len();
    let lone = string
        .children()
        .filter_map(Node::as_interpolation)
        .find(|part| part.span() == Span::new(start, string.end() - 1));
    Some(Some(lone.map_or(Term::Code(code!["\"", Span::new(start, string.end())]), |part| Term::Source(part.inner()))))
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
        ("flatten", [lists]) => {
            let lists = lists.as_list()?.iter().map(Term::as_list).collect::<Option<Vec<_>>>()?.concat();
            lists.iter().all(|element| element.as_map().is_some()).then_some(Term::Compound(Form::List, lists))?
        }
        ("join", [separator, list]) => Term::Text(
            list.as_list()?.iter().map(Term::as_text).collect::<Option<Vec<_>>>()?.join(&separator.as_text()?),
        ),
        ("coalesce", [only]) | ("try", [only]) => only.clone(),
        ("coalesce", [first, rest @ ..]) if first.is_null() || first.as_text().is_some_and(|text| text.is_empty()) => {
            on_collections(name, rest).unwrap_or_else(|| Term::call(name, rest))
        }
        ("try", [Term::Unwritable, rest @ ..]) => on_collections(name, rest).unwrap_or_else(|| Term::call(name, rest)),
        ("try", [first @ Term::Code(_), ..]) => first.clone(),
        ("coalesce" | "try", [first, ..]) if first.as_text().is_some() => first.clone(),
        _ => return None,
    })
}

/// `azurerm_key_vault.main.id` for `azurerm_key_vault.main.vault_uri`, given `"azurerm_key_vault.vault_uri"` and `"id"`.
fn attribute_of<'a>(value: &Term<'a>, old: &str, new: &str) -> Option<Term<'a>> {
    let (Term::Source(node), (kind, name)) = (value, old.split_once('.')?) else { return None };
    let steps = picked_attributes(*node, kind, name).filter(|steps| !steps.is_empty())?;
    let edits: Vec<_> = steps.into_iter().map(|step| Edit::replace(step, format!(".{new}"))).collect();
    Some(Term::Code(with_edits_inside(Code::from(node.span()).binding(node.precedence()), &edits)))
}

/// The steps that read this attribute, if the expression only picks among them or gives nothing, as
/// `element(concat(aws_instance.nat[*].id, [""]), 0)` does.
fn picked_attributes<'a>(node: Node<'a>, kind: &str, name: &str) -> Option<Vec<Step<'a>>> {
    let node = node.unwrapped();
    let parts: Vec<Node<'a>> = match node.expression() {
        Expression::Conditional(choice) => choice.branches().into(),
        Expression::Call(call) => match (call.name(), &call.arguments().collect::<Vec<_>>()[..]) {
            ("element" | "one", [list, ..]) | ("join", [_, list]) => vec![*list],
            ("concat" | "coalescelist" | "coalesce" | "try", all) => all.into(),
            _ => return None,
        },
        Expression::Traversal(traversal) => {
            let Some(reference) = Reference::new(traversal) else {
                let is_pick = traversal.root_name().is_none() && traversal.steps().all(Step::is_index);
                return picked_attributes(traversal.base(), kind, name).filter(|_| is_pick);
            };
            let step = reference.attribute().filter(|step| step.is_named(name) && step.following().all(Step::is_index));
            return step.filter(|_| reference.address.resource_type() == Some(kind)).map(|step| vec![step]);
        }
        _ if node.is(Kind::Tuple) => node.children().collect(),
        _ => return (node.is(Kind::Null) || node.literal().as_deref() == Some("")).then(Vec::new),
    };
    Some(parts.into_iter().map(|part| picked_attributes(part, kind, name)).collect::<Option<Vec<_>>>()?.concat())
}

/// Whether an argument or a block is given. A computed value is tested only for the `""` or `null` that the tree shows,
/// and a list or a `dynamic` block for having elements.
fn is_set<'a>(bindings: &Bindings<'_, '_, 'a>, value: &Term<'a>) -> Term<'a> {
    match (value, value.as_text()) {
        _ if value.is_null() => Term::Bool(false),
        (_, Some(text)) => Term::Bool(!text.is_empty()),
        (Term::Source(node), _)
            if bindings.cx.analysis.expected(*node).is_some_and(|ty| ty.element().is_some() || ty.is_map()) =>
        {
            bindings.fold(&has_elements(bindings, *node))
        }
        (Term::Source(node), _) => {
            let origins = origins::of(bindings.cx, *node);
            let shown = [Term::Null, Term::Text(String::new())].into_iter().filter(|nothing| origins.shows(nothing));
            let tests = shown.map(|nothing| value.clone().binary(BinaryOperator::NotEq, nothing));
            tests.reduce(|all, test| all.binary(BinaryOperator::And, test)).unwrap_or(Term::Bool(true))
        }
        // What `attribute_of` has found.
        (Term::Code(_), _) => Term::Bool(true),
        (Term::Blocks(blocks), _) if blocks.iter().any(|block| block.block_kind() != BlockKind::Dynamic) => {
            Term::Bool(true)
        }
        (Term::Blocks(blocks), _) => {
            let test = |block: &Node<'a>| {
                let switch = Dynamic::of(*block).and_then(Dynamic::as_switch).map(|(condition, _)| condition);
                switch.or_else(|| Some(has_elements(bindings, block.argument("for_each")?))).unwrap_or(Term::Unwritable)
            };
            let any = blocks.iter().map(test).reduce(|all, test| all.binary(BinaryOperator::Or, test));
            any.map_or(Term::Bool(false), |any| bindings.fold(&any))
        }
        _ => Term::Unwritable,
    }
}

/// `length(var.rules) > 0`
fn has_elements<'a>(bindings: &Bindings<'_, '_, 'a>, collection: Node<'a>) -> Term<'a> {
    let length = Term::call("length", [bindings.empty_if_null(&Term::Source(collection))]);
    length.binary(BinaryOperator::Greater, Term::Number(0.0))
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
