// Inference starts by assuming the least, and only ever learns more. A task that relies on what is
// known so far watches it, and is run again when that changes. When no task is waiting, every
// task's last run saw the whole truth.
#ifndef PYGML_FACTS_H
#define PYGML_FACTS_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    bool is_queued;
    int runs;
} Task;

typedef struct {
    VEC(Task *) tasks;
    int next;
} TaskQueue;

typedef VEC(Task *) Watch;

// Something that is false until it is found to be true.
typedef struct {
    bool holds;
    Watch watch;
} Fact;

typedef struct {
    Arena *arena;
    Task *current; // or NULL
    TaskQueue early;
    TaskQueue late;
} Agenda;

// A task that is woken again and again, as a dispatch script is by each new class, waits until the
// others have settled. Otherwise the work would grow with the square of the program.
static inline bool task_is_restless(const Task *task)
{
    return task->runs >= 4;
}

void agenda_add(Agenda *agenda, Task *task);

// NULL when nothing is waiting.
Task *agenda_take(Agenda *agenda);

void watch_add(Agenda *agenda, Watch *watch);
void watch_notify(Agenda *agenda, Watch *watch);

bool fact_holds(Agenda *agenda, Fact *fact);

// Returns whether this is news.
bool fact_establish(Agenda *agenda, Fact *fact);

#endif
