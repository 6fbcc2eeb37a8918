output "text" {
  value = "$$ %%{x} ${floor(7 / 2)}"
}
