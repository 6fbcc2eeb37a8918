# TODO(tflift): map-variables: 0.11 merged this map with the one in another
#   tfvars file, and now it replaces that one; if both files are loaded
#   together, add the other's entries here, and then the default's
tags = {
  tier = "prod"
}
