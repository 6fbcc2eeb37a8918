# Its state is a local file, and it stores the path of its own folder.
resource "random_id" "1st" {
  byte_length = 4

  keepers {
    folder = "${path.module}"
  }
}

output "report" {
  value = "${random_id.1st.hex}"
}
