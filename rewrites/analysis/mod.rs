//! What the text of a module means: which release it was written for, what each expression can evaluate to, and how
//! each value is used. Answers are worked out on demand and remembered. Nothing here edits.

mod bounds;
mod calls;
mod constraints;
mod demand;
pub(crate) mod dialect;
mod infer;
mod provider_needs;
mod providers;
mod references;
mod slots;
mod states;
#[cfg(test)]
mod tests;
mod trace;
mod uses;
mod value;
mod variables;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use self::bounds::{Basis, Bounds, Interval};
pub(crate) use self::dialect::{Dialect, DialectFacts, Era};
use self::provider_needs::ModuleNeeds;
pub(crate) use self::providers::{member_name, member_path, schema_key};
use self::slots::Schemas;
pub(crate) use self::states::is_from_upgrade_tool;
pub(crate) use self::trace::Passage;
use self::uses::UsesKey;
pub(crate) use self::uses::{Uses, is_word};
pub(crate) use self::value::{Kinds, Traits, Value};
use crate::model::Model;
pub(crate) use crate::model::flow::Within;
pub(crate) use crate::model::flow::functions::{self, Demand, is_newer};
use crate::schema::{Supplied, Type};
use crate::syntax::Node;

/// What brackets around a list mean in 0.11's text. It changes once in a run, when they have been rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brackets {
    /// `["a", "${var.zones}"]` is one flat list, as in 0.11.
    Splice,
    /// `["a", var.zones]` holds a list inside a list, as in later releases.
    Nest,
}

pub(crate) struct Analysis<'a> {
    pub model: Model<'a>,
    /// It is false with `--assume-nothing`. Rules ask `Context::assumes`, which also counts the place.
    pub may_assume: bool,
    /// One for each module, by its `id`.
    dialects: Vec<&'a DialectFacts>,
    supplied_schemas: &'a Supplied,
    brackets: Brackets,
    has_typed_uses: OnceCell<bool>,
    has_remote_calls: OnceCell<bool>,
    /// Each node's place in `values`, which are large, so that a growing table need not move them.
    value_places: RefCell<FxHashMap<Node<'a>, usize>>,
    values: RefCell<Vec<Value>>,
    types: RefCell<FxHashMap<Node<'a>, Type>>,
    uses: RefCell<FxHashMap<UsesKey<'a>, Uses>>,
    provider_needs: RefCell<FxHashMap<(usize, &'a str), Rc<ModuleNeeds<'a>>>>,
    schemas: RefCell<FxHashMap<Node<'a>, Schemas>>,
}

impl<'a> Analysis<'a> {
    pub fn new(
        model: Model<'a>,
        dialects: Vec<&'a DialectFacts>,
        supplied_schemas: &'a Supplied,
        brackets: Brackets,
        may_assume: bool,
    ) -> Self {
        Self {
            model,
            may_assume,
            dialects,
            supplied_schemas,
            brackets,
            has_typed_uses: OnceCell::new(),
            has_remote_calls: OnceCell::new(),
            value_places: RefCell::default(),
            values: RefCell::default(),
            types: RefCell::default(),
            uses: RefCell::default(),
            provider_needs: RefCell::default(),
            schemas: RefCell::default(),
        }
    }

    /// Whether the rules that rewrite 0.11's brackets and conditionals are still to come.
    fn splices(&self) -> bool {
        self.brackets == Brackets::Splice
    }
}
