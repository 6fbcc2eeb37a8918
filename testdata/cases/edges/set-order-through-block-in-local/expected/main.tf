resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/cluster"

  vpc_config {
    subnet_ids = ["subnet-0a17", "subnet-0c5e"]
  }
}

locals {
  network = aws_eks_cluster.main.vpc_config[0]
}

resource "aws_instance" "jump" {
  ami           = "ami-0123"
  instance_type = "t2.micro"
  # TODO(tflift): set-order: `subnet_ids` is a set, whose order has changed;
  #   read it from its resource, and run with --state to keep the order [id:
  #   position]
  subnet_id = element(tolist(local.network["subnet_ids"]), 0)
}
