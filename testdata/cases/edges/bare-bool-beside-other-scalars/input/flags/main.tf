output "all" {
  value = {
    audit = true
  }
}
