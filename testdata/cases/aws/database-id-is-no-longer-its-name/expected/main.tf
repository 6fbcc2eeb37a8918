provider "aws" {
  region = "eu-west-1"
}

module "database" {
  source = "./database"
}

resource "aws_cloudwatch_metric_alarm" "busy" {
  alarm_name          = "busy"
  namespace           = "AWS/RDS"
  metric_name         = "CPUUtilization"
  statistic           = "Average"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 80
  period              = 300
  evaluation_periods  = 2

  dimensions = {
    DBInstanceIdentifier = module.database.id
  }
}
