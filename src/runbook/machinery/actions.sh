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
