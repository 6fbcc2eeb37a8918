"""Times tflift beside Terraform and beside a bare parse."""
