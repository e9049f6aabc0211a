// The `.project.gmx` format of GameMaker: Studio 1.4.
#ifndef PYGML_PROJECT_GMX_H
#define PYGML_PROJECT_GMX_H

#include "project/model.h"

void gmx_read_index(Project *project);
void gmx_read_asset(Project *project, Asset *asset);

// The name of the asset that an entry such as `<script>scripts\name.gml</script>` lists.
const char *gmx_entry_name(Arena *arena, const Xml *entry);

#endif
