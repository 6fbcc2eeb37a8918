# helm, from 2 to 3. The blocks that became objects and lists are rewritten from the schema.

rename "provider" {
  id     = "provider-registry"
  names  = { registry = "registries" }
  source = "Version 3 upgrade guide: provider"
}

reference "helm_release" {
  id        = "release-metadata"
  attribute = "metadata"
  read      = [new.metadata]
  source    = "schema"
}

# The early releases of 2 still took v1alpha1.
respell "provider" {
  id       = "exec-api-version-of-2"
  in       = "kubernetes.exec"
  argument = "api_version"
  map      = { "client.authentication.k8s.io/v1alpha1" = "client.authentication.k8s.io/v1beta1" }
  source   = "Kubernetes 1.24 changelog: client-go credential plugins"
}

# A keyring is read only to verify a chart. helm 3 cannot plan a release that has one and does not verify.
drop "helm_release" {
  id       = "release-keyring"
  when     = old.verify == null || old.verify == false
  argument = "keyring"
  message  = "Where verify is false, keyring makes the plan fail with \"Provider produced invalid plan\". Give null for it there."
  source   = "Observed with helm 2.17 and 3.1"
}

report "helm_release" {
  id      = "release-is-upgraded"
  message = "The first plan updates each helm_release that helm 2 made, and applying it makes a new revision, which runs the chart's upgrade hooks. No code prevents that."
  source  = "Observed with helm 2.17 and 3.1"
}
