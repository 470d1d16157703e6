/* What the generated C is written in. Most of it is macros, so that the line table points at the
   Rust source and not here. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;
typedef u8 *ptr;

/* Values that may lie at odd addresses. In C, GCC would put the bytes together again. */
#define IS_KNOWN_EVEN(p) (__builtin_constant_p((u32)(p) & 1) && !((u32)(p) & 1))
#define load_odd16(p) ({ ptr p_ = (p); u16 v_; \
    if (IS_KNOWN_EVEN(p_)) v_ = *(u16 *)p_; \
    else asm("move.b %1,%0\n\tlsl.w #8,%0\n\tmove.b %2,%0" : "=&d"(v_) : "m"(p_[0]), "m"(p_[1]) : "cc"); \
    v_; })
#define load_odd32(p) ({ ptr p_ = (p); u32 v_; \
    if (IS_KNOWN_EVEN(p_)) v_ = *(u32 *)p_; \
    else asm("move.b %1,%0\n\tlsl.w #8,%0\n\tmove.b %2,%0\n\tswap %0\n\tmove.b %3,%0\n\tlsl.w #8,%0\n\tmove.b %4,%0" \
        : "=&d"(v_) : "m"(p_[0]), "m"(p_[1]), "m"(p_[2]), "m"(p_[3]) : "cc"); \
    v_; })
#define store_odd16(p, v) ({ ptr p_ = (p); u16 v_ = (v); \
    if (IS_KNOWN_EVEN(p_)) *(u16 *)p_ = v_; \
    else p_[1] = v_, p_[0] = v_ >> 8; })
#define store_odd32(p, v) ({ ptr p_ = (p); u32 v_ = (v); \
    if (IS_KNOWN_EVEN(p_)) *(u32 *)p_ = v_; \
    else { \
        u16 upper_ = v_ >> 16; \
        p_[3] = v_, p_[2] = (u16)v_ >> 8, p_[1] = upper_, p_[0] = upper_ >> 8; } })

/* The same, volatile: one access if the address turns out even, and else each byte in turn. */
#define VOLATILE(T, p) (*(volatile T *)(p))
#define LOAD_VOLATILE(T, suffix, p) ({ ptr p_ = (p); T v_ = 0; \
    if ((u32)p_ & 1) for (u32 i_ = 0; i_ < sizeof(T); i_++) v_ = v_ << 8 | VOLATILE(u8, p_ + i_); \
    else asm volatile("move." #suffix " (%1),%0" : "=d"(v_) : "a"(p_) : "cc", "memory"); \
    v_; })
#define STORE_VOLATILE(T, suffix, p, v) ({ T w_ = (v); ptr q_ = (p); \
    if ((u32)q_ & 1) for (u32 i_ = 0; i_ < sizeof(T); i_++) \
        VOLATILE(u8, q_ + i_) = w_ = w_ << 8 | w_ >> (8 * sizeof(T) - 8); \
    else asm volatile("move." #suffix " %0,(%1)" :: "di"(w_), "a"(q_) : "cc", "memory"); })
#define load_volatile16(p) LOAD_VOLATILE(u16, w, p)
#define load_volatile32(p) LOAD_VOLATILE(u32, l, p)
#define store_volatile16(p, v) STORE_VOLATILE(u16, w, p, v)
#define store_volatile32(p, v) STORE_VOLATILE(u32, l, p, v)
void x68kit_volatile_copy(ptr to, ptr from, u32 size);
void x68kit_volatile_fill(ptr to, u32 byte, u32 size);

#define BARRIER() asm volatile("" ::: "memory")
#define OBSERVE(x) asm volatile("" :: "r"(x) : "memory")
#define KEEP_IN_MEMORY(address) asm volatile("" :: "X"(address))
/* For GCC's variable tracking, which then has no value for it. */
#define FORGET(variable) { u32 unknown_; variable = unknown_; }
/* A line of assembly that tells a debugger of a push, if it finds the frame by the stack pointer. */
#ifdef X68KIT_FRAME_POINTER
#define PUSHED(bytes) ""
#else
#define PUSHED(bytes) ".cfi_adjust_cfa_offset " #bytes
#endif
#define EXPECT __builtin_expect
#define TRAP() asm volatile("illegal" ::: "memory")
#define CHECK_STACK() asm volatile("cmp.l x68kit_stack_limit,%%sp\n\tjcs x68kit_stack_overflow" ::: "cc", "memory")

#define SLOT(name, size) u8 name[size] __attribute__((aligned(2)))
/* The empty asm keeps GCC from assuming more of the stack's alignment than is true. */
#define ALIGNED_FRAME(size, alignment) \
    SLOT(frame_area, size + alignment); \
    ptr frame = frame_area + alignment - 1; \
    asm("" : "+r"(frame)); \
    frame = (ptr)((u32)frame & -alignment)

/* Taking a u64 apart through a union costs nothing, unlike shifts. */
typedef union { u64 whole; struct { u32 high, low; }; } halves;
#define high(x) ((halves){.whole = (x)}).high
#define join(h, l) ((halves){.high = (h), .low = (l)}).whole

/* Calls a routine from d0 and d1 to d0 and d1. No C statement touches the register variables:
   lower/registers.rs gives the reason. Any further arguments are clobbers. */
#define ROUTINE(name, x, y, ...) ({ \
    u32 x_ = (x), y_ = (y); \
    register u32 d0_ asm("d0"), d1_ asm("d1"); \
    asm volatile("| loaded" : "=r"(d0_), "=r"(d1_) : "0"(x_), "1"(y_)); \
    asm volatile("| uses d0=%0 d1=%1\n\tjsr x68kit_" #name "\n\t| gives d0=%0 d1=%1" \
        : "+r"(d0_), "+r"(d1_) :: "d2", "a0", "a1", "cc", ##__VA_ARGS__); \
    asm volatile("| taken" : "=rm"(x_), "=rm"(y_) : "0"(d0_), "1"(d1_)); \
    join(x_, y_); })

/* Multiplication. */

#define MULTIPLY16(opcode, x, y) ({ \
    u32 product_; \
    asm(#opcode ".w %2,%0" : "=d"(product_) : "%0"((u16)(x)), "di"((u16)(y)) : "cc"); \
    product_; })
#define multiply32(x, y) high(ROUTINE(multiply32, x, y))
#define multiply32x32(x, y) ROUTINE(multiply32x32, x, y)
#define multiply32x32_signed(x, y) ROUTINE(multiply32x32_signed, x, y)
#define multiply32x16(x, y) ({ \
    u32 product_ = (x), upper_ = product_; \
    asm("swap %1\n\tmulu.w %2,%1\n\tmulu.w %2,%0\n\tswap %0\n\tadd.w %1,%0\n\tswap %0" \
        : "+&d"(product_), "+&d"(upper_) : "di"((u16)(y)) : "cc"); \
    product_; })
#define multiply64 __muldi3
u64 __muldi3(u64, u64) __attribute__((const));

/* Division. DIVIDE16 gives the remainder in the upper half and the quotient in the lower.
   The statements are volatile so that GCC cannot lift them above the test for a zero divisor. */

#define DIVIDE16(opcode, x, y) ({ \
    u32 both_ = (x); \
    asm volatile(#opcode ".w %1,%0" : "+d"(both_) : "di"((u16)(y)) : "cc"); \
    both_; })
#define unsigned_quotient16(x, y) DIVIDE16(divu, (u16)(x), y)
#define unsigned_remainder16(x, y) (DIVIDE16(divu, (u16)(x), y) >> 16)
#define signed_quotient16(x, y) DIVIDE16(divs, (s16)(x), y)
#define signed_remainder16(x, y) (DIVIDE16(divs, (s16)(x), y) >> 16)
#define unsigned_quotient32(x, y) high(ROUTINE(divide32, x, y))
#define unsigned_remainder32(x, y) (u32)ROUTINE(divide32, x, y)
#define signed_quotient32(x, y) high(ROUTINE(divide32_signed, x, y))
#define signed_remainder32(x, y) (u32)ROUTINE(divide32_signed, x, y)
#define unsigned_quotient64 __udivdi3
#define unsigned_remainder64 __umoddi3
#define signed_quotient64 __divdi3
#define signed_remainder64 __moddi3
u64 __udivdi3(u64, u64) __attribute__((const)), __umoddi3(u64, u64) __attribute__((const));
s64 __divdi3(s64, s64) __attribute__((const)), __moddi3(s64, s64) __attribute__((const));

/* Bits, by tables with an entry for each byte. */

extern const u8 x68kit_ones[256], x68kit_leading_zeros[256], x68kit_trailing_zeros[256];
#define ones8(x) x68kit_ones[(u8)(x)]
#define ones16(x) ({ u16 w_ = (x); (u8)(ones8(w_) + ones8(w_ >> 8)); })
#define ones32(x) high(ROUTINE(ones32, x, 0))
#define leading_zeros8(x) x68kit_leading_zeros[(u8)(x)]
#define leading_zeros16(x) ({ u16 w_ = (x); w_ > 0xff ? leading_zeros8(w_ >> 8) : 8 + leading_zeros8(w_); })
#define leading_zeros32(x) high(ROUTINE(leading_zeros32, x, 0))
#define trailing_zeros8(x) x68kit_trailing_zeros[(u8)(x)]
#define trailing_zeros16(x) ({ u16 w_ = (x); (u8)w_ ? trailing_zeros8(w_) : 8 + trailing_zeros8(w_ >> 8); })
#define trailing_zeros32(x) high(ROUTINE(trailing_zeros32, x, 0))
#define swap_bytes32(x) ({ u32 l_ = (x); asm("ror.w #8,%0\n\tswap %0\n\tror.w #8,%0" : "+d"(l_) :: "cc"); l_; })
u32 x68kit_reverse_bits32(u32) __attribute__((const));
#define reverse_bits32 x68kit_reverse_bits32

/* An atomic update masks interrupts, once the program has a handler that could see it half done. */

extern volatile u8 x68kit_has_handlers;
#define NOT_MASKED 0xffffffffu
#define begin_atomic() \
    (EXPECT(x68kit_has_handlers, 0) ? ROUTINE(mask_interrupts, 0, 0, "memory") : NOT_MASKED)
#define end_atomic(state) \
    if ((u32)state != NOT_MASKED) ROUTINE(restore_interrupts, high(state), state, "memory")

/* Integers wider than 64 bits: `wideN` holds N words, the least significant first. */

#define WIDE_TYPE(N) typedef struct { u32 word[N]; } wide##N;
#define EACH_WORD(T) _Pragma("GCC unroll 8") for (int i_ = 0; i_ < (int)sizeof(T) / 4; i_++)
#define WIDE(operation, T, x, y) ({ T x_ = x, y_ = y, r_; wide_##operation(T); r_; })
#define wide_and(T) EACH_WORD(T) r_.word[i_] = x_.word[i_] & y_.word[i_]
#define wide_or(T) EACH_WORD(T) r_.word[i_] = x_.word[i_] | y_.word[i_]
#define wide_xor(T) EACH_WORD(T) r_.word[i_] = x_.word[i_] ^ y_.word[i_]
#define CARRY_CHAIN(T, sign) u32 carry_ = 0; EACH_WORD(T) { \
    u64 sum_ = (u64)x_.word[i_] sign y_.word[i_] sign carry_; \
    r_.word[i_] = sum_; \
    carry_ = sign high(sum_); }
#define wide_add(T) CARRY_CHAIN(T, +)
#define wide_subtract(T) CARRY_CHAIN(T, -)
#define wide_multiply(T) x68kit_wide_multiply(r_.word, x_.word, y_.word, sizeof(T) / 4)
#define WIDE_SHIFT(direction, T, x, count, fill) ({ \
    T x_ = x, r_; \
    x68kit_wide_shift_##direction(r_.word, x_.word, sizeof(T) / 4, count, fill); \
    r_; })
/* Negative, zero or positive. */
#define WIDE_COMPARE(T, x, y) ({ \
    T x_ = x, y_ = y; \
    int order_ = 0; \
    EACH_WORD(T) if (x_.word[i_] != y_.word[i_]) order_ = x_.word[i_] < y_.word[i_] ? -1 : 1; \
    order_; })
void x68kit_wide_multiply(u32 *result, const u32 *x, const u32 *y, u32 words);
void x68kit_wide_shift_left(u32 *result, const u32 *x, u32 words, u32 count, u32 fill);
void x68kit_wide_shift_right(u32 *result, const u32 *x, u32 words, u32 count, u32 fill);
