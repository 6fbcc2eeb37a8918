use super::{analyse, x};
use crate::analysis::{Dialect, Era, dialect};

const OLD_STYLE: &str = "locals { a = \"${path.cwd}\" }\n";
const NEW_SYNTAX: &str = "locals { b = path.cwd }\n";
const REJECTED_BY_0_12: &str = "resource \"null_resource\" \"c\" {\n  triggers {\n  }\n}\n";
const MARK: &str = "terraform { required_version = \">= 0.12\" }\n";
const CALL: &str = "module \"m\" { source = \"./child\" }\n--- child/main.tf\n";

fn detected(parts: &[&str]) -> Vec<Dialect> {
    analyse(Dialect::New, &parts.concat(), |analysis| dialect::detect(analysis, false))
}

#[test]
fn one_style_alone_decides() {
    assert_eq!(detected(&[OLD_STYLE]), [Dialect::Old]);
    assert_eq!(detected(&[REJECTED_BY_0_12]), [Dialect::Old]);
    assert_eq!(detected(&[NEW_SYNTAX]), [Dialect::New]);
}

#[test]
fn both_styles_are_unclear_unless_0_12_rejects_the_module() {
    assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX]), [Dialect::Unclear]);
    assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX, REJECTED_BY_0_12]), [Dialect::HalfMigrated]);
}

#[test]
fn a_required_version_decides_unless_nothing_else_was_migrated() {
    assert_eq!(detected(&[MARK, OLD_STYLE, NEW_SYNTAX]), [Dialect::New]);
    assert_eq!(detected(&[MARK, OLD_STYLE]), [Dialect::Unclear]);
    let remarked =
        format!("terraform {{\n  required_version = \">= 0.12\"{}\n}}\n", crate::analysis::dialect::MIGRATED);
    assert_eq!(detected(&[&remarked, OLD_STYLE]), [Dialect::New]);
    assert_eq!(detected(&[MARK, OLD_STYLE, REJECTED_BY_0_12]), [Dialect::Unclear]);
}

#[test]
fn a_module_of_literals_goes_with_its_caller() {
    assert_eq!(detected(&[OLD_STYLE, CALL, "locals { n = 1 }"]), [Dialect::Old, Dialect::Old]);
    assert_eq!(detected(&[NEW_SYNTAX, CALL, "locals { n = 1 }"]), [Dialect::New, Dialect::New]);
}

#[test]
fn old_style_that_only_a_newer_root_calls_is_unclear() {
    assert_eq!(detected(&[MARK, CALL, OLD_STYLE]), [Dialect::New, Dialect::Unclear]);
}

#[test]
fn in_a_half_migrated_module_each_expression_has_its_own_era() {
    let era = |value: &str| {
        analyse(Dialect::HalfMigrated, &format!("locals {{ x = {value} }}"), |analysis| {
            analysis.era(x(analysis).value())
        })
    };
    assert_eq!(era(r#""${7 / 2}""#), Era::Old);
    assert_eq!(era("true"), Era::Old);
    assert_eq!(era("7 / 2"), Era::Unsure);
}

#[test]
fn a_type_or_an_argument_that_no_provider_for_0_11_had_speaks_against_it() {
    let (old, next, late) = (
        "resource \"aws_s3_bucket\" \"a\" { acl = \"private\" }\n",
        "resource \"aws_s3_bucket_ownership_controls\" \"a\" {}\n",
        "resource \"aws_vpc_security_group_ingress_rule\" \"a\" {}\n",
    );
    assert_eq!([old, next, late].map(|text| detected(&[text])), [[Dialect::Old], [Dialect::Unclear], [Dialect::New]]);
    assert_eq!(detected(&[&old.replace("acl", "object_lock_enabled")]), [Dialect::New]);
    assert_eq!(detected(&[OLD_STYLE, next]), [Dialect::Old]);
    assert_eq!(detected(&[OLD_STYLE, late]), [Dialect::Unclear]);
    assert_eq!(detected(&[OLD_STYLE, late, REJECTED_BY_0_12]), [Dialect::Old]);
}

#[test]
fn a_type_of_google_beta_says_nothing_of_its_age() {
    let block = "resource \"google_certificate_manager_certificate\" \"a\" { provider = \"google-beta\" }\n";
    assert_eq!(detected(&[OLD_STYLE, block]), [Dialect::Old]);
}

#[test]
fn both_styles_are_newer_beside_what_no_migration_writes() {
    for later in [
        "variable \"v\" { nullable = false }\n",
        "variable \"v\" {\n  validation {\n  }\n}\n",
        "data \"null_data_source\" \"d\" {\n  lifecycle {\n    postcondition {\n    }\n  }\n}\n",
        "check \"c\" {\n}\n",
    ] {
        assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX, later]), [Dialect::New], "{later}");
    }
    assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX, "output \"o\" { sensitive = true }\n"]), [Dialect::Unclear]);
}

#[test]
fn a_root_in_new_syntax_may_have_run_its_old_style_modules_unless_0_12_rejects_one() {
    assert_eq!(detected(&[NEW_SYNTAX, CALL, OLD_STYLE, REJECTED_BY_0_12]), [Dialect::New, Dialect::Old]);
    assert_eq!(detected(&[NEW_SYNTAX, CALL, OLD_STYLE]), [Dialect::New, Dialect::Unclear]);
}

#[test]
fn both_styles_are_newer_beside_a_module_s_count_that_is_no_variable() {
    let call = CALL.replace("{ source", "{\n  count = 2\n  source").replace(" }", "\n}");
    assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX, &call, "variable \"count\" {}"])[0], Dialect::Unclear);
    assert_eq!(detected(&[OLD_STYLE, NEW_SYNTAX, &call, "variable \"n\" {}"])[0], Dialect::New);
}

#[test]
fn literals_are_newer_only_if_they_fill_an_object_of_a_newer_module() {
    let calling = |ty: &str| {
        let call = CALL.replace("{ source = \"./child\" }", "{\n source = \"./child\"\n a = { on = true }\n}");
        detected(&[&call, NEW_SYNTAX, &format!("variable \"a\" {{ type = {ty} }}\n")])[0]
    };
    assert_eq!(calling("map(string)"), Dialect::Unclear);
    assert_eq!(calling("object({ on = bool })"), Dialect::New);
}
