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
