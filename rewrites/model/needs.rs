//! The oldest release of Terraform that can read a module, going by the blocks and functions in it.

use super::flow::functions;
use super::version::Version;
use super::{Module, Reference, backend_block};
use crate::syntax::Node;
use crate::syntax::views::BlockKind;

/// Something that Terraform 0.12.0 lacks, and the release that brought it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Need {
    pub release: Version,
    /// For a message, such as "an `import` block".
    pub what: String,
}

impl Need {
    pub fn new(release: [u32; 3], what: impl Into<String>) -> Self {
        Self { release: Version(release), what: what.into() }
    }
}

impl Module<'_> {
    /// Of all that the module's code uses, what came last.
    pub fn latest_need(&self) -> Option<Need> {
        let calls = self.function_calls().filter_map(|call| Some((functions::since(call.name())?, call.name())));
        let of_calls = calls.max().map(|(release, name)| Need { release, what: format!("`{name}()`") });
        let entries = self.required_providers().flat_map(Node::items);
        let in_entries = entries.flat_map(Node::items).filter_map(|setting| match setting.name() {
            "source" => Some(Need::new([0, 13, 0], "a provider's `source`")),
            "configuration_aliases" => Some(Need::new([0, 15, 0], "`configuration_aliases`")),
            _ => None,
        });
        let is_s3 = |name: Option<&str>| name == Some("s3");
        let own_backend = backend_block(self.top_level()).filter(|block| is_s3(block.first_label()));
        let read = self.remote_states().filter(|data| is_s3(data.argument("backend").map(Node::name)));
        let s3_settings = own_backend.into_iter().chain(read.filter_map(|data| data.argument("config")));
        let in_s3 = s3_settings.flat_map(Node::items).filter_map(|setting| of_s3_setting(setting.name()));
        self.top_level().filter_map(of_block).chain(in_entries).chain(in_s3).chain(of_calls).max()
    }
}

fn of_block(block: Node<'_>) -> Option<Need> {
    let type_at = |side| Reference::new(block.argument(side)?)?.address.resource_type();
    let has = |name| block.item(name).is_some();
    Some(match block.block_kind() {
        BlockKind::Moved if type_at("from") != type_at("to") => {
            Need::new([1, 8, 0], "a `moved` block between two types")
        }
        BlockKind::Moved => Need::new([1, 1, 0], "a `moved` block"),
        BlockKind::Removed => Need::new([1, 7, 0], "a `removed` block"),
        BlockKind::Import if has("for_each") => Need::new([1, 7, 0], "an `import` block with `for_each`"),
        BlockKind::Import if block.argument("id")?.literal().is_none() => {
            Need::new([1, 6, 0], "an `import` block with a computed `id`")
        }
        BlockKind::Import => Need::new([1, 5, 0], "an `import` block"),
        BlockKind::Resource if block.first_label() == Some("terraform_data") => {
            Need::new([1, 4, 0], "`terraform_data`")
        }
        BlockKind::Resource if block.item("lifecycle")?.item("replace_triggered_by").is_some() => {
            Need::new([1, 2, 0], "`replace_triggered_by`")
        }
        _ => return None,
    })
}

fn of_s3_setting(name: &str) -> Option<Need> {
    let release = match name {
        "assume_role" | "endpoints" | "shared_credentials_files" | "use_path_style" => [1, 6, 0],
        // 0.12 had it too, and the releases from 0.13 to 1.6.0 reject it.
        "skip_requesting_account_id" => [1, 6, 1],
        _ => return None,
    };
    Some(Need::new(release, format!("the s3 backend's `{name}`")))
}
