//! What `extra_arguments` and hooks pass to programs that have changed, or that now run in another folder.

use crate::rules::prelude::*;
use crate::rules::surroundings::backends::Advice;
use crate::rules::surroundings::tooling::LOST_OPTIONS;

/// What may come before a path in one string.
const PATH_OPTIONS: [&str; 3] = ["-var-file=", "-backend-config=", ""];

/// The settings of a backend that name a file.
const FILE_SETTINGS: [&str; 2] = ["credentials", "shared_credentials_file"];

/// Where Terragrunt 0.18 ran Terraform for the folders that have these settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RanIn {
    /// The folder itself, since it has no `source`.
    Place,
    Copy,
    /// Some of the folders that include the settings have a `source`, and some have none.
    Either,
}

/// `root` is that of the translated settings.
pub(super) fn advice(root: Node<'_>, ran_in: RanIn) -> Vec<Advice<'_>> {
    let blocks = || root.item("terraform").into_iter().flat_map(Node::items).filter(|item| item.is(Kind::Block));
    let strings = |block| words(block, &["arguments", "execute", "optional_var_files", "required_var_files"]);
    let config = root.item("remote_state").and_then(|state| state.argument("config"));
    let files = FILE_SETTINGS.iter().filter_map(|name| config?.argument(name)).filter(|file| file.is(Kind::Quoted));

    let mut advice: Vec<Advice<'_>> = blocks().flat_map(options).chain(blocks().filter_map(quoted_output)).collect();
    advice.extend(blocks().flat_map(strings).chain(files).filter_map(|string| path_from_the_folder(string, ran_in)));
    advice
}

/// The strings in some of a block's lists.
fn words<'t>(block: Node<'t>, lists: &[&str]) -> Vec<Node<'t>> {
    let lists = lists.iter().filter_map(|name| block.argument(name));
    lists.flat_map(Node::children).filter(|word| word.is(Kind::Quoted)).collect()
}

fn inside(string: Node<'_>) -> &str {
    &string.text()[1..string.text().len() - 1]
}

fn options(block: Node<'_>) -> Vec<Advice<'_>> {
    let commands = words(block, &["commands"]);
    let is_for_destroy = commands.iter().any(|command| inside(*command) == "destroy");
    let advice = |word| match inside(word).split('=').next().unwrap_or_default() {
        "-force" if is_for_destroy && commands.len() == 1 => {
            let edit = Edit::replace(word, word.text().replacen("-force", "-auto-approve", 1));
            Some(Advice::change(word, "`destroy -force` is now `destroy -auto-approve`", [edit]))
        }
        "-force" if is_for_destroy => {
            Some(Advice::ask(word, "Terraform 0.15 rejects `destroy -force`; pass `-auto-approve` to that command"))
        }
        given => {
            let mut of_any_command = LOST_OPTIONS.iter().filter(|(_, commands, ..)| commands.is_empty());
            let (_, _, release, advice) =
                of_any_command.find(|(option, ..)| given.strip_prefix('-') == Some(option))?;
            Some(Advice::ask(word, format!("Terraform {release} rejects the option `{given}`; {advice}")))
        }
    };
    words(block, &["arguments"]).into_iter().filter_map(advice).collect()
}

/// `terraform output kubeconfig > FILE` now writes a file with quotes or a heredoc's markers around the text.
fn quoted_output(hook: Node<'_>) -> Option<Advice<'_>> {
    let line = Vec::from_iter(words(hook, &["execute"]).into_iter().map(inside)).join(" ");
    let prints_text = |after: &str| {
        let command = after.split(['|', ';', '&', '>', ')']).next().unwrap_or_default();
        let (options, names): (Vec<&str>, Vec<&str>) =
            command.split_whitespace().partition(|word| word.starts_with('-'));
        !names.is_empty() && !options.iter().any(|option| matches!(*option, "-json" | "-raw"))
    };
    let message = format!(
        "the hook `{}` runs `terraform output NAME`, which puts a string in quotes from 0.14 on; add `-raw` then",
        hook.first_label()?
    );
    line.split("terraform output ").skip(1).any(prints_text).then(|| Advice::ask(hook, message))
}

/// Today's Terragrunt runs everything in a copy of the folder, where `../common.tfvars` names no file.
fn path_from_the_folder(string: Node<'_>, ran_in: RanIn) -> Option<Advice<'_>> {
    let climbs = |path: &str| path.starts_with("../") || path.starts_with("${path_relative_from_include()}");
    let text = Some(inside(string)).filter(|_| ran_in != RanIn::Copy)?;
    let option = PATH_OPTIONS.iter().find(|option| text.strip_prefix(**option).is_some_and(climbs));
    let message = format!(
        "a relative path in `{}` now starts in a copy of the folder; where there is no `source`, start it with \
         `${{get_terragrunt_dir()}}/`",
        string.enclosing_item().map_or("", Node::name)
    );
    let is_in_command = text.split([' ', '=']).skip(1).any(climbs);
    match option {
        Some(option) if ran_in == RanIn::Place => {
            let edit = Edit::insert(string.tree, string.start() + 1 + option.len(), "${get_terragrunt_dir()}/");
            Some(Advice::change(string, message, [edit]))
        }
        _ => (option.is_some() || is_in_command).then(|| Advice::ask(string, message)),
    }
}
