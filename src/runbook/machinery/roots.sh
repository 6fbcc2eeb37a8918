# -- One root's way through the step. --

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
