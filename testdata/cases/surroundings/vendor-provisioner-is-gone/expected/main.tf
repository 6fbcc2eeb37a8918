resource "null_resource" "node" {
  connection {
    host = "node.invalid"
  }

  # TODO(tflift): removed-provisioners: Terraform 0.15 removed the chef
  #   provisioner; install and run that tool with `remote-exec`, or from the
  #   machine's image or user data
  provisioner "chef" {
    node_name  = "web"
    server_url = "https://chef.invalid"
    user_name  = "deploy"
    user_key   = "unused"
    run_list   = ["web"]
  }
}
