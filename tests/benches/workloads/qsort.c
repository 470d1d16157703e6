/* Quicksort through a comparison function pointer: indirect calls, unpredictable branches. */
#include "w.h"

typedef int (*Comparison)(const u32 *, const u32 *);

static u32 items[8192];

static int ascending(const u32 *x, const u32 *y) { return *x < *y ? -1 : *x > *y; }

/* Volatile, so that the compiler cannot inline the calls. */
volatile Comparison comparison = ascending;

static NOINLINE void swap(u32 *x, u32 *y) {
    u32 old = *x;
    *x = *y;
    *y = old;
}

static NOINLINE void sort(u32 *low, u32 *high, Comparison compare) {
    while (low < high) {
        u32 pivot = low[(high - low) >> 1], *i = low, *j = high;
        while (i <= j) {
            while (compare(i, &pivot) < 0) i++;
            while (compare(j, &pivot) > 0) j--;
            if (i <= j) swap(i++, j--);
        }
        sort(low, j, compare);
        low = i;
    }
}

u32 run(u32 count) {
    u32 seed = 7, sum = 0;
    for (u32 round = 0; round < count * 3; round++) {
        for (int i = 0; i < 8192; i++) items[i] = xorshift(&seed);
        sort(items, items + 8191, comparison);
        for (int i = 0; i < 8192; i += 64) sum = sum * 33 + items[i];
    }
    return sum;
}
