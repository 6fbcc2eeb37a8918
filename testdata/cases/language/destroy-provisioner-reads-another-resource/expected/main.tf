resource "random_pet" "cluster" {}

resource "null_resource" "member" {
  provisioner "local-exec" {
    when = destroy
    # TODO(tflift): destroy-provisioners: 0.13 rejects `random_pet.cluster` in a
    #   destroy-time provisioner; store it in the resource and read it through
    #   `self` (new `triggers` replace the resource)
    command = "echo leaving ${random_pet.cluster.id}"
  }
}
