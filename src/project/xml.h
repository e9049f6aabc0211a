// Reads the XML of GameMaker: Studio 1.4's `.gmx` files. Every element remembers its bytes, so that
// an edit can splice them and leave the rest of the file alone. There are no DTDs or namespaces.
#ifndef PYGML_XML_H
#define PYGML_XML_H

#include "base/diagnostics.h"

typedef struct {
    const char *name;
    const char *value;
} XmlAttribute;

typedef struct Xml Xml;
struct Xml {
    const char *name;
    Span span;    // from `<name` to the end of the closing tag
    Span content; // between the tags; for `<name/>`, empty and just before the `/`
    bool is_self_closed;
    const char *text; // what it holds outside its children, entities decoded, line ends kept
    VEC(XmlAttribute) attributes;
    VEC(Xml *) children;
};

// The root element, or NULL if it reported an error. The source may hold any bytes.
Xml *xml_parse(Arena *arena, Diagnostics *diagnostics, const Source *source);

// These accept NULL, so that lookups chain, and give NULL for what is absent.
const Xml *xml_child(const Xml *element, const char *name); // the first of that name
int xml_count(const Xml *element);                          // of its children
const char *xml_child_text(const Xml *element, const char *name);
const char *xml_attribute(const Xml *element, const char *name);

// The asset that a child names: NULL if it is absent, empty or `<undefined>`.
const char *xml_reference(const Xml *element, const char *name);

// Escapes `&`, `<` and `>`, as GameMaker does.
void xml_add_text(Buffer *buffer, Str text);

#endif
