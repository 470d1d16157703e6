/* Byte sieve: tight store loops. */
#include "w.h"

static u8 is_prime[65536];

u32 run(u32 count) {
    u32 sum = 0;
    for (u32 round = 0; round < count * 10; round++) {
        u32 end = 65536 - (round & 63);
        for (u32 i = 0; i < end; i++) is_prime[i] = 1;
        for (u32 i = 2; i < end; i++)
            if (is_prime[i]) {
                sum += i;
                for (u32 k = i + i; k < end; k += i) is_prime[k] = 0;
            }
    }
    return sum;
}
