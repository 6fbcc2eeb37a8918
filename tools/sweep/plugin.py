"""Talks to one release of a provider as Terraform does, by version 5 of the plugin protocol.

A call takes milliseconds, where a `terraform plan` takes seconds, and a sweep makes tens of thousands.
"""

import subprocess
from pathlib import Path
from typing import Any

import grpc
import msgpack
import proto

Json = dict[str, Any]

UNKNOWN = msgpack.ExtType(0, b"\0")

HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5",
    "TF_LOG_SDK": "off",
    "TF_LOG_PROVIDER": "off",
}


# The fields of tfplugin5.proto that are used.
class Value(proto.Message):
    msgpack = proto.Field(proto.BYTES, number=1)


class Step(proto.Message):
    name = proto.Field(proto.STRING, number=1)


class Steps(proto.Message):
    steps = proto.RepeatedField(Step, number=1)


class Diagnostic(proto.Message):
    severity = proto.Field(proto.INT32, number=1)
    summary = proto.Field(proto.STRING, number=2)
    detail = proto.Field(proto.STRING, number=3)


class Configuration(proto.Message):
    name = proto.Field(proto.STRING, number=1)  # a resource's type, or Terraform's version
    config = proto.Field(Value, number=2)


class Diagnostics(proto.Message):
    diagnostics = proto.RepeatedField(Diagnostic, number=1)


class Change(proto.Message):
    type_name = proto.Field(proto.STRING, number=1)
    prior_state = proto.Field(Value, number=2)
    proposed_new_state = proto.Field(Value, number=3)
    config = proto.Field(Value, number=4)


class Planned(proto.Message):
    state = proto.Field(Value, number=1)
    requires_replace = proto.RepeatedField(Steps, number=2)
    diagnostics = proto.RepeatedField(Diagnostic, number=4)


class Refused(Exception):
    """The provider answered with an error, crashed or took too long."""


class Plugin:
    def __init__(self, program: Path, settings: Json, environment: dict[str, str]) -> None:
        self.program, self.settings, self.environment = program, settings, environment
        self._start()

    def errors(self, type_name: str, config: Json) -> list[str]:
        """What `terraform validate` would object to."""
        request = Configuration(name=type_name, config=_packed(config))
        return _errors(self._call("ValidateResourceTypeConfig", request, Diagnostics))

    def plan(self, type_name: str, state: Json | None, config: Json) -> tuple[Json, set[str]]:
        """The planned object, and the paths such as `boot_disk.source` that force a replacement."""
        wanted = _packed(config)
        request = Change(
            type_name=type_name, prior_state=_packed(state), proposed_new_state=wanted, config=wanted
        )
        planned = self._call("PlanResourceChange", request, Planned)
        if errors := _errors(planned):
            raise Refused(errors[0])
        paths = {".".join(step.name for step in path.steps if step.name) for path in planned.requires_replace}
        return msgpack.unpackb(planned.state.msgpack), paths

    def stop(self) -> None:
        self.channel.close()
        self.process.kill()
        self.process.wait()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [self.program],
            env=self.environment | HANDSHAKE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        greeting = next(line for line in self.process.stdout or [] if "|unix|" in line)
        self.channel = grpc.insecure_channel(
            f"unix:{greeting.split('|')[3]}", [("grpc.enable_http_proxy", 0)]
        )
        request = Configuration(name="1.15.5", config=_packed(self.settings))
        if errors := _errors(self._send("Configure", request, Diagnostics, seconds=300)):
            raise SystemExit(f"{self.program.name} refuses its settings: {errors[0]}")

    def _call(self, method: str, request: proto.Message, reply: type[proto.Message]) -> Any:
        try:
            return self._send(method, request, reply, seconds=20)
        except grpc.RpcError as error:
            self.stop()
            self._start()
            raise Refused(error.code().name) from error

    def _send(self, method: str, request: proto.Message, reply: type[proto.Message], seconds: int) -> Any:
        call = self.channel.unary_unary(
            f"/tfplugin5.Provider/{method}", type(request).serialize, reply.deserialize
        )
        return call(request, timeout=seconds)


def _packed(value: Json | None) -> Value:
    return Value(msgpack=msgpack.packb(value))


def _errors(reply: Any) -> list[str]:
    return [f"{found.summary}: {found.detail}" for found in reply.diagnostics if found.severity == 1]
