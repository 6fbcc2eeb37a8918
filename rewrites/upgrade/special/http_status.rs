//! Keeps the run stopping where `data "http"` gets an error page, which from http 3 on is read as any other body.
//!
//! The rule rests on the provider's changelog for 3.0.0.

use super::super::route::Crossing;
use super::super::sites::Upgraded;
use crate::pass::prelude::*;

const POSTCONDITION: &str = "postcondition {
condition = self.status_code == 200
error_message = \"The server answered with status ${self.status_code}.\"
}";

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let data = upgraded.block;
    let Some(address) = Address::declared_by(data).filter(|_| upgraded.key == "data.http") else { return };
    // Code that reads the status was written for http 3, and deals with it in its own way.
    let lifecycle = data.item("lifecycle");
    let reads_status = !cx.module.references_to_attribute(address, "status_code").is_empty()
        || lifecycle.is_some_and(|lifecycle| lifecycle.descendants().any(|node| node.is_named("status_code")));
    if reads_status || !upgraded.is_declaration(cx) {
        return;
    }
    match upgraded.upgrade.crossing(3) {
        Crossing::No => {}
        Crossing::Yes => {
            let edit = match lifecycle {
                Some(lifecycle) => Edit::append_item(lifecycle.value(), format!("\n{POSTCONDITION}")),
                None => Edit::append_item(data.value(), format!("\nlifecycle {{\n{POSTCONDITION}\n}}")),
            };
            cx.propose(Fix::new(AnyDialect, data, [edit]));
        }
        Crossing::Unknown => {
            let message = "http 3: a status other than 200 no longer stops the run, so an error page becomes the body. \
                           If this code ran with an earlier release, write a `postcondition` on `self.status_code == 200`";
            cx.propose(Report::new(AnyDialect, data, message).with_id("http-status"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::Upgrading;

    fn request(rest: &str) -> String {
        format!("data \"http\" \"address\" {{\n  url = local.url\n{rest}}}\n")
    }

    fn lifecycle(before: &str) -> String {
        format!(
            "\n  lifecycle {{\n{before}    postcondition {{\n      condition     = self.status_code == 200\n      \
             error_message = \"The server answered with status ${{self.status_code}}.\"\n    }}\n  }}\n"
        )
    }

    #[test]
    fn code_that_reads_the_status_is_left_alone() {
        let text = request("") + "output \"ok\" {\n  value = data.http.address.status_code == 404\n}\n";
        Upgrading::new("http", 2, 3, &text).gives(&text);
    }

    #[test]
    fn a_request_gets_a_postcondition() {
        Upgrading::new("http", 2, 3, &request("")).gives(&request(&lifecycle("")));
    }

    #[test]
    fn the_postcondition_joins_a_lifecycle_block() {
        let check =
            "    precondition {\n      condition     = local.url != \"\"\n      error_message = \"No URL.\"\n    }\n";
        let old = request(&format!("\n  lifecycle {{\n{check}  }}\n"));
        Upgrading::new("http", 2, 3, &old).gives(&request(&lifecycle(&format!("{check}\n"))));
    }
}
