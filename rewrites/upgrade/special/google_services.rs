//! Turns `google_project_services`, which google 3 dropped, into one `google_project_service` for each service.

use super::super::sites::Upgraded;
use crate::StateAction;
use crate::pass::prelude::*;

const NEW: &str = "google_project_service";

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    if upgraded.key != "resource.google_project_services" || upgraded.upgrade.target.major < 3 {
        return;
    }
    let Some((resource, address)) = upgraded.block.as_block().zip(Address::declared_by(upgraded.block)) else { return };
    let message = match edits(cx, resource, address) {
        Some(edits) => {
            cx.propose(Fix::new(AnyDialect, resource, edits));
            "google 3: this was a `google_project_services`. A service that is not listed is no longer turned off. \
                 The plan creates one resource for each service, and fails until the old one has left the state"
        }
        None => {
            "google 3: `google_project_services` is gone. Write a `google_project_service` with `for_each` over the \
                 services, and take the old resource out of the state"
        }
    };
    let steps = cx.state_steps(|instance| StateAction::Remove { addresses: vec![instance.state_address(address)] });
    cx.propose(Report::new(AnyDialect, resource, message).with_id("project-services").with_steps(steps));
}

fn edits<'a>(cx: &Context<'_, 'a>, resource: Block<'a>, address: Address<'a>) -> Option<Vec<Edit>> {
    let (_, name) = resource.type_and_name()?;
    let services = resource.item("services")?;
    let is_taken = cx.module.declaration(Address::Resource(NEW, name)).is_some();
    let runs_commands = resource.items_of(BlockKind::Provisioner).next().is_some();
    if is_taken || runs_commands || cx.module.has_instances(address) || cx.module.declarations(address).len() > 1 {
        return None;
    }
    let mut edits = vec![
        Edit::replace(resource.labels().next()?, format!("\"{NEW}\"")),
        Edit::replace(services, code!["for_each = toset(", services.value(), ")\nservice = each.key"]),
    ];
    for reference in cx.module.references(address) {
        // Code reads `project` from here to wait for the services, so the new form waits for them all too.
        let (end, code) = match reference.attribute().map(|step| (step, step.name())) {
            Some((step, "project" | "id")) => (step, format!("values({NEW}.{name})[0].project")),
            Some((step, "services")) => (step, format!("toset(keys({NEW}.{name}))")),
            None if reference.traversal.enclosing_item()?.is_named("depends_on") => {
                (reference.name_step(), format!("{NEW}.{name}"))
            }
            _ => return None,
        };
        edits.push(Edit::span(end.tree, end.span_through(), code));
    }
    Some(edits)
}

#[cfg(test)]
mod tests {
    use super::super::testing::Upgrading;

    const SERVICES: &str = "resource \"google_project_services\" \"shop\" {\n  services = local.services\n}\n";
    const SERVICE: &str = "resource \"google_project_service\" \"shop\" {\n  for_each = toset(local.services)\n  service  = each.key\n}\n";

    fn upgrading(text: &str) -> Upgrading {
        Upgrading::new("google", 2, 7, text)
    }

    fn output(value: &str, waits_for: &str) -> String {
        format!("output \"o\" {{\n  value      = {value}\n  depends_on = [{waits_for}]\n}}\n")
    }

    #[test]
    fn a_counted_resource_is_reported() {
        let text = SERVICES.replace("  services", "  count    = 1\n  services");
        upgrading(&text).reporting("Write a `google_project_service`").gives(&text);
    }

    #[test]
    fn a_resource_that_is_read_whole_is_reported() {
        let text = SERVICES.to_owned() + &output("google_project_services.shop", "");
        upgrading(&text).reporting("Write a `google_project_service`").gives(&text);
    }

    #[test]
    fn a_name_that_is_taken_is_reported() {
        let text = SERVICES.to_owned() + SERVICE;
        upgrading(&text).reporting("Write a `google_project_service`").gives(&text);
    }

    #[test]
    fn each_service_gets_a_resource_and_its_readers_still_wait() {
        let old = output("google_project_services.shop.project", "google_project_services.shop");
        let new = output("values(google_project_service.shop)[0].project", "google_project_service.shop");
        upgrading(&(SERVICES.to_owned() + &old))
            .reporting("terraform state rm google_project_services.shop")
            .gives(&(SERVICE.to_owned() + &new));
    }
}
