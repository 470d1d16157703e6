/* Arithmetic beyond 32 bits, volatile blocks, and the routines that GCC calls by itself. All of it
   follows GCC's own convention. Debian's libgcc cannot stand in, for it is 68020 code. */

asm(".cfi_sections .debug_frame");

u32 __mulsi3(u32 x, u32 y) { return multiply32(x, y); }
u32 __udivsi3(u32 x, u32 y) { return unsigned_quotient32(x, y); }
u32 __umodsi3(u32 x, u32 y) { return unsigned_remainder32(x, y); }
s32 __divsi3(s32 x, s32 y) { return signed_quotient32(x, y); }
s32 __modsi3(s32 x, s32 y) { return signed_remainder32(x, y); }

u64 __ashldi3(u64 x, u32 count) {
    if (count >= 32) return join((u32)x << (count - 32), 0);
    return count ? join(high(x) << count | (u32)x >> (32 - count), (u32)x << count) : x;
}

u64 __lshrdi3(u64 x, u32 count) {
    if (count >= 32) return high(x) >> (count - 32);
    return count ? join(high(x) >> count, (u32)x >> count | high(x) << (32 - count)) : x;
}

u64 __ashrdi3(u64 x, u32 count) {
    s32 upper = high(x);
    if (count >= 32) return (s64)(upper >> (count - 32));
    return count ? join(upper >> count, (u32)x >> count | high(x) << (32 - count)) : x;
}

u64 __muldi3(u64 x, u64 y) {
    u64 product = multiply32x32(x, y);
    u32 upper = high(product);
    if (high(x)) upper += multiply32(high(x), y);
    if (high(y)) upper += multiply32(x, high(y));
    return join(upper, product);
}

/* One step of long division in base 65536, by a divisor whose top bit is set. The digit guessed
   from the divisor's upper half is at most two too large. */
static inline u16 divide_digit(u32 *rest, u16 next, u32 divisor) {
    u16 upper = divisor >> 16;
    u16 digit = (u16)(*rest >> 16) >= upper ? 0xffff : (u16)DIVIDE16(divu, *rest, upper);
    u32 partial = *rest - MULTIPLY16(mulu, digit, upper);
    s64 left = join(partial >> 16, partial << 16 | next) - MULTIPLY16(mulu, digit, divisor);
    for (; left < 0; left += divisor) digit--;
    *rest = left;
    return digit;
}

/* Divides `*rest` and `lower`, as one number, by a divisor greater than `*rest`. */
static inline u32 divide64by32(u32 *rest, u32 lower, u32 divisor) {
    if (divisor <= 0xffff) {
        u32 first = DIVIDE16(divu, *rest << 16 | lower >> 16, divisor);
        u32 second = DIVIDE16(divu, (first & 0xffff0000) | (u16)lower, divisor);
        *rest = second >> 16;
        return first << 16 | (u16)second;
    }
    u32 shift = leading_zeros16(divisor >> 16);
    u64 scaled = __ashldi3(join(*rest, lower), shift);
    u32 left = high(scaled);
    u32 first = divide_digit(&left, (u32)scaled >> 16, divisor << shift);
    u32 second = divide_digit(&left, scaled, divisor << shift);
    *rest = left >> shift;
    return first << 16 | second;
}

static __attribute__((noinline)) u64 x68kit_divide64(u64 x, u64 y, u64 *remainder) {
    if (high(y) == 0) {
        u64 first = ROUTINE(divide32, high(x), y);
        u32 rest = first;
        u32 lower = divide64by32(&rest, x, y);
        *remainder = rest;
        return join(high(first), lower);
    }
    u32 quotient = 0;
    if (x >= y) {
        s32 shift = leading_zeros32(high(y)) - leading_zeros32(high(x));
        for (y = __ashldi3(y, shift); shift >= 0; shift--, y >>= 1) {
            quotient += quotient;
            if (x >= y) x -= y, quotient++;
        }
    }
    *remainder = x;
    return quotient;
}

u64 __udivdi3(u64 x, u64 y) {
    u64 remainder;
    return x68kit_divide64(x, y, &remainder);
}

u64 __umoddi3(u64 x, u64 y) {
    u64 remainder;
    x68kit_divide64(x, y, &remainder);
    return remainder;
}

s64 __divdi3(s64 x, s64 y) {
    u64 quotient = __udivdi3(x < 0 ? -x : x, y < 0 ? -y : y);
    return (x ^ y) < 0 ? -quotient : quotient;
}

s64 __moddi3(s64 x, s64 y) {
    u64 remainder = __umoddi3(x < 0 ? -x : x, y < 0 ? -y : y);
    return x < 0 ? -remainder : remainder;
}

u32 x68kit_reverse_bits32(u32 x) {
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
    return swap_bytes32(x);
}

/* Most wide products are of narrower numbers extended with zeros, which are skipped. */
void x68kit_wide_multiply(u32 *result, const u32 *x, const u32 *y, u32 words) {
    u32 *end = result + words;
    for (u32 *word = result; word != end; word++) *word = 0;
    for (; result != end; result++) {
        u32 factor = *x++, carry = 0;
        if (factor == 0) continue;
        const u32 *other = y;
        for (u32 *word = result; word != end; word++, other++) {
            u64 sum = (u64)*word + carry;
            if (*other) sum += multiply32x32(factor, *other);
            *word = sum;
            carry = high(sum);
        }
    }
}

/* A count beyond the width makes a result that nothing uses, but must still do no harm. */
void x68kit_wide_shift_left(u32 *result, const u32 *x, u32 words, u32 count, u32 fill) {
    u32 skipped = count / 32, skew = count % 32, below = fill;
    for (u32 index = 0; index < words; index++) {
        u32 word = index < skipped ? fill : x[index - skipped];
        result[index] = skew ? word << skew | below >> (32 - skew) : word;
        below = word;
    }
}

void x68kit_wide_shift_right(u32 *result, const u32 *x, u32 words, u32 count, u32 fill) {
    u32 skipped = count / 32, skew = count % 32, above = fill;
    for (u32 index = words; index-- > 0;) {
        u32 word = index + skipped < words ? x[index + skipped] : fill;
        result[index] = skew ? word >> skew | above << (32 - skew) : word;
        above = word;
    }
}

/* Each byte once, and by words wherever an address is even. Upwards, unless the blocks overlap so. */
void x68kit_volatile_copy(ptr to, ptr from, u32 size) {
    if (to != from && (u32)to - (u32)from < size) {
        if (size & 1) size--, VOLATILE(u8, to + size) = VOLATILE(u8, from + size);
        while (size) size -= 2, store_volatile16(to + size, load_volatile16(from + size));
        return;
    }
    if (size && (u32)to & (u32)from & 1) size--, VOLATILE(u8, to++) = VOLATILE(u8, from++);
    if (!(((u32)to | (u32)from) & 1))
        for (; size >= 4; size -= 4, to += 4, from += 4) VOLATILE(u32, to) = VOLATILE(u32, from);
    for (; size >= 2; size -= 2, to += 2, from += 2) store_volatile16(to, load_volatile16(from));
    if (size) VOLATILE(u8, to) = VOLATILE(u8, from);
}

void x68kit_volatile_fill(ptr to, u32 byte, u32 size) {
    u16 word = byte << 8 | byte;
    if (size && (u32)to & 1) size--, VOLATILE(u8, to++) = byte;
    for (; size >= 2; size -= 2, to += 2) VOLATILE(u16, to) = word;
    if (size) VOLATILE(u8, to) = byte;
}
