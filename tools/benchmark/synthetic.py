"""0.11 modules that are large in one direction, to show up work that grows faster than the input."""

from collections.abc import Callable

Files = dict[str, str]

# A file whose text starts like this is a symbolic link to the rest of it.
LINK = "-> "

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


def heredoc_lines(count: int) -> Files:
    script = "".join(f"echo ${{var.name}} {number}\n" for number in range(count))
    return {"main.tf": f'{VARIABLES}output "script" {{\n  value = <<EOF\n{script}EOF\n}}\n'}


def ignore_comments(count: int) -> Files:
    ignored = "  # tflift-ignore: strip-interpolation\n  count "
    return {"main.tf": resources(count)["main.tf"].replace("  count ", ignored)}


def renamed_resources(count: int) -> Files:
    blocks = (
        f'resource "null_resource" "{n}a" {{}}\n'
        f'output "o{n}" {{\n  value = "${{null_resource.{n}a.id}}"\n}}\n'
        for n in range(count)
    )
    return {"main.tf": "".join(blocks)}


OUTPUT = 'output "o" {\n  value = "${var.name}-${var.on}"\n}\n'


def linked_roots(count: int) -> Files:
    roots = {f"roots/r{n}/main.tf": OUTPUT for n in range(count)}
    links = {f"roots/r{n}/variables.tf": f"{LINK}../../common/variables.tf" for n in range(count)}
    return {"common/variables.tf": VARIABLES} | roots | links


def alike_values(count: int) -> Files:
    """Every tfvars file fits every root."""
    roots = {f"stacks/s{n}/main.tf": VARIABLES + OUTPUT for n in range(count)}
    return roots | {f"data/s{n}/prod.tfvars": "on = true\n" for n in range(count)}


def distinct_values(count: int) -> Files:
    """Each tfvars file fits one root."""
    roots = {f"stacks/s{n}/main.tf": f'{VARIABLES}variable "v{n}" {{}}\n{OUTPUT}' for n in range(count)}
    return roots | {f"data/d{n}/prod.tfvars": f"v{n} = true\n" for n in range(count)}


SHAPES: dict[str, Callable[[int], Files]] = {
    "files": files,
    "resources": resources,
    "unchained locals": unchained_locals,
    "chained locals": chained_locals,
    "callers of one child": callers,
    "interpolations in one heredoc": heredoc_lines,
    "ignore comments": ignore_comments,
    "renamed resources": renamed_resources,
    "roots that link one file": linked_roots,
    "roots and tfvars files, all alike": alike_values,
    "roots and tfvars files, all different": distinct_values,
}
