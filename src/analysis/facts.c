#include "analysis/facts.h"

void agenda_add(Agenda *agenda, Task *task)
{
    if (task->is_queued)
        return;
    task->is_queued = true;
    TaskQueue *queue = task_is_restless(task) ? &agenda->late : &agenda->early;
    VEC_PUSH(agenda->arena, queue->tasks, task);
}

static Task *take_from(TaskQueue *queue)
{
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

void agenda_hurry(Agenda *agenda, Task *task)
{
    VEC_PUSH(agenda->arena, agenda->urgent.tasks, task);
}

Task *agenda_take_urgent(Agenda *agenda)
{
    return take_from(&agenda->urgent);
}

Task *agenda_take(Agenda *agenda)
{
    Task *task = take_from(&agenda->urgent);
    task = task ? task : take_from(&agenda->early);
    return task ? task : take_from(&agenda->late);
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
    VEC_EACH (i, *watch)
        agenda_add(agenda, watch->items[i]);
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
