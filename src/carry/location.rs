//! Where one state is kept, in a form that is the same for a backend and for a `terraform_remote_state` that reads it.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tflift::RemoteRead;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    File(PathBuf),
    /// The type of the backend, then what names the state there.
    Remote(Vec<String>),
}

impl Location {
    pub fn file(path: &Path) -> Option<Self> {
        dunce::canonicalize(path).ok().map(Self::File)
    }

    /// `None` for a backend of which tflift does not know how it names a state.
    pub fn remote(kind: &str, settings: &Map<String, Value>, workspace: &str) -> Option<Self> {
        let kind = if kind == "azure" { "azurerm" } else { kind };
        let text = |name: &str| settings.get(name).and_then(Value::as_str).unwrap_or_default();
        let names = match (kind, workspace) {
            // A reader may spell out the key of a workspace's state.
            ("s3", "default") => vec![text("bucket").into(), text("key").into()],
            ("s3", _) => {
                let prefix = settings.get("workspace_key_prefix").and_then(Value::as_str).unwrap_or("env:");
                vec![text("bucket").into(), format!("{prefix}/{workspace}/{}", text("key"))]
            }
            ("remote" | "cloud", _) => {
                let inner = |name: &str| settings.get("workspaces").and_then(|inner| inner[name].as_str());
                let name =
                    inner("name").map_or(format!("{}{workspace}", inner("prefix").unwrap_or_default()), str::to_owned);
                return Some(Self::Remote(vec!["remote".into(), text("organization").into(), name]));
            }
            _ => tflift::settings_that_name_a_state(kind)?
                .iter()
                .map(|name| text(name))
                .chain([workspace])
                .map(str::to_owned)
                .collect(),
        };
        Some(Self::Remote([vec![kind.into()], names].concat()))
    }

    /// What a data source in the state of the root at `home` last read.
    pub fn of_read(read: &RemoteRead, home: &Path) -> Option<Self> {
        let path = |name: &str, default| home.join(read.settings.get(name).and_then(Value::as_str).unwrap_or(default));
        match (read.backend.as_str(), read.workspace.as_str()) {
            ("local", "default") => Self::file(&path("path", "terraform.tfstate")),
            ("local", name) => {
                Self::file(&path("workspace_dir", "terraform.tfstate.d").join(name).join("terraform.tfstate"))
            }
            (kind, workspace) => Self::remote(kind, &read.settings, workspace),
        }
    }
}
