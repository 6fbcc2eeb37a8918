//! Takes the brackets off a variable's map in a JSON file.

use crate::rules::prelude::*;

pub(crate) const PASS: Pass = Pass {
    name: "json-maps",
    scope: Scope::Meaning,
    run,
    explanation: r#"Takes the brackets off a variable's map in a JSON file.

In a `default` or a tfvars file, 0.11 read `[{"tier": "web"}]` as the map itself, and converters from HCL
write every map that way. Later releases read a list."#,
    example: r#"
variable "tags" {
  type = "map"
}
--- terraform.tfvars.json
{"tags": [{"tier": "web"}]}
"#,
};

fn run<'a>(cx: &Context<'_, 'a>) {
    for file in cx.module.files.iter().filter(|file| file.is_json) {
        for item in file.root.children() {
            let (name, value) = match Address::declared_by(item) {
                _ if cx.model.is_in_values_file(item) => (item.name(), Some(item.value())),
                Some(Address::Variable(name)) => (name, item.argument("default")),
                _ => continue,
            };
            let Some(brackets) = value.filter(|value| value.is(Kind::Tuple)) else { continue };
            let Some(map) = brackets.sole_child().filter(|map| map.is_braces()) else { continue };
            let setting = |setting| cx.module.argument(Address::Variable(name), setting);
            // A list in HCL's brackets stays one.
            let is_list = |default: Node<'a>| default.is(Kind::Tuple) && !cx.model.file_of(default).is_json;
            if setting("type").map_or(!setting("default").is_some_and(is_list), |ty| ty.name() == "map") {
                cx.propose(Fix::replace(OldMeaning, brackets, map));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::rules::testing::{newer, old};

    const MAP: (&str, &str) = (r#"[{"tier": "web"}]"#, r#"{"tier": "web"}"#);

    fn given(settings: &str) -> String {
        format!("variable \"tags\" {{ {settings} }}\n--- terraform.tfvars.json\n{{\"tags\": {}}}", MAP.0)
    }

    #[test]
    fn keeps_the_value_of_a_list() {
        old(PASS, &given(r#"type = "list""#)).unchanged();
        old(PASS, &given("default = []")).unchanged();
    }

    #[test]
    fn keeps_newer_code() {
        newer(PASS, &given("default = {}")).unchanged();
    }

    #[test]
    fn unwraps_a_map_in_a_tfvars_file() {
        old(PASS, &given(r#"type = "map""#)).rewrites_each(&[MAP]);
        old(PASS, &given("default = {}")).rewrites_each(&[MAP]);
    }

    #[test]
    fn unwraps_a_default() {
        let file = format!(r#"{{"variable": {{"tags": {{"default": {}}}}}}}"#, MAP.0);
        old(PASS, &format!("--- main.tf.json\n{file}")).rewrites_each(&[MAP]);
    }
}
