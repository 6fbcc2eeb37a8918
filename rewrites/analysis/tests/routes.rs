//! Crosses every route that a value can take with every question that a rule can ask about it. A route that is added
//! to `model/flow` gets a row here.

use super::analyse;
use crate::analysis::{Analysis, Dialect, Passage, Traits, Uses};
use crate::model::flow::{Goal, Position};
use crate::syntax::{Kind, Node};

/// A name, the expression that reads the value, and the code that takes it there. `VALUE` arrives, and `DECOY` does not.
const ROUTES: &[(&str, &str, &str)] = &[
    ("local", "local.a", "locals {\n a = VALUE\n b = DECOY\n}"),
    ("overridden local", "local.a", "locals { a = DECOY }\n--- override.tf\nlocals { a = VALUE }"),
    ("default", "var.a", "variable \"a\" { default = VALUE }"),
    (
        "overridden default",
        "var.a",
        "variable \"a\" { default = DECOY }\n--- override.tf\nvariable \"a\" { default = VALUE }",
    ),
    ("tfvars", "var.a", "variable \"a\" {}\n--- terraform.tfvars\na = VALUE"),
    ("branch", "path.cwd == \"/\" ? VALUE : null", ""),
    ("entry", "local.m.a", "locals { m = { a = VALUE, b = DECOY } }"),
    ("index", "local.m[\"a\"][0]", "locals { m = { a = [VALUE], b = [DECOY] } }"),
    ("lookup", "lookup(local.m, \"a\")", "locals { m = { a = VALUE, b = DECOY } }"),
    ("fallback", "lookup(local.m, \"a\", VALUE)", "locals { m = { b = DECOY } }"),
    ("merge", "merge(local.m, { b = DECOY }).a", "locals { m = { a = VALUE } }"),
    ("expanded arguments", "merge(local.all...).a", "locals { all = [{ a = VALUE }, { b = DECOY }] }"),
    ("map()", "lookup(map(\"a\", VALUE, \"b\", DECOY), \"a\")", ""),
    ("list()", "element(concat(list(VALUE), []), 0)", ""),
    ("values", "values(zipmap([\"k\"], [VALUE]))[0]", ""),
    ("flatten", "flatten([[[{ a = VALUE, b = DECOY }]]])[0].a", ""),
    ("try", "try(coalesce(VALUE), null)", ""),
    ("for", "[for each in local.all : each.a][0]", "locals { all = [{ a = VALUE, b = DECOY }] }"),
    (
        "output",
        "module.m.a",
        "module \"m\" { source = \"./child\" }\n--- child/main.tf\noutput \"a\" { value = VALUE }\noutput \"b\" { value = DECOY }",
    ),
    (
        "argument",
        "module.m.a",
        "module \"m\" {\n source = \"./child\"\n a = VALUE\n}\n--- child/main.tf\n\
         variable \"a\" { default = DECOY }\noutput \"a\" { value = var.a }",
    ),
    (
        "argument of this call only",
        "module.m.a",
        "module \"m\" {\n source = \"./child\"\n a = VALUE\n}\nmodule \"n\" {\n source = \"./child\"\n a = DECOY\n}\n\
         --- child/main.tf\nvariable \"a\" {}\noutput \"a\" { value = var.a }",
    ),
    (
        "overridden argument",
        "module.m.a",
        "module \"m\" {\n source = \"./child\"\n a = DECOY\n}\n--- override.tf\nmodule \"m\" { a = VALUE }\n\
         --- child/main.tf\nvariable \"a\" {}\noutput \"a\" { value = var.a }",
    ),
    (
        "remote state",
        "data.terraform_remote_state.s.outputs.a",
        "data \"terraform_remote_state\" \"s\" {\n backend = \"local\"\n config = { path = \"child/terraform.tfstate\" }\n}\n\
         --- child/main.tf\noutput \"a\" { value = VALUE }\noutput \"b\" { value = DECOY }",
    ),
];

const VALUE: &str = "\"wänted\"";
const DECOY: &str = "\"decoy\"";

type Question = for<'a> fn(&Analysis<'a>, Node<'a>, Node<'a>) -> bool;

/// Each says whether a literal reaches an argument's value.
const BACKWARD: &[(&str, Question)] = &[
    ("origins", |it, literal, sink| it.model.origins(Goal::new(sink)).ends.iter().any(|end| end.node == literal)),
    ("texts", |it, literal, sink| it.model.texts(sink).all.iter().any(|text| text == literal.name())),
    ("pieces", |it, literal, sink| it.model.pieces(sink).contains(&literal)),
    ("ingredients", |it, literal, sink| it.model.ingredients(Goal::new(sink)).iter().any(|goal| goal.node == literal)),
];

/// These allow for every definition and caller, so that a rewrite stays right when an override file goes.
const ALL_THE_WAYS: &[(&str, Question)] = &[
    ("value", |it, _, sink| it.value(sink).has(Traits::NON_ASCII)),
    ("ends", |it, literal, sink| {
        it.model.ends(Position::new(literal, &[])).unwrap().iter().any(|end| end.node == sink)
    }),
    ("uses", |it, literal, _| it.uses(literal, &[]).contains(Uses::TEXT)),
    ("trace", |it, literal, sink| it.trace(literal, |_| Passage::Passes, |item, _| item.value() == sink).is_some()),
];

/// The routes on which a question's answer is not the expected one.
fn wrong_answers(questions: &[(&str, Question)], literal: &str, expected: bool) -> Vec<String> {
    let mut wrong = Vec::new();
    for (route, read, code) in ROUTES {
        let text = format!("resource \"random_pet\" \"sink\" {{ prefix = {read} }}\n{code}\n");
        analyse(Dialect::New, &text.replace("VALUE", VALUE).replace("DECOY", DECOY), |analysis| {
            let files = analysis.model.modules.iter().flat_map(|module| &module.files);
            let mut nodes = files.flat_map(|file| file.root.descendants());
            let Some(literal) = nodes.find(|node| node.is(Kind::Quoted) && node.text() == literal) else { return };
            let sink = analysis.model.modules[0].top_level().next().unwrap().argument("prefix").unwrap();
            let failed = questions.iter().filter(|(_, ask)| ask(analysis, literal, sink) != expected);
            wrong.extend(failed.map(|(question, _)| format!("{question} by {route}")));
        });
    }
    wrong
}

#[test]
fn no_question_about_origins_finds_a_value_that_does_not_arrive() {
    assert_eq!(wrong_answers(BACKWARD, DECOY, false), [""; 0]);
}

#[test]
fn every_question_follows_every_route() {
    assert_eq!(wrong_answers(&[BACKWARD, ALL_THE_WAYS].concat(), VALUE, true), [""; 0]);
}

#[test]
fn locals_that_repeat_each_other_end_every_walk() {
    let doubled = (1..40).map(|n| format!("l{n} = {{ a = local.l{0}, b = [local.l{0}, local.l39] }}\n", n - 1));
    let text = format!(
        "resource \"random_pet\" \"sink\" {{ prefix = jsonencode(local.l39) }}\nlocals {{\nl0 = {VALUE}\n{}}}\n",
        doubled.collect::<String>()
    );
    analyse(Dialect::New, &text, |analysis| {
        let literal = analysis.model.modules[0].locals().next().unwrap().value();
        assert!(analysis.model.ends(Position::new(literal, &[])).is_none());
        assert!(analysis.trace(literal, |_| Passage::Passes, |_, _| true).is_some());
        assert!(!analysis.uses(literal, &[]).is_empty());
    });
}
