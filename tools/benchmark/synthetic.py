"""0.11 modules that are large in one direction, to show up work that grows faster than the input."""

from collections.abc import Callable

Files = dict[str, str]

VARIABLES = 'variable "name" {\n  default = "web"\n}\n\nvariable "on" {\n  default = true\n}\n\n'


def _resource(number: int) -> str:
    return f"""resource "aws_instance" "r{number}" {{
  count           = "${{var.on ? 1 : 0}}"
  ami             = "${{element(aws_instance.r{number // 2}.*.ami, 0)}}"
  instance_type   = "t2.micro"
  security_groups = ["${{split(",", var.name)}}"]

  tags {{
    Name = "${{var.name}}-{number}"
  }}
}}

"""


def _first_resource() -> str:
    return 'resource "aws_instance" "r0" {\n  ami           = "ami-1"\n  instance_type = "t2.micro"\n}\n\n'


def files(count: int) -> Files:
    return {"main.tf": VARIABLES + _first_resource()} | {f"r{n}.tf": _resource(n) for n in range(1, count)}


def resources(count: int) -> Files:
    return {"main.tf": "".join(files(count).values())}


def _locals(values: list[str]) -> Files:
    lines = "".join(f'  l{number} = "${{{value}}}"\n' for number, value in enumerate(values))
    return {
        "main.tf": f'{VARIABLES}locals {{\n{lines}}}\n\noutput "o" {{\n  value = "${{local.l0 == 1}}"\n}}\n'
    }


def unchained_locals(count: int) -> Files:
    return _locals([f"length(var.name) + {number}" for number in range(count)])


def chained_locals(count: int) -> Files:
    # Each refers to the one after it, the worst order for an analysis that sweeps from the top.
    return _locals([*(f"local.l{number}" for number in range(1, count)), "length(var.name)"])


def callers(count: int) -> Files:
    calls = "".join(
        f'module "m{n}" {{\n  source = "./child"\n  name   = "${{var.name}}-{n}"\n  on     = true\n}}\n\n'
        for n in range(count)
    )
    return {"main.tf": VARIABLES + calls, "child/main.tf": resources(2)["main.tf"]}


SHAPES: dict[str, Callable[[int], Files]] = {
    "files": files,
    "resources": resources,
    "unchained locals": unchained_locals,
    "chained locals": chained_locals,
    "callers of one child": callers,
}
