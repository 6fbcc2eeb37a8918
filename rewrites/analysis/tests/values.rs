use super::{analyse, x};
use crate::analysis::{Dialect, Kinds, Traits, Value};

/// The value of `"${expression}"` in a module of 0.11 with these declarations.
fn value(expression: &str, declarations: &str) -> Value {
    let text = format!("locals {{ x = \"${{{expression}}}\" }}\n{declarations}");
    analyse(Dialect::Old, &text, |analysis| analysis.value(x(analysis).value()))
}

#[test]
fn a_bool_is_bare_only_outside_an_interpolation() {
    assert!(value("local.on", "locals { on = true }").is_only(Traits::BARE_BOOL));
    assert!(value("true", "").is_only(Traits::BOOL_WORD));
    assert!(value(r#"lookup(map("on", true), "on")"#, "").is_only(Traits::BARE_BOOL));
}

#[test]
fn an_untyped_variable_may_be_any_scalar_whatever_its_default() {
    let port = value("var.port", r#"variable "port" { default = "80" }"#);
    assert_eq!((port.kinds, port.seen), (Kinds::SCALAR, Kinds::STRING));
    assert!(port.has(Traits::OUTSIDE));
}

#[test]
fn a_type_converts_the_default() {
    assert!(value("var.port", "variable \"port\" {\n type = \"string\"\n default = 80\n}").is(Kinds::STRING));
}

#[test]
fn a_variable_has_the_values_of_its_default_and_its_tfvars() {
    let size = value("var.size", "variable \"size\" { default = 2 }\n--- terraform.tfvars\nsize = -5");
    assert_eq!(size.range, Some((-5.0, 2.0)));
}

#[test]
fn a_value_passes_through_a_called_module() {
    let call = "module \"m\" {\n source = \"./child\"\n name = \"Zürich\"\n}";
    let child = "variable \"name\" {}\noutput \"name\" { value = \"${upper(var.name)}\" }";
    assert!(value("module.m.name", &format!("{call}\n--- child/main.tf\n{child}")).has(Traits::NON_ASCII));
}

#[test]
fn an_output_of_a_module_outside_the_tree_may_be_anything() {
    assert_eq!(value("module.m.ids", r#"module "m" { source = "example/m/aws" }"#).kinds, Kinds::all());
}

#[test]
fn an_attribute_has_the_type_in_its_schema() {
    let resource = r#"resource "random_string" "a" { count = 2 }"#;
    assert!(value("random_string.a.0.special", resource).is(Kinds::BOOL));
    assert!(value("random_string.a.*.length", resource).item().is(Kinds::NUMBER));
    assert!(value("random_string.a.*.length[1]", resource).is(Kinds::NUMBER));
}

#[test]
fn a_later_map_hides_the_entry_of_an_earlier_one() {
    let maps = "locals {\n a = { k = 1, only = 1 }\n b = { k = \"text\" }\n}";
    let merged = value("merge(local.a, local.b)", maps);
    assert!(merged.entry(Some("k")).is(Kinds::STRING));
    assert!(merged.entry(Some("only")).is(Kinds::NUMBER));
}

#[test]
fn brackets_splice_a_list_except_in_a_default() {
    assert!(value("local.grid", r#"locals { grid = [["a"]] }"#).item().is(Kinds::STRING));
    assert!(value("var.grid", r#"variable "grid" { default = [["a"]] }"#).item().is(Kinds::LIST));
}

#[test]
fn a_template_with_literal_text_is_never_empty() {
    let name = r#"variable "name" { default = "" }"#;
    assert!(value(r#""${var.name}${var.name}""#, name).has(Traits::MAYBE_EMPTY));
    assert!(!value(r#""${var.name}-web""#, name).has(Traits::MAYBE_EMPTY));
}

#[test]
fn arithmetic_on_known_numbers_has_a_range() {
    assert_eq!(value("(local.n - 10) * 2", "locals { n = 3 }").range, Some((-14.0, -14.0)));
}

#[test]
fn only_what_the_code_proves_bounds_a_number() {
    let bounds = |expression| value(expression, "variable \"n\" { default = 3 }\nvariable \"any\" {}").bounds;
    let (any, positive) = ((f64::NEG_INFINITY, f64::INFINITY), (0.0, f64::INFINITY));
    assert_eq!((bounds("var.n * 2").certain(), bounds("var.n * 2").assumed()), (any, positive));
    assert_eq!(bounds("1000 - var.n").assumed(), (f64::NEG_INFINITY, 1000.0));
    assert_eq!(bounds("length(var.any) / 2").certain(), positive);
    assert_eq!(bounds("abs(var.any)").certain(), positive);
    assert_eq!(bounds("length(var.any) % 4").certain(), (0.0, 4.0));
    assert!(bounds("var.n + 1").basis < bounds("var.any + 1").basis);
}

#[test]
fn locals_that_depend_on_each_other_are_unknown() {
    assert_eq!(value("local.a", "locals {\n a = \"${local.b}\"\n b = \"${local.a}\"\n}").kinds, Kinds::all());
}

#[test]
fn the_spellings_of_a_number_are_told_apart() {
    let odd = |text| Value::text(text).traits & (Traits::PADDED | Traits::OCTAL | Traits::FRACTION);
    assert_eq!(odd("10"), Traits::empty());
    assert_eq!(odd("07"), Traits::PADDED);
    assert_eq!(odd("010"), Traits::PADDED | Traits::OCTAL);
    assert_eq!(odd("1.5"), Traits::FRACTION);
}
