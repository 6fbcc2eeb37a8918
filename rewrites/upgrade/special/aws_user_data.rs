//! Keeps what an instance's `user_data` did.
//!
//! | release | change | tflift |
//! | --- | --- | --- |
//! | aws 4.2 | A new script restarts the instance and does not run. It used to replace it. | `user_data_replace_on_change` |
//! | aws 6 | Plans print the script, where they had a hash. | `sensitive(...)` |
//! | aws 6 | An encoded script is a change in every plan, as observed with 6.46 on the mock. | decodes or reports it |

use super::super::route::Crossing;
use super::super::sites::Upgraded;
use super::super::terms::Term;
use super::super::{ignore_changes, origins};
use crate::model::version::Version;
use crate::pass::prelude::*;

const ENCODED: &str = "aws 6: `user_data` is base64 here, so the plan updates the instance and shows its public_ip and \
                       public_dns as unknown. Write it as `user_data_base64`, which may restart the instance once, or \
                       add `user_data` to `ignore_changes`";

const RESTARTS: &str = "aws 4: a change of `user_data` now restarts the instance, so a script for its first boot does not \
                        run. If this code ran with an earlier release, and once the plan shows no change of \
                        `user_data`, write `user_data_replace_on_change = true`";

const SWITCH: &str = "user_data_replace_on_change";

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let instance = upgraded.block;
    let item = instance.item("user_data").or_else(|| instance.item("user_data_base64"));
    let Some(item) = item.filter(|_| upgraded.key == "resource.aws_instance") else { return };
    let is_ignored = ignore_changes::covers(instance, item.name());
    let is_stored = item.is_named("user_data") && upgraded.upgrade.crossing(6) != Crossing::No;

    // The provider encodes a plain script itself.
    let decoded = item.value().unwrapped().call_of("base64encode").and_then(Call::first_argument);
    let script = decoded.filter(|_| is_stored && !is_ignored).unwrap_or(item.value());
    let sources = origins::of(cx, script);
    let is_encoded = is_stored && !is_ignored && sources.computed.iter().any(|source| is_base64(cx, *source));
    if is_encoded {
        cx.propose(Report::new(AnyDialect, item, ENCODED).with_id("encoded-user-data"));
    }

    let is_in_the_tree = !sources.is_settable && sources.computed.iter().all(|source| is_plain_text(*source));
    let is_hidden = script.unwrapped().call_of("sensitive").is_some();
    if is_stored && !is_in_the_tree && !is_hidden {
        cx.propose(Fix::new(AnyDialect, item, [Edit::replace(item.value(), Code::call("sensitive", script))]));
    } else if script != item.value() {
        cx.propose(Fix::new(AnyDialect, item, [Edit::replace(item.value(), script)]));
    }

    let has_switch =
        upgraded.bodies(cx, upgraded.top()).iter().any(|body| body.items().any(|item| item.is_named(SWITCH)));
    // With the switch on, a script that aws 6 takes for changed would replace the instance.
    let is_opaque = |source: &Node<'a>| source.is(Kind::Traversal) && !is_rendered(*source);
    let may_be_encoded = is_encoded || (is_stored && (sources.is_settable || sources.computed.iter().any(is_opaque)));
    let is_from_early_4 = upgraded.upgrade.surely_passes(Version([4, 2, 0]));
    match if is_from_early_4 { Crossing::Yes } else { upgraded.upgrade.crossing(4) } {
        _ if is_ignored || has_switch => {}
        Crossing::No => {}
        Crossing::Yes if !may_be_encoded => {
            cx.propose(Fix::new(
                AnyDialect,
                instance,
                [Edit::insert(item.tree, item.start(), format!("{SWITCH} = true\n"))],
            ));
        }
        _ => cx.propose(Report::new(AnyDialect, item, RESTARTS).with_id("user-data-restarts")),
    }
}

/// A heredoc with nothing interpolated, or a file as it is. Any other value may hold a secret.
fn is_plain_text(source: Node<'_>) -> bool {
    source.call_of("file").is_some() || source.descendants().all(|part| part.as_traversal().is_none())
}

/// Whether this reads a template or a cloud-init document, of which `is_base64` knows whether it is encoded.
fn is_rendered(source: Node<'_>) -> bool {
    Reference::new(source).is_some_and(|reference| {
        matches!(
            reference.address.resource_type(),
            Some("template_file" | "cloudinit_config" | "template_cloudinit_config")
        )
    })
}

fn is_base64<'a>(cx: &Context<'_, 'a>, source: Node<'a>) -> bool {
    let Some(reference) = Reference::new(source) else {
        return ["base64encode", "base64gzip", "filebase64"].into_iter().any(|name| source.call_of(name).is_some());
    };
    let is_turned_off = |setting| Term::Source(setting).as_bool() == Some(false);
    matches!(reference.address.resource_type(), Some("cloudinit_config" | "template_cloudinit_config"))
        && cx
            .model
            .declaration_of(reference)
            .is_some_and(|config| !config.argument("base64_encode").is_some_and(is_turned_off))
}

#[cfg(test)]
mod tests {
    use super::super::testing::Upgrading;

    fn instance(script: &str) -> String {
        format!("resource \"aws_instance\" \"web\" {{\n  user_data = {script}\n}}\n")
    }

    fn upgrading(text: &str) -> Upgrading {
        Upgrading::new("aws", 5, 6, text)
    }

    fn from_cloudinit(setting: &str) -> String {
        format!(
            "data \"cloudinit_config\" \"boot\" {{\n  {setting}\n}}\nlocals {{\n  boot = data.cloudinit_config.boot.rendered\n}}\n"
        ) + &instance("local.boot")
    }

    /// Only aws moves, so that cloudinit gets no pin.
    fn with_cloudinit(text: &str) -> Upgrading {
        upgrading(text).choosing("aws=6")
    }

    #[test]
    fn a_plain_script_stays() {
        let text = instance("file(\"boot.sh\")");
        upgrading(&text).gives(&text);
        let text = instance("<<-END\n    reboot\n  END");
        upgrading(&text).gives(&text);
    }

    #[test]
    fn a_script_that_takes_values_stays_out_of_plans() {
        let text = from_cloudinit("base64_encode = false");
        with_cloudinit(&text).gives(&text.replace("= local.boot", "= sensitive(local.boot)"));
        let text = instance("sensitive(\"login ${var.word}\")");
        upgrading(&text).gives(&text);
    }

    #[test]
    fn a_new_script_still_replaces_the_instance() {
        let from_3 = |text: &str| Upgrading::new("aws", 3, 6, text);
        let ignored = instance("\"reboot\"\n\n  lifecycle {\n    ignore_changes = [user_data]\n  }");
        from_3(&ignored).gives(&ignored);
        from_3(&instance("\"reboot\"")).gives(
            "resource \"aws_instance\" \"web\" {\n  user_data_replace_on_change = true\n  user_data                   = \"reboot\"\n}\n",
        );
    }

    #[test]
    fn a_script_that_may_be_encoded_is_not_made_to_replace_the_instance() {
        Upgrading::new("aws", 3, 6, &instance("aws_ssm_parameter.boot.value"))
            .reporting(super::SWITCH)
            .gives(&instance("sensitive(aws_ssm_parameter.boot.value)"));
    }

    #[test]
    fn a_script_whose_changes_are_ignored_stays() {
        let text = instance("base64gzip(\"reboot\")\n\n  lifecycle {\n    ignore_changes = [user_data]\n  }");
        upgrading(&text).gives(&text);
    }

    #[test]
    fn a_script_that_is_encoded_in_place_is_given_plain() {
        upgrading(&instance("base64encode(file(\"boot.sh\"))")).gives(&instance("file(\"boot.sh\")"));
    }

    #[test]
    fn a_script_that_is_encoded_elsewhere_is_reported() {
        let text = from_cloudinit("gzip = true");
        with_cloudinit(&text)
            .reporting("user_data_base64")
            .gives(&text.replace("= local.boot", "= sensitive(local.boot)"));
    }
}
