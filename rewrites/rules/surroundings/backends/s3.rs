//! What the s3 backend needs beyond renamed arguments. 1.6 rewrote it on another AWS SDK.

use super::Releases;
use super::settings::{Advice, Form, Settings, bool_of};
use crate::model::Need;
use crate::model::version::Version;
use crate::rules::prelude::*;
use crate::syntax::{line_start, starts_line};

const V1_6: Version = Version([1, 6, 0]);
const V1_6_1: Version = Version([1, 6, 1]);
const SKIP_ACCOUNT: &str = "skip_requesting_account_id";

pub(super) fn advice<'a>(settings: &Settings<'_, 'a>) -> Vec<Advice<'a>> {
    let item = |name| settings.body.item(name);
    let endpoints = ["endpoint", "dynamodb_endpoint", "iam_endpoint", "sts_endpoint"].into_iter().filter_map(item);
    let paths = ["key", "workspace_key_prefix"].into_iter().filter_map(item);
    (paths.filter_map(|path| cleaned(settings, path)))
        .chain(endpoints.filter_map(|endpoint| with_scheme(settings, endpoint)))
        .chain(item("kms_key_id").and_then(|key| without_empty_key(settings, key)))
        .chain(account_lookup(settings))
        .collect()
}

/// What the edits to these settings will need of Terraform. A file outside the module is not read again after them.
pub(super) fn need_after_edits(settings: &Settings<'_, '_>) -> Option<Need> {
    let gets_a_map = settings.body.item("role_arn").is_some() && settings.releases.reach(Version([1, 10, 0]));
    let skips_account = account_lookup(settings).is_some() && settings.releases.reach(V1_6_1);
    let of_account = skips_account.then(|| Need::new(V1_6_1.0, format!("the s3 backend's `{SKIP_ACCOUNT}`")));
    of_account.or(gets_a_map.then(assume_role_need))
}

pub(super) fn assume_role_need() -> Need {
    Need::new(V1_6.0, "the s3 backend's `assume_role`")
}

/// Moves arguments such as `role_arn` into one map such as `assume_role`. Each comes with its name in the map.
pub(super) fn gathered<'a>(settings: &Settings<'_, 'a>, map: &str, entries: &[(&str, Node<'a>)]) -> Advice<'a> {
    let (name, first) = entries[0];
    let message =
        format!("`{}` is now written `{map} = {{ {name} = ... }}`, with the settings that go with it", first.name());
    let role = entries.iter().find(|(name, _)| *name == "role_arn").map(|(_, item)| item.value());
    let removals = |from: usize| entries[from..].iter().map(|(_, item)| with_its_comment(*item));
    if settings.body.item(map).is_some() {
        return Advice::ask(first, format!("{message}; `{map}` is there already, so keep one of the two"));
    }
    match role {
        // With no role, the rest had no effect.
        Some(role) if Settings::is_empty(role) => return Advice::change(first, message, removals(0)),
        None if map == "assume_role" && settings.form == Form::RemoteState => {
            return Advice::change(first, message, removals(0));
        }
        None if map == "assume_role" => {
            return Advice::ask(first, format!("{message}; move it to where `role_arn` is given, or else remove it"));
        }
        _ => {}
    }
    let lines = entries.iter().filter(|(_, item)| !Settings::is_empty(item.value())).map(|&(name, item)| {
        let value = match (name, item.value()) {
            ("duration", seconds) if seconds.number().is_some() => format!("\"{}s\"", seconds.text()).into(),
            ("duration", seconds) => code!["\"${", seconds, "}s\""],
            // Only the first item is edited in place. The others are removed, with any edit inside them.
            (_, host) if item != first && with_scheme(settings, item).is_some() && map == "endpoints" => {
                format!("\"https://{}", &host.text()[1..]).into()
            }
            (_, value) if Some(value) != role && (settings.may_be_empty)(value) => unless_empty(value, value.into()),
            (_, value) => value.into(),
        };
        let beside = item.comments().1.iter().filter(|_| item != first).map(|comment| code![" ", *comment]);
        code![name, " = ", value, Code::join(beside, ""), "\n"]
    });
    let braces = code!["{\n", Code::join(lines, ""), "}"];
    let value = match role.filter(|role| (settings.may_be_empty)(*role)) {
        Some(role) => unless_empty(role, braces),
        None => braces,
    };
    Advice::change(first, message, [Edit::replace(first, code![map, " = ", value])].into_iter().chain(removals(1)))
}

/// Removes an item, and the comment after it on its line. The engine keeps a comment that no new code has.
fn with_its_comment(item: Node<'_>) -> Edit {
    let text = &item.tree.text;
    match item.comments().1.last().filter(|comment| text[comment.end..].starts_with('\n')) {
        Some(comment) if starts_line(text, item.start()) => {
            Edit::delete(item.tree, Span::new(line_start(text, item.start()), comment.end + 1)).laid_out()
        }
        _ => Edit::remove(item),
    }
}

/// 0.11 took `""` for a setting that was left out, and 1.6 rejects it.
fn unless_empty(value: Node<'_>, otherwise: Code) -> Code {
    Code::choice(code![value.operand(Precedence::Order), " == \"\""], "null", otherwise)
}

fn without_empty_key<'a>(settings: &Settings<'_, 'a>, key: Node<'a>) -> Option<Advice<'a>> {
    let (value, message) = (key.value(), "1.6 rejects an empty `kms_key_id`; leave it out");
    let edit = match value.as_conditional() {
        _ if !settings.releases.reach(V1_6) => return None,
        _ if Settings::is_empty(value) => Edit::remove(key),
        None if settings.releases.is_moving_to_1 && (settings.may_be_empty)(value) => {
            Edit::replace(value, unless_empty(value, value.into()))
        }
        _ => return None,
    };
    Some(Advice::change(key, message, [edit]))
}

/// Reports a remote state's key that only its variables make unclean, as `""` does in `"${var.team}/net"`. What is
/// wrong in the key's own text is left to `cleaned`.
pub(super) fn report_computed_key<'a>(cx: &Context<'_, 'a>, key: Node<'a>, releases: Releases) {
    let is_unclean = |path: &str| path.split('/').any(|part| matches!(part, "" | "." | ".."));
    let own_text =
        || String::from_iter(key.value().children().map(|part| if part.is(Kind::Text) { part.text() } else { "x" }));
    if !releases.reach(V1_6) || !releases.is_moving_to_1 || (key.value().is(Kind::Quoted) && is_unclean(&own_text())) {
        return;
    }
    // With `coalesce(var.stack, var.name)`, the author counts on one of them being given.
    let is_filled = key.descendants().any(|part| part.is_call("coalesce"));
    let texts = if is_filled { cx.model.filled_texts(key.value()) } else { cx.model.texts(key.value()) };
    if texts.all.iter().any(|path| !path.is_empty() && is_unclean(path)) {
        let message = "with a value that it is given, this `key` has a `./` or a spare `/`, which only releases before 1.6 \
                       cleaned away; make it the name that the object has";
        cx.propose(Report::new(AnyDialect, key, message));
    }
}

/// Before 1.6 a path was cleaned on its way to S3, so `key = "./a//b"` named the object `a/b`. Now `//` is an error,
/// and `./` is part of the name, which finds no state.
fn cleaned<'a>(settings: &Settings<'_, 'a>, item: Node<'a>) -> Option<Advice<'a>> {
    let (string, name, releases) = (item.value(), item.name(), settings.releases);
    if !string.is(Kind::Quoted) || !(releases.is_old || releases.reach(V1_6)) {
        return None;
    }
    if name == "workspace_key_prefix" && Settings::is_empty(string) {
        let is_default = settings.form == Form::RemoteState && releases.is_old;
        let message = "0.11 took an empty `workspace_key_prefix` here for the default, `env:`; remove it";
        return is_default.then(|| Advice::change(item, message, [Edit::remove(item)]));
    }
    let parts: Vec<Node<'a>> = string.children().filter(|part| part.is(Kind::Text)).collect();
    let climbs = parts.iter().any(|part| padded(*part).contains("/../"));
    let has_dots = parts.iter().any(|part| padded(*part).contains("/./"));
    let ends_in_slash = name == "key" && string.text().ends_with("/\"");
    // Code that says it is for 1.x may have stored its state under the very name, dots and all.
    if (climbs || has_dots) && !releases.is_old && !releases.is_moving_to_1 {
        return None;
    }
    if ends_in_slash || climbs || (has_dots && !releases.is_old) {
        let message = match ends_in_slash {
            true => "1.6 rejects a `key` that ends in `/`; move the state to another key first".into(),
            false => format!(
                "releases before 1.6 resolved `.` and `..` in `{name}`, and later ones look for an object of that very \
                 name; write the name that the state has in the bucket"
            ),
        };
        return releases.reach(V1_6).then(|| Advice::ask(item, message));
    }
    let edits: Vec<Edit> = parts.iter().filter_map(|part| without_idle_segments(*part)).collect();
    let message = format!("1.6 no longer drops `./` and spare slashes from `{name}`; write it without them");
    (!edits.is_empty()).then(|| Advice::change(item, message, edits))
}

/// A text part, with a slash at each end that is an end of the whole string.
fn padded(part: Node<'_>) -> String {
    let slash = |neighbour: Option<Node<'_>>| if neighbour.is_none() { "/" } else { "" };
    format!("{}{}{}", slash(part.previous_sibling()), part.text(), slash(part.next_sibling()))
}

fn without_idle_segments(part: Node<'_>) -> Option<Edit> {
    let segments: Vec<&str> = part.text().split('/').collect();
    // A segment that touches an interpolation is only part of a name.
    let is_open = |position: usize| {
        (position == 0 && part.previous_sibling().is_some())
            || (position == segments.len() - 1 && part.next_sibling().is_some())
    };
    let kept = segments.iter().enumerate().filter(|(position, text)| is_open(*position) || !matches!(**text, "" | "."));
    let text = Vec::from_iter(kept.map(|(_, text)| *text)).join("/");
    (text != part.text()).then(|| Edit::span(part.tree, part.span(), text))
}

/// The old SDK put `https://` before a bare host name.
fn with_scheme<'a>(settings: &Settings<'_, 'a>, endpoint: Node<'a>) -> Option<Advice<'a>> {
    let string = endpoint.value();
    let starts_with_text = string.is(Kind::Quoted) && string.children().next()?.is(Kind::Text);
    let is_bare = starts_with_text && !string.text().contains("://");
    (is_bare && (settings.releases.is_moving_to_1 || settings.releases.reach(V1_6))).then(|| {
        let message = format!("1.6 needs `https://` at the start of `{}`", endpoint.name());
        Advice::change(endpoint, message, [Edit::insert(string.tree, string.start() + 1, "https://")])
    })
}

/// 0.13 dropped `skip_requesting_account_id`, since it asked for no account. 1.6 asks again, which a store that only
/// imitates S3 cannot answer, and 1.6.1 brought the argument back.
fn account_lookup<'a>(settings: &Settings<'_, 'a>) -> Option<Advice<'a>> {
    let releases = settings.releases;
    if let Some(item) = settings.body.item(SKIP_ACCOUNT) {
        let message = format!("the s3 backend has no `{SKIP_ACCOUNT}` from 0.13 to 1.6.0; remove it");
        let is_rejected = releases.reach(Version::V0_13) && !releases.reach(V1_6_1);
        return is_rejected.then(|| Advice::change(item, message, [Edit::remove(item)]));
    }
    let skips_sts =
        settings.body.item("skip_credentials_validation").filter(|item| bool_of(item.value()) == Some(true))?;
    let has_endpoint = settings.body.argument("endpoint").is_some_and(|endpoint| !Settings::is_empty(endpoint));
    (has_endpoint && releases.is_moving_to_1 && releases.reach(V1_6_1)).then(|| {
        let message =
            format!("1.6 asks AWS for the account, though the state is elsewhere; add `{SKIP_ACCOUNT} = true`");
        Advice::change(skips_sts, message, [Edit::add_after(skips_sts, format!("{SKIP_ACCOUNT} = true"))])
    })
}
