format = "${host} %{status} $$ $${x}"

list = [<<EOT
a ${b}
EOT
]
