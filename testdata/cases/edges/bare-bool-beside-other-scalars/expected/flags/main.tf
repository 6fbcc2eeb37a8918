output "all" {
  value = {
    audit = "1" # 0.11 read true as "1"
  }
}
