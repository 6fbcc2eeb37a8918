variable "prefix" {}

variable "days" {
  default = 15
}

# Only 0.11 can name this, so each instance has to move in the state.
resource "aws_cloudwatch_log_group" "1st" {
  name              = "${var.prefix}-${terraform.workspace}"
  retention_in_days = "${var.days / 2}"
}

output "name" {
  value = "${aws_cloudwatch_log_group.1st.name}"
}
