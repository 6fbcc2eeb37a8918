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
