#include "analysis/classes.h"
