"""The insides of quoted strings and heredocs. A `fixed` one has no interpolation, as a default needs."""

from differential.expressions import Table, each

PLAIN = {"a": 6, "web": 3, "-": 3, " ": 3, "/": 1, ".": 1, "1": 1, "#": 0.3, "//": 0.2, "'": 0.3}
SIGILS = each(0.4, "@", "$ $$ $HOME $$HOME $${x} % %% %{x} %%{x} {x} $(x)")
SHARED_ESCAPES = each(0.7, "@", r"\n \" \\")
ESCAPES = SHARED_ESCAPES | {r"\t": 0.5} | each(0.08, "@", r"\r \a \b \f \v \x41 \101 \u0041 \U00000041")
ESCAPED_CODE = each(0.15, "@", r'$${a["b"]} $${a\n} $${a:-$${b}}')
INTERPOLATIONS = {"${<scalar>}": 14, "${ <scalar> }": 0.4, "$$${<scalar>}": 0.3}
SHELL = each(0.5, "@", r'" \ \n \" `x` ~')


def _run_of(kind: str, pieces: dict[str, float]) -> Table:
    return {kind: {f"<{kind}_piece>": 1, f"<{kind}_piece><{kind}>": 2}, f"{kind}_piece": pieces}


def _heredocs(line: str) -> dict[str, float]:
    shapes = {
        "<<EOF\n@\nEOF\n": 4,
        "<<EOF\n@\n\n  @\nEOF\n": 3,
        "<<EOF\nEOF\n": 0.1,
        "<<EOF\n  @\n  EOF\n": 0.7,
        "<<1X\n@\n1X\n": 0.1,
        "<<-EOF\n    @\n      @\n    EOF\n": 2,
        "<<-EOF\n    @\n    @\n  EOF\n": 2,
        "<<-EOF\n  @\n\n  @\n  EOF\n": 1,
        "<<-EOF\n  @\n  \n    \n  @\n  EOF\n": 0.4,
        "<<-EOF\n  @\n@\n  EOF\n": 0.4,
        "<<-EOF\n  @\n    EOF\n": 0.4,
        "<<-EOF\n\t\t@\n\tEOF\n": 0.4,
        "<<-EOF\n  @\n EOF\n": 0.7,
    }
    return {shape.replace("@", f"<{line}>"): weight for shape, weight in shapes.items()}


STRINGS: Table = {
    **_run_of("quoted", PLAIN | SIGILS | ESCAPES | ESCAPED_CODE | INTERPOLATIONS | {"${\n<scalar>\n}": 0.3}),
    **_run_of("fixed", PLAIN | SIGILS | ESCAPES),
    **_run_of("nested", PLAIN | SIGILS | SHARED_ESCAPES | {"${<scalar>}": 6}),
    **_run_of("line", PLAIN | SIGILS | SHELL | INTERPOLATIONS),
    **_run_of("fixed_line", PLAIN | SIGILS | SHELL),
    "heredoc": _heredocs("line"),
    "fixed_heredoc": _heredocs("fixed_line"),
}
