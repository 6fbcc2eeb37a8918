# The judge puts the mock's address in the place of MOCK_URL.
provider "aws" {
  region                      = "us-east-1"
  access_key                  = "test"
  secret_key                  = "test"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_get_ec2_platforms      = true
  max_retries                 = 1

  endpoints {
    cloudwatchlogs = "MOCK_URL"
    ec2            = "MOCK_URL"
    ecs            = "MOCK_URL"
    iam            = "MOCK_URL"
    ssm            = "MOCK_URL"
    sts            = "MOCK_URL"
  }
}
