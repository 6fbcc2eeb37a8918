data "aws_subnet_ids" "all" {
  vpc_id = "vpc-0e0e0e0e"
}

locals {
  # TODO(tflift): set-order: `data.aws_subnet_ids.all.ids` is a set, whose order
  #   has changed; run with --state to keep it [id: position]
  subnets = data.aws_subnet_ids.all.ids
}

data "aws_subnet" "each" {
  count = length(local.subnets)
  id    = tolist(local.subnets)[count.index]
}

resource "aws_instance" "store" {
  ami           = "ami-0a0a0a0a"
  instance_type = "t3.micro"

  ebs_block_device {
    device_name = "/dev/sdf"
  }
}

output "volume" {
  value = lookup(tolist(aws_instance.store.ebs_block_device)[0], "volume_id")
}
