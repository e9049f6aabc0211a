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
    TaskQueue urgent;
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

// Puts a waiting task before the others.
void agenda_hurry(Agenda *agenda, Task *task);

// NULL when nothing is waiting, or nothing that was hurried.
Task *agenda_take(Agenda *agenda);
Task *agenda_take_urgent(Agenda *agenda);

static inline void watch_add(Agenda *agenda, Watch *watch)
{
    if (agenda->current && !(watch->count && VEC_LAST(*watch) == agenda->current))
        VEC_PUSH(agenda->arena, *watch, agenda->current);
}

void watch_notify(Agenda *agenda, Watch *watch);
void watch_move(Agenda *agenda, Watch *from, Watch *to);

bool fact_holds(Agenda *agenda, Fact *fact);

// Returns whether this is news.
bool fact_establish(Agenda *agenda, Fact *fact);

#endif
