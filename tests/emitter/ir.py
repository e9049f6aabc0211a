"""Describes IR as JSON for emit-json, and runs that.

An expression is a number, a bool, None, a variable ("name", or "%name" for a temporary), a global
("@name") or a list: an operator and its operands, or one of the forms below.
"""

import json
import os
import subprocess
import tempfile
from enum import IntEnum
from pathlib import Path

Effect = IntEnum("Effect", "NONE READS WRITES CALLS", start=0)
Claim = IntEnum("Claim", "PINNED PUBLIC PRIVATE SPARE", start=0)
Kind = IntEnum(
    "Kind",
    "EVALUATE ASSIGN RETURN IF LOOP BLOCK LEAVE CONTINUE SWITCH TRY THROW YIELD WITH COMMENT",
    start=0,
)
TARGETS = ("classic", "modern")


def number(value):
    return ["number", value.hex()]


def string(text):
    return ["string", text]


def call(name, *arguments):
    return ["call", name, *arguments]


def gml(effect, text, *arguments):
    return ["gml", effect, text, *arguments]


def field(record, slot, name):
    return ["field", slot, name, record]


def do(value, line=0):
    return {"kind": Kind.EVALUATE, "value": value, "line": line}


def show(value):
    return do(gml(Effect.WRITES, "show_debug_message(string($0))", value))


def assign(target, value):
    return {"kind": Kind.ASSIGN, "target": target, "value": value}


def when(value, body, otherwise=()):
    return {"kind": Kind.IF, "value": value, "body": body, "otherwise": otherwise}


def loop(label, body, step=()):
    return {"kind": Kind.LOOP, "label": label, "body": body, "otherwise": step}


def block(label, body):
    return {"kind": Kind.BLOCK, "label": label, "body": body}


def leave(label):
    return {"kind": Kind.LEAVE, "construct": label}


def again(label):
    return {"kind": Kind.CONTINUE, "construct": label}


def switch(value, cases, otherwise):
    return {"kind": Kind.SWITCH, "value": value, "cases": cases, "otherwise": otherwise}


def give(value):
    return {"kind": Kind.RETURN, "value": value}


def attempt(body, target, handler):
    return {"kind": Kind.TRY, "body": body, "target": target, "otherwise": handler}


def throw(value):
    return {"kind": Kind.THROW, "value": value}


def suspend(value):
    return {"kind": Kind.YIELD, "value": value}


def comment(text):
    return {"kind": Kind.COMMENT, "comment": text}


def function(parameters, body, **settings):
    return {"module": "main", "parameters": parameters, "body": body, **settings}


def emit(target, mode, functions, **settings):
    program = {"is_modern": target == "modern", "functions": functions, **settings}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.json")
        path.write_text(json.dumps(program, ensure_ascii=False), encoding="utf-8")
        return subprocess.run(
            [os.environ["PYGML_EMIT_JSON"], str(path), mode],
            capture_output=True,
            check=False,
            timeout=120,
        )
