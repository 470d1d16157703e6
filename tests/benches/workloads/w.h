/* What the workloads share. They use no library, so the same source runs on every engine. */
typedef unsigned char u8;
typedef unsigned int u32;

#define NOINLINE __attribute__((noinline))

static inline u32 xorshift(u32 *state) {
    u32 x = *state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    return *state = x;
}

/* Does work in proportion to `count`, and returns a checksum. */
u32 run(u32 count);
