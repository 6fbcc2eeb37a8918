resource "aws_instance" "queue" {
  count         = 3
  ami           = "ami-0a0a0a0a"
  instance_type = "t3.micro"
}

resource "aws_instance" "gate" {
  ami           = "ami-0a0a0a0a"
  instance_type = "t3.nano"
}

data "aws_instance" "borrowed" {
  instance_id = "i-0b0b0b0b"
}

resource "aws_instance" "cache" {
  count         = 2
  ami           = "ami-0a0a0a0a"
  instance_type = "t3.small"
}

locals {
  aws_instance_private_ips = concat(
    aws_instance.queue[*].private_ip,
    [aws_instance.gate.private_ip],
    aws_instance.cache[*].private_ip,
  )
}

resource "null_resource" "patch" {
  count = length(local.aws_instance_private_ips)

  connection {
    host = element(local.aws_instance_private_ips, count.index)
  }

  provisioner "remote-exec" {
    inline = ["uptime"]
  }
}
