// Time and dates. A datetime counts days from 30 December 1899. The runner's time zone is UTC, and
// its clock is the game's own, so that a run is the same every time but for the date it starts on.
#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"

#include <math.h>
#include <time.h>

enum { DAY = 86400, DAYS_TO_1970 = 25569, OPS_PER_MICROSECOND = 100 };

typedef struct {
    int year;
    int month;
    int day;
    int64_t days; // since 1970
    int second;   // of the day
} Date;

double clock_microseconds(const Vm *vm)
{
    return floor(world_seconds(vm) * 1e6 + (double)vm->ops / OPS_PER_MICROSECOND);
}

static double now(const Vm *vm)
{
    if (!vm->library->start_time) {
        vm->library->start_time = (int64_t)time(NULL);
    }
    return ((double)vm->library->start_time + clock_microseconds(vm) / 1e6) / DAY + DAYS_TO_1970;
}

static bool is_leap(int year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static int month_length(int year, int month)
{
    return month == 2 ? 28 + is_leap(year) : 30 + (month + month / 8) % 2;
}

static int64_t days_since_1970(int year, int month, int day)
{
    int64_t before = year - 1;
    int64_t days = before * 365 + before / 4 - before / 100 + before / 400 - 719162 + day - 1;
    for (int earlier = 1; earlier < month; earlier++) {
        days += month_length(year, earlier);
    }
    return days;
}

static Date date_of(double datetime)
{
    double bounded = fmax(-693593, fmin(datetime, 2958465)); // the years 1 to 9999
    int64_t seconds = (int64_t)floor((bounded - DAYS_TO_1970) * DAY + 0.001);
    Date date = {.days = (int64_t)floor((double)seconds / DAY), .month = 1};
    date.second = (int)(seconds - date.days * DAY);
    date.year = 1972 + (int)((double)date.days / 365.2425);
    while (days_since_1970(date.year, 1, 1) > date.days) {
        date.year--;
    }
    date.day = (int)(date.days - days_since_1970(date.year, 1, 1)) + 1;
    while (date.day > month_length(date.year, date.month)) {
        date.day -= month_length(date.year, date.month++);
    }
    return date;
}

static double datetime_of(int year, int month, int day, double second)
{
    return (double)(days_since_1970(year, month, day) + DAYS_TO_1970) + second / DAY;
}

static int field_of(Date date, int letter)
{
    int day_of_year = (int)(date.days - days_since_1970(date.year, 1, 1)) + 1;
    switch (letter) {
    case 'y':
        return date.year;
    case 'm':
        return date.month;
    case 'd':
        return date.day;
    case 'w':
        return (int)((date.days % 7 + 11) % 7);
    case 'j':
        return day_of_year;
    case 'W':
        return (day_of_year - 1) / 7;
    case 'H':
        return date.second / 3600;
    case 'M':
        return date.second / 60 % 60;
    case 'S':
        return date.second % 60;
    case 'n':
        return month_length(date.year, date.month);
    default:
        return 365 + is_leap(date.year);
    }
}

int clock_field(const Vm *vm, char letter)
{
    return field_of(date_of(now(vm)), letter);
}

static Value builtin_get_timer(const Call *call)
{
    return value_real(clock_microseconds(call->vm));
}

static Value builtin_date_current_datetime(const Call *call)
{
    return value_real(now(call->vm));
}

static Value builtin_date_field(const Call *call)
{
    return value_real(field_of(date_of(argument_real(call, 0)), variant(call)));
}

static Value builtin_date_leap_year(const Call *call)
{
    return value_bool(is_leap(date_of(argument_real(call, 0)).year));
}

// The variant is 1 for date_valid_datetime, which only asks.
static Value builtin_date_create_datetime(const Call *call)
{
    int year = argument_int(call, 0);
    int month = argument_int(call, 1);
    const int least[] = {1970, 1, 1, 0, 0, 0};
    const int most[] = {9999, 12, month_length(year, month), 23, 59, 59};
    bool is_valid = true;
    for (int i = 0; i < COUNT_OF(least); i++) {
        is_valid &= argument_int(call, i) >= least[i] && argument_int(call, i) <= most[i];
    }
    if (variant(call)) {
        return value_bool(is_valid);
    }
    if (!is_valid) {
        vm_reject(call->vm, "what date_create_datetime does with an invalid date");
    }
    int second = argument_int(call, 3) * 3600 + argument_int(call, 4) * 60 + argument_int(call, 5);
    return value_real(datetime_of(year, month, argument_int(call, 2), second));
}

// For these two, the variant is the unit in seconds.
static Value builtin_date_increase(const Call *call)
{
    return value_real(argument_real(call, 0) + (double)argument_int(call, 1) * variant(call) / DAY);
}

static Value builtin_date_span(const Call *call)
{
    double seconds = fabs(argument_real(call, 0) - argument_real(call, 1)) * DAY;
    return value_real(round(seconds * 1000) / 1000 / variant(call));
}

// The variant is the unit in months.
static Value builtin_date_increase_months(const Call *call)
{
    Date date = date_of(argument_real(call, 0));
    double wanted =
        date.year * 12.0 + date.month - 1 + (double)argument_int(call, 1) * variant(call);
    int months = (int)fmax(12, fmin(wanted, 9999 * 12));
    int last_day = month_length(months / 12, months % 12 + 1);
    return value_real(datetime_of(months / 12, months % 12 + 1,
                                  date.day < last_day ? date.day : last_day, date.second));
}

enum { PART_DATE = 1, PART_TIME = 2 };

static double part_of(const Call *call, int index)
{
    Date date = date_of(argument_real(call, index));
    return DAYS_TO_1970 + (variant(call) & PART_DATE ? (double)date.days : 0) +
           (variant(call) & PART_TIME ? (double)date.second / DAY : 0);
}

static Value builtin_date_part(const Call *call)
{
    return value_real(part_of(call, 0));
}

static Value builtin_date_compare(const Call *call)
{
    return value_real((part_of(call, 0) > part_of(call, 1)) -
                      (part_of(call, 0) < part_of(call, 1)));
}

static Value builtin_date_get_timezone(const Call *call)
{
    return value_real(call->vm->library->is_utc);
}

static Value builtin_date_set_timezone(const Call *call)
{
    call->vm->library->is_utc = argument_int(call, 0) != 0;
    return value_undefined();
}

const Builtin date_builtins[] = {
    BUILTIN(get_timer),
    BUILTIN(date_current_datetime),
    BUILTIN(date_create_datetime),
    {"date_valid_datetime", builtin_date_create_datetime, 1},
    {"date_get_year", builtin_date_field, 'y'},
    {"date_get_month", builtin_date_field, 'm'},
    {"date_get_week", builtin_date_field, 'W'},
    {"date_get_day", builtin_date_field, 'd'},
    {"date_get_weekday", builtin_date_field, 'w'},
    {"date_get_day_of_year", builtin_date_field, 'j'},
    {"date_get_hour", builtin_date_field, 'H'},
    {"date_get_minute", builtin_date_field, 'M'},
    {"date_get_second", builtin_date_field, 'S'},
    {"date_days_in_month", builtin_date_field, 'n'},
    {"date_days_in_year", builtin_date_field, 'N'},
    BUILTIN(date_leap_year),
    {"date_inc_second", builtin_date_increase, 1},
    {"date_inc_minute", builtin_date_increase, 60},
    {"date_inc_hour", builtin_date_increase, 3600},
    {"date_inc_day", builtin_date_increase, DAY},
    {"date_inc_week", builtin_date_increase, 7 * DAY},
    {"date_inc_month", builtin_date_increase_months, 1},
    {"date_inc_year", builtin_date_increase_months, 12},
    {"date_second_span", builtin_date_span, 1},
    {"date_minute_span", builtin_date_span, 60},
    {"date_hour_span", builtin_date_span, 3600},
    {"date_day_span", builtin_date_span, DAY},
    {"date_week_span", builtin_date_span, 7 * DAY},
    {"date_date_of", builtin_date_part, PART_DATE},
    {"date_time_of", builtin_date_part, PART_TIME},
    {"date_compare_date", builtin_date_compare, PART_DATE},
    {"date_compare_time", builtin_date_compare, PART_TIME},
    {"date_compare_datetime", builtin_date_compare, PART_DATE | PART_TIME},
    BUILTIN(date_get_timezone),
    BUILTIN(date_set_timezone),
    {0},
};
