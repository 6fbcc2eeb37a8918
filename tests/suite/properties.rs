//! What holds for any 0.11 module. `migrate_with` itself checks that a result parses and settles.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tflift::Target;

use crate::memory::{migrate_with, target};

const DECLARATIONS: &str = r#"variable "on" { default = true }
variable "size" { default = 7 }
variable "name" {}
variable "zones" { type = "list" }
variable "tags" { default { team = "a" } }
resource "null_resource" "many" { count = 2 }
"#;

/// Valid in every release, and laid out as no formatter would.
const UNTOUCHED: &str = "resource   null_resource  \"odd\"{\n\ttriggers={a=\"b\" ,c  =  \"é\"}  \n\n\n    /* x */ }\n";

/// Puts two parts into one of several forms.
fn combined(forms: &'static [&'static str], part: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    (select(forms), part.clone(), part).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
}

fn expression() -> BoxedStrategy<String> {
    const LEAVES: &[&str] = &[
        "var.on",
        "var.size",
        "var.name",
        "var.zones",
        "var.tags",
        "1",
        "2.5",
        "true",
        r#""1""#,
        r#""a$$b""#,
        "null_resource.many.count",
        "null_resource.many.id",
        "null_resource.many.*.id",
        "path.module",
        "count.index",
    ];
    const FORMS: &[&str] = &[
        "A / B",
        "A - B",
        "A == B",
        "(A) * -B",
        "A ? B : 0",
        "var.on ?\n A :\n B",
        "!A",
        r#""${A}""#,
        r#""${A}-${B}""#,
        "list(A, B)",
        r#"map("k", A, B, 1)"#,
        "coalesce(A, B)",
        "contains(A, B)",
        "jsonencode(A)",
        "substr(A, 0, B)",
        r#"format("%d-%v", A, B)"#,
        "var.zones[A]",
        "ceil(A)",
        "md5(file(A))",
        "element(A, B)",
    ];
    select(LEAVES).prop_map(String::from).prop_recursive(3, 8, 2, |inner| combined(FORMS, inner)).boxed()
}

/// Each `#` becomes a comment of its own.
fn value() -> BoxedStrategy<String> {
    const LITERALS: &[&str] =
        &["true", "0644", r#""%{a} $$ \x41""#, "<<E\n $$a\n  E\n", "<<-E\n   a\n\n  E\n", "[]", "{}"];
    const FORMS: &[&str] =
        &["[A, B]", "[ #\nA, #\n#\nB,\n#\n]", "{ a = A, b.c = B }", "{ #\na = A\n#\na = B\n}", "[{\nid = A\n}, #\nB]"];
    let leaf =
        prop_oneof![select(LITERALS).prop_map(String::from), expression().prop_map(|code| format!("\"${{{code}}}\""))];
    leaf.prop_recursive(2, 4, 2, |inner| combined(FORMS, inner)).boxed()
}

fn module() -> impl Strategy<Value = String> {
    const BLOCKS: &[&str] = &[
        "locals { #\n  aN = A\n  #\n  bN = B\n}\n",
        "output \"oN\" { value = A, description = \"${d}\" } #\n",
        "resource \"null_resource\" \"rN\" {\n  count = A\n  triggers { #\n    a = B\n  }\n  triggers { b = 1 } #\n}\n",
        "resource \"aws_security_group\" \"gN\" {\n  #\n  ingress = A\n  tags = B\n  ingress = [] #\n}\n",
        "data \"template_file\" \"tN\" { #\n  template = \"$${a}\" #\n  count = B\n  vars { #\n    a = A\n  } #\n}\n",
    ];
    prop::collection::vec(combined(BLOCKS, value()), 1..4).prop_map(|blocks| {
        let named: String = blocks.iter().enumerate().map(|(at, block)| block.replace('N', &at.to_string())).collect();
        named.split_inclusive('#').enumerate().map(|(at, piece)| piece.replace('#', &format!("# note {at}."))).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn comments_and_untouched_bytes_survive(blocks in module(), release in select(&[Target::V0_12, Target::V1][..])) {
        let main = format!("{DECLARATIONS}{UNTOUCHED}{blocks}");
        let outcome = migrate_with(&[("main.tf", &main)], &target(release));
        prop_assert!(outcome.main().contains(UNTOUCHED), "{}", outcome.main());
        for comment in main.lines().filter_map(|line| line.find("# note").map(|at| &line[at..])) {
            prop_assert_eq!(outcome.main().matches(comment).count(), 1, "{} in\n{}", comment, outcome.main());
        }
    }

    #[test]
    fn damaged_input_gets_an_error_or_a_result_and_never_a_panic(
        blocks in module(),
        at in any::<prop::sample::Index>(),
        damage in select(&["", "\"", "${", "}", "[", "<<E\n", "\\", "\r", "é", "/*"][..]),
    ) {
        let mut text = blocks;
        let at = at.index(text.len());
        text.replace_range(at..=at, damage);
        let files = tflift::MemoryFiles::from_iter([("/main.tf", text)]);
        let migration = tflift::migrate(&files, &tflift::group(&files, &["/".into()])[0], &target(Target::V1));
        prop_assert!(migration.problems.is_empty() || migration.changes.is_empty());
        prop_assert!(migration.problems.iter().all(|problem| problem.position.is_some()), "{:?}", migration.problems);
    }
}
