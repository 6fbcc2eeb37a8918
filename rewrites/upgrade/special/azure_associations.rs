//! Moves what an Azure subnet or network interface attached inline to the association resources of azurerm 2.
//!
//! Dropping `network_security_group_id` alone would validate, and the next subnet would be made without its group.

use std::collections::HashSet;

use super::super::existing::import_finding;
use super::super::sites::Upgraded;
use super::super::structure::{Repetition, varies, with_edits_inside};
use crate::pass::prelude::*;
use crate::state::State;

/// An argument of azurerm 1, and the resource that took its place.
struct Association {
    /// The type that had the argument, less `azurerm_`.
    parent: &'static str,
    argument: &'static str,
    holder: Holder,
    /// The new type is `azurerm_PARENT_KIND_association`.
    kind: &'static str,
    /// Its argument for the id of what is attached.
    attached: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    /// One id, directly in the resource.
    Resource,
    /// A list of ids in an `ip_configuration` block, which the association names.
    Configuration,
    /// A list of ids in an `ip_configuration` block, where the association now covers the whole network interface.
    AnyConfiguration,
}

const fn row(parent: &'static str, holder: Holder, [argument, kind, attached]: [&'static str; 3]) -> Association {
    Association { parent, argument, holder, kind, attached }
}

const SUBNET: &str = "subnet";
const INTERFACE: &str = "network_interface";
const GROUP_ID: &str = "network_security_group_id";
const POOL_ID: &str = "backend_address_pool_id";

const ASSOCIATIONS: &[Association] = &[
    row(SUBNET, Holder::Resource, [GROUP_ID, "network_security_group", GROUP_ID]),
    row(SUBNET, Holder::Resource, ["route_table_id", "route_table", "route_table_id"]),
    row(INTERFACE, Holder::Resource, [GROUP_ID, "security_group", GROUP_ID]),
    row(INTERFACE, Holder::Configuration, ["load_balancer_backend_address_pools_ids", "backend_address_pool", POOL_ID]),
    row(INTERFACE, Holder::Configuration, ["load_balancer_inbound_nat_rules_ids", "nat_rule", "nat_rule_id"]),
    row(
        INTERFACE,
        Holder::Configuration,
        ["application_gateway_backend_address_pools_ids", "application_gateway_backend_address_pool", POOL_ID],
    ),
    row(
        INTERFACE,
        Holder::AnyConfiguration,
        ["application_security_group_ids", "application_security_group", "application_security_group_id"],
    ),
];

impl Association {
    fn resource_type(&self) -> String {
        format!("azurerm_{}_{}_association", self.parent, self.kind)
    }

    fn import_id(&self) -> &'static str {
        match (self.parent, self.holder) {
            (SUBNET, _) => "SUBNET_ID",
            (_, Holder::Configuration) => "'INTERFACE_ID/ipConfigurations/NAME|ATTACHED_ID'",
            _ => "'INTERFACE_ID|ATTACHED_ID'",
        }
    }

    /// The arguments that a subnet or an interface sets. Those in a `dynamic` block get the schema's finding.
    fn arguments<'a>(&self, parent: Block<'a>) -> Vec<Node<'a>> {
        match self.holder {
            Holder::Resource => parent.item(self.argument).into_iter().collect(),
            _ => {
                let configurations = parent.items().filter(|item| item.is_named("ip_configuration"));
                configurations.filter_map(|configuration| configuration.item(self.argument)).collect()
            }
        }
    }
}

/// The import id of an association that a plan would create with these arguments, if the state has that attachment.
pub(crate) fn id_of_association<'v>(
    kind: &str,
    argument: impl Fn(&str) -> Option<&'v str>,
    state: &State,
) -> Option<String> {
    let association = ASSOCIATIONS.iter().find(|association| association.resource_type() == kind)?;
    let (parent, attached) = (argument(&format!("{}_id", association.parent))?, argument(association.attached)?);
    let parents =
        state.resources().filter(|resource| resource.kind.strip_prefix("azurerm_") == Some(association.parent));
    let stored = parents
        .flat_map(|resource| &resource.instances)
        .find(|each| each.attributes.id().as_deref() == Some(parent))?;
    stored.attributes.mentions(attached).then_some(())?;
    Some(match (association.parent, association.holder) {
        (SUBNET, _) => parent.to_owned(),
        (_, Holder::Configuration) => {
            format!("{parent}/ipConfigurations/{}|{attached}", argument("ip_configuration_name")?)
        }
        _ => format!("{parent}|{attached}"),
    })
}

pub(super) fn rewrite<'a>(cx: &Context<'_, 'a>, upgraded: &Upgraded<'a>) {
    let kind = upgraded.key.strip_prefix("resource.azurerm_").filter(|_| upgraded.upgrade.target.major >= 2);
    let fitting = || ASSOCIATIONS.iter().filter(|association| Some(association.parent) == kind);
    let Some(parent) = upgraded.block.as_block() else { return };
    let mut written = HashSet::new();
    for association in fitting() {
        for argument in association.arguments(parent) {
            detach(cx, association, parent, argument, &mut written);
        }
    }
    // azurerm 1 needed these entries beside an association resource, or it undid the association.
    let ignored = parent.item("lifecycle").and_then(|lifecycle| lifecycle.argument("ignore_changes"));
    for entry in ignored.filter(|list| list.is(Kind::Tuple)).into_iter().flat_map(Node::children) {
        if fitting().any(|association| entry.text().rsplit('.').next() == Some(association.argument)) {
            cx.propose(Fix::new(AnyDialect, entry, [Edit::remove(entry)]));
        }
    }
}

/// `written` holds the addresses of the associations that this run has added for the parent.
fn detach<'a>(
    cx: &Context<'_, 'a>,
    association: &Association,
    parent: Block<'a>,
    argument: Node<'a>,
    written: &mut HashSet<String>,
) {
    let Some(address @ Address::Resource(parent_kind, name)) = Address::declared_by(parent) else { return };
    let (kind, value) = (association.resource_type(), argument.value());
    let is_associated = cx.module.references(address).iter().any(|reference| {
        Address::around(reference.traversal.node()).and_then(Address::resource_type) == Some(kind.as_str())
    });
    let is_single = association.holder == Holder::Resource;
    let is_unset = value.text() == "null" || (value.is_childless() && (value.is_string() || value.is(Kind::Tuple)));
    if is_unset || (is_associated && is_single) {
        return cx.propose(Fix::new(AnyDialect, argument, [Edit::remove(argument)]));
    }

    let is_plain = !is_associated && cx.is_own(parent) && cx.module.declarations(address).len() == 1;
    let links: Option<Vec<Link>> = match is_single {
        _ if !is_plain => None,
        true => Link::to_id(cx, parent, value).map(|link| vec![link]),
        false if value.is(Kind::Tuple) => value.children().map(|id| Link::to_id(cx, parent, id)).collect(),
        false => Link::to_list(cx, parent, value).map(|link| vec![link]),
    };
    let import = association.import_id();
    let Some(links) = links else {
        let message = format!(
            "azurerm 2: `{}` is gone. Write a `{kind}` for each id, and import it as {import}",
            association.argument
        );
        return cx.propose(Report::new(AnyDialect, argument, message).with_id(association.argument));
    };

    let (mut blocks, mut imports) = (Code::default(), Vec::new());
    for link in links {
        let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name}_{number}") });
        // Another parent's name is kept free for that parent's own association.
        let is_taken = |other: &str| {
            let is_declared = |kind| cx.module.declaration(Address::Resource(kind, other)).is_some();
            is_declared(&kind) || (other != name && is_declared(parent_kind))
        };
        let mut free = names.filter(|name| !is_taken(name));
        let Some(name) = free.find(|name| written.insert(format!("{kind}.{name}"))) else { return };
        let key = if link.repetition.argument.is_some() { "[KEY]" } else { "" };
        imports.push(format!("`terraform import {kind}.{name}{key} {import}`"));
        blocks.push(code![format!("\n\nresource \"{kind}\" \"{name}\" {{\n"), link.body(association, argument), "}"]);
    }
    let edits = [Edit::remove(argument), Edit::insert(parent.tree, parent.end(), blocks)];
    cx.propose(Fix::new(AnyDialect, argument, edits));
    let message = format!(
        "azurerm 2: `{}` is now a resource of its own, written below. Where the attachment exists already, the apply \
         fails until you import it: {}",
        association.argument,
        imports.join(", ")
    );
    cx.propose(Report::new(AnyDialect, parent, message).with_id(import_finding(&kind)));
}

/// What differs between the association resources of one kind.
struct Link {
    repetition: Repetition,
    id: Code,
}

impl Link {
    /// One association for each instance of the parent, or none where the id is `""`.
    fn to_id<'a>(cx: &Context<'_, 'a>, parent: Block<'a>, id: Node<'a>) -> Option<Self> {
        match Self::condition(cx, id) {
            Some((tested, condition)) if parent.item("for_each").is_some() || varies(tested) => {
                Self::to_some_instances(parent.argument("count")?, id, condition)
            }
            other => {
                Some(Self { repetition: Repetition::like(parent.node(), other.map(|(_, own)| own)), id: id.into() })
            }
        }
    }

    /// For an id that only some instances of a counted parent have. The keys are their indexes.
    fn to_some_instances(count: Node<'_>, id: Node<'_>, condition: Code) -> Option<Self> {
        let reads = || id.descendants().filter_map(Node::as_traversal);
        if configuration_varies(id) || reads().any(|read| read.root_name() == Some("index")) {
            return None;
        }
        let indexes = reads().filter(|read| read.is_exactly("count", "index"));
        let edits: Vec<_> = indexes.map(|read| Edit::replace(read, "index")).collect();
        let [id, condition] = [id.span().into(), condition].map(|code| with_edits_inside(code, &edits));
        let argument = code!["for_each = { for index in range(", count, ") : index => ", id, " if ", condition, " }"];
        let repetition =
            Repetition { argument: Some(argument), selector: "[each.key]".into(), substitution: Vec::new() };
        Some(Self { repetition, id: "each.value".into() })
    }

    /// One association for each id of a computed list, and for each instance of a parent that all have the same list.
    fn to_list<'a>(cx: &Context<'_, 'a>, parent: Block<'a>, ids: Node<'a>) -> Option<Self> {
        let list: Code = match cx.value(ids).seen.contains(Kinds::SET) {
            true => Code::call("tolist", ids),
            false => ids.operand(Precedence::Term).into(),
        };
        let length = code!["length(", ids, ")"];
        let (count, selector, id) = match parent.argument("count") {
            _ if parent.item("for_each").is_some() => return None,
            None => (length, String::new(), code![list, "[count.index]"]),
            Some(_) if varies(ids) || configuration_varies(ids) => return None,
            Some(count) => (
                code![count.operand(Precedence::Product), " * ", length],
                format!("[floor(count.index / length({}))]", ids.text()),
                code!["element(", list, ", count.index)"],
            ),
        };
        Some(Self {
            repetition: Repetition { argument: Some(code!["count = ", count]), selector, substitution: Vec::new() },
            id,
        })
    }

    /// For an id that the code shows can be left out: what is tested, and the test that it is there.
    ///
    /// `count` must be known before any id is, so the test of `var.guarded ? azurerm_x.a.id : ""` is `var.guarded`.
    fn condition<'a>(cx: &Context<'_, 'a>, id: Node<'a>) -> Option<(Node<'a>, Code)> {
        let is_nothing = |branch: Node<'a>| branch.text() == "null" || branch.literal().as_deref() == Some("");
        if let Some(choice) = id.unwrapped().as_conditional() {
            let test = choice.condition();
            match choice.branches().map(is_nothing) {
                [false, true] => return Some((test, test.operand(Precedence::Or).into())),
                [true, false] => return Some((test, code!["!", test.operand(Precedence::Unary)])),
                _ => {}
            }
        }
        cx.value(id).has(Traits::EMPTY).then(|| (id, code![id.operand(Precedence::Equality), " != \"\""]))
    }

    fn body(self, association: &Association, argument: Node<'_>) -> Code {
        let parent = argument.top_level();
        let mut body = self.repetition.lines(parent);
        if let Some(address) = Address::declared_by(parent) {
            body.push(format!("{}_id = {address}{}.id\n", association.parent, self.repetition.selector));
        }
        let configuration = argument.owner().filter(|_| association.holder == Holder::Configuration);
        if let Some(name) = configuration.and_then(|configuration| configuration.argument("name")) {
            body.push(code!["ip_configuration_name = ", name, "\n"]);
        }
        code![body, association.attached, " = ", self.id, "\n"]
    }
}

/// Whether the `ip_configuration` around this value has a name of its own in each instance. The association copies that
/// name, so its `count.index` has to be the parent's.
fn configuration_varies(value: Node<'_>) -> bool {
    let configuration = value.ancestors().find(|outer| outer.is(Kind::Block) && outer.is_named("ip_configuration"));
    configuration.and_then(|configuration| configuration.argument("name")).is_some_and(varies)
}

#[cfg(test)]
mod tests {
    use super::super::testing::Upgrading;

    const GROUP: &str = "azurerm_subnet_network_security_group_association";

    fn upgrading(text: &str) -> Upgrading {
        Upgrading::new("azurerm", 1, 4, text)
    }

    fn block(kind: &str, name: &str, lines: &str) -> String {
        let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("  {line}\n") };
        format!("resource \"{kind}\" \"{name}\" {{\n{}}}\n", lines.lines().map(indented).collect::<String>())
    }

    fn subnet(lines: &str) -> String {
        block("azurerm_subnet", "web", lines)
    }

    fn interface(top: &str, configuration: &str) -> String {
        block(
            "azurerm_network_interface",
            "web",
            &format!("{top}ip_configuration {{\n  name = \"main\"\n{configuration}}}"),
        )
    }

    #[test]
    fn another_type_keeps_its_argument() {
        let text = block(GROUP, "web", "network_security_group_id = local.group");
        upgrading(&text).gives(&text);
    }

    #[test]
    fn an_id_that_is_empty_for_only_some_keys_is_reported() {
        let text = subnet("for_each = local.tiers\n\nroute_table_id = each.value ? local.table : \"\"");
        upgrading(&text).reporting("Write a `azurerm_subnet_route_table_association`").gives(&text);
    }

    #[test]
    fn a_list_that_differs_between_interfaces_is_reported() {
        let text = interface("count = 2\n", "\n  load_balancer_inbound_nat_rules_ids = local.rules[count.index]\n");
        upgrading(&text).reporting("for each id").gives(&text);
    }

    #[test]
    fn only_the_instances_that_have_an_id_get_an_association() {
        let old = subnet("count = 2\n\nroute_table_id = count.index == 0 ? local.table : \"\"");
        let lines = "for_each = { for index in range(2) : index => index == 0 ? local.table : \"\" if index == 0 }\n\n\
                     subnet_id      = azurerm_subnet.web[each.key].id\nroute_table_id = each.value";
        let association = block("azurerm_subnet_route_table_association", "web", lines);
        upgrading(&old).reporting("import it").gives(&[subnet("count = 2"), association].join("\n"));
    }

    #[test]
    fn each_counted_interface_gets_an_association_for_each_id_of_a_list() {
        let old = interface("count = 2\n", "\n  load_balancer_inbound_nat_rules_ids = local.rules\n");
        let lines = "count = 2 * length(local.rules)\n\n\
                     network_interface_id  = azurerm_network_interface.web[floor(count.index / length(local.rules))].id\n\
                     ip_configuration_name = \"main\"\n\
                     nat_rule_id           = element(local.rules, count.index)";
        let association = block("azurerm_network_interface_nat_rule_association", "web", lines);
        upgrading(&old).reporting("import it").gives(&[interface("count = 2\n", ""), association].join("\n"));
    }

    #[test]
    fn an_empty_id_needs_no_association() {
        upgrading(&subnet("name = \"web\"\n\nroute_table_id = \"\"")).gives(&subnet("name = \"web\""));
    }

    #[test]
    fn an_association_that_exists_is_not_written_twice() {
        let existing = block(GROUP, "own", "subnet_id = azurerm_subnet.web.id");
        let lifecycle = |entries| format!("lifecycle {{\n  ignore_changes = [{entries}]\n}}");
        let old = subnet(&format!("network_security_group_id = local.group\n\n{}", lifecycle("name, route_table_id")));
        upgrading(&(old + &existing)).gives(&(subnet(&lifecycle("name")) + &existing));
    }

    #[test]
    fn a_security_group_becomes_an_association_with_the_same_provider_and_instances() {
        let meta = "provider = azurerm\ncount    = local.zones";
        let ids = "subnet_id                 = azurerm_subnet.web[count.index].id\n\
                   network_security_group_id = local.groups[count.index]";
        upgrading(&subnet(&format!("{meta}\n\nnetwork_security_group_id = local.groups[count.index]")))
            .reporting(&format!("terraform import {GROUP}.web[KEY] SUBNET_ID"))
            .gives(&format!("{}\n{}", subnet(meta), block(GROUP, "web", &format!("{meta}\n\n{ids}"))));
    }

    #[test]
    fn an_optional_id_is_counted_by_its_condition() {
        let table = "route_table_id = local.routed ? local.table : \"\"";
        let association = format!("count = local.routed ? 1 : 0\n\nsubnet_id      = azurerm_subnet.web.id\n{table}");
        upgrading(&subnet(&format!("name = \"web\"\n\n{table}"))).reporting("import it").gives(&format!(
            "{}\n{}",
            subnet("name = \"web\""),
            block("azurerm_subnet_route_table_association", "web", &association)
        ));
    }

    #[test]
    fn each_pool_of_a_list_gets_an_association() {
        let association = |name, pool| {
            let lines = format!(
                "network_interface_id    = azurerm_network_interface.web.id\n\
                 ip_configuration_name   = \"main\"\n\
                 backend_address_pool_id = {pool}"
            );
            block("azurerm_network_interface_backend_address_pool_association", name, &lines)
        };
        upgrading(&interface("", "\n  load_balancer_backend_address_pools_ids = [local.a, local.b]\n"))
            .reporting("association.web_2 'INTERFACE_ID/ipConfigurations/NAME|ATTACHED_ID'")
            .gives(&[interface("", ""), association("web", "local.a"), association("web_2", "local.b")].join("\n"));
    }
}
