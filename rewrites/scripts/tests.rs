use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::MemoryFiles;

/// Each command as `LINE FOLDER: NAME OPTIONS OPERANDS`, with a `>` if its output is read.
fn commands(name: &str, text: &str) -> Vec<String> {
    let show = |command: &Command| {
        let options = command.options.iter().map(|(name, value)| format!(" -{}={value}", name.text));
        let words: String = options.chain(command.operands.iter().map(|operand| format!(" {operand}"))).collect();
        let (folder, read) = (command.folder.as_deref().unwrap_or("."), if command.is_read { " >" } else { "" });
        format!("{} {folder}: {}{words}{read}", command.line, command.name)
    };
    Script::parse(name.as_ref(), text).commands.iter().map(show).collect()
}

fn releases(name: &str, text: &str) -> Vec<String> {
    Script::parse(name.as_ref(), text).selections.into_iter().map(|selection| selection.release).collect()
}

#[test]
fn a_comment_a_message_and_a_label_hold_no_command() {
    let text =
        "# terraform init -a\necho terraform init\necho 'run terraform plan'\n- name: terraform plan\ncd terraform\n";
    assert_eq!(commands("a.sh", text), [""; 0]);
}

#[test]
fn a_makefile_s_variables_are_filled_in_unless_they_are_a_choice() {
    let text = "TF ?= terraform\nSTAGE ?= dev\nFLAGS = -var-file env/$(STAGE).vars\n\
                plan:\n\t@cd app && $(TF) plan \\\n\t  $(FLAGS)\n\tip=$$($(TF) output ip)\nURL := $(shell terraform output url)";
    let expected = ["5 app: plan -var-file=env/${STAGE}.vars", "7 .: output ip >", "8 .: output url >"];
    assert_eq!(commands("Makefile", text), expected);
}

#[test]
fn a_command_is_found_in_yaml_groovy_a_container_and_a_message() {
    assert_eq!(commands("a.yml", "- run: \"terraform -chdir=a init 2>&1\""), ["1 a: init"]);
    assert_eq!(commands("Jenkinsfile", "sh('terraform destroy -force')"), ["1 .: destroy -force="]);
    assert_eq!(commands("a.sh", "docker run hashicorp/terraform:light plan dir > out"), ["1 .: plan dir >"]);
    assert_eq!(commands("a.sh", "echo \"at `$TERRAFORM output ip`\""), ["1 .: output ip >"]);
}

#[test]
fn a_map_is_found_in_an_option_and_in_the_environment() {
    assert_eq!(commands("a.sh", r#"terraform plan -var "t={a=\"$A\"}""#), [r#"1 .: plan -var=t={a="${A}"}"#]);
    assert_eq!(commands("a.yml", "TF_VAR_t: '{a = 1}'\nTF_VAR_s: b"), ["1 .:  -var=t={a = 1}"]);
}

#[test]
fn the_version_of_something_else_selects_no_release() {
    let text = "terraform 0.12upgrade\nuses: hashicorp/setup-terraform@v1.2\norb: circleci/terraform@1.0.0\n\
                terraform-docs 0.6.0\nTFLINT_VERSION=0.7.0\nterraform_version: '>= 0.11'\n# terraform 0.11.1";
    assert_eq!(releases("a.yml", text), [""; 0]);
}

#[test]
fn each_usual_way_to_select_a_release_is_found() {
    for line in [
        "terraform 0.11.14",
        "terraform = \"0.11.14\"",
        "  terraform_version: v0.11.14",
        "TF_VERSION ?= 0.11.14",
        "FROM hashicorp/terraform:0.11.14",
        "curl -O https://releases.hashicorp.com/terraform/0.11.14/terraform_0.11.14_linux_amd64.zip",
        "tfenv install 0.11.14",
    ] {
        assert_eq!(releases("a.yml", line), ["0.11.14"], "{line}");
    }
    assert_eq!(releases(".terraform-version", "latest:^0\\.11\n"), ["0.11"]);
}

#[test]
fn a_variable_in_a_path_has_one_value_throughout() {
    let files = MemoryFiles::from_iter(["/env/a/a.vars", "/env/a/b.vars", "/env/b/b.vars"].map(|path| (path, "")));
    let found = expand(&files, "/".as_ref(), "${TOP}/env/${S}/${S}.vars");
    assert_eq!(Vec::from_iter(found.iter().map(|(_, bindings)| &*bindings["S"])), ["a", "b"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_to_its_end(text in r#"(terraform |plan |TF_VAR_|A=|\$A|cd |[-"'`$(){}<>|&#é=: \\\n]){0,40}"#) {
        for name in ["Makefile", "a.sh"] {
            let last = text.lines().count();
            prop_assert!(Script::parse(name.as_ref(), &text).commands.iter().all(|command| command.line <= last));
        }
    }
}
