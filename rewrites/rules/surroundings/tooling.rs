//! Reports what the migration breaks in the scripts, CI files and version files around a module.

use crate::model::version::Version;
use crate::pass::Outside;
use crate::rules::prelude::*;
use crate::scripts::{Command, Selection, Tool};

pub(crate) const PASS: Pass = Pass {
    name: "tooling",
    scope: Scope::Any,
    run,
    explanation: "Reports what the migration breaks in the scripts, CI files and version files around a module.

That is a selected release that can no longer run the code, a command or an option that is gone, and a
`terraform output NAME` whose text gains quotes. tflift never changes these files, so the findings have no TODO.
A comment `tflift-ignore: tooling` stops those of the next line.

It also reports a `.tofu` file that OpenTofu reads in place of a `.tf` file that was migrated.",
    example: r#"
output "url" {
  value = "${var.url}"
}
--- Makefile
init:
	terraform init -get-plugins=true
--- .terraform-version
0.11.14
"#,
};

/// An option that Terraform lost: the commands that had it (none for any), the release that rejects it, and the advice.
pub(super) const LOST_OPTIONS: [(&str, &[&str], Version, &str); 9] = [
    ("check-variables", &[], Version::V0_12, "remove it"),
    ("module", &["output"], Version::V0_12, "give the root module an output for that value"),
    ("module", &["taint", "untaint"], Version::V0_12, "write the module in the address"),
    ("provider", &["import"], Version::V0_13, "remove it, since the resource's block says which"),
    ("force", &["destroy"], Version::V0_15, "write `-auto-approve`"),
    ("get-plugins", &[], Version::V0_15, "remove it"),
    ("module-depth", &[], Version::V0_15, "remove it"),
    ("var-file", &["validate"], Version::V0_15, "remove it"),
    ("verify-plugins", &[], Version::V0_15, "remove it"),
];

const LOST_COMMANDS: [(&str, Version); 4] = [
    ("0.12checklist", Version::V0_12),
    ("0.12upgrade", Version::V0_13),
    ("0.13upgrade", Version::V0_14),
    ("push", Version::V0_12),
];

/// The first release of Terragrunt that can run Terraform 0.12.
const TERRAGRUNT_FOR_0_12: Version = Version([0, 19, 0]);

/// The oldest release of Terraform that can run the module, before this run and after it.
#[derive(Clone, Copy)]
struct Floors {
    before: Version,
    after: Version,
}

impl Floors {
    fn newly_reach(self, release: Version) -> bool {
        self.before < release && release <= self.after
    }
}

fn run(cx: &Context<'_, '_>) {
    report_replacing_files(cx);
    let before = cx.module.outline.first_release;
    let of_target = cx.dialect().is_old().then(|| Version::oldest_of(cx.target));
    let declared = cx.module.required_version().map(|allowed| allowed.lowest);
    let floors = Floors { before, after: of_target.into_iter().chain(declared).fold(before, Version::max) };
    for script in &cx.module.outline.tooling.scripts {
        let of_selections = script.selections.iter().filter_map(|it| Some((it.line, too_old(cx, it, floors)?)));
        let of_commands = script.commands.iter().flat_map(|command| broken(command, floors));
        for (line, message) in of_selections.chain(of_commands).filter(|(line, _)| !script.ignored_lines.contains(line))
        {
            cx.propose(Outside::Finding { path: script.path.clone(), line, message });
        }
    }
    report_undeclared_variables(cx, floors);
}

fn too_old(cx: &Context<'_, '_>, Selection { tool, release, .. }: &Selection, floors: Floors) -> Option<String> {
    let (mut version, written) = Version::parse(release)?;
    version.0[written..].fill(u32::MAX);
    if *tool == Tool::Terragrunt {
        let message = format!("this selects Terragrunt {release}, which cannot run Terraform 0.12 or later");
        return (version < TERRAGRUNT_FOR_0_12 && floors.after >= Version::V0_12).then_some(message);
    }
    // A tree may have modules for several releases, so only one that a migration has left behind is sure to be meant.
    // A much lower number is the version of some other tool, as in `TF_LINT_VERSION=0.2.1`.
    let is_left_behind = match floors.before < floors.after {
        true => version >= Version([0, 7, 0]),
        false => (Version([0, 11, 0])..Version::oldest_of(cx.target)).contains(&version),
    };
    let message = format!("this selects Terraform {release}, and the code needs {} or later", floors.after);
    (is_left_behind && version < floors.after).then_some(message)
}

/// Each line of a command that fails or changes, and why.
fn broken(command: &Command, floors: Floors) -> Vec<(usize, String)> {
    let (name, mut found) = (command.name.as_str(), Vec::new());
    for (option, commands, release, advice) in LOST_OPTIONS {
        let is_lost = release <= floors.after && (commands.is_empty() || commands.contains(&name));
        let uses = command.options.iter().filter(|(word, _)| is_lost && word.text == option);
        found.extend(
            uses.map(|(word, _)| (word.line, format!("Terraform {release} rejects `{name} -{option}`; {advice}"))),
        );
    }
    let mut say = |holds: bool, message: &str| found.extend(holds.then(|| (command.line, message.to_owned())));
    if let Some((_, release)) = LOST_COMMANDS.iter().find(|(lost, _)| *lost == name) {
        say(*release <= floors.after, &format!("Terraform {release} has no `{name}` command"));
    }
    // The operand of `apply` may be a plan, and a variable may hold options.
    let has_folder = command.folder_operand().is_some_and(|it| !it.starts_with("${") && !matches!(name, "apply"));
    say(
        has_folder && floors.newly_reach(Version::V0_15),
        &format!(
            "Terraform 0.15 takes no folder after `{name}`; write `-chdir=FOLDER` before it, and start its other paths there"
        ),
    );
    if name == "output" && command.is_read && !command.operands.is_empty() {
        say(
            !command.has("json") && !command.has("raw") && floors.newly_reach(Version::V0_14),
            "from Terraform 0.14 on, `output NAME` puts a string in quotes; add `-raw`",
        );
        say(
            command.has("json") && command.piped_to.contains(".value") && floors.newly_reach(Version::V0_12),
            "from Terraform 0.12 on, `output -json NAME` prints the value alone; do not pick `.value` from it",
        );
    }
    found
}

/// 0.11 passed over a `-var` that the module does not declare.
fn report_undeclared_variables(cx: &Context<'_, '_>, floors: Floors) {
    let certain =
        cx.module.outline.tooling.invocations.iter().filter(|it| it.is_certain && !it.command().name.is_empty());
    for invocation in certain.filter(|_| floors.newly_reach(Version::V0_12)) {
        for (word, setting) in invocation.command().options.iter().filter(|(word, _)| word.text == "var") {
            let name = setting.split_once('=').map(|(name, _)| name).filter(|name| strings::is_identifier(name));
            let is_undeclared = |name: &&str| cx.module.declaration(Address::Variable(name)).is_none();
            if let Some(name) =
                name.filter(is_undeclared).filter(|_| !invocation.script.ignored_lines.contains(&word.line))
            {
                let message =
                    format!("Terraform 0.12 rejects a `-var` for `{name}`, which the module does not declare");
                cx.propose(Outside::Finding { path: invocation.script.path.clone(), line: word.line, message });
            }
        }
    }
}

fn report_replacing_files(cx: &Context<'_, '_>) {
    for path in cx.module.outline.replacing_files.iter().filter(|_| cx.progress.is_touched) {
        let message = "OpenTofu reads this file in place of the .tf file of the same name, and tflift has migrated only \
                       that one; make the same changes here";
        cx.propose(Outside::Finding { path: path.clone(), line: 1, message: message.into() });
    }
}

#[cfg(test)]
mod tests {
    use super::PASS;
    use crate::Target;
    use crate::rules::testing::{Trial, newer, old};

    fn beside(name: &str, text: &str) -> Trial {
        old(PASS, &format!("variable \"a\" {{}}\n--- {name}\n{text}\n")).target(Target::V1)
    }

    fn script(line: &str) -> Trial {
        beside("deploy.sh", line)
    }

    #[test]
    fn what_still_works_has_no_finding() {
        for line in [
            "terraform output url",
            "url=$(terraform output -raw url)",
            "terraform output -json | jq .url.value",
            "terraform apply saved.plan",
            "terraform plan $OPTIONS",
            "terraform force-unlock -force 1",
            "terraform plan -var a=1",
            "# tflift-ignore: tooling\nterraform init -get-plugins=false",
        ] {
            script(line).unchanged();
        }
        beside(".terraform-version", "1.5.7").unchanged();
    }

    #[test]
    fn an_option_that_only_a_later_release_than_the_target_rejects_has_no_finding() {
        script("terraform init -get-plugins=false").target(Target::V0_12).unchanged();
    }

    #[test]
    fn a_script_that_already_lives_with_the_quotes_has_no_finding() {
        let module = "terraform {\n  required_version = \">= 1.3\"\n}\n--- a.sh\nurl=$(terraform output url)\n";
        newer(PASS, module).target(Target::V1).unchanged();
    }

    #[test]
    fn reports_a_release_that_cannot_run_the_result() {
        beside(".terraform-version", "0.11.14").reports("selects Terraform 0.11.14, and the code needs 1.0");
        beside(".tool-versions", "terragrunt 0.18.7").reports("selects Terragrunt 0.18.7");
        beside("atlantis.yaml", "projects:\n- terraform_version: v0.12.31").reports("selects Terraform 0.12.31");
    }

    #[test]
    fn reports_what_fails_or_prints_something_else() {
        script("terraform init -get-plugins=true").reports("rejects `init -get-plugins`");
        script("terraform destroy -force").reports("write `-auto-approve`");
        script("terraform plan .").reports("`-chdir=FOLDER`");
        script("terraform push").reports("no `push` command");
        script("terraform plan -var b=1").reports("`-var` for `b`");
        script("url=$(terraform output url)").reports("add `-raw`");
        script("terraform output -json url | jq .value").reports("the value alone");
    }
}
