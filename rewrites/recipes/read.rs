//! Reads a file of recipes.

use hcl_edit::Span;
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Body, Structure};
use rustc_hash::FxHashSet;

use super::names::{self, OF_BLOCK};
use super::{Filling, Level, Operation, Parts, Recipe, Reshape, Split, StateChange, Subject, Written};
use crate::recipes::terms::{Form, Term};

type Result<T> = std::result::Result<T, String>;
type Path = Vec<String>;

/// `name` is `PROVIDER-MAJOR`, with any topic after it; the topic `deprecated` is for `--modernize`.
/// `ids` holds those that the provider's other files have taken.
pub(crate) fn file(name: &str, text: &str, ids: &mut FxHashSet<String>) -> Result<Vec<Recipe>> {
    let major = name.split('-').nth(1).and_then(|major| major.parse().ok()).ok_or("name it PROVIDER-MAJOR.hcl")?;
    let body = hcl_edit::parser::parse_body(text).map_err(|error| error.to_string())?;
    let (is_deprecation, mut all) = (name.split('-').nth(2) == Some("deprecated"), Vec::new());
    for structure in body {
        let start = structure.span().map_or(0, |span| span.start);
        let read = structure.into_block().map_err(|_| "a recipe is a block".to_owned());
        let read = read.and_then(|block| recipes(major, is_deprecation, block, ids));
        all.extend(read.map_err(|error| format!("line {}: {error}", text[..start].matches('\n').count() + 1))?);
    }
    Ok(all)
}

/// One recipe for each type and each argument that the block names.
fn recipes(major: u32, is_deprecation: bool, block: Block, ids: &mut FxHashSet<String>) -> Result<Vec<Recipe>> {
    let (kind, mut settings) = (block.ident.as_str(), Settings(block.body));
    let is_code = |id: &String| id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    let id = settings.text("id")?.filter(is_code).ok_or("`id` must be a name such as \"eip-vpc\"")?;
    if !ids.insert(id.clone()) {
        return Err(format!("another recipe has the id \"{id}\""));
    }
    #[cfg_attr(not(test), expect(unused_variables))]
    let source = settings.text("source")?.ok_or("`source` must name the guide or changelog entry")?;
    let places = settings.list("in", &[])?.map_or(Ok(vec![Path::new()]), |places| {
        places.into_iter().map(|place| Ok(path(&text(place, "in")?))).collect::<Result<_>>()
    })?;
    let in_conditions = [OF_BLOCK, &["provider"]].concat();
    let (when, unless) = (settings.term("when", &in_conditions)?, settings.term("unless", &in_conditions)?);
    let message = settings.text("message")?;
    let afterwards = if matches!(kind, "reshape" | "split") { settings.text("afterwards")? } else { None };
    let until = settings.term("until", &[])?.and_then(|major| major.as_number()).map(|major| major as u32);
    let since = settings.text("since")?.map(|text| minor_release(&text, major)).transpose()?;
    let operations = operations(kind, &mut settings)?;
    if let Some(unread) = settings.0.iter().next() {
        let name = unread.as_attribute().map_or("a block", |attribute| attribute.key.as_str());
        return Err(format!("`{kind}` does not take `{name}`"));
    }
    if block.labels.is_empty() || operations.is_empty() {
        return Err("it names no type, or no argument".into());
    }
    if matches!(kind, "report" | "harmless" | "advice") && message.is_none() {
        return Err(format!("`{kind}` needs a `message`"));
    }
    if (when.is_some() || unless.is_some()) && operations.iter().any(|(nested, _)| !nested.is_empty()) {
        return Err("with `when`, name the nested block with `in`".into());
    }
    let mut all = Vec::new();
    for label in block.labels.iter().map(|label| label.as_str()) {
        let is_key = label == "provider" || label.starts_with("data.");
        let key = if is_key { label.to_owned() } else { format!("resource.{label}") };
        for inside in &places {
            all.extend(operations.iter().cloned().map(|(nested, operation)| Recipe {
                id: id.clone(),
                major,
                is_deprecation,
                since,
                key: key.clone(),
                inside: [inside.clone(), nested].concat(),
                when: when.clone(),
                unless: unless.clone(),
                until,
                message: message.clone(),
                afterwards: afterwards.clone(),
                operation,
                #[cfg(test)]
                source: source.clone(),
            }));
        }
    }
    Ok(all)
}

/// A release such as `5.25`, of `major` or of the major release before it.
fn minor_release(text: &str, major: u32) -> Result<[u32; 3]> {
    let numbers = text.split_once('.').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?, 0]));
    let is_near = |[own, ..]: &[u32; 3]| *own == major || own + 1 == major;
    numbers.filter(is_near).ok_or(format!("`since` must be a release such as \"{major}.1\""))
}

/// Each operation comes with the blocks that its argument's name leads through, as `a` in `"a.b"`.
fn operations(kind: &str, settings: &mut Settings) -> Result<Vec<(Path, Operation)>> {
    let each = |names: Vec<String>, operation: &dyn Fn(String) -> Operation| {
        let split = |name: &String| {
            let mut nested = path(name);
            let last = nested.pop().unwrap_or_default();
            (nested, operation(last))
        };
        names.iter().map(split).collect::<Vec<_>>()
    };
    Ok(match kind {
        "rename" => renames(settings)?.into_iter().map(|rename| (Path::new(), rename)).collect(),
        "drop" => each(settings.names("argument")?, &|name| Operation::Drop { name }),
        "ignore" => each(settings.names("argument")?, &|name| Operation::Ignore { name }),
        "advice" => match &settings.names("argument")?[..] {
            [] => vec![(Path::new(), Operation::Advice { name: None })],
            names => each(names.into(), &|name| Operation::Advice { name: Some(name) }),
        },
        "harmless" => {
            let meanings = [("as-it-was", Filling::AsItWas), ("state-only", Filling::StateOnly)];
            let when_filled = settings.choice("when_filled", &meanings)?.ok_or("`when_filled` is missing")?;
            each(settings.names("argument")?, &|name| Operation::Harmless { name, when_filled })
        }
        "respell" => {
            let (names, proper) = (settings.names("argument")?, settings.names("spelling")?);
            let (ignores_case, mut spellings) = (!proper.is_empty(), settings.pairs("map")?);
            spellings.extend(proper.into_iter().map(|word| (word.to_lowercase(), Term::Text(word))));
            if spellings.is_empty() {
                return Err("`respell` takes `map` or `spellings`".into());
            }
            each(names, &|name| Operation::MapValues { name, spellings: spellings.clone(), ignores_case })
        }
        "convert" => {
            let to = settings.term("value", &[OF_BLOCK, &["it"]].concat())?.ok_or("`value` is missing")?;
            each(settings.names("argument")?, &|name| Operation::Convert { name, to: to.clone() })
        }
        "unset" => {
            let values = settings.list("unset_by", &[])?.unwrap_or_else(|| vec![Term::Text(String::new())]);
            each(settings.names("argument")?, &|name| Operation::Unset { name, values: values.clone() })
        }
        "default" => match settings.term("value", OF_BLOCK)? {
            None => each(settings.names("block")?, &|name| Operation::Default { name, value: None }),
            value => each(settings.names("argument")?, &|name| Operation::Default { name, value: value.clone() }),
        },
        "reshape" => vec![(Path::new(), Operation::Reshape(reshape(settings, OF_BLOCK)?))],
        "split" => vec![(Path::new(), Operation::Reshape(split(settings)?))],
        "reference" => {
            let read = settings.term("read", &["new", "top"])?.ok_or("`read` is missing")?;
            let same_in = settings.list("same_in", &["it"])?.unwrap_or_default();
            let only_indexed = settings.choice("only", &[("indexed", true)])?.unwrap_or(false);
            let keep = |name| Operation::Reference { name, read: read.clone(), same_in: same_in.clone(), only_indexed };
            each(settings.names("attribute")?, &keep)
        }
        "replace_type" => {
            let to = settings.text("new_type")?.ok_or("`new_type` is missing")?.trim_start_matches("data.").to_owned();
            let import = StateChange::Import(settings.term("import_id", OF_BLOCK)?);
            let state = settings.choice("state", &[("moved", StateChange::Moved), ("import", import)])?;
            vec![(
                Path::new(),
                Operation::ReplaceType { to, state: state.unwrap_or(StateChange::None), take: settings.names("take")? },
            )]
        }
        "report" => {
            let levels = [("note", Level::Note), ("finding", Level::Finding), ("replaces", Level::Replaces)];
            let level = settings.choice("level", &levels)?.unwrap_or(Level::Finding);
            let same_in = settings.list("same_in", &["it"])?.unwrap_or_default();
            let report = |subject| Operation::Report { subject, level, same_in: same_in.clone() };
            let mut all = each(settings.names("argument")?, &|name| report(Subject::Argument(name)));
            all.extend(each(settings.names("attribute")?, &|name| report(Subject::Attribute(name))));
            if all.is_empty() { vec![(Path::new(), report(Subject::Block))] } else { all }
        }
        _ => return Err(format!("`{kind}` is no operation")),
    })
}

fn renames(settings: &mut Settings) -> Result<Vec<Operation>> {
    let pairs = settings.text_pairs("names")?;
    if pairs.iter().any(|(from, to)| from.contains('.') || to.contains('.')) {
        return Err("a rename stays within one block: name that block with `in`, or use `reshape`".into());
    }
    let (value, read) = (settings.term("value", &[OF_BLOCK, &["it"]].concat())?, settings.term("read", &["it"])?);
    Ok(pairs
        .into_iter()
        .map(|(from, to)| Operation::Rename { from, to, value: value.clone(), read: read.clone() })
        .collect())
}

/// `names` are those that the templates in `write` may use.
fn reshape(settings: &mut Settings, names: &[&str]) -> Result<Reshape> {
    let take = settings.names("take")?.iter().map(|name| path(name)).collect();
    let write = written(&settings.0.remove_blocks("write").pop().ok_or("`write` is missing")?.body, names)?;
    let mut moves = Vec::new();
    find_moves(&write, &[], &mut moves);
    let ignored_moves = settings.text_pairs("ignored_as")?.iter().map(|(from, to)| (path(from), path(to))).collect();
    Ok(Reshape { take, write, moves, ignored_moves, split: None })
}

fn split(settings: &mut Settings) -> Result<Reshape> {
    let with_new = [OF_BLOCK, &["new"]].concat();
    let Reshape { take, write, .. } = reshape(settings, &with_new)?;
    let split = Split {
        to: settings.text("new_type")?.ok_or("`new_type` is missing")?,
        write,
        exists: settings.term("exists", OF_BLOCK)?,
        import_id: settings.term("import_id", &with_new)?.ok_or("`import_id` is missing")?,
        attributes: settings.names("attribute")?,
        ignores: settings.list("ignores", OF_BLOCK)?.unwrap_or_default(),
        needed_by: settings.names("needed_by")?,
        parts: settings.0.remove_blocks("parts").pop().map(|block| parts(Settings(block.body))).transpose()?,
    };
    let left = settings.0.remove_blocks("leave").pop().map_or(Ok(Vec::new()), |left| written(&left.body, OF_BLOCK))?;
    Ok(Reshape { take, write: left, moves: Vec::new(), ignored_moves: Vec::new(), split: Some(split) })
}

fn parts(mut settings: Settings) -> Result<Parts> {
    let parts = Parts {
        to: settings.text("new_type")?.ok_or("`new_type` is missing")?,
        key: settings.text("key")?.ok_or("`key` is missing")?,
        write: reshape(&mut settings, &[OF_BLOCK, &["new", "it"]].concat())?.write,
        import_id: settings.term("import_id", &["part"])?.ok_or("`import_id` is missing")?,
    };
    settings.0.is_empty().then_some(parts).ok_or("`parts` takes `new_type`, `key`, `write` and `import_id`".into())
}

fn written(body: &Body, names: &[&str]) -> Result<Vec<Written>> {
    let item = |structure: &Structure| match structure {
        Structure::Attribute(attribute) => {
            Ok(Written::Argument { name: attribute.key.as_str().into(), value: template(&attribute.value, names)? })
        }
        Structure::Block(block) if block.ident.as_str() == "dynamic" => {
            let name = block.labels.first().ok_or("a dynamic block needs a label")?.as_str().to_owned();
            let setting = |name| block.body.get_attribute(name).map(|attribute| &attribute.value);
            let iterator = setting("iterator").and_then(Expression::as_variable).map_or(&*name, |name| name.as_str());
            let for_each = template(setting("for_each").ok_or("a dynamic block needs `for_each`")?, names)?;
            let content = block.body.get_blocks("content").next().ok_or("a dynamic block needs `content`")?;
            let items = written(&content.body, &[names, &[iterator]].concat())?;
            Ok(Written::Dynamic { iterator: iterator.to_owned(), name, for_each, items })
        }
        Structure::Block(block) => {
            Ok(Written::Block { name: block.ident.as_str().into(), items: written(&block.body, names)? })
        }
    };
    body.iter().map(item).collect()
}

fn template(expression: &Expression, names: &[&str]) -> Result<Term<'static>> {
    let term = Term::read(expression)?;
    names::check(&term, names)?;
    Ok(term)
}

fn find_moves(items: &[Written], inside: &[String], moves: &mut Vec<(Path, Path)>) {
    for item in items {
        let to = |name: &String| [inside, std::slice::from_ref(name)].concat();
        match item {
            Written::Argument { name, value } => moves.extend(value.path_from("old").map(|from| (from, to(name)))),
            Written::Block { name, items } => find_moves(items, &to(name), moves),
            Written::Dynamic { .. } => {}
        }
    }
}

fn path(dotted: &str) -> Path {
    dotted.split('.').map(Into::into).collect()
}

/// A recipe's settings. Reading one removes it, so that what is left is a mistake.
struct Settings(Body);

impl Settings {
    /// `names` are those that the setting's template may use.
    fn term(&mut self, name: &str, names: &[&str]) -> Result<Option<Term<'static>>> {
        self.0.remove_attribute(name).map(|attribute| template(&attribute.value, names)).transpose()
    }

    fn text(&mut self, name: &str) -> Result<Option<String>> {
        self.term(name, &[])?.map(|term| text(term, name)).transpose()
    }

    /// A single value counts as a list of one.
    fn list(&mut self, name: &str, names: &[&str]) -> Result<Option<Vec<Term<'static>>>> {
        Ok(self.term(name, names)?.map(|term| match term {
            Term::Compound(Form::List, elements) => elements,
            one => vec![one],
        }))
    }

    /// The names under `argument` or `arguments`, and likewise for other words.
    fn names(&mut self, singular: &str) -> Result<Vec<String>> {
        let both = [self.list(singular, &[])?, self.list(&format!("{singular}s"), &[])?];
        both.into_iter().flatten().flatten().map(|term| text(term, singular)).collect()
    }

    fn pairs(&mut self, name: &str) -> Result<Vec<(String, Term<'static>)>> {
        match self.term(name, &[])? {
            None => Ok(Vec::new()),
            Some(Term::Compound(Form::Map, parts)) => {
                parts.chunks(2).map(|pair| Ok((text(pair[0].clone(), name)?, pair[1].clone()))).collect()
            }
            Some(_) => Err(format!("`{name}` must be a map")),
        }
    }

    fn text_pairs(&mut self, name: &str) -> Result<Vec<(String, String)>> {
        self.pairs(name)?.into_iter().map(|(key, value)| Ok((key, text(value, name)?))).collect()
    }

    fn choice<T: Clone>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let pick = |word: String| {
            let found = choices.iter().find(|(choice, _)| *choice == word);
            found.map(|(_, value)| value.clone()).ok_or(format!("`{name}` cannot be \"{word}\""))
        };
        self.text(name)?.map(pick).transpose()
    }
}

fn text(term: Term<'_>, setting: &str) -> Result<String> {
    match term {
        Term::Text(text) => Ok(text),
        _ => Err(format!("`{setting}` must be plain text")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(kind: &str, settings: &str) -> String {
        format!("{kind} \"shop_cart\" {{\nid = \"cart-tax\"\nsource = \"guide\"\n{settings}\n}}\n")
    }

    fn error(text: &str) -> String {
        file("shop-2", text, &mut FxHashSet::default()).err().expect("the recipe is wrong")
    }

    #[test]
    fn a_misspelled_setting_is_refused_with_its_line() {
        let text = format!("\n{}", recipe("drop", "argument = \"tax\"\nwhem = true"));
        assert_eq!(error(&text), "line 2: `drop` does not take `whem`");
    }

    #[test]
    fn a_recipe_must_say_what_it_rests_on() {
        assert!(error(&recipe("drop", "argument = \"tax\"").replace("source = \"guide\"", "")).contains("`source`"));
    }

    #[test]
    fn an_id_is_a_plain_name_that_no_other_recipe_has() {
        let text = recipe("drop", "argument = \"tax\"");
        assert!(error(&text.replace("cart-tax", "cart: tax")).contains("`id`"));
        assert_eq!(error(&text.repeat(2)), "line 6: another recipe has the id \"cart-tax\"");
    }

    #[test]
    fn a_minor_release_must_be_on_the_way_to_the_files_major() {
        assert!(error(&recipe("drop", "argument = \"tax\"\nsince = \"3.1\"")).contains("`since`"));
    }

    #[test]
    fn a_template_may_use_only_the_names_of_its_setting() {
        for (kind, settings, name) in [
            ("drop", "argument = \"tax\"\nwhen = odl.tax == 0", "odl"),
            ("default", "argument = \"tax\"\nvalue = it", "it"),
            ("convert", "argument = \"tax\"\nvalue = lowre(it)", "lowre"),
            ("convert", "argument = \"tax\"\nvalue = [for rate in rate : rate]", "rate"),
            ("reference", "attribute = \"tax\"\nread = old.tax", "old"),
            ("reshape", "take = \"tax\"\nwrite {\nrate = new.id\n}", "new"),
        ] {
            assert!(error(&recipe(kind, settings)).starts_with(&format!("line 1: `{name}` ")), "{settings}");
        }
    }

    #[test]
    fn every_type_gets_a_recipe_for_every_argument() {
        let text = recipe("drop \"data.shop_cart\"", "arguments = [\"tax\", \"item.fee\"]");
        let describe = |recipe: &Recipe| format!("{} {:?} {:?}", recipe.key, recipe.inside, recipe.subjects());
        assert_eq!(
            file("shop-2-carts", &text, &mut FxHashSet::default()).unwrap().iter().map(describe).collect::<Vec<_>>(),
            [
                r#"data.shop_cart [] [["tax"]]"#,
                r#"data.shop_cart ["item"] [["fee"]]"#,
                r#"resource.shop_cart [] [["tax"]]"#,
                r#"resource.shop_cart ["item"] [["fee"]]"#,
            ]
        );
    }
}
