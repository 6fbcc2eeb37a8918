# ---- Settings: edit these. tflift keeps them when it writes this file again. ----
# $root is a folder as the steps below name it, and files are found from there.

# The -var-file and -var options of each root and workspace.
with_variables() {
  case "$root $workspace" in
    # 'app prod') "$@" -var-file=prod.tfvars ;;
    # 'network '*) "$@" -var-file="env/$workspace.tfvars" ;;
    *) "$@" ;;
  esac
}

# The -backend-config options of each root whose backend block is not complete.
with_backend_settings() {
  case $root in
    # app) "$@" -backend-config=backend.hcl ;;
    *) "$@" ;;
  esac
}

# Where you have read the changes and want them. The script then moves that
# state on all the same, and leaves the changes to your next `terraform apply`.
changes_are_accepted() {
  case "$root $workspace" in
    # 'app prod') true ;;
    *) false ;;
  esac
}
# ---- End of the settings. ----
