/* An assembler's kind of work: a lexer, hashing through __mulsi3, strings and a symbol table. */
#include "w.h"

static char text[32768], pool[65536], *pool_end;
static struct symbol {
    struct symbol *next;
    char *name;
    u32 uses;
} symbols[4096], *symbols_end, *buckets[256];

static NOINLINE u32 length_of(const char *string) {
    const char *p = string;
    while (*p) p++;
    return p - string;
}

static NOINLINE int compare(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return (u8)*a - (u8)*b;
}

static NOINLINE void copy(char *to, const char *from, u32 length) {
    while (length--) *to++ = *from++;
}

/* Volatile, so that the multiplication stays one. */
static volatile u32 fnv_prime = 16777619;

static NOINLINE u32 intern(const char *name) {
    u32 hash = 2166136261u, prime = fnv_prime;
    for (const char *p = name; *p; p++) hash = (hash ^ (u8)*p) * prime;
    struct symbol **bucket = &buckets[(hash >> 8) & 255], *symbol;
    for (symbol = *bucket; symbol; symbol = symbol->next)
        if (!compare(symbol->name, name)) return ++symbol->uses;
    u32 size = length_of(name) + 1;
    copy(pool_end, name, size);
    symbol = symbols_end++;
    symbol->name = pool_end;
    pool_end += size;
    symbol->uses = 0;
    symbol->next = *bucket;
    *bucket = symbol;
    return size;
}

static NOINLINE u32 lex(const char *p) {
    u32 sum = 0;
    char name[32];
    for (;;) {
        char c = *p++;
        switch (c) {
        case 0: return sum;
        case ' ': break;
        case '\n': sum += 3; break;
        case ',': sum ^= 5; break;
        case '(': sum <<= 1; break;
        case ')': sum >>= 1; break;
        case '+': sum += 7; break;
        case '-': sum -= 9; break;
        case '#': sum = ~sum; break;
        case '0' ... '9': {
            u32 value = c - '0';
            while (*p >= '0' && *p <= '9') value = value * 10 + *p++ - '0';
            sum += value;
            break;
        }
        default: {
            int length = 0;
            name[length++] = c;
            while (*p >= 'a' && *p <= 'z' && length < 31) name[length++] = *p++;
            name[length] = 0;
            sum += intern(name);
        }
        }
    }
}

u32 run(u32 count) {
    u32 seed = 3, sum = 0;
    char *p = text;
    while (p < text + sizeof text - 32) {
        u32 choice = xorshift(&seed);
        if (choice & 3) {
            u32 word = ((choice >> 4) & 1023) + 1;
            xorshift(&word);
            for (u32 k = 3 + (xorshift(&word) >> 8 & 7); k; k--)
                *p++ = 'a' + (xorshift(&word) >> 8 & 15);
        } else {
            for (u32 k = 1 + (choice >> 4 & 3); k; k--) *p++ = '0' + (xorshift(&seed) & 7);
        }
        *p++ = " \n,()+-#"[choice >> 20 & 7];
    }
    for (u32 round = 0; round < count * 6; round++) {
        pool_end = pool;
        symbols_end = symbols;
        for (int i = 0; i < 256; i++) buckets[i] = 0;
        sum = sum * 33 + lex(text);
    }
    return sum;
}
