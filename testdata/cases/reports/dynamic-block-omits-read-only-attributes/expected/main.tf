variable "network" {
  type    = any
  default = []
}

resource "aws_lambda_function" "sweep" {
  function_name = "sweep"
  handler       = "sweep.run"
  runtime       = "python3.7"
  role          = "arn:aws:iam::000000000000:role/sweep"

  dynamic "vpc_config" {
    for_each = var.network

    content {
      security_group_ids = vpc_config.value.security_group_ids
      subnet_ids         = vpc_config.value.subnet_ids
    }
  }
}
