use super::PASS;
use crate::rules::testing::{Trial, newer};
use crate::{Assumption, Target};

const FROM_FILE: &str = "template = file(\"boot.tpl\")";
const RENDERED: &str = "data.template_file.boot.rendered";
const OLD_PROVIDER: &str = "provider \"template\" { version = \"~> 1.0\" }\n";

/// A data source with these lines, which the tests separate with `;`, and an output that reads it.
fn module(lines: &str, reader: &str) -> String {
    format!(
        "data \"template_file\" \"boot\" {{\n  {}\n}}\noutput \"a\" {{ value = {reader} }}\n",
        lines.replace("; ", "\n  ")
    )
}

fn converted(local: &str, reader: &str) -> String {
    format!("locals {{\n  boot = {local}\n}}\noutput \"a\" {{ value = {reader} }}\n")
}

fn template(text: &str) -> String {
    format!("--- boot.tpl\n{text}\n")
}

/// On target 1, a data source that has to stay gets a finding that gives the reason.
fn on_1_x(text: &str) -> Trial {
    newer(PASS, text).target(Target::V1)
}

#[test]
fn keeps_a_template_whose_text_is_computed_and_says_nothing_before_1_x() {
    let computed = module("template = var.text; vars = { a = 1 }", RENDERED);
    newer(PASS, &computed).unchanged();
    on_1_x(&computed).reports("only known at run time");
}

#[test]
fn keeps_a_data_source_that_an_override_changes() {
    on_1_x(&(module(FROM_FILE, RENDERED) + "--- override.tf\ndata \"template_file\" \"boot\" {}\n"))
        .reports("overridden");
}

#[test]
fn keeps_a_data_source_with_an_argument_that_a_local_cannot_have() {
    on_1_x(&module("template = \"a\"; lifecycle {}", RENDERED)).reports("arguments that a local cannot");
}

#[test]
fn keeps_a_data_source_that_is_read_for_more_than_its_result() {
    on_1_x(&module(FROM_FILE, "data.template_file.boot")).reports("whole object");
    on_1_x(&module(FROM_FILE, "data.template_file.boot.vars")).reports("read back");
}

#[test]
fn keeps_a_dependency_that_a_reader_cannot_take_over() {
    let local = format!("locals {{ text = {RENDERED} }}\n");
    on_1_x(&(module("template = \"a\"; depends_on = [null_resource.first]", "1") + &local)).reports("`depends_on`");
}

#[test]
fn keeps_a_template_that_renders_another() {
    on_1_x(&(module(FROM_FILE, RENDERED) + &template("${templatefile(\"b\", {})}"))).reports("another template");
}

#[test]
fn keeps_an_unseen_template_that_the_provider_read_as_0_11_did() {
    newer(PASS, &(module(FROM_FILE, RENDERED) + OLD_PROVIDER)).reports("0.11's template language");
}

#[test]
fn keeps_strip_markers_that_would_reach_further_in_one_string() {
    on_1_x(&module("template = \"a $${~ b}\"; vars = { b = 1 }", RENDERED)).reports("strip markers");
}

#[test]
fn keeps_an_inline_template_that_reads_a_variable_it_is_not_given() {
    on_1_x(&module("template = \"$${a} $${b}\"; vars = { a = \"x\" }", RENDERED)).reports("does not give");
}

#[test]
fn keeps_a_data_source_whose_name_no_local_can_have() {
    on_1_x("data \"template_file\" \"my boot\" {\n  template = \"a\"\n}\n")
        .options(|options| options.skip.push("invalid-names".into()))
        .reports("its name is not valid");
}

#[test]
fn keeps_a_data_source_that_a_skipped_rule_leaves_in_a_quoted_dependency() {
    let waiting = "resource \"null_resource\" \"b\" {\n  depends_on = [\"data.template_file.boot\"]\n}\n";
    on_1_x(&(module("template = \"a\"", RENDERED) + waiting))
        .options(|options| options.skip.push("unquote-references".into()))
        .reports("names it in quotes");
}

#[test]
fn converts_a_template_that_is_not_in_the_tree_only_on_an_assumption() {
    let unseen = module(FROM_FILE, RENDERED);
    newer(PASS, &unseen).assuming_nothing().reports("cannot find its template");
    newer(PASS, &unseen)
        .assuming(&[Assumption::PlainTemplates])
        .gives(&converted("templatefile(\"boot.tpl\", {})", "local.boot"));
}

#[test]
fn calls_templatefile_and_points_readers_at_the_local() {
    let text = template("zone ${zone}");
    newer(PASS, &(module(&format!("{FROM_FILE}; vars = {{ zone = 1 }}"), RENDERED) + &text))
        .gives(&(converted("templatefile(\"boot.tpl\", { zone = 1 })", "local.boot") + &text));
}

#[test]
fn keeps_a_variable_a_string_where_the_template_can_tell() {
    let text = template("%{ if size == \"1\" }small%{ endif }");
    newer(PASS, &(module(&format!("{FROM_FILE}; vars = {{ size = 1 }}"), RENDERED) + &text))
        .gives(&(converted("templatefile(\"boot.tpl\", { size = \"1\" })", "local.boot") + &text));
}

#[test]
fn converts_the_result_of_a_template_that_is_one_expression() {
    newer(PASS, &module("template = \"$${1 + 1}\"", RENDERED)).gives(&converted("tostring(1 + 1)", "local.boot"));
}

#[test]
fn folds_an_inline_template_into_one_string() {
    newer(PASS, &module("template = \"$${host}:${var.port}\"; vars = { host = var.host }", RENDERED))
        .gives(&converted("\"${var.host}:${var.port}\"", "local.boot"));
}

#[test]
fn writes_a_for_in_place_of_a_count() {
    newer(
        PASS,
        &module("count = 2; template = \"n$${n}\"; vars = { n = count.index }", "data.template_file.boot.*.rendered"),
    )
    .gives(&converted("[for index in range(2) : \"n${index}\"]", "local.boot"));
}

#[test]
fn hashes_the_text_in_place_of_the_id() {
    newer(PASS, &module("template = \"a\"", "data.template_file.boot.id"))
        .gives(&converted("\"a\"", "sha256(local.boot)"));
}

#[test]
fn picks_another_name_if_a_local_has_that_of_the_data_source() {
    let local = "locals { boot = 1 }\n";
    newer(PASS, &(module("template = \"a\"", RENDERED) + local))
        .gives(&(converted("\"a\"", "local.boot").replace("boot", "boot_template") + local));
}

#[test]
fn hands_a_dependency_to_the_reader() {
    let reader = |value: &str, more: &str| format!("resource \"random_pet\" \"a\" {{\n  prefix = {value}\n{more}}}\n");
    newer(PASS, &(module("template = \"a\"; depends_on = [null_resource.first]", "1") + &reader(RENDERED, "")))
        .gives(&(converted("\"a\"", "1") + &reader("local.boot", "\n  depends_on = [null_resource.first]\n")));
}

mod variables_that_are_not_given {
    use super::*;

    const BRANCH: &str = "%{ if kind == \"main\" }${key}%{ endif }";

    fn gives_vars(vars: &str, text: &str, written: &str) {
        let local = format!("templatefile(\"boot.tpl\", {written})");
        on_1_x(&(module(&format!("{FROM_FILE}{vars}"), RENDERED) + &template(text)))
            .noting("state rm")
            .gives(&(converted(&local, "local.boot") + &template(text)));
    }

    #[test]
    fn keeps_a_template_that_always_reads_one() {
        on_1_x(&(module(FROM_FILE, RENDERED) + &template(BRANCH))).reports("does not give");
    }

    #[test]
    fn gives_null_for_one_that_only_a_branch_reads() {
        gives_vars("; vars = { kind = \"a\" }", BRANCH, "{ key = null, kind = \"a\" }");
        gives_vars("", "${false ? key : 1}", "{ key = null }");
    }

    #[test]
    fn gives_null_in_front_of_computed_variables() {
        gives_vars("; vars = var.all", "%{ if false }${key} %{ endif }", "merge({ key = null }, var.all)");
    }
}

mod templates_for_the_old_provider {
    use super::*;

    const PLAIN_PERCENT: &str = "curl -w %{http_code}";

    #[test]
    fn keeps_a_file_that_is_also_read_as_it_stands() {
        let raw = "output \"b\" { value = filemd5(\"boot.tpl\") }\n";
        newer(PASS, &(module(FROM_FILE, RENDERED) + raw + &template(PLAIN_PERCENT)))
            .reports("0.11's template language");
    }

    #[test]
    fn keeps_a_file_that_another_root_reads_as_it_stands() {
        let other = "--- other/main.tf\noutput \"b\" { value = filemd5(\"../boot.tpl\") }\n";
        newer(PASS, &(module(FROM_FILE, RENDERED) + other + &template(PLAIN_PERCENT)))
            .reports("0.11's template language");
    }

    #[test]
    fn keeps_a_file_outside_the_module_which_others_may_read() {
        let files = format!(
            "--- app/main.tf\n{}{}",
            module("template = file(\"../boot.tpl\")", RENDERED),
            template(PLAIN_PERCENT)
        );
        newer(PASS, &files).reports("0.11's template language");
    }

    #[test]
    fn respells_a_file_that_no_later_provider_reads() {
        newer(PASS, &(module(FROM_FILE, RENDERED) + &template(PLAIN_PERCENT)))
            .gives(&(converted("templatefile(\"boot.tpl\", {})", "local.boot") + &template("curl -w %%{http_code}")));
    }

    #[test]
    fn respells_two_dollars_only_under_a_pin_to_the_old_provider() {
        let local = converted("templatefile(\"boot.tpl\", {})", "local.boot");
        newer(PASS, &(module(FROM_FILE, RENDERED) + &template("$$PID"))).gives(&(local.clone() + &template("$$PID")));
        newer(PASS, &(module(FROM_FILE, RENDERED) + OLD_PROVIDER + &template("$$PID")))
            .gives(&(local + OLD_PROVIDER + &template("$PID")));
    }

    #[test]
    fn respells_an_inline_template() {
        newer(PASS, &module("template = \"%%{code} $${a}\"; vars = { a = var.a }", RENDERED))
            .gives(&converted("\"%%{code} ${var.a}\"", "local.boot"));
    }
}

#[test]
fn needs_no_reader_to_take_over_an_empty_list_of_dependencies() {
    let reader = "locals {\n  text = data.template_file.boot.rendered\n}\n";
    newer(PASS, &format!("data \"template_file\" \"boot\" {{\n  template = \"a\"\n  depends_on = []\n}}\n{reader}"))
        .gives("locals {\n  boot = \"a\"\n}\nlocals {\n  text = local.boot\n}\n");
}
