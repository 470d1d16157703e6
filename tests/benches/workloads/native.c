/* What start.S does, on the host. */
#include <stdio.h>

#include "w.h"

int main(void) {
    u32 sum = run(COUNT);
    for (int shift = 24; shift >= 0; shift -= 8) putchar(sum >> shift);
    return 0;
}
