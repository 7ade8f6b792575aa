// The hash table that the programs here share: 64-bit keys, small values, open addressing, doubling at half full.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t u64;
static u64 *keys, slots, used;
static int8_t *values;

static u64 slot_of(u64 key) {
    u64 i = (key * 0x9E3779B97F4A7C15ull) >> 24 & (slots - 1);
    while (keys[i] && keys[i] != key + 1) i = (i + 1) & (slots - 1);
    return i;
}

static int recall(u64 key, int *value) {
    if (!slots) return 0;
    u64 i = slot_of(key);
    return keys[i] ? (*value = values[i], 1) : 0;
}

static int remember(u64 key, int value) {
    if (2 * ++used > slots) {
        u64 *old_keys = keys, old_slots = slots;
        int8_t *old_values = values;
        slots = slots ? 2 * slots : 1024;
        keys = calloc(slots, sizeof *keys), values = malloc(slots);
        for (u64 i = 0; i < old_slots; i++)
            if (old_keys[i]) { u64 j = slot_of(old_keys[i] - 1); keys[j] = old_keys[i], values[j] = old_values[i]; }
        free(old_keys), free(old_values);
    }
    u64 i = slot_of(key);
    keys[i] = key + 1;
    return values[i] = value;
}
