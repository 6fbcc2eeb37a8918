output "all" {
  value = {
    audit = "1"
  }
}
