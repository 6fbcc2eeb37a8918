//! Reports a whole resource that goes where its reads cannot be rewritten, as in
//! `templatefile("app.tpl", { db = aws_db_instance.main })`, whose template may read `db.id`.

use super::reads;
use super::references::{advice, standing};
use super::route::Crossing;
use super::sites::{Standing, Upgraded};
use super::terms::Term;
use crate::model::flow::Position;
use crate::pass::paths;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe};
use crate::syntax::{Format, Grammar, read};

/// An attribute that keeps its name and has another value, so that Terraform does not object to a read of it.
struct Changed<'r> {
    recipe: &'r Recipe,
    name: &'r str,
    old_value: &'r Term<'static>,
    is_sure: bool,
}

pub(super) fn report<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let changed: Vec<Changed> = upgraded.recipes().filter_map(|recipe| changed_by(cx, upgraded, recipe)).collect();
    let Some(handovers) = reads::handovers(cx, upgraded.block) else {
        let places = "it is read in too many places to follow; wherever it is";
        return changed.iter().for_each(|change| propose(cx, upgraded, change, upgraded.block, places));
    };
    for end in handovers {
        let node = end.node.wrapped();
        match node.place() {
            Place::Value(item) if item.owner_kind() == Some(BlockKind::Output) => {
                changed.iter().filter(|change| change.is_sure).for_each(|change| note(cx, upgraded, change, item));
            }
            Place::Argument(call, _) if matches!(call.name(), "jsonencode" | "yamlencode") => {
                report_encoding(cx, upgraded, call, &changed);
            }
            _ => {
                for change in changed.iter().filter(|change| may_read(cx, &end, change.name)) {
                    propose(cx, upgraded, change, node, "the whole object is passed on here; wherever that is read");
                }
            }
        }
    }
}

fn changed_by<'r, 'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, recipe: &'r Recipe) -> Option<Changed<'r>> {
    let Operation::Reference { name, read, only_indexed: false, .. } = &recipe.operation else { return None };
    let path = std::slice::from_ref(name);
    upgraded.upgrade.target.member_at(&upgraded.key, &recipe.path_to(path))?;
    let standing = standing(cx, upgraded, recipe, path);
    (standing != Standing::Void).then_some(Changed {
        recipe,
        name,
        old_value: read,
        is_sure: standing == Standing::Applies,
    })
}

/// False only for a template that tflift can read, and in which no expression has this name or encodes an object.
fn may_read<'a>(cx: &Context<'_, 'a>, end: &Position<'a>, name: &str) -> bool {
    let call = end.node.wrapped().passed_to().filter(|(call, _)| call.is_named("templatefile"));
    let Some((_, bytes)) = call.and_then(|(call, _)| paths::read(cx, call.first_argument()?)) else { return true };
    let Ok(template) = read(String::from_utf8_lossy(&bytes).into(), Format::Template, Grammar::Modern) else {
        return true;
    };
    let sequences = template.nodes(0, |kind| matches!(kind, Kind::Interpolation | Kind::Directive));
    let mut words = sequences.flat_map(|part| part.text().split(|char: char| !char.is_alphanumeric() && char != '_'));
    words.any(|word| [name, "jsonencode", "yamlencode"].contains(&word))
}

/// `places` leads up to ", `aws_db_instance.main.identifier` keeps the old value".
fn propose<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, change: &Changed, origin: Node<'a>, places: &str) {
    let what = format!("the value of {}'s `{}`", upgraded.type_name(), change.name);
    let advice = format!("{places}, {}", advice(cx, upgraded, change.old_value, upgraded.block));
    if upgraded.upgrade.crossing_of(change.recipe) == Crossing::Unknown {
        return upgraded.report_unsure(cx, change.recipe, origin, &what, &advice);
    }
    let message = format!("{} {} changed {what}, and {advice}", upgraded.upgrade.provider, change.recipe.release());
    cx.propose(change.recipe.finding(origin, message));
}

/// The readers in the tree get findings of their own, and nothing shows that there are others.
fn note<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, change: &Changed, value: Node<'a>) {
    cx.propose(Notice::at(
        value,
        format!(
            "this output holds a whole {}, whose `{}` has another value in {} {}; for a reader outside this tree, {}",
            upgraded.type_name(),
            change.name,
            upgraded.upgrade.provider,
            change.recipe.release(),
            advice(cx, upgraded, change.old_value, upgraded.block),
        ),
    ));
}

/// The text names every attribute, so it changes with any that a release adds or drops.
fn report_encoding<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>, call: Call<'a>, changed: &[Changed]) {
    let upgrade = upgraded.upgrade;
    let names = |release: &'static crate::schema::Release| {
        release.get(&upgraded.key).map(|schema| Vec::from_iter(schema.members.iter().map(|member| member.name)))
    };
    let differs = upgrade.old_releases().any(|old| names(old) != names(upgrade.target));
    if !changed.is_empty() || (differs && upgrade.crossing(upgrade.target.major) == Crossing::Yes) {
        let message = format!(
            "{} {}: this encodes a whole {}, which has other attributes now, so the text changes; encode an object \
             of the attributes that its reader needs",
            upgrade.provider,
            upgrade.target.major,
            upgraded.type_name()
        );
        cx.propose(Report::new(AnyDialect, call, message).with_id("encoded-object"));
    }
}
