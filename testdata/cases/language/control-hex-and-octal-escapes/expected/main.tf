output "text" {
  value = "\u0007\u0008\u000c\u000b AA café"
}
