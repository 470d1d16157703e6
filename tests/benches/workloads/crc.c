/* Table-driven bytewise CRC32: one hot loop of shifts and indexed loads. */
#include "w.h"

static u32 table[256];
static u8 data[32768];

u32 run(u32 count) {
    u32 seed = 1, crc;
    for (u32 i = 0; i < 256; i++) {
        crc = i;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xEDB88320u ^ (crc >> 1) : crc >> 1;
        table[i] = crc;
    }
    for (u32 i = 0; i < sizeof data; i++) data[i] = xorshift(&seed);
    crc = ~0u;
    for (u32 round = 0; round < count * 25; round++)
        for (u32 i = 0; i < sizeof data; i++) crc = table[(crc ^ data[i]) & 255] ^ (crc >> 8);
    return ~crc;
}
