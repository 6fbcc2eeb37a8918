resource "aws_db_instance" "orders" {
  name              = "orders"
  engine            = "postgres"
  instance_class    = "db.t3.small"
  allocated_storage = 20
  username          = "app"
  password          = "${var.password}"
}

resource "aws_cloudwatch_metric_alarm" "cpu" {
  alarm_name          = "orders-cpu"
  namespace           = "AWS/RDS"
  metric_name         = "CPUUtilization"
  statistic           = "Average"
  period              = 300
  evaluation_periods  = 2
  comparison_operator = "GreaterThanThreshold"
  threshold           = 80

  dimensions {
    DBInstanceIdentifier = "${aws_db_instance.orders.id}"
  }
}
