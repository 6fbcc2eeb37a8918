# ---- How each step is done. This part is the same in every runbook. ----

say() { printf '%s\n' "$*"; }

# Keeps a line for the end of the run.
note() { say "  $*" >>"$home/$run/left"; }

stop() {
  say "stopped${root:+ in $root}${workspace:+, workspace $workspace}: $*" >&2
  [ ! -d "${backups-}" ] || say "The backups are in $backups" >&2
  exit "${status:-2}"
}

# Terraform prints values from the state, so only its errors are shown.
try() { "$@" >"$work/output" 2>"$work/errors" </dev/null; }
must() {
  reason=$1
  shift
  try "$@" || { cat "$work/errors" >&2 && stop "$reason"; }
}

# Terraform in the root's folder, and in a folder whose only backend is the copies.
in_root() { TF_DATA_DIR=$work/data TF_WORKSPACE=$workspace "$terraform" "$@"; }
on_copy() (cd "$work/bare" && in_root "$@")
# Terraform with the real backend. A local one is set up in a folder of its own: see use_real_backend.
on_backend() (
  [ -z "$state_file" ] || { cd "$work/real" && TF_DATA_DIR=.terraform TF_WORKSPACE=$workspace exec "$terraform" "$@"; }
  in_root "$@"
)
# 0.11 cannot read the migrated code, so it runs in an empty folder, or in one that holds only the backend block.
in_0_11() (cd "$work/$1" && shift && TF_DATA_DIR=.terraform "$old_terraform" "$@")
on_old_backend() (
  # With a local backend, 0.11 would write every workspace's state over the default one. It is given one file instead.
  [ -n "$state_file" ] || export TF_WORKSPACE="${workspace:-default}"
  in_0_11 old "$@"
)

for_root() {
  [ "$1" = "$root" ] || return 0
  shift
  "$@"
}

old_backend_is() { old_backend=$(printf %b "$1"); }

# -- Actions on the copy of a state. Each does nothing where it is already done. --

# Lists the instances of the module $1 that hold $2. `module.a.` gives `module.a["x"].` and `module.a["y"].`.
find_holders() {
  try on_copy state list || { [ -n "$old_terraform" ] && try in_0_11 empty state list -state="$copy"; } ||
    { cat "$work/errors" >&2 && stop "cannot read the state. If it has a name that only 0.11 allows, set TERRAFORM_0_11."; }
  MODULE=$1 NAME=$2 awk '{
    rest = $0; instance = ""; plain = ""; name = ENVIRON["NAME"]
    while (plain != ENVIRON["MODULE"] && match(rest, /^module\.[^.[]+(\[([0-9]+|"([^"\\]|\\.)*")\])?\./)) {
      step = substr(rest, 1, RLENGTH); rest = substr(rest, RLENGTH + 1); instance = instance step
      sub(/\[.*/, ".", step); plain = plain step
    }
    is_held = rest == name || index(rest, name "[") == 1 || index(rest, name ".") == 1
    if (plain == ENVIRON["MODULE"] && is_held && !seen[instance]++) print instance
  }' "$work/output" >"$work/holders"
}

move() {
  find_holders "$1" "$2"
  while IFS= read -r module; do
    say "  move $module$2 to $module$3"
    must "cannot move $module$2" on_copy state mv "$module$2" "$module$3"
  done <"$work/holders"
}

move_with_0_11() {
  find_holders "$1" "$2"
  [ -s "$work/holders" ] || return 0
  [ -n "$old_terraform" ] || stop "only Terraform 0.11 can rename $1$2. Set TERRAFORM_0_11 to that program."
  grep -q '"resources": {$' "$copy" ||
    stop "only Terraform 0.11 can rename $1$2, and it could not read this state. Rename it by hand, on the code as it was."
  say "  move $1$2 to $1$3, with 0.11"
  must "cannot move $1$2" in_0_11 empty state mv -state="$copy" "$1$2" "$1$3"
  cp "$copy" "$work/renamed/$file"
}

remove() {
  find_holders "$1" "$2"
  while IFS= read -r module; do
    say "  forget $module$2"
    must "cannot remove $module$2 from the state" on_copy state rm "$module$2"
  done <"$work/holders"
}

# Lists each resource's own fields, and each instance's key and id, as in `type "aws_vpc"`. OpenTofu writes a state on
# one line, so this cuts the JSON at its quotes, and counts the brackets between its strings.
list_fields() {
  must "cannot read the state" on_copy state pull
  awk 'BEGIN { RS = "\"" }
    function show(value) { if (depth == 3 || (depth == 5 && name == "index_key") || (depth == 6 && name == "id")) print name, value }
    is_in_string && match($0, /\\+$/) && RLENGTH % 2 { string = string $0 "\""; next }
    is_in_string { string = string $0; is_in_string = 0; if (is_value && is_in_resources) show("\"" string "\""); next }
    /^ *:/ { name = string; if (depth == 1) is_in_resources = name == "resources" }
    /^ *: *[0-9]/ && is_in_resources { match($0, /[0-9]+/); show(substr($0, RSTART, RLENGTH)) }
    { is_value = $0 ~ /^ *: *$/; depth += gsub(/[[{]/, "") - gsub(/[]}]/, ""); string = ""; is_in_string = 1 }
  ' "$work/output" >"$work/fields"
}

# No release can move an object to a resource of another type. So it is forgotten now, and imported after `init`.
reimport() {
  find_holders "$1" "$2"
  [ -s "$work/holders" ] || return 0
  list_fields
  FROM=$2 TO=$3 awk '
    BEGIN { signs["u0026"] = "&"; signs["u003c"] = "<"; signs["u003e"] = ">" }
    function text() {
      rest = substr($0, length($1) + 3, length($0) - length($1) - 3); plain = ""
      while (match(rest, /\\(u00..|.)/)) {
        sign = substr(rest, RSTART + 1, RLENGTH - 1)
        plain = plain substr(rest, 1, RSTART - 1) (sign in signs ? signs[sign] : sign); rest = substr(rest, RSTART + RLENGTH)
      }
      return plain rest
    }
    FILENAME == ARGV[1] { holds[$0] = 1; next }
    $1 == "module" { module = text() "." }
    $1 == "mode" { mode = text() }
    $1 == "type" { type = text() }
    $1 == "name" { held = module; module = key = ""; is_wanted = mode == "managed" && (held in holds) && type "." text() == ENVIRON["FROM"] }
    $1 == "index_key" { key = "[" substr($0, length($1) + 2) "]" }
    $1 == "id" && is_wanted { print held ENVIRON["TO"] key; print text() }
  ' "$work/holders" "$work/fields" >>"$work/imports"
  remove "$1" "$2"
}

import_noted() {
  while IFS= read -r address && IFS= read -r id; do
    say "  import $address"
    must "cannot import $address" import_one
  done <"$work/imports"
}

# The options for variables have to come before the address.
import_one() { with_variables import_last import; }
import_last() { in_root "$@" "$address" "$id"; }

find_providers() {
  list_fields
  sed -n 's/^provider .*provider\[\\"\([^\\]*\)\\"\].*/\1/p' "$work/fields" | sort -u >"$work/providers"
}

replace_provider() {
  [ -f "$work/providers" ] || find_providers
  sed 's|^[^/]*/||' "$work/providers" | grep -qxF -- "$1" || return 0
  rm "$work/providers"
  say "  provider $1 becomes $2"
  must "cannot replace the provider $1" on_copy state replace-provider -auto-approve -- "$1" "$2"
}

# Before 0.13 a state named no provider's source. What the steps have not given one is HashiCorp's.
qualify_providers() {
  [ -f "$work/providers" ] || find_providers
  sed -n 's|.*/-/||p' "$work/providers" >"$work/unqualified"
  while IFS= read -r name; do
    case $name in
      terraform) replace_provider -/terraform terraform.io/builtin/terraform ;;
      *) replace_provider "-/$name" "hashicorp/$name" ;;
    esac
  done <"$work/unqualified"
}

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

# Runs a step for each workspace that has a state.
each_workspace() {
  while IFS= read -r workspace <&3; do
    file=$workspace.tfstate
    copy=$work/copies/$workspace/terraform.tfstate
    local_file=$state_folder/$workspace/terraform.tfstate
    [ "$workspace" != default ] || copy=$work/copies/default.tfstate local_file=$state_file
    if [ "$1" = fetch ] || [ -f "$work/pulled/$file" ]; then "$1"; fi
  done 3<"$work/workspaces"
  workspace=
}

fetch() {
  pull "$work/state"
  holds_something "$work/state" || return 0
  has_state=yes has_any_state=yes
  cp "$work/state" "$work/pulled/$file"
  [ "$mode" = apply ] || return 0
  mkdir -p "$backups/$backup_name"
  cp "$work/state" "$backups/$backup_name/$file"
  if grep -q 'provider\[[^]]*/-/' "$work/state" && [ -n "$old_backend" ]; then
    say "$root, workspace $workspace: 0.11 cannot read this backup. For one that it can, set TERRAFORM_0_11."
  fi
}

rehearse() {
  say "$root, workspace $workspace"
  # Terraform puts the backup of each `state` command into the second folder, wherever the state is.
  mkdir -p "${copy%/*}" "$work/bare/terraform.tfstate.d/$workspace"
  cp "$work/pulled/$file" "$copy"
  rm -f "$work/providers"
  : >"$work/imports"
  actions
  [ "$release" = 0.12 ] || qualify_providers
  must "cannot initialise" for_copies in_root init
  import_noted
  must "cannot plan. Settle any TODO(tflift) at that place. If a variable has no value, add its -var-file to the settings in $0." \
    with_variables in_root plan -out="$work/plan"
  must "cannot show the plan" in_root show -json "$work/plan"
  verdict=0
  "$tflift" --plan "$work/output" --format json . >"$work/verdict" </dev/null || verdict=$?
  [ "$verdict" -le 1 ] || stop "tflift cannot read the plan"
  if [ "$verdict" = 1 ] && ! changes_are_accepted; then
    status=1
    stop "the plan has the changes above, so no state of this root was changed. Mend the code, or accept them in the settings in $0, and run it again."
  fi
  if [ "$verdict" = 0 ] && grep -q '"changes_only_the_state":true' "$work/verdict"; then
    must "cannot record the plan in the state" in_root apply "$work/plan"
    return
  fi
  if [ "$release" = 1 ]; then set -- apply -refresh-only -auto-approve; else set -- refresh; fi
  must "cannot refresh the state" with_variables in_root "$@"
  [ "$verdict" = 0 ] || note "$root, workspace $workspace: the settings in $0 accept real changes, which are listed above"
  note "$root, workspace $workspace: updates are left for your next \`terraform apply\`, and with them any imports"
}

check_unchanged() {
  pull "$work/again"
  cmp -s "$work/again" "$work/pulled/$file" || stop "someone changed the state meanwhile. Run this again."
}

store() {
  # Terraform leaves a backup of its own beside a local state, where git may pick it up.
  litter=
  [ -z "$state_file" ] || [ -e "$local_file.backup" ] || litter=$local_file.backup
  # Later releases refuse to replace a state that they cannot read.
  if [ -f "$work/renamed/$file" ]; then
    [ -z "$state_file" ] || prepare_0_11 -backend-config="path=$local_file"
    must "cannot store the state" on_old_backend state push "$work/renamed/$file"
  fi
  must "cannot store the state" on_backend state push "$copy"
  [ -z "$litter" ] || rm -f "$litter"
  say "$root, workspace $workspace: stored"
}

# A state that too new a release has written is lost to the target. A version manager may choose another in each folder.
check_release() {
  try "$1" version || :
  found=$(sed -n 's/^[A-Za-z]* v\([0-9][0-9.]*\).*/\1/p' "$work/output" | sed 1q)
  case $found in
    "$release".* | '') ;;
    *) stop "this step goes to release $release.x, but $terraform is $found. Set TERRAFORM to the whole path of that release, or give tflift another --target." ;;
  esac
}

# Takes the root in the folder $1 through the step.
take() {
  root=$1 has_state='' number=$((number + 1))
  backup_name=$number-${PWD##*/}
  work=$home/$run/root
  mkdir "$work" "$work/bare" "$work/empty" "$work/old" "$work/real" "$work/copies" "$work/pulled" "$work/renamed"
  printf '# %s\nterraform {\n  backend "local" %s\n}\n' \
    "A runbook of tflift's put this here while it ran. Delete it." "$(local_settings "$work/copies")" >"$work/bare/main.tf"
  override=$PWD/zz_tflift_runbook_override.tf
  [ ! -f .terraform.lock.hcl ] || cp .terraform.lock.hcl "$work/lock"
  lock_file=$PWD/.terraform.lock.hcl

  check_release in_root
  check_release on_copy
  use_copies
  must "cannot initialise. Has tflift --write migrated the code?" for_copies in_root init ${upgrade:+-upgrade}
  use_real_backend
  list_workspaces
  [ -n "$state_file" ] || [ -z "$old_backend" ] || [ -z "$old_terraform" ] || prepare_0_11
  each_workspace fetch
  if [ -z "$has_state" ]; then
    note "$root has no state. If it should, add its -backend-config options to the settings."
  else
    use_copies
    each_workspace rehearse
  fi
  if [ -n "$has_state" ] && [ "$mode" = apply ]; then
    lock_file=''
    use_real_backend
    each_workspace check_unchanged
    each_workspace store
    initialise_for_the_user
  elif [ -n "$has_state" ]; then
    mv "$work/copies" "$(rehearsed "$root")"
  fi
  leave_root
}

enter() {
  root=$1
  cd -P "$top/$1" 2>/dev/null || stop "there is no such folder beside $0"
}

read_local_settings() {
  for option; do
    case $option in
      -backend-config=path=*) state_file=${option#*=*=} ;;
      -backend-config=workspace_dir=*) state_folder=${option#*=*=} ;;
      *) has_other_settings=yes ;;
    esac
  done
}

# local_root FOLDER STATE WORKSPACES: the state is a file, and those of other workspaces lie in a folder.
local_root() {
  enter "$1"
  state_file=$2 state_folder=$3 has_other_settings=''
  with_backend_settings read_local_settings
  case $state_file in /*) ;; *) state_file=$PWD/$state_file ;; esac
  case $state_folder in /*) ;; *) state_folder=$PWD/$state_folder ;; esac
  old_backend='backend "local" {}'
  if [ -n "$has_other_settings" ]; then
    # Only Terraform knows which file the settings lead to.
    remote_root "$1"
  elif [ -e "$state_file" ] || [ -e "$state_folder" ]; then
    take "$1"
  else
    note "$root has no state in ${state_file#"$PWD"/}."
    leave_root
  fi
}

remote_root() {
  enter "$1"
  state_file='' state_folder='' old_backend=''
  old_backends
  take "$1"
}

not_migrated() {
  root=$1
  stop "tflift gave an error here or in a module tied to it. Mend that, and have tflift write this runbook again."
}

left_out() { note "$1 is left out: $2"; }

# Puts the root's folder back as it was, apart from the lock file of a root whose states were stored.
leave_root() {
  [ -z "$override" ] || rm -f "$override"
  if [ -n "$lock_file" ] && [ -f "$work/lock" ]; then
    cp "$work/lock" "$lock_file"
  elif [ -n "$lock_file" ]; then
    rm -f "$lock_file"
  fi
  override='' lock_file='' root=''
  rm -rf "${home:?}/$run/root"
  : >"$home/$run/reads"
}

# Prints the whole path of a program, which is run from other folders.
locate() {
  found=$(command -v "$1") || stop "cannot find the program $1. Set $2 to it."
  case $found in /*) say "$found" ;; *) say "$PWD/$found" ;; esac
}

set -eu
root='' workspace='' override='' lock_file='' old_terraform='' has_any_state='' number=0
case "$#${1-}" in
  0) mode=rehearse ;;
  1apply) mode=apply ;;
  *) stop "run it as \`sh $0\` to rehearse, or as \`sh $0 apply\`" ;;
esac
[ -x "$written_by" ] || written_by=tflift
terraform=$(locate "${TERRAFORM:-terraform}" TERRAFORM)
tflift=$(locate "${TFLIFT:-$written_by}" TFLIFT)
[ -z "${TERRAFORM_0_11-}" ] || old_terraform=$(locate "$TERRAFORM_0_11" TERRAFORM_0_11)
export TF_INPUT=0 TF_IN_AUTOMATION=1 CHECKPOINT_DISABLE=1
# Old releases reject the option if it comes twice.
[ -t 2 ] || env | grep -q '^TF_CLI_ARGS.*-no-color' || export TF_CLI_ARGS="-no-color ${TF_CLI_ARGS-}"
unset CDPATH TF_WORKSPACE

# States and plans hold secrets: only you can enter this folder, and git passes over it.
top=$(cd -P -- "$(dirname -- "$0")" && pwd)
home=$top/.tflift-runbook run=work-$$
backups=$home/backups/$(date -u +%Y-%m-%dT%H%M%SZ)-$$
mkdir -p "$home"
chmod 700 "$home"
say '*' >"$home/.gitignore"
rm -rf "$home"/work-*
mkdir "$home/$run"
: >"$home/$run/reads"
trap 'leave_root; rm -rf "${home:?}/$run"; [ -d "$home/backups" ] || rm -rf "$home"' EXIT
trap 'exit 2' HUP INT TERM

roots

[ ! -f "$home/$run/left" ] || { say "Take note:" && cat "$home/$run/left"; }
if [ -z "$has_any_state" ]; then
  say "No state was found, so there was nothing to do."
elif [ "$mode" = rehearse ]; then
  say "The rehearsal went through, and no state was changed. Next: sh $0 apply"
else
  say "Done. The backups are in $backups"
fi
