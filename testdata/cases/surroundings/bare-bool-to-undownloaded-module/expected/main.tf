# TODO(tflift): bare-bools: 0.11 gave this module "1" or "0" for the bare bool
#   in `debug`, and tflift cannot read the module; if it prints or compares
#   that, write "1" or "0" [id: unseen-module]
# TODO(tflift): downloaded-modules: git::https://example.com/app.git?ref=v1 has
#   to support Terraform 0.12, and tflift cannot read it; run `terraform get`
#   here, or add its clone as a PATH, and run tflift again. Then move to a
#   release of it that does, or keep these very resources with `--vendor DIR`
#   [id: 0.12]
module "app" {
  source = "git::https://example.com/app.git?ref=v1"
  debug  = true
}
