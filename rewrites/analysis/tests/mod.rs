//! Tests of the analysis alone, with no rule and no engine.

mod dialects;
mod routes;
mod types;
mod uses;
mod values;

use super::{Analysis, Brackets, Dialect, DialectFacts};
use crate::api::files::split_example;
use crate::model::{Address, File, Model, Outline, Role};
use crate::syntax::{self, Grammar, Node};

/// Analyses `main.tf`. A line `--- NAME` starts another file. `child/` holds the module that `source = "./child"` calls,
/// or else a second root. Every module is taken to have the one dialect.
fn analyse<T>(dialect: Dialect, text: &str, ask: impl for<'a> FnOnce(&Analysis<'a>) -> T) -> T {
    let read = |(document, (path, text)): (usize, (std::path::PathBuf, String))| {
        let role = match path.file_name().and_then(|name| name.to_str()) {
            Some("terraform.tfvars") => Role::AutomaticValues,
            Some("override.tf") => Role::Override,
            _ => Role::Primary,
        };
        let mut tree = syntax::read(text, role.format(), Grammar::Modern).expect("the test's text parses");
        tree.document = document;
        ([usize::from(path.starts_with("/child"))], path, role, tree)
    };
    let mut documents: Vec<_> = split_example(text).into_iter().enumerate().map(read).collect();
    documents.sort_by_key(|(_, _, role, _)| *role);
    let mut outlines = vec![Outline { folder: "/".into(), ..Outline::default() }];
    if documents.iter().any(|(owners, ..)| *owners == [1]) {
        outlines[0].sources.insert("child".into(), 1);
        outlines.push(Outline { folder: "/child".into(), ..Outline::default() });
    }
    let modules = outlines.iter().enumerate().map(|(id, outline)| {
        let own = documents.iter().filter(|(owners, ..)| *owners == [id]);
        let files = own.map(|(owners, path, role, tree)| File {
            root: tree.root(id),
            path,
            role: *role,
            is_json: false,
            is_locked: false,
            owners,
        });
        (outline, files.collect())
    });
    let (facts, schemas) = (DialectFacts { dialect, ..DialectFacts::default() }, Default::default());
    ask(&Analysis::new(Model::new(modules), vec![&facts; outlines.len()], &schemas, Brackets::Splice, true))
}

/// The declaration of the local or the variable `x`, in whichever module has it.
fn x<'a>(analysis: &Analysis<'a>) -> Node<'a> {
    let in_any_module = |address| analysis.model.modules.iter().find_map(|module| module.declaration(address));
    in_any_module(Address::Local("x")).or(in_any_module(Address::Variable("x"))).expect("the test declares x")
}
