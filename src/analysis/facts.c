#include "analysis/facts.h"

void agenda_add(Agenda *agenda, Task *task)
{
    if (task->is_queued)
        return;
    task->is_queued = true;
    VEC_PUSH(agenda->arena, agenda->queue, task);
}

Task *agenda_take(Agenda *agenda)
{
    while (agenda->next < agenda->queue.count) {
        Task *task = agenda->queue.items[agenda->next++];
        if (task->is_queued) {
            task->is_queued = false;
            return task;
        }
    }
    agenda->queue.count = agenda->next = 0;
    return NULL;
}

void watch_add(Agenda *agenda, Watch *watch)
{
    if (agenda->current && !(watch->count && VEC_LAST(*watch) == agenda->current))
        VEC_PUSH(agenda->arena, *watch, agenda->current);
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
