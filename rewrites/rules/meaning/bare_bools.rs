//! Writes `"1"` or `"0"` for a bare bool whose text is used.

use crate::rules::prelude::*;
use crate::rules::shared::intent::is_in_use;
use crate::schema::Shape;
use crate::syntax::line_end;

pub(crate) const PASS: Pass = Pass {
    name: "bare-bools",
    scope: Scope::Meaning,
    run,
    explanation: r#"Writes `"1"` or `"0"` for a bare bool whose text is used.

0.11 stored a bare `true` as `1`, and so did `map()` with any bool. Later releases spell it `true`, which
changes user data, tags and comparisons. `"1"` still works as a condition and as a number. A bool that
only reaches conditions, counts and bool arguments stays as it is, and so does a `true` that is only compared
with `"false"`. One that only reaches arguments such as `min_size` becomes the number. A comment beside
the new value says what it was. A bare bool for a module that tflift cannot read gets a finding."#,
    example: r#"
variable "debug" {
  default = true
}

output "options" {
  value = "--debug=${var.debug}"
}
"#,
};

/// It runs once the bools whose text the tree itself uses have become `"1"` or `"0"`.
pub(crate) const TO_UNSEEN_MODULES: Pass = Pass { run: report_unseen_modules, ..PASS };

const SPELLED: Uses = Uses::TEXT.union(Uses::LEAVES_AS_TEXT).union(Uses::NUMBER_AMONG_OTHERS);

fn run(cx: &Context<'_, '_>) {
    for bool in cx.nodes_with_values(|kind| kind == Kind::Bool).filter(|node| cx.analysis.is_bare_bool(*node)) {
        // Where a bool or a number is wanted, as in `special = true` or `count = true`, the spelling does not show.
        let is_converted = cx.analysis.demand(bool).is_some_and(|demand| demand != Demand::Text);
        // In a module that is mostly written for a later release, `Managed = true` has long been `"true"`.
        if is_converted || bool.top_level_kind() == BlockKind::Terraform || (cx.era(bool) != Era::Old && is_in_use(cx))
        {
            continue;
        }
        let mut uses =
            cx.uses(bool, &[]) - if bool.text() == "true" { Uses::TEXT_IF_FALSE } else { Uses::TEXT_IF_TRUE };
        // A root's `output "x" { value = [true] }` was stored as `[true]`. A calling module read it as `["1"]`.
        if bool.top_level_kind() == BlockKind::Output && !bool.in_template() && cx.module.callers.is_empty() {
            uses -= Uses::LEAVES | Uses::LEAVES_AS_TEXT;
            if !uses.intersects(SPELLED) && !cx.module.is_root() {
                let message =
                    "a module that calls this one read this bool as \"1\" or \"0\"; if there is one, write that";
                cx.assume_or_report(Assumption::BoolsStayBools, Report::new(OldMeaning, bool, message));
            }
        }
        if is_spelled(cx, bool, uses) {
            respell(cx, bool, uses);
        }
    }
    for (_, value) in cx.calls("map").flat_map(Call::argument_pairs) {
        if !value.is(Kind::Bool) && OldType::of(value) == OldType::Bool && is_spelled(cx, value, cx.uses(value, &[])) {
            cx.propose(Fix::replace(OldMeaning, value, Code::choice(value.operand(Precedence::Or), "\"1\"", "\"0\"")));
        }
    }
}

fn report_unseen_modules<'a>(cx: &Context<'_, 'a>) {
    for call in cx.module.blocks(BlockKind::Module).filter(|call| cx.model.callee(*call).is_none()) {
        let is_bare =
            |item: &Node<'a>| cx.era(*item) == Era::Old && cx.value(item.value()).leaves().has(Traits::BARE_BOOL);
        let names = Vec::from_iter(call.items().filter(is_bare).map(|item| format!("`{}`", item.name())));
        if !names.is_empty() && cx.analysis.may_assume && !cx.is_fragment() {
            let message = format!(
                "0.11 gave this module \"1\" or \"0\" for the bare bool in {}, and tflift cannot read the module; if it \
                 prints or compares that, write \"1\" or \"0\"",
                names.join(", ")
            );
            cx.propose(Report::new(OldMeaning, call, message).with_id("unseen-module"));
        }
    }
}

fn is_spelled<'a>(cx: &Context<'_, 'a>, bool: Node<'a>, uses: Uses) -> bool {
    uses.intersects(SPELLED)
        || (uses.contains(Uses::LEAVES) && cx.era(bool) == Era::Old && !cx.assumes(Assumption::BoolsStayBools, bool))
}

fn respell<'a>(cx: &Context<'_, 'a>, bool: Node<'a>, uses: Uses) {
    let (word, digit) = if bool.text() == "true" { ("true", "1") } else { ("false", "0") };
    if cx.analysis.expected(bool).is_some_and(|ty| matches!(ty.shape(), Shape::Bool)) {
        let message = format!(
            "with `type = bool` this is spelled `{word}` and not `{digit}`; add `? 1 : 0` where its text is used"
        );
        return cx.propose(Report::new(OldMeaning, bool, message));
    }
    let is_number = (Uses::NUMBER | Uses::NUMBER_AMONG_OTHERS).contains(uses);
    let spelling = if is_number { digit.to_owned() } else { strings::quote(digit) };
    let reason = reason_beside(cx, bool, &format!("0.11 read {word} as {spelling}"));
    cx.propose(Fix::new(OldMeaning, bool, [Edit::replace(bool, spelling)].into_iter().chain(reason)));
    warn_callers(cx, bool);
}

/// A comment for the reviewer, to whom `default = "1"` looks like a mistake. In `[true, false]` only the last gets one.
fn reason_beside<'a>(cx: &Context<'_, 'a>, bool: Node<'a>, reason: &str) -> Option<Edit> {
    if bool.in_template() || cx.model.file_of(bool).is_json {
        return None;
    }
    let text = &bool.tree.text;
    let after = text[bool.end()..].trim_start_matches([' ', '\t', ',', ']', '}']);
    // In `variable "on" { type = string, default = true }` the last brace is about to get a line of its own.
    let is_crowded = |body: &Node<'a>| {
        body.is(Kind::Body) && body.parent().is_some_and(Node::is_top_level) && body.items().count() > 1
    };
    let closed = bool.ancestors().find(is_crowded).filter(|body| body.end() <= text.len() - after.len());
    if let Some(body) = closed.filter(|_| after.is_empty() || after.starts_with('\n')) {
        let end = text[..body.end() - 1].trim_end().len();
        return Some(Edit::span(bool.tree, Span::new(end, body.end() - 1), format!(" # {reason}\n")).laid_out());
    }
    if after.is_empty() || after.starts_with('\n') {
        let end = text[..line_end(text, bool.end())].trim_end().len();
        return Some(Edit::insert(bool.tree, end, format!(" # {reason}")).laid_out());
    }
    after.starts_with(['#', '/']).then(|| Edit::insert(bool.tree, bool.end(), format!(" /* {reason} */")))
}

/// A caller's `debug = true` is respelled too if the caller is in the tree. Any others have to be told.
fn warn_callers<'a>(cx: &Context<'_, 'a>, bool: Node<'a>) {
    let variable = bool.top_level();
    // In any other module, and with `--assume-nothing`, `outside-values` sees to the same variable.
    // A caller in another repository gets a finding of its own if it is migrated without this module.
    let is_local = |call: &Block<'a>| cx.model.downloaded_callee(*call).is_none();
    let has_known_users = cx.module.is_library && cx.analysis.may_assume && cx.module.callers.iter().any(is_local);
    if variable.block_kind() == BlockKind::Variable && has_known_users && cx.era(bool) == Era::Old {
        let message = "callers outside this tree that pass a bare `true` or `false` must now pass \"1\" or \"0\"";
        cx.propose(Report::new(OldMeaning, variable, message));
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::meaning::with_output;
    use crate::rules::testing::{newer, old};

    const DEBUG: &str = r#"variable "debug" { default = true }"#;

    #[test]
    fn keeps_a_bool_that_is_only_a_condition() {
        old(PASS, &with_output(DEBUG, r#"var.debug ? "on" : "off""#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_only_a_count() {
        old(PASS, &format!("{DEBUG}\nresource \"null_resource\" \"a\" {{ count = \"${{var.debug}}\" }}")).unchanged();
    }

    #[test]
    fn keeps_a_bool_for_a_bool_argument() {
        old(PASS, r#"resource "random_string" "a" { special = true }"#).unchanged();
    }

    #[test]
    fn keeps_a_bool_inside_an_interpolation_which_was_spelled_as_a_word() {
        old(PASS, r#"output "a" { value = "debug=${true}" }"#).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_is_compared_with_an_ordinary_word() {
        old(PASS, &with_output(DEBUG, r#"var.debug == "auto" ? 1 : 2"#)).unchanged();
    }

    #[test]
    fn keeps_a_bool_that_a_root_stores_as_an_output() {
        old(PASS, r#"output "a" { value = [true, "x"] }"#).unchanged();
    }

    #[test]
    fn keeps_a_bool_for_a_string_argument_that_the_provider_reads_as_a_bool() {
        let template = |argument| {
            let value = r#""${lookup(local.fast, "m5", false)}""#;
            format!(
                "locals {{ fast = {{ m5 = true }} }}\nresource \"aws_launch_template\" \"a\" {{ {argument} = {value} }}"
            )
        };
        old(PASS, &template("ebs_optimized")).unchanged();
        old(PASS, &template("description")).rewrites("true } }", r#""1" } } # 0.11 read true as "1""#);
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &with_output(DEBUG, "upper(var.debug)")).unchanged();
    }

    #[test]
    fn respells_a_string_argument() {
        old(PASS, r#"resource "random_pet" "a" { prefix = false }"#)
            .rewrites("false }", r#""0" } # 0.11 read false as "0""#);
    }

    #[test]
    fn respells_a_default_whose_text_is_used() {
        old(PASS, &with_output(DEBUG, "upper(var.debug)")).rewrites("true }", r#""1" } # 0.11 read true as "1""#);
    }

    #[test]
    fn respells_the_argument_of_a_module_that_uses_its_text() {
        let child = with_output(r#"variable "debug" {}"#, "upper(var.debug)");
        old(PASS, &format!("module \"m\" {{\n  source = \"./m\"\n  debug  = true\n}}\n--- m/main.tf\n{child}"))
            .rewrites("true", r#""1" # 0.11 read true as "1""#);
    }

    #[test]
    fn respells_a_comparison_that_is_given_to_map() {
        old(PASS, &with_output(r#"variable "n" {}"#, r#"upper(lookup(map("big", var.n > 2), "big"))"#))
            .rewrites("var.n > 2", r#"var.n > 2 ? "1" : "0""#);
    }

    #[test]
    fn reports_a_default_that_a_bool_type_would_turn_back() {
        old(PASS, &with_output("variable \"debug\" {\n  type = bool\n  default = true\n}", "upper(var.debug)"))
            .reports("`type = bool`");
    }

    #[test]
    fn respells_a_compared_bool_only_if_it_would_become_equal() {
        old(PASS, &with_output(DEBUG, r#"var.debug == "false""#)).unchanged();
        old(PASS, &with_output(DEBUG, r#"var.debug == "true""#)).rewrites("true }", r#""1" } # 0.11 read true as "1""#);
    }

    #[test]
    fn writes_a_number_for_an_argument_that_takes_any_number() {
        old(PASS, &format!("{DEBUG}\nresource \"random_pet\" \"a\" {{ length = \"${{var.debug}}\" }}"))
            .rewrites("true }", "1 } # 0.11 read true as 1");
    }

    #[test]
    fn keeps_the_comment_that_is_already_beside_the_value() {
        old(PASS, "resource \"random_pet\" \"a\" {\n  prefix = true # why\n}")
            .rewrites("true", r#""1" /* 0.11 read true as "1" */"#);
    }

    #[test]
    fn names_the_bools_for_a_module_that_it_cannot_read() {
        let call = "module \"m\" {\n  source = \"example/m/aws\"\n  debug  = true\n}";
        old(PASS, &call.replace("true", "\"true\"")).unchanged();
        old(PASS, &call.replace("true", "\"${1 < 2}\"")).unchanged();
        old(PASS, call).reports("the bare bool in `debug`");
        old(PASS, &format!("variable \"on\" {{ default = [true] }}\n{}", call.replace("true", "\"${var.on}\"")))
            .reports("`debug`");
        old(PASS, call).assuming_nothing().rewrites("true", r#""1" # 0.11 read true as "1""#);
    }

    #[test]
    fn warns_the_callers_of_a_module_that_only_its_examples_call() {
        old(
            PASS,
            &(with_output(DEBUG, "upper(var.debug)") + "\n--- examples/main.tf\nmodule \"m\" { source = \"../\" }"),
        )
        .reporting("callers outside this tree")
        .rewrites("true }", r#""1" } # 0.11 read true as "1""#);
    }

    #[test]
    fn respells_a_bool_of_a_root_only_if_a_remote_state_uses_its_text() {
        let read_by = |expression| {
            let state = "data \"terraform_remote_state\" \"n\" {\n  backend = \"local\"\n  config = { path = \"../terraform.tfstate\" }\n}";
            format!("{}\n--- app/main.tf\n{}", with_output(DEBUG, "var.debug"), with_output(state, expression))
        };
        old(PASS, &read_by("data.terraform_remote_state.n.a ? 2 : 3")).unchanged();
        for read in ["upper(data.terraform_remote_state.n.a)", "upper(data.terraform_remote_state.n.outputs.a)"] {
            old(PASS, &read_by(read)).rewrites("true }", r#""1" } # 0.11 read true as "1""#);
        }
    }

    #[test]
    fn takes_no_caller_to_spell_the_bool_of_an_output_only_by_assumption() {
        let output = r#"output "a" { value = [true] }"#;
        old(PASS, output).assuming(&[crate::Assumption::BoolsStayBools]).unchanged();
        old(PASS, output).assuming_nothing().reports("a module that calls this one");
        old(PASS, &format!("{output}\n--- terraform.tfvars\nx = 1")).assuming_nothing().unchanged();
    }

    #[test]
    fn the_reason_stays_beside_the_value_when_a_block_is_spread_over_lines() {
        let reader = "\noutput \"a\" { value = \"-${var.on}\" }";
        old(PASS, &format!("variable \"on\" {{ description = \"x\", default = true }}{reader}")).gives(&format!(
            "variable \"on\" {{\n  description = \"x\"\n  default     = \"1\" # 0.11 read true as \"1\"\n}}{reader}"
        ));
    }
}
