# -- The run itself. --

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
