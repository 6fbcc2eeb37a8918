//! Replaces a `template_file` data source with a local that calls `templatefile()`.

mod body;
mod inline;
mod old_language;
mod readers;

use std::cell::OnceCell;

use crate::StateAction;
use crate::pass::Alteration;
use crate::rules::prelude::*;
use crate::rules::shared::raw_reads::RawReads;
use rustc_hash::FxHashSet;

pub(crate) const PASS: Pass = Pass {
    name: "templatefile",
    scope: Scope::Tidying,
    run,
    explanation: "Replaces a `template_file` data source with a local that calls `templatefile()`.

Its `vars` were all strings, and stay so where the template can tell. A count becomes a `for`, an inline
template becomes one string, and `depends_on` moves to the resources that read the result. A template
whose text is only known at run time has to stay, which on target 1 gets a finding: the provider is
archived, and has no build for newer platforms.

A variable that only a branch reads, and that `vars` lacks, is given as null. A template for the provider 1.x,
in which `%{` was plain text and `$$` was `$`, is respelled if it interpolates only names, lies in the module's
folder and is not also read as it stands. Any other such template gets a finding on every target.",
    example: r#"
data "template_file" "boot" {
  template = "${file("${path.module}/boot.tpl")}"

  vars {
    region = "eu-west-1"
  }
}

output "user_data" {
  value = "${data.template_file.boot.rendered}"
}
--- boot.tpl
export REGION=${region}
"#,
};

/// Why a data source has to stay.
type Obstacle = &'static str;

/// The files whose bytes are used as they are, once a template has needed to know.
type FilesReadRaw = OnceCell<RawReads>;

/// All that changes when one data source becomes a local.
#[derive(Default)]
struct Conversion {
    edits: Vec<Edit>,
    /// New texts for its template files.
    files: Vec<Alteration>,
    /// A template was written for the provider 1.x, so the data source cannot simply stay either.
    is_respelled: bool,
}

fn run(cx: &Context<'_, '_>) {
    let mut names = FxHashSet::default();
    let mut dependencies = readers::Dependencies::default();
    let (mut removed, read_raw) = (Vec::new(), FilesReadRaw::new());
    for data in cx.module.blocks(BlockKind::Data).map(Node::from) {
        let Some(address @ Address::Data("template_file", name)) = Address::declared_by(data) else { continue };
        // On standard input, the files that read the data source may be missing, and could not be changed with it.
        if cx.module.declaration(address) != Some(data)
            || (cx.is_fragment() && cx.module.references(address).is_empty())
        {
            continue;
        }
        let is_free = cx.module.declaration(Address::Local(name)).is_none() && !names.contains(name);
        let is_taken =
            |name: &str| names.contains(name) || cx.module.declaration(Address::Data("template_file", name)).is_some();
        let local =
            if is_free { name.to_owned() } else { cx.module.free_local_name(&format!("{name}_template"), is_taken) };
        match convert(cx, data, address, &local, &read_raw, &mut dependencies) {
            Ok(Conversion { edits, files, .. }) => {
                files
                    .into_iter()
                    .for_each(|alteration| cx.propose(Fix { applies: AnyDialect, origin: data, alteration }));
                cx.propose(Fix::new(AnyDialect, data, edits));
                names.insert(local);
                removed.push(address);
            }
            Err(obstacle) if cx.target >= Target::V1 || [body::OLD_LANGUAGE, body::UNSEEN].contains(&obstacle) => {
                let message =
                    format!("this `template_file` was kept because {obstacle}; move it to `templatefile()` by hand");
                cx.propose(Report::new(AnyDialect, data, message));
            }
            Err(_) => {}
        }
    }
    dependencies.propose(cx);
    if cx.target >= Target::V1 && !removed.is_empty() {
        let message =
            "if the template provider can no longer be installed, run with the release that last wrote the state";
        let steps = cx.state_steps(|instance| StateAction::Remove {
            addresses: removed.iter().map(|address| instance.state_address(*address)).collect(),
        });
        cx.propose(Notice::new(message).with_steps(steps));
    }
}

fn convert<'a>(
    cx: &Context<'_, 'a>,
    data: Node<'a>,
    address: Address<'a>,
    local: &str,
    read_raw: &FilesReadRaw,
    dependencies: &mut readers::Dependencies<'a>,
) -> Result<Conversion, Obstacle> {
    if cx.module.declarations(address).len() > 1 || cx.model.file_of(data).is_json {
        return Err("it is overridden, or written in JSON");
    }
    if data.as_block().is_some_and(|block| block.labels().len() > 2) || !strings::is_identifier(local) {
        return Err("its name is not valid");
    }
    let is_known = |item: Node<'_>| {
        matches!(item.name(), "template" | "filename" | "vars" | "count" | "for_each" | "depends_on" | "provider")
    };
    if !data.items().all(is_known) {
        return Err("it has arguments that a local cannot");
    }
    let mut conversion = Conversion { edits: readers::follow(cx, address, local)?, ..Conversion::default() };
    let (opening, closing) = repetition(data, &mut conversion.edits);
    let rendered = body::rendered(cx, data, read_raw, &mut conversion)
        .and_then(|rendered| dependencies.take_over(cx, data, address).map(|()| rendered))
        .map_err(|obstacle| if conversion.is_respelled { body::OLD_LANGUAGE } else { obstacle })?;
    conversion
        .edits
        .insert(0, Edit::replace(data, code!["locals {\n", local, " = ", opening, rendered, closing, "\n}"]));
    Ok(conversion)
}

/// What goes before and after the rendered text in place of `count` or `for_each`: `[for index in range(2) : ` and `]`.
fn repetition(data: Node<'_>, edits: &mut Vec<Edit>) -> (Code, &'static str) {
    let traversals = || data.descendants().filter_map(Node::as_traversal);
    let free = |name: &str| {
        let is_used = traversals().any(|traversal| traversal.root_name() == Some(name));
        if is_used { format!("template_{name}") } else { name.to_owned() }
    };
    let mut rename = |root, attribute, name: &str| {
        let steps =
            traversals().filter(|traversal| traversal.starts_with(root, attribute)).filter_map(Traversal::first_step);
        edits.extend(steps.map(|step| Edit::span(step.tree, step.span_through(), name)));
    };
    if let Some(count) = data.argument("count") {
        let index = free("index");
        rename("count", "index", &index);
        (code!["[for ", index, " in range(", count, ") : "], "]")
    } else if let Some(collection) = data.argument("for_each") {
        let (key, value) = (free("key"), free("value"));
        rename("each", "key", &key);
        rename("each", "value", &value);
        (code![format!("{{ for {key}, {value} in "), collection.operand(Precedence::Or), format!(" : {key} => ")], " }")
    } else {
        (Code::default(), "")
    }
}

#[cfg(test)]
mod tests;
