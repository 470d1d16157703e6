/* The other side of src/c.rs. */

#include <limits.h>
#include <stdarg.h>
#include <stdint.h>

typedef struct { uint8_t red, green; } pair;
typedef struct { int16_t cells[5]; } row;

int32_t calls_made = START;
int64_t rust_mix(int8_t, uint16_t, int64_t, pair, row, const char *, int8_t, uint8_t, int16_t);
row rust_reversed(row);
int8_t rust_negated(int8_t);
const char *human68k_skip(const char *);

int64_t c_mix(int8_t a, uint16_t b, int64_t c, pair d, row e, const char *f, int8_t g, uint8_t h,
              int16_t i) {
    calls_made++;
    return rust_mix(a, b, c, d, e, f, g, h, i) * (c / 1000) + INT_MAX;
}

row c_reversed_and_doubled(row given) {
    row result = rust_reversed(given);
    for (int i = 0; i < 5; i++) result.cells[i] *= 2;
    return result;
}

int32_t c_widened(int8_t x) { return rust_negated(x); }

int32_t c_sum(int count, ...) {
    va_list rest;
    va_start(rest, count);
    int32_t sum = 0;
    while (count--) sum += va_arg(rest, int);
    sum += va_arg(rest, double);
    va_end(rest);
    return sum;
}

double c_mean(float x, double y) { return (x + y) / 2; }

char c_second(const char *text) { return *human68k_skip(text); }

static int16_t squared(int16_t x) { return x * x; }

int16_t (*c_compose(int16_t (*first)(int16_t), int16_t *value))(int16_t) {
    *value = first(*value);
    return squared;
}

int32_t rust_high_half(int64_t x);

int32_t c_shifted_short(int16_t x) { return rust_high_half((int64_t)x << 32) + 1; }

int32_t c_shifted_long(int32_t x) { return rust_high_half((int64_t)x << 32) + 1; }
