data "aws_subnet_ids" "all" {
  vpc_id = "vpc-0e0e0e0e"
}

resource "aws_instance" "store" {
  count         = 3
  ami           = "ami-0a0a0a0a"
  instance_type = "t3.micro"
  # TODO(tflift): set-order: `data.aws_subnet_ids.all.ids` is a set, whose order
  #   has changed; run with --state to keep it [id: position]
  subnet_id = element(tolist(data.aws_subnet_ids.all.ids), count.index)
}
