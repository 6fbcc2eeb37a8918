//! What the states add to the analysis: which release last ran a module, and the shapes of remote-state values.

use super::dialect::{has_outgrown_0_11, is_marked_newer, needs_0_11};
use super::{Analysis, Dialect, Kinds, Traits, Value};
use crate::model::{Address, Module};
use crate::state::{Shape, Writer};
use crate::syntax::{Node, Tree};

/// The file that `terraform 0.12upgrade` adds to a module. tflift's own has no blank line at the top.
const UPGRADE_TOOL_S_VERSIONS: &str = "\nterraform {\n  required_version = \">= 0.12\"\n}";

/// Whether `terraform 0.12upgrade` wrote this file, and nothing has changed it since.
pub(crate) fn is_from_upgrade_tool(file: &Tree) -> bool {
    file.text.trim_end() == UPGRADE_TOOL_S_VERSIONS
}

impl<'a> Analysis<'a> {
    /// The dialect that the text suggests, corrected by the states. The values in a state that 0.11 wrote have 0.11's
    /// meaning, whatever the code looks like now. But code that tflift or a person has finished stays as it is.
    pub(super) fn dialect_by_states(&self, module: &Module<'a>, detected: Dialect) -> Dialect {
        let has_new_syntax = || module.configuration().any(|file| file.root.tree.has_new_syntax);
        let has_run_later = |module| is_marked_newer(module) || has_outgrown_0_11(module);
        match (self.model.last_writer(module), detected) {
            (Some(Writer::Old), Dialect::Unclear) if has_new_syntax() => Dialect::HalfMigrated,
            // tflift 0.1 left such a module after `--only RULE`, with its values kept and no remark to say so.
            (Some(Writer::Old), Dialect::Unclear) if is_marked_newer(module) && !needs_0_11(self, module) => detected,
            (Some(Writer::Old), Dialect::Unclear) => Dialect::Old,
            (Some(Writer::Old), Dialect::New)
                if module.configuration().any(|file| is_from_upgrade_tool(file.root.tree)) =>
            {
                Dialect::Old
            }
            // tflift leaves a mark on what it migrates, so this was migrated by hand.
            (Some(Writer::Old), Dialect::New) if has_new_syntax() && !has_run_later(module) => Dialect::HalfMigrated,
            (Some(Writer::Later), Dialect::Old | Dialect::Unclear) if !needs_0_11(self, module) => Dialect::New,
            _ => detected,
        }
    }

    /// What a `terraform_remote_state` block has read for one output, if all the states have it.
    pub fn stored_output(&self, block: Node<'a>, name: &str) -> Option<Value> {
        let stored = self.model.stored(self.model.module_of(block), Address::declared_by(block)?)?;
        let instances = stored.iter().flat_map(|stored| &stored.resource.instances);
        let shapes: Option<Vec<Shape>> =
            instances.map(|instance| instance.attributes.remote_outputs().get(name).cloned()).collect();
        Some(Shape::common(shapes?.into_iter())).filter(|shape| *shape != Shape::Unknown).map(|shape| value_of(&shape))
    }
}

/// A string in the state may be a number or a bool once the other root has been migrated.
fn value_of(shape: &Shape) -> Value {
    let open = Traits::OUTSIDE | Traits::MAYBE_EMPTY;
    match shape {
        Shape::Scalar => Value::unknown().only(Kinds::SCALAR).without(Traits::OPAQUE),
        Shape::List(item) => Value::list(value_of(item)).with(open),
        Shape::Map(entry) => Value::map(Vec::new(), value_of(entry)).with(open),
        Shape::Unknown => Value::unknown(),
    }
}
