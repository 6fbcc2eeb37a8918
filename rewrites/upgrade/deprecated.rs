//! Reports whatever is still deprecated once `--modernize` has run, so that each warning that is left has a finding.

use super::reads::{self, Read};
use super::sites::{Site, Upgraded, upgraded_blocks};
use crate::analysis::member_name;
use crate::pass::prelude::*;
use crate::recipes::{Operation, Recipe};
use crate::schema::BlockSchema;

pub(crate) const PASS: Pass = Pass {
    name: "deprecated",
    scope: Scope::Any,
    run,
    explanation: "With `--modernize`, reports what is deprecated and has no rewrite that is safe in one step.

It compares the result with the schema of the chosen release: types, arguments, blocks and references. Where
tflift knows the safe steps, the finding gives them.",
    example: r#"
# With --providers latest --modernize
resource "aws_s3_bucket_object" "terms" {
  bucket = "shop-site"
  key    = "terms.html"
  source = "terms.html"
}
"#,
};

const LOCK_TABLE: &str = "`dynamodb_table` is deprecated, and replacing it in one step lets two runs hold different locks. \
    First add `use_lockfile = true` beside it, which needs Terraform 1.10 and the right to put and delete KEY.tflock, and \
    run `terraform init -reconfigure`. Once every user and pipeline has that, remove the table in the same way";

fn run(cx: &Context<'_, '_>) {
    if !cx.options.modernize || !cx.upgrades_providers() {
        return;
    }
    for table in lock_tables(cx) {
        cx.propose(Report::new(AnyDialect, table, LOCK_TABLE).with_id("lock-table"));
    }
    for upgraded in upgraded_blocks(cx) {
        let check = Check { cx, upgraded: &upgraded };
        match upgraded.upgrade.target.get(&upgraded.key) {
            Some(schema) if schema.deprecated => check.report(upgraded.block, &[]),
            Some(schema) => {
                check.block(upgraded.top(), schema, &mut Vec::new());
                reads::of_block(cx, upgraded.block)
                    .into_iter()
                    .for_each(|read| check.read(read, schema, &mut Vec::new()));
            }
            None => {}
        }
    }
}

/// In an s3 backend, and in the settings of a remote state that reads one.
fn lock_tables<'a>(cx: &Context<'_, 'a>) -> Vec<Node<'a>> {
    let backends = cx.module.blocks(BlockKind::Terraform).filter_map(|settings| settings.item("backend"));
    let own = backends.filter(|backend| backend.first_label() == Some("s3"));
    let readers = cx.module.blocks(BlockKind::Data).filter(|data| data.first_label() == Some("terraform_remote_state"));
    own.chain(readers.filter_map(|data| data.item("config")))
        .filter_map(|holder| holder.item("dynamodb_table"))
        .collect()
}

struct Check<'k, 'c, 'a> {
    cx: &'k Context<'c, 'a>,
    upgraded: &'k Upgraded<'a>,
}

impl<'a> Check<'_, '_, 'a> {
    fn block(&self, site: Site<'a>, schema: &'static BlockSchema, path: &mut Vec<&'a str>) {
        for item in site.braces.items() {
            path.push(member_name(item));
            match schema.get(member_name(item)).map(|member| (member.deprecated, member.ty.object())) {
                Some((true, _)) if !item.value().is(Kind::Null) => self.report(item, path),
                Some((false, Some(inner))) => {
                    Site::inside(item).into_iter().for_each(|site| self.block(site, inner, path))
                }
                _ => {}
            }
            path.pop();
        }
    }

    fn read(&self, read: Read<'a>, schema: &'static BlockSchema, path: &mut Vec<&'a str>) {
        let Some(member) = schema.get(read.name) else { return };
        path.push(read.name);
        match member.ty.object() {
            _ if member.deprecated => self.report(read.node, path),
            Some(inner) => {
                read.inner(self.cx, member.ty.element().is_some()).for_each(|own| self.read(own, inner, path))
            }
            None => {}
        }
        path.pop();
    }

    /// An empty path stands for the type itself.
    fn report(&self, origin: Node<'a>, path: &[&str]) {
        let Upgraded { upgrade, .. } = self.upgraded;
        let recipes =
            || self.upgraded.for_the_target().filter(|recipe| recipe.is_deprecation && is_about(recipe, path));
        let advice = match recipes().find(|recipe| self.upgraded.is_too_new(recipe)) {
            Some(recipe) => format!("Let the pin allow {}, and run tflift again.", recipe.release()),
            None => recipes().find_map(|recipe| recipe.message.clone()).unwrap_or_else(|| {
                "`terraform validate` says what takes its place. Check in the plan that the change replaces nothing.".into()
            }),
        };
        let (name, id) = (self.upgraded.type_name(), path.join("."));
        let what = if path.is_empty() { name.clone() } else { format!("`{id}` of {name}") };
        let message = format!("{} {} deprecates {what}. {advice}", upgrade.provider, upgrade.target.major);
        self.cx.propose(Report::new(AnyDialect, origin, message).with_id(if path.is_empty() { name } else { id }));
    }
}

fn is_about(recipe: &Recipe, path: &[&str]) -> bool {
    match recipe.operation {
        Operation::Report { .. } => false,
        Operation::Advice { name: None } | Operation::ReplaceType { .. } => path.is_empty(),
        _ => recipe.subjects().into_iter().any(|subject| recipe.path_to(subject) == path),
    }
}
