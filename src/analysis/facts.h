// Inference starts by assuming the least, and only ever learns more. A task that relies on what is
// known so far watches it, and is run again when that changes. When no task is waiting, every
// task's last run saw the whole truth.
#ifndef PYGML_FACTS_H
#define PYGML_FACTS_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    bool is_queued;
} Task;

typedef VEC(Task *) Watch;

// Something that is false until it is found to be true.
typedef struct {
    bool holds;
    Watch watch;
} Fact;

typedef struct {
    Arena *arena;
    Task *current; // or NULL
    VEC(Task *) queue;
    int next;
} Agenda;

void agenda_add(Agenda *agenda, Task *task);

// NULL when nothing is waiting.
Task *agenda_take(Agenda *agenda);

void watch_add(Agenda *agenda, Watch *watch);
void watch_notify(Agenda *agenda, Watch *watch);

bool fact_holds(Agenda *agenda, Fact *fact);

// Returns whether this is news.
bool fact_establish(Agenda *agenda, Fact *fact);

#endif
