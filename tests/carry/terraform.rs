//! Plays Terraform, with a folder for its only remote backend. The judge tries the real programs.
//!
//! | in the folder `$STAND_IN` | meaning |
//! | --- | --- |
//! | `KEY@WORKSPACE` | a state of the `s3` backend |
//! | `calls` | a line for each command so far: the root's name, then the arguments |
//! | `fail COMMAND` | The command prints this file as its error. |
//! | `pause COMMAND` | After its work, the command renames this file to `paused`, and waits until that is gone. |
//! | `plan ROOT` | the `resource_changes` of that root's plans, less what the state has by then |

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

pub const VARIABLE: &str = "STAND_IN";
const SAVED_BACKEND: &str = ".terraform/terraform.tfstate";

struct Call {
    cloud: PathBuf,
    arguments: Vec<String>,
    workspace: String,
    root: String,
}

pub fn play(cloud: PathBuf) -> Result<(), String> {
    // tflift's copy of `app` is named like `.tflift-copy-3.app`.
    let root = std::env::current_dir().unwrap().to_string_lossy().rsplit(['.', '/', '\\']).next().unwrap().to_owned();
    let workspace = std::env::var("TF_WORKSPACE").unwrap_or("default".into());
    let call = Call { cloud, arguments: std::env::args().skip(1).collect(), workspace, root };
    let mut calls = File::options().create(true).append(true).open(call.cloud.join("calls")).unwrap();
    calls.write_all(format!("{} {}\n", call.root, call.arguments.join(" ")).as_bytes()).unwrap();

    let words = if ["state", "workspace"].contains(&&*call.arguments[0]) { 2 } else { 1 };
    let command = call.arguments[..words].join(" ");
    if let Ok(error) = fs::read_to_string(call.cloud.join(format!("fail {command}"))) {
        return Err(error);
    }
    call.run(&command)?;
    let paused = call.cloud.join("paused");
    if fs::rename(call.cloud.join(format!("pause {command}")), &paused).is_ok() {
        while paused.exists() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    Ok(())
}

impl Call {
    fn run(&self, command: &str) -> Result<(), String> {
        let last = self.arguments.last().unwrap();
        match command {
            "version" => println!("Terraform v{}", std::env::var("STAND_IN_RELEASE").unwrap_or("1.9.0".into())),
            "init" => self.init(),
            "workspace list" => self.list_workspaces(),
            "state pull" => {
                // Like s3, it creates the workspace that it is asked for.
                File::options().create(true).append(true).open(self.state_file()).unwrap();
                print!("{}", fs::read_to_string(self.state_file()).unwrap());
            }
            "state push" => drop(fs::copy(last, self.state_file()).unwrap()),
            "state replace-provider" => self.edit(|resources| {
                let address = format!("provider[\"registry.terraform.io/{last}\"]");
                resources.iter_mut().for_each(|resource| resource["provider"] = json!(address));
            }),
            "state rm" => self.edit(|resources| resources.retain(|resource| address(resource) != *last)),
            "import" => self.import(&self.arguments[self.arguments.len() - 2], last),
            "plan" => self.plan(),
            "show" => println!("[command]a wrapper's own line\n{}", fs::read_to_string(last).unwrap()),
            "apply" if self.arguments.contains(&"-refresh-only".into()) => self.edit(|resources| refresh(resources)),
            _ => return Err(format!("tflift must not run `{command}`")),
        }
        Ok(())
    }

    fn options(&self, name: &str) -> impl Iterator<Item = &str> {
        self.arguments.iter().filter_map(move |argument| argument.strip_prefix(name)?.strip_prefix('='))
    }

    /// Saves the backend's settings: those of a JSON file, or else each `NAME = "VALUE"` of the block and the options.
    fn init(&self) {
        let in_json = ["zzz_tflift_override.tf.json", "main.tf.json"].map(|name| read(Path::new(name)));
        let mut config = in_json.iter().find_map(|file| file["terraform"]["backend"].get("local")).cloned();
        let given = self.options("-backend-config").map(|given| fs::read_to_string(given).unwrap_or(given.into()));
        let texts = [fs::read_to_string("main.tf").unwrap_or_default()].into_iter().chain(given);
        let text = Vec::from_iter(texts).join("\n");
        let pairs = text.lines().filter_map(|line| line.split_once('='));
        let config =
            config.get_or_insert(pairs.map(|(name, value)| (name.trim(), value.trim_matches([' ', '"']))).collect());
        fs::create_dir_all(".terraform").unwrap();
        fs::write(SAVED_BACKEND, json!({ "backend": { "config": config } }).to_string()).unwrap();
    }

    fn setting(&self, name: &str) -> Option<String> {
        read(Path::new(SAVED_BACKEND))["backend"]["config"][name].as_str().map(str::to_owned)
    }

    fn state_file(&self) -> PathBuf {
        match (self.options("-state").next(), self.setting("key"), &*self.workspace) {
            (Some(file), ..) => file.into(),
            (_, Some(key), workspace) => self.cloud.join(format!("{key}@{workspace}")),
            (_, _, "default") => self.setting("path").unwrap().into(),
            (.., name) => Path::new(&self.setting("workspace_dir").unwrap()).join(name).join("terraform.tfstate"),
        }
    }

    fn list_workspaces(&self) {
        println!("\nWarning: Deprecated Parameter\n\n  on main.tf line 5:\n\nUse use_lockfile instead.\n\n* default");
        let start = format!("{}@", self.setting("key").unwrap());
        let mut files = Vec::from_iter(fs::read_dir(&self.cloud).unwrap().map(|file| file.unwrap().file_name()));
        files.sort();
        let names = files.iter().filter_map(|name| name.to_str()?.strip_prefix(&start));
        names.filter(|name| *name != "default").for_each(|name| println!("  {name}"));
    }

    fn edit(&self, change: impl FnOnce(&mut Vec<Value>)) {
        let mut state = read(&self.state_file());
        change(state["resources"].as_array_mut().unwrap());
        state["serial"] = json!(state["serial"].as_u64().unwrap() + 1);
        fs::write(self.state_file(), state.to_string()).unwrap();
    }

    fn import(&self, address: &str, id: &str) {
        let (kind, name) = address.split_once('.').unwrap();
        let provider = "provider[\"registry.terraform.io/hashicorp/aws\"]";
        let instances = json!([{ "attributes": { "id": id } }]);
        let resource =
            json!({ "mode": "managed", "type": kind, "name": name, "provider": provider, "instances": instances });
        self.edit(|resources| resources.push(resource));
    }

    fn plan(&self) {
        let (wanted, state) = (read(&self.cloud.join(format!("plan {}", self.root))), read(&self.state_file()));
        let is_stored =
            |change: &Value| state["resources"].as_array().unwrap().iter().any(|own| address(own) == change["address"]);
        let changes = wanted.as_array().into_iter().flatten();
        let left =
            Vec::from_iter(changes.filter(|change| change["change"]["actions"][0] != "create" || !is_stored(change)));
        let plan = json!({ "format_version": "1.2", "planned_values": {}, "resource_changes": left });
        fs::write(self.options("-out").next().unwrap(), plan.to_string()).unwrap();
    }
}

fn refresh(resources: &mut [Value]) {
    for instance in resources.iter_mut().flat_map(|resource| resource["instances"].as_array_mut().unwrap()) {
        if let Some(attributes) = instance.as_object_mut().unwrap().remove("attributes_flat") {
            instance["attributes"] = attributes;
        }
    }
}

fn address(resource: &Value) -> String {
    format!("{}.{}", resource["type"].as_str().unwrap(), resource["name"].as_str().unwrap())
}

/// Null if there is no such file.
fn read(file: &Path) -> Value {
    fs::read(file).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
}
