//! Keeps, or reports, the two oddities of reading a resource's map attribute in 0.11.

use crate::analysis::{Passage, Within};
use crate::rules::prelude::*;
use crate::schema::Shape;

pub(crate) const PASS: Pass = Pass {
    name: "resource-maps",
    scope: Scope::Meaning,
    run,
    explanation: r#"Keeps, or reports, the two oddities of reading a resource's map attribute in 0.11.

A splat skipped the instances whose map lacks the key, where it now fails. Reading a map or a list whole,
as `lookup` and `["key"]` do, turned `"true"` into `1`, also in a data source or a remote state. That gets a
finding where the tree shows such an entry, and where a map from elsewhere is copied whole into an argument,
or one of its entries is compared or copied into a map such as `tags`. With `--state`, the stored
entries decide."#,
    example: r#"
variable "roles" {
  type = "list"
}

resource "null_resource" "db" {
  count    = 2
  triggers = "${map(var.roles[count.index], "db")}"
}

output "replicas" {
  value = "${null_resource.db.*.triggers.replica}"
}
"#,
};

fn run(cx: &Context<'_, '_>) {
    for reference in cx.resource_references() {
        if let Some(output) = reference.remote_output().filter(|_| !reference.is_splat()) {
            report_bool_words(cx, reference, output);
            continue;
        }
        let Some(read) = cx.analysis.member_read(reference.traversal) else { continue };
        if !read.ty.is_map() {
            if read.member.ty.element().is_some_and(|element| matches!(element.shape(), Shape::String)) {
                report_bool_words(
                    cx,
                    reference,
                    if read.step.is_index() { read.step.previous().unwrap_or(read.step) } else { read.step },
                );
            }
            continue;
        }
        let is_splat = reference.is_splat();
        let whole = cx.analysis.value_after(read.step);
        let map = if is_splat { whole.item() } else { whole };
        match cx.analysis.map_key(reference.traversal) {
            Some(key) if is_splat && cx.era(reference.traversal) == Era::Old => {
                let is_configured = !map.other_entry().is_nothing()
                    && cx.module.argument(reference.address, read.member.name).is_some();
                let entry = map.entries().iter().find(|entry| *entry.key == key.name);
                if entry.map_or(is_configured, |entry| !entry.always) {
                    skip_missing(cx, reference, read.step, &key.name, key.span);
                }
            }
            Some(_) => {}
            None => report_bool_words(cx, reference, read.step),
        }
    }
}

fn skip_missing<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, map: Step<'a>, key: &str, key_span: Span) {
    let (node, address) = (reference.traversal, reference.address);
    let path = &node.tree.text[reference.selector().unwrap_or(reference.name_step()).end()..map.end()];
    let instances = if cx.module.is_counted(address) { address.to_string() } else { format!("[{address}]") };
    let (step, quoted) = (strings::key_step(key), strings::quote(key));
    let filtered = format!("[for item in {instances} : item{path}{step} if contains(keys(item{path}), {quoted})]");
    cx.propose(Fix::new(OldMeaning, node, [Edit::span(node.tree, Span::new(node.start(), key_span.end), filtered)]));
}

/// `step` names the map or the list. A dotted key after it, as in `.tags.managed`, read the entry as it was stored.
fn report_bool_words<'a>(cx: &Context<'_, 'a>, reference: Reference<'a>, step: Step<'a>) {
    // The `[0]` of `aws_vpc.main.*.tags[0]` picks an instance, and not an entry.
    let instance =
        step.next().filter(|next| next.is_index() && reference.selector().is_some_and(|it| it.text() == ".*"));
    let (step, is_splat) = (instance.unwrap_or(step), reference.is_splat() && instance.is_none());
    let (traversal, whole) = (reference.traversal, cx.analysis.value_after(step));
    let collection = if is_splat { whole.item() } else { whole };
    if step.next().is_some_and(Step::is_dot) || !collection.may_be(Kinds::MAP | Kinds::SEQUENCE) {
        return;
    }
    let lookup = traversal.passed_to().filter(|(call, position)| call.is_named("lookup") && *position == 0);
    let picked = match lookup.filter(|_| step.next().is_none()) {
        Some((call, _)) => Some((call.node(), call.arguments().nth(1))),
        None => step.next().map(|index| (traversal.node(), index.index())),
    };
    let (entry, uses) = match picked {
        Some((entry, key)) => {
            (collection.entry(key.and_then(Node::literal).as_deref()).or(&collection.item()), cx.uses(entry, &[]))
        }
        // An output of unknown type is a collection only if it is used as one.
        None if collection.may_be(Kinds::SCALAR) && !cx.uses(traversal, &[]).contains(Uses::COLLECTION) => return,
        None => {
            // A splat gives a list of the collections.
            let depth = 1 + usize::from(is_splat);
            let inside = |kinds, step| {
                if collection.may_be(kinds) {
                    cx.uses(traversal, &[step, Within::Item][..depth])
                } else {
                    Uses::empty()
                }
            };
            (collection.member(), inside(Kinds::MAP, Within::Key(None)) | inside(Kinds::SEQUENCE, Within::Item))
        }
    };
    let report = |holds: &str| {
        let message = format!(
            "0.11 read {holds} \"true\" or \"false\" in here as 1 and 0; where that text matters, add `? 1 : 0`"
        );
        Report::new(OldMeaning, traversal, message)
    };
    let is_fetched = matches!(reference.address, Address::Data(..));
    let is_program_result = reference.address.resource_type() == Some("external");
    if entry.has(Traits::BOOL_WORD) && entry.may_be(Kinds::STRING) && uses.intersects(Uses::TEXT | Uses::LEAVES) {
        cx.propose(report("the"));
    } else if entry.has(Traits::OUTSIDE) && uses.intersects(Uses::TEXT) {
        let key = picked.and_then(|(_, key)| key?.literal());
        match has_stored_bool_word(cx, reference, step, key.as_deref()) {
            Some(true) => return cx.propose(report("the")),
            Some(false) => return,
            None => {}
        }
        // Every tag of another team's resource ends up in this one, and a program spells its bools as words.
        let is_copied = match picked {
            Some((entry, key)) => is_keyed(cx, &collection, key) && may_be_any_text(cx, entry, uses),
            None => {
                uses.intersects(Uses::STORED_ENTRY | Uses::COMPARED)
                    || (is_fetched && collection.may_be(Kinds::MAP) && has_an_entry_copied(cx, traversal.node()))
            }
        };
        let read = picked.map_or(traversal.node(), |(entry, _)| entry);
        match is_fetched && (is_copied || (is_program_result && may_show_a_bool(cx, read))) {
            true => cx.propose(report("any")),
            false => cx.assume_or_report(Assumption::NoBoolWords, report("any")),
        }
    }
}

/// What the states say of the entry with this key, or of all entries, in the collection that `last` names.
fn has_stored_bool_word<'a>(
    cx: &Context<'_, 'a>,
    reference: Reference<'a>,
    last: Step<'a>,
    key: Option<&str>,
) -> Option<bool> {
    // 0.11 stored a remote state's outputs as its own attributes.
    let first = reference.remote_output().or(reference.attribute())?;
    let steps = std::iter::once(first).chain(first.following()).take_while(|step| step.end() <= last.end());
    let path: Vec<&str> = steps.map(Step::dotted_name).collect::<Option<_>>()?;
    let stored = cx.model.stored(cx.module, reference.address)?;
    let instances = stored.iter().flat_map(|stored| &stored.resource.instances);
    let answers: Vec<bool> = instances.map(|each| each.attributes.has_bool_word(&path, key)).collect::<Option<_>>()?;
    answers.into_iter().reduce(|one, other| one || other)
}

/// Whether this picks from a map, and not from a list such as the names of zones.
fn is_keyed<'a>(cx: &Context<'_, 'a>, collection: &Value, key: Option<Node<'a>>) -> bool {
    collection.may_be(Kinds::MAP) && key.is_some_and(|key| !cx.value(key).is(Kinds::NUMBER))
}

/// Whether an entry is compared, or ends up in a tag or the like. An argument such as `subnet_id` would reject `true`.
fn may_be_any_text<'a>(cx: &Context<'_, 'a>, entry: Node<'a>, uses: Uses) -> bool {
    let takes_any_text = |item: Node<'a>, _| cx.analysis.member(item).is_some_and(|member| member.ty.is_map());
    uses.contains(Uses::COMPARED) || cx.analysis.trace(entry, |_| Passage::Passes, takes_any_text).is_some()
}

/// Whether a map is passed on whole, and then gives an entry to a tag or the like, as in `Team = local.shared["team"]`.
fn has_an_entry_copied<'a>(cx: &Context<'_, 'a>, map: Node<'a>) -> bool {
    let through = |node: Node<'a>| {
        let has_key = |read: Traversal<'a>| read.steps().filter_map(Step::index).any(Node::is_string);
        let is_looked_up = node.passed_to().is_some_and(|(call, position)| call.is_named("lookup") && position == 0);
        if is_looked_up || node.as_traversal().is_some_and(has_key) { Passage::Marks } else { Passage::Passes }
    };
    let takes_any_text =
        |item: Node<'a>, is_entry| is_entry && cx.analysis.member(item).is_some_and(|member| member.ty.is_map());
    cx.analysis.trace(map, through, takes_any_text).is_some()
}

/// How an entry stands in a value that is made from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Alone,
    /// As in `"${entry}/24"`.
    BeforeSlash,
    Other,
}

/// Whether `1` in place of `true` could have worked and been kept. It is no prefix for `cidrhost` and no text for
/// `base64decode`, so 0.11 would have failed there. Nor does a plan hold what a provider or a connection logs in with.
fn may_show_a_bool<'a>(cx: &Context<'_, 'a>, read: Node<'a>) -> bool {
    let through = |node: Node<'a>, form: Form| {
        let is_before_slash = || {
            node.previous_sibling().is_none() && node.next_sibling().is_some_and(|rest| rest.text().starts_with('/'))
        };
        match (node.place(), form) {
            (Place::Argument(call, 0), Form::Alone) if call.is_named("base64decode") => None,
            (Place::Argument(call, 0), Form::Alone | Form::BeforeSlash) if call.name().starts_with("cidr") => None,
            (Place::Value(_) | Place::Branch(_) | Place::Interpolated(_), _) => Some(form),
            _ if node.is_item() || node.is(Kind::Body) => Some(form),
            _ if !node.is(Kind::Interpolation) => Some(Form::Other),
            _ if node.parent().is_some_and(|string| string.sole_interpolation().is_some()) => Some(form),
            (_, Form::Alone) if is_before_slash() => Some(Form::BeforeSlash),
            _ => Some(Form::Other),
        }
    };
    let is_kept = |item: Node<'a>, _| {
        let is_connection = |outer: Node<'_>| outer.is_item() && outer.block_kind() == BlockKind::Connection;
        item.top_level_kind() != BlockKind::Provider && !item.ancestors().any(is_connection)
    };
    cx.analysis.trace_state(read, Form::Alone, through, is_kept).is_some()
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    fn module(triggers: &str, expression: &str) -> String {
        let declarations = format!(
            "variable \"m\" {{ type = \"map\" }}\nresource \"null_resource\" \"db\" {{\n  count    = 2\n  triggers = {triggers}\n}}"
        );
        with_output(&declarations, expression)
    }

    const FIXED: &str = r#"{ role = "db", managed = "true" }"#;

    #[test]
    fn keeps_a_splat_over_a_key_that_every_instance_has() {
        old(PASS, &module(FIXED, "null_resource.db.*.triggers.role")).unchanged();
    }

    #[test]
    fn keeps_a_dotted_key_which_0_11_read_as_it_was() {
        old(PASS, &module(FIXED, "null_resource.db.0.triggers.managed")).unchanged();
    }

    #[test]
    fn keeps_an_entry_that_is_no_bool() {
        old(PASS, &module(FIXED, r#"lookup(null_resource.db.0.triggers, "role")"#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_only_a_condition() {
        old(PASS, &module(FIXED, r#"null_resource.db.0.triggers["managed"] ? 2 : 3"#)).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &module(r#""${var.m}""#, "null_resource.db.*.triggers.role")).unchanged();
    }

    #[test]
    fn skips_the_instances_that_lack_a_key() {
        old(PASS, &module(r#""${var.m}""#, "null_resource.db.*.triggers.role")).rewrites(
            "null_resource.db.*.triggers.role",
            r#"[for item in null_resource.db : item.triggers.role if contains(keys(item.triggers), "role")]"#,
        );
    }

    #[test]
    fn reports_a_bool_word_in_a_map_that_is_read_whole() {
        old(PASS, &module(FIXED, r#"lookup(null_resource.db.0.triggers, "managed")"#)).reports("1 and 0");
        old(PASS, &module(FIXED, "null_resource.db.0.triggers")).reports("1 and 0");
    }

    #[test]
    fn reports_a_bool_word_in_a_list() {
        let shuffle = r#"resource "random_shuffle" "s" { input = ["true"] }"#;
        old(PASS, &with_output(shuffle, "random_shuffle.s.input[0]")).reports("1 and 0");
        old(PASS, &with_output(shuffle, "random_shuffle.s.input.0")).unchanged();
    }

    #[test]
    fn reports_a_map_from_elsewhere_that_is_copied_whole() {
        for (kind, read) in
            [("terraform_remote_state", "data.terraform_remote_state.x.tags"), ("aws_vpc", "data.aws_vpc.x.tags")]
        {
            let copy = module(&format!("\"${{merge({read}, var.m)}}\""), "var.m");
            old(PASS, &format!("data \"{kind}\" \"x\" {{}}\n{copy}")).reports("any \"true\"");
        }
    }

    #[test]
    fn takes_one_entry_from_elsewhere_for_no_bool_only_by_assumption() {
        let state = r#"data "terraform_remote_state" "x" {}"#;
        old(PASS, &with_output(state, "upper(data.terraform_remote_state.x.name)")).assuming(&[]).unchanged();
        let entry = with_output(state, r#"upper(data.terraform_remote_state.x.ids["a"])"#);
        old(PASS, &entry).assuming(&[crate::Assumption::NoBoolWords]).unchanged();
        old(PASS, &entry).assuming_nothing().reports("1 and 0");
    }

    #[test]
    fn reports_one_entry_from_elsewhere_that_becomes_a_tag_or_is_compared() {
        let state = "data \"terraform_remote_state\" \"x\" {}\n";
        let stored = |read: &str| state.to_owned() + &module(&format!("{{ a = \"${{{read}}}\" }}"), "var.m");
        old(PASS, &stored("data.terraform_remote_state.x.zones[count.index]")).unchanged();
        old(PASS, &stored(r#"lookup(data.terraform_remote_state.x.tags, "managed")"#)).reports("1 and 0");
        old(PASS, &with_output(state, r#"data.terraform_remote_state.x.tags["managed"] == "true""#)).reports("1 and 0");
    }

    const PROGRAM: &str = "data \"external\" \"x\" {}\nlocals { entry = \"${data.external.x.result[\"a\"]}\" }\n";

    #[test]
    fn reports_a_program_s_entry_whose_text_can_be_kept() {
        for reader in
            ["upper(local.entry)", r#"cidrhost("10.${local.entry}.0.0/16", 1)"#, "base64decode(upper(local.entry))"]
        {
            old(PASS, &with_output(PROGRAM, reader)).reports("any \"true\"");
        }
    }

    #[test]
    fn keeps_a_program_s_entry_that_no_bool_could_have_been_or_that_no_plan_holds() {
        old(PASS, &with_output(PROGRAM, "cidrhost(local.entry, 1)")).unchanged();
        old(PASS, &with_output(PROGRAM, r#"cidrsubnet("${local.entry}/16", 8, 1)"#)).unchanged();
        old(PASS, &with_output(PROGRAM, "upper(base64decode(local.entry))")).unchanged();
        old(PASS, &format!("{PROGRAM}provider \"aws\" {{ token = \"${{local.entry}}\" }}")).unchanged();
    }

    #[test]
    fn follows_a_splat_of_whole_maps_to_the_entry_that_is_read() {
        let reading =
            |expression: &str| module(FIXED, expression) + "\nlocals { all = \"${null_resource.db.*.triggers}\" }";
        old(PASS, &reading("length(local.all)")).unchanged();
        old(PASS, &reading(r#"upper(lookup(local.all[0], "managed"))"#)).reports("1 and 0");
    }

    #[test]
    fn an_index_after_a_splat_picks_the_instance() {
        old(PASS, &module(FIXED, r#"upper(lookup(null_resource.db.*.triggers[0], "role"))"#)).unchanged();
        old(PASS, &module(FIXED, r#"upper(lookup(null_resource.db.*.triggers[0], "managed"))"#)).reports("1 and 0");
    }

    #[test]
    fn reports_an_entry_from_elsewhere_that_is_picked_after_a_local() {
        let state =
            "data \"terraform_remote_state\" \"x\" {}\nlocals { all = \"${data.terraform_remote_state.x.all}\" }\n";
        let stored = |read: &str| state.to_owned() + &module(&format!("{{ a = \"${{{read}}}\" }}"), "var.m");
        old(PASS, &stored("local.all[count.index]")).unchanged();
        old(PASS, &stored(r#"local.all["managed"]"#)).reports("1 and 0");
        old(PASS, &with_output(state, r#"lookup(local.all, "managed") == "true""#)).reports("1 and 0");
    }

    /// A data source's map is read into a trigger, and one workspace's state has each of these values for its key `a`.
    fn stored(source: &str, read: &str, values: &[&str]) -> String {
        let state = |(index, value)| {
            let flat = serde_json::json!({ "result.%": "2", "result.a": value, "result.b": "true" });
            let resources = serde_json::json!({ format!("data.{source}.e"): { "primary": { "attributes": flat } } });
            let state = serde_json::json!({ "version": 3, "modules": [{ "path": ["root"], "resources": resources }] });
            format!("\n--- {index}.tfstate\n{state}")
        };
        let (read, states) = (read.replace('E', &format!("data.{source}.e")), values.iter().enumerate().map(state));
        format!(
            "data \"{source}\" \"e\" {{}}\nresource \"null_resource\" \"a\" {{\n  triggers = {{ a = \"${{{read}}}\" }}\n}}{}",
            states.collect::<String>()
        )
    }

    #[test]
    fn a_state_without_the_map_settles_nothing() {
        let text = stored("external", r#"E.result["a"]"#, &["x"]).replace("\"result.", "\"other.");
        old(PASS, &text).reports("read any");
    }

    #[test]
    fn the_states_show_whether_an_entry_is_a_bool_word() {
        for source in ["external", "terraform_remote_state"] {
            old(PASS, &stored(source, r#"E.result["a"]"#, &["x", "True"])).unchanged();
            old(PASS, &stored(source, r#"lookup(E.result, "a")"#, &["x", "false"])).reports("read the");
            old(PASS, &stored(source, "lookup(E.result, var.key)", &["x"])).reports("read the");
        }
    }
}
