#include "analysis/facts.h"

enum { NOTES_PER_PAGE = 512 };

void agenda_add(Agenda *agenda, Task *task)
{
    if (task->is_queued)
        return;
    task->is_queued = true;
    bool is_wanted = task->runs || agenda->current_run;
    Turn turn = task_is_restless(task) ? TURN_LATE : is_wanted ? TURN_SOON : TURN_NEW;
    VEC_PUSH(agenda->arena, agenda->queues[turn].tasks, task);
}

void agenda_hurry(Agenda *agenda, Task *task)
{
    VEC_PUSH(agenda->arena, agenda->queues[TURN_SOON].tasks, task);
}

Task *agenda_take_turn(Agenda *agenda, Turn turn)
{
    TaskQueue *queue = &agenda->queues[turn];
    while (queue->next < queue->tasks.count) {
        Task *task = queue->tasks.items[queue->next++];
        if (task->is_queued) {
            task->is_queued = false;
            return task;
        }
    }
    queue->tasks.count = queue->next = 0;
    return NULL;
}

Task *agenda_take(Agenda *agenda)
{
    Task *task = NULL;
    for (Turn turn = TURN_SOON; !task && turn < TURN_COUNT; turn++)
        task = agenda_take_turn(agenda, turn);
    return task;
}

bool agenda_has_tasks(const Agenda *agenda)
{
    for (Turn turn = TURN_SOON; turn < TURN_COUNT; turn++) {
        if (agenda->queues[turn].next < agenda->queues[turn].tasks.count)
            return true;
    }
    return false;
}

void agenda_start(Agenda *agenda, Task *task)
{
    if (task->latest_run)
        agenda->runs.items[task->latest_run - 1] = NULL;
    VEC_PUSH(agenda->arena, agenda->runs, task);
    task->is_queued = false;
    task->runs++;
    task->notes_before = agenda->note_count;
    task->latest_run = agenda->current_run = agenda->runs.count;
}

static Note *note_at(const Agenda *agenda, int number)
{
    return &agenda->pages
                .items[(unsigned)number / NOTES_PER_PAGE][(unsigned)number % NOTES_PER_PAGE];
}

void watch_add(Agenda *agenda, Watch *watch)
{
    int run = agenda->current_run;
    if (!run)
        return;
    // An old note is far from the cache, and cannot be this run's.
    bool is_recent = watch->newest > agenda->runs.items[run - 1]->notes_before;
    if (is_recent && note_at(agenda, watch->newest)->run == run)
        return;
    int number = ++agenda->note_count;
    if (number / NOTES_PER_PAGE == agenda->pages.count)
        VEC_PUSH(agenda->arena, agenda->pages, ARENA_ARRAY(agenda->arena, Note, NOTES_PER_PAGE));
    *note_at(agenda, number) = (Note){run, watch->newest};
    *watch = (Watch){number, watch->oldest ? watch->oldest : number};
}

void watch_move(Agenda *agenda, Watch *from, Watch *to)
{
    if (!from->newest)
        return;
    note_at(agenda, from->oldest)->older = to->newest;
    *to = (Watch){from->newest, to->oldest ? to->oldest : from->oldest};
    *from = (Watch){0};
}

void watch_notify(Agenda *agenda, Watch *watch)
{
    for (int number = watch->newest; number; number = note_at(agenda, number)->older) {
        Task *task = agenda->runs.items[note_at(agenda, number)->run - 1];
        if (task)
            VEC_PUSH(agenda->arena, agenda->woken, task);
    }
    // The oldest first.
    while (agenda->woken.count)
        agenda_add(agenda, agenda->woken.items[--agenda->woken.count]);
    *watch = (Watch){0};
}

bool fact_holds(Agenda *agenda, Fact *fact)
{
    if (!fact->holds)
        watch_add(agenda, &fact->watch);
    return fact->holds;
}

bool fact_establish(Agenda *agenda, Fact *fact)
{
    if (fact->holds)
        return false;
    fact->holds = true;
    watch_notify(agenda, &fact->watch);
    return true;
}
