//! What Terraform has to do to a state for the migrated code to fit it. tflift never writes a state itself.

use std::path::PathBuf;

/// One action on the state of one root module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateStep {
    /// The folder that Terraform is run in.
    pub root: PathBuf,
    pub action: StateAction,
}

/// Addresses are whole, as in `module.network.aws_vpc.main`, and have no shell quoting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateAction {
    /// A resource or a module has another address in the code.
    Move { from: String, to: String },
    /// The code no longer has these. Nothing is destroyed.
    Remove { addresses: Vec<String> },
    /// A resource has another type in the code, which no move can give it. Each instance leaves the state, and is
    /// imported again by its `id`.
    Reimport { from: String, to: String },
    /// A provider that an old state knows by `name` alone now has a `source`, such as `cloudflare/cloudflare`.
    ReplaceProvider { name: String, source: String },
}

impl StateAction {
    /// The arguments for `terraform`. A `Reimport` needs the removal of `from` first, and an id in the place of `ID`.
    pub fn arguments(&self) -> Vec<String> {
        let (command, operands) = match self {
            Self::Move { from, to } => ("mv", vec![from.clone(), to.clone()]),
            Self::Reimport { to, .. } => return vec!["import".into(), to.clone(), "ID".into()],
            Self::Remove { addresses } => ("rm", addresses.clone()),
            Self::ReplaceProvider { name, source } => {
                ("replace-provider", vec!["--".into(), format!("-/{name}"), source.clone()])
            }
        };
        [vec!["state".into(), command.into()], operands].concat()
    }
}

impl StateStep {
    /// The steps as one line for a POSIX shell. The message of a finding or a note that has steps ends in this line.
    pub fn command_line(steps: &[Self]) -> String {
        let quoted = |word: String| {
            let word = word.replace('\0', "");
            shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
        };
        let actions = steps.iter().flat_map(|step| match &step.action {
            StateAction::Reimport { from, .. } => {
                vec![StateAction::Remove { addresses: vec![from.clone()] }, step.action.clone()]
            }
            action => vec![action.clone()],
        });
        let commands = actions.map(|action| {
            let words: Vec<String> = action.arguments().into_iter().map(quoted).collect();
            format!("terraform {}", words.join(" "))
        });
        commands.collect::<Vec<_>>().join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_the_code_stays_one_word_in_the_shell() {
        let action = StateAction::Move { from: "null_resource.$(date)".into(), to: "null_resource.__date_".into() };
        assert_eq!(
            StateStep::command_line(&[StateStep { root: "/".into(), action }]),
            "terraform state mv 'null_resource.$(date)' null_resource.__date_"
        );
    }
}
