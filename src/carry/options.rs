//! The options for Terraform that come from `TF_CLI_ARGS` or from Terragrunt, sorted by the commands that take them.
//!
//! Any other option is dropped: `-target` would hide changes, and `-migrate-state` would move a state.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TerraformOptions {
    /// For `init` on the real backend.
    pub backend: Vec<String>,
    /// For `init` on a copy.
    pub plugins: Vec<String>,
    /// For whatever evaluates the code.
    pub variables: Vec<String>,
}

impl TerraformOptions {
    /// Adds the options of `TF_CLI_ARGS` and its like, as `lookup` gives these variables.
    pub fn add_variables(&mut self, lookup: impl Fn(&str) -> Option<String>) {
        for name in ["TF_CLI_ARGS", "TF_CLI_ARGS_init", "TF_CLI_ARGS_plan"] {
            self.add(lookup(name).and_then(|text| shlex::split(&text)).unwrap_or_default());
        }
    }

    /// Each is kept as one word, such as `-var-file=prod.tfvars`.
    pub fn add(&mut self, words: Vec<String>) {
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let (name, value) = word.split_once('=').map_or((&*word, None), |(name, value)| (name, Some(value.into())));
            let list = match name.strip_prefix("--").or(name.strip_prefix('-')) {
                Some("backend-config") => &mut self.backend,
                Some("plugin-dir") => &mut self.plugins,
                Some("var" | "var-file" | "parallelism") => &mut self.variables,
                _ => continue,
            };
            list.extend(
                value.or_else(|| words.next()).map(|value| format!("-{}={value}", name.trim_start_matches('-'))),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_settings_and_values_are_passed_on() {
        let mut options = TerraformOptions::default();
        let text = "-migrate-state --backend-config key=a -target=aws_vpc.a -var 'name=a b' -destroy -plugin-dir=p";
        options.add_variables(|name| (name == "TF_CLI_ARGS").then(|| text.into()));
        assert_eq!(
            [options.backend, options.plugins, options.variables],
            [["-backend-config=key=a"], ["-plugin-dir=p"], ["-var=name=a b"]]
        );
    }
}
