// ds_grid. A region is a rectangle (x1, y1, x2, y2) or a disk (x, y, radius).
#include "runner/builtins/builtins.h"

#include <math.h>
#include <string.h>

// What to do in a region, plus DISK for that shape.
enum { SET, ADD, MULTIPLY, SUM, MEAN, MIN, MAX, EXISTS, FIND_X, FIND_Y, DISK = 16 };

typedef struct {
    int left;
    int top;
    int right;
    int bottom;
    bool is_disk;
    double centre_x;
    double centre_y;
    double radius;
} Region;

static Structure *grid_of(const Call *call)
{
    return argument_structure(call, 0, HANDLE_GRID);
}

// NULL outside the grid.
static Value *cell_at(const Structure *grid, int x, int y)
{
    bool is_inside = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
    return is_inside ? &grid->items[y * grid->width + x] : NULL;
}

static Array *cells_of(Vm *vm, const Structure *grid)
{
    Array *cells = array_create(vm, grid->count);
    for (int i = 0; i < grid->count; i++) {
        cells->items[i] = grid->items[i];
    }
    return cells;
}

static void resize(Vm *vm, Structure *grid, int width, int height)
{
    if (width < 0 || height < 0 || (int64_t)width * height > MAX_ARRAY_LENGTH) {
        vm_error(vm, "a grid cannot be %d by %d", width, height);
    }
    Structure old = *grid;
    old.items = cells_of(vm, grid)->items;
    structure_resize(vm, grid, width * height);
    grid->width = width;
    grid->height = height;
    for (int i = 0; i < grid->count; i++) {
        const Value *kept = cell_at(&old, i % width, i / width);
        grid->items[i] = kept ? *kept : value_real(0);
    }
    vm_charge_moves(vm, grid->count);
}

static Value builtin_ds_grid_create(const Call *call)
{
    int width = argument_int(call, 0);
    int height = argument_int(call, 1);
    Value id = structure_create(call->vm, HANDLE_GRID);
    resize(call->vm, structure_find(call->vm, HANDLE_GRID, id), width, height);
    return id;
}

static Value builtin_ds_grid_resize(const Call *call)
{
    resize(call->vm, grid_of(call), argument_int(call, 1), argument_int(call, 2));
    return value_undefined();
}

static Value builtin_ds_grid_width(const Call *call)
{
    return value_real(grid_of(call)->width);
}

static Value builtin_ds_grid_height(const Call *call)
{
    return value_real(grid_of(call)->height);
}

static Value builtin_ds_grid_clear(const Call *call)
{
    Structure *grid = grid_of(call);
    for (int i = 0; i < grid->count; i++) {
        grid->items[i] = argument(call, 1);
    }
    vm_charge_moves(call->vm, grid->count);
    return value_undefined();
}

static Value builtin_ds_grid_get(const Call *call)
{
    const Value *cell = cell_at(grid_of(call), argument_int(call, 1), argument_int(call, 2));
    return cell ? *cell : call->vm->is_classic ? value_real(0) : value_undefined();
}

static void change(Vm *vm, int action, Value *cell, Value value)
{
    if (!cell) {
        return;
    }
    bool are_numbers = value_is_number(*cell) && value_is_number(value);
    bool are_strings = cell->type == VALUE_STRING && value.type == VALUE_STRING;
    if (action == MULTIPLY) {
        *cell = are_numbers ? vm_binary(vm, OPERATOR_MULTIPLY, *cell, value) : *cell;
    } else if (action == ADD && (are_numbers || are_strings)) {
        *cell = vm_binary(vm, OPERATOR_ADD, *cell, value);
    } else {
        *cell = value;
    }
}

static Value builtin_ds_grid_change(const Call *call)
{
    Value *cell = cell_at(grid_of(call), argument_int(call, 1), argument_int(call, 2));
    change(call->vm, variant(call), cell, argument(call, 3));
    return value_undefined();
}

static Region region_of(const Call *call, const Structure *grid, int first)
{
    Region region = {.is_disk = variant(call) & DISK};
    double x[] = {argument_real(call, first), 0};
    double y[] = {argument_real(call, first + 1), 0};
    if (region.is_disk) {
        region.centre_x = x[0];
        region.centre_y = y[0];
        region.radius = argument_real(call, first + 2);
        x[1] = x[0] + region.radius;
        y[1] = y[0] + region.radius;
        x[0] -= region.radius;
        y[0] -= region.radius;
    } else {
        x[1] = argument_real(call, first + 2);
        y[1] = argument_real(call, first + 3);
    }
    region.left = real_to_int(fmax(0, fmin(x[0], x[1])));
    region.top = real_to_int(fmax(0, fmin(y[0], y[1])));
    region.right = real_to_int(fmin(grid->width - 1, fmax(x[0], x[1])));
    region.bottom = real_to_int(fmin(grid->height - 1, fmax(y[0], y[1])));
    return region;
}

static Value summarise(Vm *vm, int action, const Array *values)
{
    if (action <= MEAN) {
        double sum = 0;
        for (int i = 0; i < values->count; i++) {
            sum += value_is_number(values->items[i]) ? value_number(values->items[i]) : 0;
        }
        return value_real(action == MEAN && values->count ? sum / values->count : sum);
    }
    Value best = values->count ? values->items[0] : value_real(0);
    for (int i = 1; i < values->count; i++) {
        if (structure_compare(vm, values->items[i], best) == (action == MAX ? 1 : -1)) {
            best = values->items[i];
        }
    }
    return best;
}

static Value builtin_ds_grid_region(const Call *call)
{
    Vm *vm = call->vm;
    const Structure *grid = grid_of(call);
    Region region = region_of(call, grid, 1);
    int action = variant(call) & ~DISK;
    Value value = argument(call, region.is_disk ? 4 : 5);
    Array *values = array_create(vm, 0);
    for (int x = region.left; x <= region.right; x++) {
        for (int y = region.top; y <= region.bottom; y++, vm->ops++) {
            if (region.is_disk && hypot(x - region.centre_x, y - region.centre_y) > region.radius) {
                continue;
            }
            Value *cell = cell_at(grid, x, y);
            if (action <= MULTIPLY) {
                change(vm, action, cell, value);
            } else if (action <= MAX) {
                array_push(vm, values, *cell);
            } else if (structure_matches(vm, *cell, value)) {
                return action == EXISTS ? value_bool(true) : value_real(action == FIND_X ? x : y);
            }
        }
    }
    if (action >= EXISTS) {
        return action == EXISTS ? value_bool(false) : value_real(-1);
    }
    return action <= MULTIPLY ? value_undefined() : summarise(vm, action, values);
}

static Value builtin_ds_grid_from_grid(const Call *call)
{
    Vm *vm = call->vm;
    const Structure *grid = grid_of(call);
    Structure source = *argument_structure(call, 1, HANDLE_GRID);
    source.items = cells_of(vm, &source)->items; // it may be the same grid
    Region region = region_of(call, &source, 2);
    // The region's corner goes to the position even if it lies outside the source.
    int dx = argument_int(call, 6) - (int)fmin(argument_int(call, 2), argument_int(call, 4));
    int dy = argument_int(call, 7) - (int)fmin(argument_int(call, 3), argument_int(call, 5));
    for (int x = region.left; x <= region.right; x++) {
        for (int y = region.top; y <= region.bottom; y++, vm->ops++) {
            Value *cell = cell_at(grid, real_to_int((double)x + dx), real_to_int((double)y + dy));
            change(vm, variant(call), cell, *cell_at(&source, x, y));
        }
    }
    return value_undefined();
}

static Value builtin_ds_grid_shuffle(const Call *call)
{
    Structure *grid = grid_of(call);
    values_shuffle(call->vm, grid->items, grid->count);
    return value_undefined();
}

static int compare_rows(const Call *call, Value left, Value right)
{
    const Structure *grid = grid_of(call);
    int column = argument_int(call, 1);
    int order = structure_compare(call->vm, *cell_at(grid, column, (int)left.real),
                                  *cell_at(grid, column, (int)right.real));
    return argument_truth(call, 2, true) ? order : -order;
}

static Value builtin_ds_grid_sort(const Call *call)
{
    Structure *grid = grid_of(call);
    if (!cell_at(grid, argument_int(call, 1), 0)) {
        return value_undefined();
    }
    Array *rows = array_create(call->vm, grid->height);
    for (int y = 0; y < grid->height; y++) {
        rows->items[y] = value_real(y);
    }
    values_sort(call, rows, compare_rows);
    const Array *cells = cells_of(call->vm, grid);
    for (int y = 0; y < grid->height; y++) {
        memcpy(cell_at(grid, 0, y),
               &cells->items[(size_t)rows->items[y].real * (size_t)grid->width],
               (size_t)grid->width * sizeof(Value));
    }
    vm_charge_moves(call->vm, grid->count);
    return value_undefined();
}

const Builtin grid_builtins[] = {
    BUILTIN(ds_grid_create),
    {"ds_grid_destroy", builtin_ds_destroy, HANDLE_GRID},
    {"ds_grid_copy", builtin_ds_copy, HANDLE_GRID},
    BUILTIN(ds_grid_resize),
    BUILTIN(ds_grid_width),
    BUILTIN(ds_grid_height),
    BUILTIN(ds_grid_clear),
    BUILTIN(ds_grid_get),
    BUILTIN(ds_grid_shuffle),
    BUILTIN(ds_grid_sort),
    {"ds_grid_set", builtin_ds_grid_change, SET},
    {"ds_grid_set_region", builtin_ds_grid_region, SET},
    {"ds_grid_set_disk", builtin_ds_grid_region, SET | DISK},
    {"ds_grid_set_grid_region", builtin_ds_grid_from_grid, SET},
    {"ds_grid_add", builtin_ds_grid_change, ADD},
    {"ds_grid_add_region", builtin_ds_grid_region, ADD},
    {"ds_grid_add_disk", builtin_ds_grid_region, ADD | DISK},
    {"ds_grid_add_grid_region", builtin_ds_grid_from_grid, ADD},
    {"ds_grid_multiply", builtin_ds_grid_change, MULTIPLY},
    {"ds_grid_multiply_region", builtin_ds_grid_region, MULTIPLY},
    {"ds_grid_multiply_disk", builtin_ds_grid_region, MULTIPLY | DISK},
    {"ds_grid_multiply_grid_region", builtin_ds_grid_from_grid, MULTIPLY},
    {"ds_grid_get_sum", builtin_ds_grid_region, SUM},
    {"ds_grid_get_disk_sum", builtin_ds_grid_region, SUM | DISK},
    {"ds_grid_get_mean", builtin_ds_grid_region, MEAN},
    {"ds_grid_get_disk_mean", builtin_ds_grid_region, MEAN | DISK},
    {"ds_grid_get_min", builtin_ds_grid_region, MIN},
    {"ds_grid_get_disk_min", builtin_ds_grid_region, MIN | DISK},
    {"ds_grid_get_max", builtin_ds_grid_region, MAX},
    {"ds_grid_get_disk_max", builtin_ds_grid_region, MAX | DISK},
    {"ds_grid_value_exists", builtin_ds_grid_region, EXISTS},
    {"ds_grid_value_disk_exists", builtin_ds_grid_region, EXISTS | DISK},
    {"ds_grid_value_x", builtin_ds_grid_region, FIND_X},
    {"ds_grid_value_disk_x", builtin_ds_grid_region, FIND_X | DISK},
    {"ds_grid_value_y", builtin_ds_grid_region, FIND_Y},
    {"ds_grid_value_disk_y", builtin_ds_grid_region, FIND_Y | DISK},
    {0},
};
