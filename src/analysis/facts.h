// Inference starts by assuming the least, and only ever learns more. A task that relies on what is
// known so far watches it, and is run again when that changes. When no task is waiting, every
// task's last run saw the whole truth.
#ifndef PYGML_FACTS_H
#define PYGML_FACTS_H

#include "base/arena.h"

typedef struct {
    bool is_queued;
    int runs;
    int latest_run;   // its number in the agenda
    int notes_before; // that run
} Task;

typedef VEC(Task *) TaskVec;

typedef struct {
    TaskVec tasks;
    int next;
} TaskQueue;

// One run that read something. Notes are numbered from 1, which takes half the room of a pointer.
typedef struct {
    int run;
    int older; // the note before it in its watch, or 0
} Note;

// The runs that read something. Zeroed, it has none.
typedef struct {
    int newest;
    int oldest;
} Watch;

// Something that is false until it is found to be true.
typedef struct {
    bool holds;
    Watch watch;
} Fact;

// The sooner a fact is found, the fewer tasks have assumed otherwise. So what has been started is
// settled before anything new is.
typedef enum { TURN_SOON, TURN_NEW, TURN_LATE, TURN_COUNT } Turn;

typedef struct {
    Arena *arena;
    TaskVec runs;    // in order; NULL once the task has started again
    int current_run; // counted from 1, or 0
    TaskQueue queues[TURN_COUNT];
    VEC(Note *) pages;
    int note_count;
    TaskVec woken; // room for watch_notify()
} Agenda;

// A task that is woken again and again, as a dispatch script is by each new class, waits until the
// others have settled. Otherwise the work would grow with the square of the program.
static inline bool task_is_restless(const Task *task)
{
    return task->runs >= 4;
}

void agenda_add(Agenda *agenda, Task *task);

// Gives a new task an earlier turn.
void agenda_hurry(Agenda *agenda, Task *task);

// NULL when nothing is waiting for that turn, or for any.
Task *agenda_take_turn(Agenda *agenda, Turn turn);
Task *agenda_take(Agenda *agenda);

bool agenda_has_tasks(const Agenda *agenda);

// Makes a new run of the task the current one.
void agenda_start(Agenda *agenda, Task *task);

// The current run is to be repeated if the watch is notified.
void watch_add(Agenda *agenda, Watch *watch);

void watch_notify(Agenda *agenda, Watch *watch);
void watch_move(Agenda *agenda, Watch *from, Watch *to);

bool fact_holds(Agenda *agenda, Fact *fact);

// Returns whether this is news.
bool fact_establish(Agenda *agenda, Fact *fact);

#endif
