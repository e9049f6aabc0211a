"""Makes the manual page and the shell completions from `pygml --help`, so they cannot go stale.

Usage: manual.py PYGML FOLDER
"""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PATH_VALUES = {"OUT", "FILE", "DIR"}


@dataclass
class Option:
    term: str  # as the help shows it: "-o, --output OUT"
    meaning: str

    @property
    def names(self) -> list[str]:
        return re.findall(r"(?:^|, )(-[\w-]+)", self.term)

    @property
    def value(self) -> str:
        last = self.term.split()[-1]
        return "" if last.startswith("-") else last

    @property
    def choices(self) -> str:
        return self.value.replace("|", " ") if "|" in self.value else ""


class Help:
    """One page of --help: a usage line, prose, then indented sections under headings."""

    def __init__(self, pygml: str, *command: str) -> None:
        text = subprocess.check_output([pygml, *command, "--help"], encoding="utf-8")
        head, *sections = re.split(r"(?m)^([A-Z][a-z ]+):\n(?=  )", text)
        usage, _, description = head.strip().partition("\n\n")
        self.description: str = description
        self.usage = usage.removeprefix("Usage: ")
        self.sections = dict(zip(sections[::2], sections[1::2], strict=True))
        self.options = [Option(*entry) for entry in self.entries("Options")]

    def entries(self, heading: str) -> list[tuple[str, str]]:
        return re.findall(r"(?m)^  (\S.*?)(?:\n +|  +)(\S.*)$", self.sections[heading])


@dataclass
class Command:
    name: str
    summary: str
    help: Help


def roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-")
    text = re.sub(r"`(.*?)`", r"\\fB\1\\fR", text)
    return re.sub(r"(?m)^(?=[.'])", r"\\&", text).replace("\n\n", "\n.PP\n")


def roff_list(entries: list[tuple[str, str]]) -> list[str]:
    return [f".TP\n{roff(f'`{term}`')}\n{roff(meaning)}" for term, meaning in entries]


def roff_examples(page: Help) -> list[str]:
    return [".PP", ".nf", roff(page.sections["Examples"].rstrip()), ".fi"]


def manual_page(version: str, overview: Help, commands: list[Command]) -> list[str]:
    lines = [f'.TH PYGML 1 "" "{version}"', ".SH NAME"]
    lines += [
        "pygml \\- compile Python to GameMaker Language",
        ".SH SYNOPSIS",
        roff(overview.usage),
    ]
    lines += [".SH DESCRIPTION", roff(overview.description), ".SH OPTIONS"]
    common = overview.entries("Options")
    lines += [*roff_list(common), ".SH COMMANDS"]
    for command in commands:
        page = command.help
        lines += [f".SS {roff(page.usage)}", roff(page.description)]
        lines += roff_list([entry for entry in page.entries("Options") if entry not in common])
        lines += roff_examples(page)
    lines += [".SH EXIT STATUS", *roff_list(overview.entries("Exit status"))]
    return [*lines, ".SH EXAMPLES", *roff_examples(overview)]


def bash_completion(overview: Help, commands: list[Command]) -> list[str]:
    def names(page: Help) -> str:
        return " ".join(name for option in page.options for name in option.names)

    command_names = [command.name for command in commands]
    with_value = {o.term: o for c in commands for o in c.help.options if o.value}.values()
    return [
        "_pygml() {",
        "    local word command= words= current=${COMP_WORDS[COMP_CWORD]}",
        '    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do',
        f"        case $word in {'|'.join(command_names)}) command=${{command:-$word}} ;; esac",
        "    done",
        "    case ${COMP_WORDS[COMP_CWORD-1]}:$command:$current in",
        *(f"    {'|'.join(n + ':*' for n in o.names)}) words='{o.choices}' ;;" for o in with_value),
        *(f"    *:{command.name}:-*) words='{names(command.help)}' ;;" for command in commands),
        f"    *::-*) words='{names(overview)}' ;;",
        f"    *::*) words='{' '.join(command_names)}' ;;",
        "    esac",
        '    COMPREPLY=($(compgen -W "$words" -- "$current"))',
        "}",
        "complete -o default -F _pygml pygml",
    ]


def zsh_option(option: Option, name: str) -> str:
    meaning = re.sub(r"([][:])", r"\\\1", option.meaning)
    action = "_files" if option.value in PATH_VALUES else f"({option.choices})"
    return shlex.quote(f"{name}[{meaning}]" + (f":value:{action}" if option.value else ""))


def zsh_completion(overview: Help, commands: list[Command]) -> list[str]:
    def arguments(page: Help, operands: str) -> str:
        options = [zsh_option(option, name) for option in page.options for name in option.names]
        return " \\\n        ".join(["_arguments", *options, operands])

    names = " ".join(command.name for command in commands)
    lines = ["#compdef pygml", "case $words[2] in"]
    for command in commands:
        lines += [f"{command.name})", f"    {arguments(command.help, repr('*:path:_files'))} ;;"]
    first = f"'1:command:{{compadd {names}; _files}}' '*:path:_files'"
    return [*lines, "*)", f"    {arguments(overview, first)} ;;", "esac"]


def fish_option(option: Option, condition: str) -> str:
    words = ["complete", "-c", "pygml", "-n", condition, "-d", option.meaning]
    for name in option.names:
        words += ["-l" if name.startswith("--") else "-s", name.lstrip("-")]
    if option.value:
        words += ["-r"] if option.value in PATH_VALUES else ["-x", "-a", option.choices]
    return shlex.join(words)


def fish_completion(overview: Help, commands: list[Command]) -> list[str]:
    first = "__fish_use_subcommand"
    lines = [fish_option(option, first) for option in overview.options]
    for command in commands:
        lines += [
            f"complete -c pygml -n {first} -a {command.name} -d {shlex.quote(command.summary)}"
        ]
        condition = f"__fish_seen_subcommand_from {command.name}"
        lines += [fish_option(option, condition) for option in command.help.options]
    return lines


def main() -> None:
    pygml, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])
    version = subprocess.check_output([pygml, "--version"], encoding="utf-8").strip()
    overview = Help(pygml)
    summaries = {term.split()[0]: summary for term, summary in overview.entries("Commands")}
    commands = [Command(name, summary, Help(pygml, name)) for name, summary in summaries.items()]
    files = {
        "pygml.1": manual_page(version, overview, commands),
        "pygml.bash": bash_completion(overview, commands),
        "_pygml": zsh_completion(overview, commands),
        "pygml.fish": fish_completion(overview, commands),
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
