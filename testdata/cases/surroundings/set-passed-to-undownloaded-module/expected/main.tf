data "aws_subnet_ids" "private" {
  vpc_id = "vpc-0123"
}

# TODO(tflift): downloaded-modules: example/fleet/aws 1.0.0 has to support
#   Terraform 0.12, and tflift cannot read it; run `terraform get` here, or add
#   its clone as a PATH, and run tflift again. Then move to a release of it that
#   does, or keep these very resources with `--vendor DIR` [id: 0.12]
module "fleet" {
  source  = "example/fleet/aws"
  version = "1.0.0"
  # TODO(tflift): set-order: `data.aws_subnet_ids.private.ids` is a set, whose
  #   order has changed; run with --state to keep it [id: position]
  subnets = data.aws_subnet_ids.private.ids
}
