//! Decides which of a plan's differences are real, and words one line for each.

use std::collections::HashMap;

use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::causes::Causes;
use super::differences::{self, Difference, Kind, Step, spelled};
use super::document::{Action, Plan, Resource, without_keys};
use super::harmless::is_harmless;
use super::locate::{self, Site};
use super::sensitive::{self, KnownKeys};
use super::{PlanReport, PlannedChange};
use crate::engine::Snapshot;
use crate::model::Address;
use crate::recipes::Recipes;
use crate::syntax::views::BlockKind;

/// A line before its cause is known, which takes knowing every resource that really changes.
struct Line<'a> {
    action: Action,
    address: String,
    text: String,
    kind: Kind,
    site: Option<Site<'a>>,
}

struct Reader<'s, 'a, 'p> {
    snapshot: &'s Snapshot<'a>,
    arguments: HashMap<String, &'p Value>,
    keys: KnownKeys<'a>,
    recipes: &'s Recipes,
}

pub(super) fn report(snapshot: &Snapshot<'_>, plan: &Plan<'_>, recipes: &Recipes) -> Result<PlanReport, String> {
    let reader =
        Reader { snapshot, arguments: plan.arguments(), keys: KnownKeys::of(&snapshot.analysis.model), recipes };
    let mut report = PlanReport { is_complete: plan.complete != Some(false), ..PlanReport::default() };
    let mut lines = Vec::new();
    for resource in plan.managed_resources() {
        let (action, own) = (resource.change.action(), reader.lines_of(resource)?);
        report.harmless_updates += usize::from(action == Action::Update && own.is_empty());
        report.moves += usize::from(resource.previous_address.as_ref().is_some_and(|old| *old != resource.address));
        report.imports += usize::from(resource.change.importing.is_some());
        report.forgotten += usize::from(action == Action::Forget);
        lines.extend(own);
    }
    lines.extend(plan.action_invocations.iter().map(|invocation| Line {
        action: Action::Update,
        address: invocation.address.clone(),
        text: "is invoked".into(),
        kind: Kind::Other,
        site: None,
    }));
    // What is unknown only follows from something else, so it comes after its cause.
    let mut by_resource: Vec<&[Line<'_>]> =
        lines.chunk_by(|a, b| a.address == b.address && a.action == b.action).collect();
    by_resource.sort_by_key(|lines| (lines[0].action, lines[0].kind == Kind::Unknown));

    let causes = Causes::new(snapshot, lines.iter().map(|line| without_keys(&line.address)).collect());
    report.changes = reader.with_causes(&causes, by_resource.into_iter().flatten());
    // No reader can depend on an output that is new, and the rules have readers convert what 0.11 stored as text.
    let outputs = reader.output_lines(plan)?;
    let is_harmless =
        |line: &&Line<'_>| line.kind == Kind::Type || (line.action, line.kind) == (Action::Create, Kind::Set);
    report.outputs = reader.with_causes(&causes, outputs.iter().filter(|line| !is_harmless(line)));
    report.harmless_outputs = reader.with_causes(&causes, outputs.iter().filter(is_harmless));
    Ok(report)
}

impl<'a> Reader<'_, 'a, '_> {
    fn with_causes<'l>(&self, causes: &Causes<'_, 'a>, lines: impl Iterator<Item = &'l Line<'a>>) -> Vec<PlannedChange>
    where
        'a: 'l,
    {
        let model = &self.snapshot.analysis.model;
        // The instances of a resource share their causes.
        let mut known = FxHashMap::default();
        let change = |line: &'l Line<'a>| {
            let cause = line.site.as_ref().and_then(|site| {
                known.entry((site, line.kind)).or_insert_with(|| causes.of(site.clone(), line.kind)).clone()
            });
            let node = line.site.as_ref().map(|site| site.node);
            PlannedChange {
                action: line.action.name(),
                address: line.address.clone(),
                message: cause.map_or(line.text.clone(), |cause| format!("{}; {cause}", line.text)),
                path: node
                    .map_or(model.modules[0].outline.folder.as_path(), |node| model.file_of(node).path)
                    .to_owned(),
                position: node.map(|node| self.snapshot.position(node)),
            }
        };
        lines.map(change).collect()
    }

    fn lines_of(&self, resource: &Resource<'_>) -> Result<Vec<Line<'a>>, String> {
        let (action, declared) = (resource.change.action(), without_keys(&resource.address));
        let block = locate::resource(&self.snapshot.analysis.model, &declared);
        let line = |text, kind, site| Line { action, address: resource.address.clone(), text, kind, site };
        let whole = |verb: &str| line(format!("is {verb}{}", reason(resource)), Kind::Other, self.repetition(&block));
        match action {
            Action::Nothing | Action::Forget => return Ok(Vec::new()),
            Action::Create => return Ok(vec![whole("created")]),
            Action::Destroy => return Ok(vec![whole("destroyed")]),
            Action::Update if !resource.change.is_plain_update() => {
                return Ok(vec![line("changes in a way that tflift cannot read".into(), Kind::Other, block.clone())]);
            }
            Action::Replace | Action::Update => {}
        }
        let forcing: Vec<Vec<Step>> = resource.change.replace_paths.iter().flatten().map(|path| steps(path)).collect();
        let (mut causes, mut others) = (Vec::new(), Vec::new());
        let mut differences = differences::between(&resource.change, &[])?;
        let resource_type = declared.rsplit('.').nth(1).unwrap_or_default();
        sensitive::hide(resource_type, &mut differences);
        for difference in &differences {
            let &Difference { ref path, kind, is_blocks, .. } = difference;
            let (site, is_set) = self.setting(&block, &declared, path);
            // Only the code itself shows a `dynamic` block.
            let is_set = is_set || (is_blocks && !self.is_in_the_tree(&block));
            let attribute = || self.keys.spell(resource_type, path, kind);
            if forcing.iter().any(|cause| path.starts_with(cause) || cause.starts_with(path)) {
                let origin = if is_set { "" } else { " though the code does not set it" };
                causes.push(line(format!("is replaced because {} {kind}{origin}", attribute()), kind, site));
            } else if !is_harmless(self.recipes, resource_type, action, difference, is_set) {
                others.push(line(format!("{} {kind}", attribute()), kind, site));
            }
        }
        causes.sort_by_key(|line| line.kind == Kind::Unknown);
        if action == Action::Replace && causes.is_empty() {
            // A provider may replace for a difference that is folded away, such as null against "".
            causes.extend(forcing.iter().map(|path| {
                let text = format!("is replaced because of {}", spelled(&path[..path.len().min(1)]));
                line(text, Kind::Other, self.setting(&block, &declared, path).0)
            }));
        }
        if action == Action::Replace && causes.is_empty() {
            // 0.12 does not say which attributes are the cause.
            causes.push(Line { site: block.clone(), ..whole("replaced") });
        }
        causes.append(&mut others);
        causes.dedup_by(|a, b| a.text == b.text);
        Ok(causes)
    }

    /// The `count` or `for_each` that decides whether an instance exists, or else its block.
    fn repetition(&self, block: &Option<Site<'a>>) -> Option<Site<'a>> {
        let Site { node, calls } = block.clone()?;
        Some(Site { node: node.item("count").or(node.item("for_each")).unwrap_or(node), calls })
    }

    /// Whether this is the resource's own block. What `terraform get` once downloaded may not be what was planned.
    fn is_in_the_tree(&self, block: &Option<Site<'a>>) -> bool {
        let model = &self.snapshot.analysis.model;
        block
            .as_ref()
            .is_some_and(|site| site.node.block_kind() == BlockKind::Resource && !model.file_of(site.node).is_locked)
    }

    /// Where an attribute is set, and whether the code may set it at all.
    fn setting(&self, block: &Option<Site<'a>>, declared: &str, path: &[Step]) -> (Option<Site<'a>>, bool) {
        // Terraform's own list lacks `dynamic` blocks, so its silence counts only for the top of a resource.
        let is_absent = |arguments: &&Value| matches!(path, [Step::Name(name)] if arguments.get(name).is_none());
        let is_listed = |arguments: &&Value| matches!(path, [Step::Name(name)] if arguments.get(name).is_some());
        let arguments = self.arguments.get(declared);
        match block {
            Some(Site { node, calls }) if node.block_kind() == BlockKind::Resource => {
                let setting = locate::attribute(self.snapshot.analysis.model.module_of(*node), *node, path);
                (
                    Some(Site { node: setting.item, calls: calls.clone() }),
                    setting.is_set || arguments.is_some_and(is_listed),
                )
            }
            _ => (block.clone(), !arguments.is_some_and(is_absent)),
        }
    }

    fn output_lines(&self, plan: &Plan<'_>) -> Result<Vec<Line<'a>>, String> {
        let mut lines = Vec::new();
        for (name, change) in plan.outputs() {
            let (action, differences) = (change.action(), differences::between(change, &[Step::Name("value".into())])?);
            let kind = match &differences[..] {
                _ if action == Action::Nothing => continue,
                // To a reader, null is not the same as an empty value.
                [] if change.before.map(RawValue::get) == change.after.map(RawValue::get) => continue,
                [first, rest @ ..] if rest.iter().all(|other| other.kind == first.kind) => first.kind,
                _ => Kind::Other,
            };
            // The keys of an output are part of its value, so they are not named.
            let text = match (action, kind) {
                (Action::Destroy, _) => "is removed".into(),
                (_, Kind::KeyAdded) => "gets more keys".into(),
                (_, Kind::KeyRemoved) => "loses keys".into(),
                _ => kind.to_string(),
            };
            let node = self.snapshot.analysis.model.modules[0].declaration(Address::Output(name));
            let site = node.map(|node| Site { node: node.item("value").unwrap_or(node), calls: Vec::new() });
            lines.push(Line { action, address: format!("output.{name}"), text, kind, site });
        }
        Ok(lines)
    }
}

fn steps(path: &[Value]) -> Vec<Step> {
    // The step into a set is a whole element, which leads to no index.
    let step = |step: &Value| match step {
        Value::String(name) => Some(Step::Name(name.clone())),
        other => other.as_u64().map(|index| Step::Index(index as usize)),
    };
    path.iter().map_while(step).collect()
}

fn reason(resource: &Resource<'_>) -> &'static str {
    match resource.action_reason.as_deref().unwrap_or_default() {
        _ if resource.deposed.is_some() => ": it is an old object that an earlier apply failed to destroy",
        "replace_because_tainted" => " because it is tainted",
        "replace_by_request" => " because of `-replace`",
        "replace_by_triggers" => " because of `replace_triggered_by`",
        "delete_because_no_resource_config" => {
            ": the code no longer declares it. If it was renamed, the state has to follow"
        }
        "delete_because_no_module" => {
            ": the code no longer calls its module. If that was renamed, the state has to follow"
        }
        "delete_because_wrong_repetition" => ": its block has gained or lost `count` or `for_each`",
        "delete_because_count_index" => ": `count` is now lower",
        "delete_because_each_key" => ": `for_each` no longer has its key",
        "delete_because_no_move_target" => ": a `moved` block sends it to an address that the code does not declare",
        _ => "",
    }
}
