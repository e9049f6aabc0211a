"""Writes one small game as a 1.4 project or as a modern one, with only the keys that matter."""

import json
import re
from xml.sax.saxutils import escape, quoteattr

EVENT_TYPES = "Create Destroy Alarm Step Collision Keyboard Mouse Other Draw KeyPress KeyRelease"
EVENT_TYPES = {name: number for number, name in enumerate(EVENT_TYPES.split())} | {"CleanUp": 12}
# Every project has this sprite: 16 by 16, of two frames, with its origin in the middle.
SPRITE = {
    "width": 16,
    "height": 16,
    "bbox_left": 0,
    "bbox_top": 0,
    "bbox_right": 15,
    "bbox_bottom": 15,
}


def gml(code, target):
    """`say` is show_debug_message, and `make(x, y, object)` creates an instance."""
    maker = r"instance_create(\1, " if target == "classic" else r"instance_create_depth(\1, 0, "
    code = re.sub(r"\bmake\(([^,]*,[^,]*),", maker, code)
    return re.sub(r"\bsay\(", "show_debug_message(", code)


def events_of(settings):
    """Keys such as `Step_0` and `Collision_Wall` are events; the lower-case ones are properties."""
    return [(*key.split("_", 1), code) for key, code in settings.items() if key[0].isupper()]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def elements(**values):
    return "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in values.items())


def write_classic(folder, objects, rooms):
    index = "<sprites><sprite>sprites\\Box</sprite></sprites>"
    index += '<constants><constant name="LIMIT">2 + 1</constant></constants>'
    sprite = elements(xorig=8, yorigin=8, **SPRITE) + "<frames><frame/><frame/></frames>"
    write(folder / "sprites/Box.sprite.gmx", f"<sprite>{sprite}</sprite>")
    for name, settings in objects.items():
        text = elements(
            spriteName=settings.get("sprite", "<undefined>"),
            parentName=settings.get("parent", "<undefined>"),
            solid=-settings.get("solid", 0),
            persistent=-settings.get("persistent", 0),
            visible=-1,
        )
        text += "<events>"
        for kind, which, code in events_of(settings):
            key = "ename" if kind == "Collision" else "enumb"
            argument = f"<argument>{elements(string=gml(code, 'classic'))}</argument>"
            text += f'<event eventtype="{EVENT_TYPES[kind]}" {key}="{which}"><action><id>603</id>'
            text += f"<arguments>{argument}</arguments></action></event>"
        write(folder / f"objects/{name}.object.gmx", f"<object>{text}</events></object>")
        index += f"<objects><object>objects\\{name}</object></objects>"
    for name, room in rooms.items():
        text = elements(width=100, height=100, speed=60, persistent=-room.get("persistent", 0))
        text += elements(code=gml(room.get("code", ""), "classic")) + "<instances>"
        for number, (kind, x, y, code) in enumerate(room.get("instances", [])):
            text += f'<instance objName="{kind}" x="{x}" y="{y}" name="{name}_{number}" '
            text += f"code={quoteattr(gml(code, 'classic'))}/>"
        write(folder / f"rooms/{name}.room.gmx", f"<room>{text}</instances></room>")
        index += f"<rooms><room>rooms\\{name}</room></rooms>"
    write(folder / "Game.project.gmx", f"<assets>{index}</assets>")
    return folder / "Game.project.gmx"


def write_modern(folder, objects, rooms):
    resources = []

    def add(group, name, content, code):
        path = f"{group}/{name}/{name}.yy"
        resources.append({"id": {"name": name, "path": path}, "order": 0})
        write(folder / path, json.dumps({"name": name, "resourceVersion": "1.0", **content}))
        for file, text in code.items():
            write(folder / group / name / f"{file}.gml", gml(text, "modern"))

    def reference(name):
        return name and {"name": name}

    sequence = {"xorigin": 8, "yorigin": 8, "playbackSpeed": 1, "playbackSpeedType": 1}
    add("sprites", "Box", {**SPRITE, "frames": [{}, {}], "sequence": sequence}, {})
    add("scripts", "Macros", {}, {"Macros": "#macro LIMIT 2 + 1"})
    for name, settings in objects.items():
        content = {
            "spriteId": reference(settings.get("sprite")),
            "parentObjectId": reference(settings.get("parent")),
            "solid": bool(settings.get("solid")),
            "persistent": bool(settings.get("persistent")),
            "properties": settings.get("properties", []),
            "eventList": [
                {
                    "eventType": EVENT_TYPES[kind],
                    "eventNum": 0 if kind == "Collision" else int(which),
                    "collisionObjectId": reference(which) if kind == "Collision" else None,
                }
                for kind, which, _ in events_of(settings)
            ],
        }
        add("objects", name, content, {f"{k}_{w}": code for k, w, code in events_of(settings)})
    for name, room in rooms.items():
        code = {"RoomCreationCode": room.get("code", "")}
        instances = []
        for number, (kind, x, y, text) in enumerate(room.get("instances", [])):
            code[f"InstanceCreationCode_{name}_{number}"] = text
            instances.append(
                {"name": f"{name}_{number}", "objectId": reference(kind), "x": x, "y": y}
                | {"hasCreationCode": True}
            )
        content = {
            "roomSettings": {"Width": 100, "Height": 100, "persistent": "persistent" in room},
            "creationCodeFile": "RoomCreationCode.gml",
            "layers": [{"name": "Instances", "depth": 0, "instances": instances}],
        }
        add("rooms", name, content, code)
    index = {
        "resourceType": "GMProject",
        "resourceVersion": "1.6",
        "name": "Game",
        "resources": resources,
        "Folders": [],
        "RoomOrderNodes": [{"roomId": reference(name)} for name in rooms],
    }
    write(folder / "Game.yyp", json.dumps(index))
    return folder / "Game.yyp"


WRITERS = {"classic": write_classic, "modern": write_modern}
