# -- The real backend, and the copies. --

# An override file is the only way to give a root another backend. It is there only while the root is planned.
use_copies() {
  must "cannot set up a local backend" for_copies on_copy init -reconfigure
  cat "$work/bare/main.tf" "$home/$run/reads" >"$override"
}

# Options for the real backend in TF_CLI_ARGS_init would make `init` fail on the local one.
for_copies() (
  TF_CLI_ARGS_init=$(say "${TF_CLI_ARGS_init-}" | sed -E "s/--?backend-config[= ](\"[^\"]*\"|'[^']*'|[^ \"'])*//g")
  export TF_CLI_ARGS_init
  "$@"
)

# In a string of HCL, `\`, `"`, `${` and `%{` mean something.
escaped() { say "$1" | sed -e 's/[\\"]/\\&/g' -e 's/\([$%]\){/\1\1{/g'; }

# local_settings WORKSPACES [STATE]: prints the settings of a local backend.
local_settings() {
  printf '{\n    path          = "%s"\n    workspace_dir = "%s"\n  }\n' "$(escaped "${2:-$1/default.tfstate}")" "$(escaped "$1")"
}

# reads NAME ROOT: the next root's remote state NAME is that of ROOT, which a rehearsal has moved on only as a copy.
reads() {
  [ -d "$(rehearsed "$2")" ] || return 0
  printf 'data "terraform_remote_state" "%s" {\n  backend = "local"\n  config = %s\n}\n' \
    "$1" "$(local_settings "$(rehearsed "$2")")" >>"$home/$run/reads"
}

rehearsed() { say "$home/$run/rehearsed-$(say "$1" | cksum | tr ' ' -)"; }

holds_something() { grep -qs -e '"primary": *{' -e '"instances": *\[' -e '"value":' "$1"; }

# When `init` sets up a backend, it migrates the terraform.tfstate in its folder there, and then empties that file. It does
# so even if the backend is that very file, as with `path = "./terraform.tfstate"`. So it never runs beside such a state.
use_real_backend() {
  # The second file is where Terraform remembers the backend, which would make it ask to migrate the copies.
  rm -f "$override" "$work/data/terraform.tfstate"
  # `init` fails on the state's providers, but has set up the backend by then.
  if [ -n "$state_file" ]; then
    printf 'terraform {\n  backend "local" %s\n}\n' "$(local_settings "$state_folder" "$state_file")" >"$work/real/main.tf"
    try for_copies on_backend init -plugin-dir="$work/empty" || :
  else
    for stray in terraform.tfstate terraform.tfstate.d/*/terraform.tfstate; do
      ! holds_something "$stray" ||
        stop "\`init\` would migrate $stray to the backend. If the backend has the real state, move that file out of the root."
    done
    try with_backend_settings in_root init || :
  fi
  cp "$work/errors" "$work/init-errors"
}

# Sets the root's own .terraform folder up for the new release.
initialise_for_the_user() {
  if [ "$state_file" != "$PWD/terraform.tfstate" ] && holds_something terraform.tfstate; then
    try "$terraform" init -backend=false || :
    note "$root: a new \`terraform init\` can empty its terraform.tfstate. If that is the state, write the backend's path as just that name; if not, move the file away."
  # What 0.11 remembered of the backend may hold a setting that is gone, such as `lock_table`.
  elif ! try with_backend_settings "$terraform" init && ! try with_backend_settings "$terraform" init -reconfigure; then
    note "$root: the states are stored, but \`terraform init\` did not go through. Run it there yourself."
  fi
}

list_workspaces() {
  if try on_backend workspace list; then
    sed -n 's/^[* ] //p' "$work/output" >"$work/workspaces"
  elif grep -q 'not supported' "$work/errors"; then
    say default >"$work/workspaces"
  else
    cat "$work/init-errors" "$work/errors" >&2
    stop "cannot reach the backend. If it needs -backend-config options, add them to the settings in $0."
  fi
}

# Its `init` ends by missing the state's providers, which copying a state does not need.
prepare_0_11() {
  rm -rf "$work/old/.terraform"
  printf 'terraform {\n%s\n}\n' "$old_backend" >"$work/old/main.tf"
  try with_backend_settings init_0_11 init -get-plugins=false "$@" || :
}

# The files that -backend-config names lie in the root's folder, and 0.11 runs in another.
init_0_11() {
  for option; do
    shift
    case $option in
      -backend-config=*=* | -backend-config=/*) ;;
      -backend-config=*) option=-backend-config=$PWD/${option#*=} ;;
    esac
    set -- "$@" "$option"
  done
  on_old_backend "$@"
}

# Prints the lineage or the serial of the state in the file $2. Both come before any value.
field() { tr -d ' "' <"$2" | tr ',{' '[\n*]' | sed -n "/^$1:/{s///p;q;}"; }

# Whether 0.11 has pulled to $1 what a later release has pulled to $2. 0.11 may raise the serial as it reads.
is_same_state() {
  [ "$(field lineage "$1")" = "$(field lineage "$2")" ] || return 1
  serial=$(field serial "$2")
  case $(field serial "$1") in "$serial" | "$((serial + 1))") ;; *) return 1 ;; esac
}

# Writes the workspace's state to $1. Later releases convert a state as they pull it, so they come last.
pull() {
  if [ -n "$state_file" ] && [ -f "$local_file" ]; then
    cp "$local_file" "$1"
  elif [ -z "$state_file" ] && [ -f "$work/old/main.tf" ] && try on_old_backend state pull && grep -q '"resources": {$' "$work/output"; then
    cp "$work/output" "$1"
    # The state may have moved since the old block was noted, and have left a stale copy behind.
    if try on_backend state pull && ! is_same_state "$1" "$work/output"; then
      holds_something "$work/output" || ! holds_something "$1" ||
        stop "the root's backend has no state, but its block under old_backends in $0 leads to one. Make the two agree."
      cp "$work/output" "$1"
    fi
  else
    must "cannot read the state. If it has a name that only 0.11 allows, set TERRAFORM_0_11." on_backend state pull
    cp "$work/output" "$1"
  fi
}
