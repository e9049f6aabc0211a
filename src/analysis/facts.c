#include "analysis/facts.h"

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

void agenda_start(Agenda *agenda, Task *task)
{
    if (task->latest_run)
        agenda->runs.items[task->latest_run - 1] = NULL;
    VEC_PUSH(agenda->arena, agenda->runs, task);
    task->is_queued = false;
    task->runs++;
    task->latest_run = agenda->current_run = agenda->runs.count;
}

void watch_move(Agenda *agenda, Watch *from, Watch *to)
{
    Watch shorter = from->count < to->count ? *from : *to;
    *to = from->count < to->count ? *to : *from;
    *from = (Watch){0};
    VEC_EACH (i, shorter)
        VEC_PUSH(agenda->arena, *to, shorter.items[i]);
}

void watch_notify(Agenda *agenda, Watch *watch)
{
    VEC_EACH (i, *watch) {
        Task *task = agenda->runs.items[watch->items[i] - 1];
        if (task)
            agenda_add(agenda, task);
    }
    watch->count = 0;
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
