# helm, from 2 to 3. The blocks that became objects and lists are rewritten from the schema.

rename "provider" {
  from   = "registry"
  to     = "registries"
  source = "Version 3 upgrade guide: provider"
}

reference "helm_release" {
  attribute = "metadata"
  read      = [new.metadata]
  source    = "schema"
}
