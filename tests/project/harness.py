"""Copies of projects to build into, read and edited here with none of pygml's code."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures" / "projects"
SHOOTER = ROOT / "fixtures" / "game"
SAMPLES = Path(os.environ.get("PYGML_SAMPLES", ROOT.parent / "shared" / "samples"))
PYGML = os.path.abspath(os.environ.get("PYGML_PROGRAM", ROOT / "build/pygml"))
SCRIPTED = os.path.abspath(
    os.environ.get("PYGML_SCRIPTED", ROOT / "build/tests/project/pygml-scripted")
)

MODERN = ["gm2.3", "gm2022", "gm2023", "gm2024"]
ALL = [*MODERN, "gms1.4"]
BOTH = ["gm2024", "gms1.4"]

EVENT_PREFIXES = "Create Destroy Alarm Step Collision Keyboard Mouse Other Draw".split()
EVENT_PREFIXES += "KeyPress KeyRelease Trigger CleanUp".split()

GAME = {
    "scripts": {"logic": "a = 1 < 2 && 3 > 2;\n", "zz_last": "b = 2;\n"},
    "runtime": {"_py_helper": "c = 3;\n"},
    "objects": {
        "Bat": {
            "parent": "Foe",
            "solid": True,
            "events": [[0, 0, "hp = 1 < 2 && 3;\n"], [3, 0, "x += 1;\n"], [4, "Foe", "y = 0;\n"]],
        },
        "Foe": {"events": [[8, 64, "z = 0;\n"]]},
        "Bare": {},
    },
}


def parse_yy(text):
    def no_repeats(pairs):
        assert len(pairs) == len(dict(pairs)), f"a repeated key in {pairs}"
        return dict(pairs)

    strict = re.sub(r'("(?:\\.|[^"\\])*")|,(?=\s*[]}])', lambda match: match[1] or "", text)
    return json.loads(strict, object_pairs_hook=no_repeats)


def references(value):
    """Every `path` in a .yy file."""
    if isinstance(value, dict):
        if "path" in value:
            yield value["path"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from references(item)


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.file = next(path for path in folder.iterdir() if path.suffix in (".yyp", ".gmx"))
        self.is_classic = self.file.suffix == ".gmx"

    # Files

    def read(self, path):
        return (self.folder / path).read_bytes().decode()

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(text.encode())

    def replace(self, path, old, new):
        text, count = re.subn(
            old, lambda match: new.replace("@@", match[0]), self.read(path), count=1
        )
        assert count, f"{path} lacks {old}"
        self.write(path, text)

    def paths(self):
        for folder, folders, files in os.walk(self.folder):
            if "python" in folders:
                folders.remove("python")
            yield from (Path(folder, name) for name in folders + files)

    def contents(self):
        """Every file's bytes, and None for every folder, leaving out python/."""
        return {
            path.relative_to(self.folder).as_posix(): path.read_bytes() if path.is_file() else None
            for path in self.paths()
        }

    def stamps(self):
        paths = [self.folder, *self.paths()]
        return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in paths}

    def script_path(self, name):
        return f"scripts/{name}.gml" if self.is_classic else f"scripts/{name}/{name}.gml"

    def object_path(self, name):
        return f"objects/{name}.object.gmx" if self.is_classic else f"objects/{name}/{name}.yy"

    def event_path(self, name, event):
        return self.object_path(name) if self.is_classic else f"objects/{name}/{event}.gml"

    # Building

    def describe(self, bundle):
        if bundle is None:
            shutil.rmtree(self.folder / "python", ignore_errors=True)
        else:
            self.write("python/main.py", json.dumps(bundle))

    def run(self, command, program=SCRIPTED, **environment):
        return subprocess.run(
            [program, command, self.folder],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
            env={**os.environ, **environment},
        )

    def build(self, bundle):
        self.describe(bundle)
        result = self.run("build")
        assert result.returncode == 0, result.stderr
        return result

    def compile(self, python):
        """With the real compiler. `python` is main.py's text, or None for what is there."""
        if python is not None:
            self.write("python/main.py", "import gm\nfrom gm import *\n" + textwrap.dedent(python))
        return self.run("build", PYGML)

    def play(self, python, *options, status=0):
        """Builds and runs. Returns the lines printed, or the error text if `status` is not 0."""
        built = self.compile(python)
        assert built.returncode == 0, built.stderr
        command = [PYGML, "run", self.folder, *map(str, options)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert result.returncode == status, result.stdout + result.stderr
        self.errors = result.stderr
        return result.stderr if status else result.stdout.splitlines()

    # Reading, as GameMaker would

    def listed(self):
        """The paths of the assets, in order."""
        if not self.is_classic:
            return [entry["id"]["path"] for entry in parse_yy(self.read(self.file))["resources"]]
        suffixes = {"script": "", "object": ".object.gmx", "sprite": ".sprite.gmx"}
        return [
            entry.text.replace("\\", "/") + suffixes[entry.tag]
            for entry in ElementTree.parse(self.file).iter()
            if entry.tag in suffixes
        ]

    def object(self, name):
        """Its properties, and `events`: the code of each, by a name such as Step_0."""
        if self.is_classic:
            root = ElementTree.fromstring(self.read(self.object_path(name)))
            found = {key: root.findtext(key + "Name") for key in ("parent", "sprite", "mask")}
            found = {key: None if value == "<undefined>" else value for key, value in found.items()}
            found |= {key: root.findtext(key) == "-1" for key in ("visible", "solid", "persistent")}
            found["events"] = {
                f"{EVENT_PREFIXES[int(event.get('eventtype'))]}_"
                f"{event.get('ename') or event.get('enumb')}": event.findtext(".//string")
                for event in root.iter("event")
            }
            return found
        root = parse_yy(self.read(self.object_path(name)))
        keys = {"parent": "parentObjectId", "sprite": "spriteId", "mask": "spriteMaskId"}
        found = {key: (root[member] or {}).get("name") for key, member in keys.items()}
        found |= {key: root[key] for key in ("visible", "solid", "persistent")}
        found["events"] = {}
        for entry in root["eventList"]:
            which = (entry["collisionObjectId"] or {}).get("name", entry["eventNum"])
            event = f"{EVENT_PREFIXES[entry['eventType']]}_{which}"
            code = self.read(self.event_path(name, event))
            found["events"][event] = code.replace("\r\n", "\n")
        return found

    def assert_loads(self, ignoring=()):
        """Everything listed is there and whole, refers only to what is listed, and has no cycle."""
        listed = self.listed()
        names = [Path(path).name.partition(".")[0].lower() for path in listed]
        ours = [path for path in listed if path not in ignoring]
        parents = {}
        for path in ours:
            name = Path(path).name.partition(".")[0]
            assert names.count(name.lower()) == 1, f"{name} is listed twice"
            if path.startswith("scripts/"):
                self.read(self.script_path(name))
            if path.startswith("objects/"):
                found = self.object(name)
                parents[name] = found["parent"]
                others = [key[10:] for key in found["events"] if key.startswith("Collision_")]
                for other in filter(None, [found["parent"], *others]):
                    assert self.object_path(other) in listed, f"{name} needs {other}"
            if not self.is_classic:
                folders = [item["folderPath"] for item in parse_yy(self.read(self.file))["Folders"]]
                for needed in references(parse_yy(self.read(path))):
                    assert needed in [*listed, *folders, self.file.name], f"{path} needs {needed}"
        for name in parents:
            for _ in range(len(parents)):
                name = parents.get(name)
            assert name not in parents, "the parents form a cycle"

    # Editing, as the IDE would

    def add_entry(self, kind, name):
        if self.is_classic:
            section = "NewExtensions" if kind == "extension" else kind + "s"
            entry = f"<{kind}>{kind}s\\{name}{'.gml' if kind == 'script' else ''}</{kind}>"
            if not re.search(f"<{section}[ />]", self.read(self.file)):
                self.replace(self.file, "</assets>", f"<{section}/>@@")
            head = re.search(f"<{section}[^/>]*(/?)>", self.read(self.file))
            tail = f"</{section}>" if head[1] else ""
            self.replace(self.file, re.escape(head[0]), head[0].replace("/", "") + entry + tail)
        else:
            order = '"order":0,' if '"order"' in self.read(self.file) else ""
            entry = f'{{"id":{self.reference(kind, name)},{order}}},'
            self.replace(self.file, r'"resources": ?\[', f"@@\n    {entry}")

    def reference(self, kind, name):
        return f'{{"name":"{name}","path":"{kind}s/{name}/{name}.yy",}}'

    def add_asset(self, kind, name, members=""):
        self.add_entry(kind, name)
        if self.is_classic:
            self.write(f"{kind}s/{name}.{kind}.gmx", f"<{kind}>{members}</{kind}>")
        else:
            self.write(f"{kind}s/{name}/{name}.yy", f'{{"name":"{name}",{members}}}')

    def add_script(self, name, code):
        if self.is_classic:
            self.add_entry("script", name)
        else:
            self.add_asset("script", name)
        self.write(self.script_path(name), code)

    def add_function(self, name, body):
        """A script in either dialect. The body names its parameters `argument0` and so on."""
        body = textwrap.dedent(body)
        self.add_script(name, body if self.is_classic else f"function {name}() {{{body}}}")

    def add_square_sprite(self, name, size):
        box = {"width": size, "height": size, "bbox_right": size - 1, "bbox_bottom": size - 1}
        form = "<{0}>{1}</{0}>" if self.is_classic else '"{0}":{1},'
        self.add_asset("sprite", name, "".join(form.format(*item) for item in box.items()))

    def add_object(self, name):
        if self.is_classic:
            self.add_asset("object", name, "<parentName>&lt;undefined&gt;</parentName><events/>")
        else:
            self.add_asset("object", name, '"parentObjectId":null,"eventList":[],')

    def set_reference(self, name, key, kind, value):
        """`key` is parent, sprite or mask."""
        if self.is_classic:
            self.replace(self.object_path(name), f"<{key}Name>[^<]*", f"<{key}Name>{value}")
        else:
            member = {"parent": "parentObjectId", "sprite": "spriteId", "mask": "spriteMaskId"}[key]
            new = f'"{member}":{self.reference(kind, value)}'
            self.replace(self.object_path(name), f'"{member}": ?(null|{{[^}}]*}})', new)

    def add_event(self, name, kind, which, code):
        path = self.object_path(name)
        is_collision = isinstance(which, str)
        if self.is_classic:
            self.write(path, self.read(path).replace("<events/>", "<events></events>"))
            self.replace(
                path,
                "<events>",
                f'@@<event eventtype="{kind}" {"ename" if is_collision else "enumb"}="{which}">'
                "<action><id>603</id><whoName>self</whoName><arguments><argument>"
                f"<string>{code}</string></argument></arguments></action></event>",
            )
        else:
            other = self.reference("object", which) if is_collision else "null"
            number = 0 if is_collision else which
            entry = f'{{"collisionObjectId":{other},"eventNum":{number},"eventType":{kind},}},'
            self.replace(path, r'"eventList": ?\[', "@@" + entry)
            self.write(self.event_path(name, f"{EVENT_PREFIXES[kind]}_{which}"), code)

    def place(self, name, code=""):
        if self.is_classic:
            instance = f'<instance objName="{name}" x="8" y="8" name="inst_1" code="{code}"/>'
            self.replace(
                "rooms/Room1.room.gmx", "<instances/>", f"<instances>{instance}</instances>"
            )
        else:
            instance = (
                f'{{"hasCreationCode":{json.dumps(bool(code))},"name":"inst_1","x":8,"y":8,'
                f'"objectId":{self.reference("object", name)},"resourceType":"GMRInstance",}},'
            )
            self.replace("rooms/Room1/Room1.yy", r'"instances":\[', "@@" + instance)
            if code:
                self.write("rooms/Room1/InstanceCreationCode_inst_1.gml", code)


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def copy(self, source):
        """`source` is a fixture's name or any project's folder."""
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name) / "My Game"
        shutil.copytree(FIXTURES / source, folder, copy_function=shutil.copyfile)
        for path, _, _ in os.walk(folder):
            os.chmod(path, 0o755)
        return Project(folder)

    def copy_of_the_game(self, source):
        """The Python of fixtures/game, in one of its own projects or in any other."""
        project = self.copy(source)
        shutil.copytree(SHOOTER / "python", project.folder / "python")
        return project

    def assert_refused(self, project, bundle, code, *words):
        """Both `check` and `build` say why and what to do, and nothing changes."""
        project.describe(bundle)
        before = project.stamps()
        for command in ("check", "build"):
            result = project.run(command)
            self.assertEqual(result.returncode, 1, result.stderr)
            for word in (f"error[{code}]", "help:", *words):
                self.assertIn(word, result.stderr)
        self.assertEqual(project.stamps(), before)

    def assert_writes_nothing(self, project, bundle):
        project.describe(bundle)
        before = project.stamps()
        self.assertIn("up to date", project.build(bundle).stderr)
        self.assertEqual(project.stamps(), before)


def on(sources):
    """Runs a test on a fresh copy of each project."""

    def decorate(test):
        def run(self):
            for source in sources:
                with self.subTest(project=Path(source).name):
                    test(self, self.copy(source))

        return run

    return decorate


def changed(bundle, **parts):
    """A copy in which `objects={"Bat": None}` removes Bat, and any other value replaces it."""
    result = dict(bundle)
    for part, items in parts.items():
        merged = {**bundle.get(part, {}), **items}
        result[part] = {name: value for name, value in merged.items() if value is not None}
    return result
