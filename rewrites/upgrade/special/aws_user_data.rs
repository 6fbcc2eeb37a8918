//! Deals with base64 in an instance's `user_data`, which aws 6 takes for a change in every plan.
//!
//! Earlier releases compared hashes of the decoded script. aws 6 stores the script itself, and for an encoded one plans
//! an update in which the public address is not known. This was observed with 6.46 on the mock.

use super::super::route::Crossing;
use super::super::sites::Upgraded;
use super::super::terms::Term;
use super::super::{ignore_changes, origins};
use crate::pass::prelude::*;

const MESSAGE: &str = "aws 6: `user_data` is base64 here, so the plan updates the instance and shows its public_ip and \
                       public_dns as unknown. Write it as `user_data_base64`, which may restart the instance once, or \
                       add `user_data` to `ignore_changes`";

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let (instance, crossing) = (upgraded.block, upgraded.upgrade.crossing(6));
    let Some(item) = instance.item("user_data").filter(|_| upgraded.key == "resource.aws_instance") else { return };
    if crossing == Crossing::No || ignore_changes::covers(instance, "user_data") {
        return;
    }
    match item.value().unwrapped().call_of("base64encode").and_then(Call::first_argument) {
        // The provider encodes a plain script itself.
        Some(script) => cx.propose(Fix::new(AnyDialect, item, [Edit::replace(item.value(), script)])),
        None if origins::of(cx, item.value()).computed.into_iter().any(|source| is_base64(cx, source)) => {
            cx.propose(Report::new(AnyDialect, item, MESSAGE));
        }
        None => {}
    }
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
        let text = from_cloudinit("base64_encode = false");
        with_cloudinit(&text).gives(&text);
    }

    #[test]
    fn a_script_whose_changes_are_ignored_stays() {
        let text = instance("base64gzip(local.boot)\n\n  lifecycle {\n    ignore_changes = [user_data]\n  }");
        upgrading(&text).gives(&text);
    }

    #[test]
    fn a_script_that_is_encoded_in_place_is_given_plain() {
        upgrading(&instance("base64encode(local.boot)")).gives(&instance("local.boot"));
    }

    #[test]
    fn a_script_that_is_encoded_elsewhere_is_reported() {
        let text = from_cloudinit("gzip = true");
        with_cloudinit(&text).reporting("user_data_base64").gives(&text);
    }
}
