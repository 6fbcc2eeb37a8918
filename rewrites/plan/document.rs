//! The parts of `terraform show -json PLAN` that are read. 0.12 wrote format 0.1; 1.x and OpenTofu write 1.x.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize)]
pub(super) struct Plan<'a> {
    format_version: Option<String>,
    planned_values: Option<IgnoredAny>,
    #[serde(borrow)]
    resource_changes: Option<Vec<Resource<'a>>>,
    #[serde(borrow)]
    output_changes: Option<BTreeMap<String, Change<'a>>>,
    #[serde(borrow, default)]
    prior_state: PriorState<'a>,
    /// Programs that an apply would start, since Terraform 1.14.
    #[serde(default)]
    pub action_invocations: Vec<Invocation>,
    #[serde(default)]
    configuration: Configuration,
    #[serde(default)]
    errored: bool,
    /// False for a plan that `-target` has cut short.
    pub complete: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct Resource<'a> {
    pub address: String,
    pub previous_address: Option<String>,
    mode: Option<String>,
    pub deposed: Option<IgnoredAny>,
    pub action_reason: Option<String>,
    #[serde(borrow)]
    pub change: Change<'a>,
}

/// The values are parsed only for what changes, so a large plan takes little more memory than its text.
#[derive(Deserialize)]
pub(super) struct Change<'a> {
    actions: Vec<String>,
    #[serde(borrow)]
    pub before: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after_unknown: Option<&'a RawValue>,
    #[serde(borrow)]
    pub before_sensitive: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after_sensitive: Option<&'a RawValue>,
    pub replace_paths: Option<Vec<Vec<Value>>>,
    pub importing: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Invocation {
    pub address: String,
}

/// Most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    Replace,
    Destroy,
    Create,
    Update,
    /// It leaves the state, and is not destroyed.
    Forget,
    Nothing,
}

#[derive(Default, Deserialize)]
struct PriorState<'a> {
    #[serde(borrow, default)]
    values: PriorValues<'a>,
}

#[derive(Default, Deserialize)]
struct PriorValues<'a> {
    #[serde(borrow, default)]
    outputs: HashMap<String, PriorOutput<'a>>,
}

#[derive(Deserialize)]
struct PriorOutput<'a> {
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    #[serde(borrow)]
    sensitive: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Configuration {
    #[serde(default)]
    root_module: Module,
}

#[derive(Default, Deserialize)]
struct Module {
    #[serde(default)]
    resources: Vec<Declared>,
    #[serde(default)]
    module_calls: HashMap<String, Call>,
}

#[derive(Deserialize)]
struct Call {
    #[serde(default)]
    module: Module,
}

#[derive(Deserialize)]
struct Declared {
    address: String,
    #[serde(default)]
    expressions: Value,
}

impl<'a> Plan<'a> {
    /// An error says what is wrong with the text.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        const WANTED: &str =
            "it is not what `terraform show -json FILE` prints for the FILE of `terraform plan -out=FILE`";
        // The rest of serde's message would quote a value.
        let mut plan: Self = serde_json::from_str(text)
            .map_err(|error| format!("{WANTED} (line {}, column {})", error.line(), error.column()))?;
        // 0.12 and 0.13 plan every output as new, so its old value has to come from the state.
        let is_old = plan.format_version.as_deref() == Some("0.1");
        for (name, change) in plan.output_changes.iter_mut().flatten().filter(|_| is_old) {
            let prior = plan.prior_state.values.outputs.get(name);
            change.before = change.before.or_else(|| prior?.value);
            change.before_sensitive = change.before_sensitive.or_else(|| prior?.sensitive);
        }
        let is_plan = plan.planned_values.is_some() || plan.resource_changes.is_some() || plan.output_changes.is_some();
        match &plan.format_version {
            Some(format) if !format.starts_with("0.") && !format.starts_with("1.") => {
                Err("its format is newer than this release of tflift".into())
            }
            Some(_) if plan.errored => {
                Err("Terraform failed to finish this plan, so it does not show every change".into())
            }
            Some(_) if is_plan => Ok(plan),
            _ => Err(WANTED.into()),
        }
    }

    /// A data source is only ever read.
    pub fn managed_resources(&self) -> impl Iterator<Item = &Resource<'a>> {
        self.resource_changes
            .iter()
            .flatten()
            .filter(|resource| resource.mode.as_deref().is_none_or(|mode| mode == "managed"))
    }

    pub fn outputs(&self) -> impl Iterator<Item = (&String, &Change<'a>)> {
        self.output_changes.iter().flatten()
    }

    /// The arguments that Terraform saw in each resource's block, by address without keys. They lack `dynamic` blocks.
    pub fn arguments(&self) -> HashMap<String, &Value> {
        let (mut all, mut pending) = (HashMap::new(), vec![(String::new(), &self.configuration.root_module)]);
        while let Some((prefix, module)) = pending.pop() {
            all.extend(
                module
                    .resources
                    .iter()
                    .map(|declared| (format!("{prefix}{}", declared.address), &declared.expressions)),
            );
            pending.extend(
                module.module_calls.iter().map(|(name, call)| (format!("{prefix}module.{name}."), &call.module)),
            );
        }
        all
    }
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Replace => "replace",
            Self::Destroy => "destroy",
            Self::Create => "create",
            Self::Update | Self::Forget | Self::Nothing => "update",
        }
    }
}

impl Change<'_> {
    /// Whether it is an update of one object to another. A later format may bring actions that do something else.
    pub fn is_plain_update(&self) -> bool {
        self.actions == ["update"]
            && [self.before, self.after].iter().all(|side| side.is_some_and(|raw| raw.get().starts_with('{')))
    }

    pub fn action(&self) -> Action {
        let has = |name| self.actions.iter().any(|action| action == name);
        match (has("create"), has("delete"), has("forget")) {
            (true, true, _) | (true, _, true) => Action::Replace,
            (true, ..) => Action::Create,
            (_, true, _) => Action::Destroy,
            (.., true) => Action::Forget,
            _ if has("no-op") || has("read") => Action::Nothing,
            _ => Action::Update,
        }
    }
}

/// `module.a["x"].aws_vpc.main[0]` is declared as `module.a.aws_vpc.main`.
pub(super) fn without_keys(address: &str) -> String {
    let (mut plain, mut characters) = (String::new(), address.chars());
    let (mut is_in_key, mut is_in_string) = (false, false);
    while let Some(character) = characters.next() {
        match character {
            '\\' if is_in_string => drop(characters.next()),
            '"' if is_in_key => is_in_string = !is_in_string,
            '[' | ']' if !is_in_string => is_in_key = character == '[',
            _ if !is_in_key => plain.push(character),
            _ => {}
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_may_hold_brackets_dots_and_quotes() {
        assert_eq!(without_keys(r#"module.a["x].\"y["].aws_vpc.main[0]"#), "module.a.aws_vpc.main");
    }
}
