// The two GameMakers that pygml writes for.
#ifndef PYGML_TARGET_H
#define PYGML_TARGET_H

typedef enum {
    TARGET_CLASSIC, // GameMaker: Studio 1.4
    TARGET_MODERN,  // GameMaker 2022 LTS and later
} Target;

#endif
