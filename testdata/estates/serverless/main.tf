provider "aws" {
  region  = "us-east-1"
  version = "~> 2.7"
}

data "aws_iam_policy_document" "assume" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["lambda.amazonaws.com", "firehose.amazonaws.com"]
    }
  }
}

resource "aws_iam_role" "worker" {
  name               = "worker"
  assume_role_policy = "${data.aws_iam_policy_document.assume.json}"
}

resource "aws_cloudwatch_log_group" "worker" {
  count = 2
  name  = "/shop/worker-${count.index}"
}

data "aws_iam_policy_document" "logs" {
  statement {
    sid       = "Logs"
    actions   = ["logs:CreateLogStream", "logs:PutLogEvents"]
    resources = ["${aws_cloudwatch_log_group.worker.*.arn}"]
  }
}

data "aws_iam_policy_document" "worker" {
  source_json = "${data.aws_iam_policy_document.logs.json}"

  statement {
    actions   = ["sqs:ReceiveMessage"]
    resources = ["${aws_sqs_queue.jobs.arn}"]
  }
}

resource "aws_iam_policy" "worker" {
  name   = "worker"
  policy = "${data.aws_iam_policy_document.worker.json}"
}

resource "aws_iam_role_policy_attachment" "worker" {
  role       = "${aws_iam_role.worker.name}"
  policy_arn = "${aws_iam_policy.worker.arn}"
}

resource "aws_iam_user" "deployer" {
  name = "deployer"
}

resource "aws_iam_access_key" "deployer" {
  user = "${aws_iam_user.deployer.name}"
}

resource "aws_iam_group" "deployers" {
  name = "deployers"
}

resource "aws_iam_group_membership" "deployers" {
  name  = "deployers"
  group = "${aws_iam_group.deployers.name}"
  users = ["${aws_iam_user.deployer.name}"]
}

resource "aws_iam_user_policy_attachment" "deployer" {
  user       = "${aws_iam_user.deployer.name}"
  policy_arn = "${aws_iam_policy.worker.arn}"
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

resource "aws_sns_topic" "orders" {
  name = "orders"
}

resource "aws_sns_topic_subscription" "jobs" {
  topic_arn = "${aws_sns_topic.orders.arn}"
  protocol  = "sqs"
  endpoint  = "${aws_sqs_queue.jobs.arn}"
}

data "archive_file" "worker" {
  type                    = "zip"
  source_content          = "def handle(event, context): pass"
  source_content_filename = "worker.py"
  output_path             = "worker.zip"
}

resource "aws_lambda_function" "worker" {
  function_name = "worker"
  role          = "${aws_iam_role.worker.arn}"
  filename      = "${data.archive_file.worker.output_path}"
  handler       = "worker.handle"
  runtime       = "python3.7"

  environment {
    variables {
      QUEUE = "${aws_sqs_queue.jobs.id}"
      LOGS  = "${aws_cloudwatch_log_group.worker.0.arn}"
    }
  }
}

resource "aws_lambda_permission" "nightly" {
  statement_id  = "nightly"
  action        = "lambda:InvokeFunction"
  function_name = "${aws_lambda_function.worker.function_name}"
  principal     = "events.amazonaws.com"
  source_arn    = "${aws_cloudwatch_event_rule.nightly.arn}"
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
}

resource "aws_cloudwatch_event_target" "nightly" {
  rule      = "${aws_cloudwatch_event_rule.nightly.name}"
  target_id = "worker"
  arn       = "${aws_lambda_function.worker.arn}"
}

resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_resource" "orders" {
  rest_api_id = "${aws_api_gateway_rest_api.shop.id}"
  parent_id   = "${aws_api_gateway_rest_api.shop.root_resource_id}"
  path_part   = "orders"
}

resource "aws_api_gateway_method" "orders" {
  rest_api_id   = "${aws_api_gateway_rest_api.shop.id}"
  resource_id   = "${aws_api_gateway_resource.orders.id}"
  http_method   = "POST"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "orders" {
  rest_api_id             = "${aws_api_gateway_rest_api.shop.id}"
  resource_id             = "${aws_api_gateway_resource.orders.id}"
  http_method             = "${aws_api_gateway_method.orders.http_method}"
  integration_http_method = "POST"
  type                    = "AWS_PROXY"
  uri                     = "${aws_lambda_function.worker.invoke_arn}"
}

resource "aws_api_gateway_deployment" "shop" {
  depends_on  = ["aws_api_gateway_integration.orders"]
  rest_api_id = "${aws_api_gateway_rest_api.shop.id}"
  stage_name  = "live"
}

resource "aws_kinesis_stream" "clicks" {
  name        = "clicks"
  shard_count = 1
}

resource "aws_s3_bucket" "clicks" {
  bucket = "shop-clicks"
}

resource "aws_kinesis_firehose_delivery_stream" "clicks" {
  name        = "clicks"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn        = "${aws_iam_role.worker.arn}"
    bucket_arn      = "${aws_s3_bucket.clicks.arn}"
    buffer_size     = 10
    buffer_interval = 400
  }
}

resource "aws_ecr_repository" "shop" {
  name = "shop"
}

resource "aws_ecs_cluster" "shop" {
  name = "shop"
}

resource "aws_ecs_task_definition" "shop" {
  family = "shop"

  container_definitions = <<EOF
[{"name": "shop", "image": "${aws_ecr_repository.shop.repository_url}:1", "memory": 128, "essential": true}]
EOF
}

resource "aws_ecs_service" "shop" {
  name            = "shop"
  cluster         = "${aws_ecs_cluster.shop.id}"
  task_definition = "${aws_ecs_task_definition.shop.arn}"
  desired_count   = 0
}

resource "aws_cognito_user_pool" "customers" {
  name = "customers"
}

resource "aws_cognito_user_pool_client" "site" {
  name         = "site"
  user_pool_id = "${aws_cognito_user_pool.customers.id}"
}

resource "aws_ses_domain_identity" "shop" {
  domain = "shop.example"
}

output "summary" {
  value = <<EOF
people ${aws_iam_user.deployer.arn} ${aws_iam_access_key.deployer.id} ${aws_iam_group.deployers.arn}
logs ${join(" ", aws_cloudwatch_log_group.worker.*.arn)}
messages ${aws_sqs_queue.jobs.id} ${aws_sns_topic.orders.id} ${aws_sns_topic_subscription.jobs.id}
function ${aws_lambda_function.worker.id} ${aws_lambda_function.worker.qualified_arn} ${aws_lambda_function.worker.invoke_arn}
schedule ${aws_cloudwatch_event_rule.nightly.id} ${aws_cloudwatch_event_target.nightly.id}
api ${aws_api_gateway_rest_api.shop.execution_arn} ${aws_api_gateway_resource.orders.path}
stage ${aws_api_gateway_deployment.shop.invoke_url} ${aws_api_gateway_deployment.shop.execution_arn}
streams ${aws_kinesis_stream.clicks.id} ${aws_kinesis_firehose_delivery_stream.clicks.id}
containers ${aws_ecs_cluster.shop.id} ${aws_ecs_service.shop.id} ${aws_ecs_task_definition.shop.id} ${aws_ecs_task_definition.shop.revision}
customers ${aws_cognito_user_pool.customers.endpoint} ${aws_cognito_user_pool_client.site.id} ${aws_ses_domain_identity.shop.arn}
EOF
}
