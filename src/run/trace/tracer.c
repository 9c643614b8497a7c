// What a traced build calls in each block, at each comparison, and for signed arithmetic.
// mod.rs reads the records.
//
// Contest code defines its own `open` and `write`, so this calls the kernel by number.
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { BLOCK, COMPARISON, LINE, CUT, PEAK };
enum { SLOTS = 1 << 16, MOST_RECORDS = SLOTS / 2 };
// About a tenth of a second. A count ends a long run in the same place on any machine.
static const uint64_t MOST_BLOCKS = 12000000;

// A block has its count twice, the second time as its weight. A comparison has its closest
// operands, and a peak its greatest magnitude and the limit of its type.
struct record { int64_t kind, site, first, second; };

static struct record records[MOST_RECORDS + 1];
static uint16_t slots[SLOTS];
static uint64_t used, blocks;

static int find_base(struct dl_phdr_info *program, size_t size, void *base) {
    (void)size;
    *(int64_t *)base = program->dlpi_addr;
    return 1;
}

__attribute__((destructor)) static void save(void) {
    int64_t base = 0;
    dl_iterate_phdr(find_base, &base);
    for (uint64_t index = 0; index < used; index++) {
        records[index].site -= base;
        if (records[index].kind == BLOCK) records[index].second = records[index].first;
    }
    const long file = syscall(SYS_openat, AT_FDCWD, "judge-trace", O_WRONLY | O_CREAT, 0600);
    syscall(SYS_write, file, records, used * sizeof *records);
}

static void cut_short(void) {
    records[used++].kind = CUT;
    save();
    _Exit(0);
}

static inline struct record *record_at(int64_t kind, void *address) {
    const int64_t site = (int64_t)address;
    uint16_t slot = site >> 1;
    for (; slots[slot]; slot++)
        if (records[slots[slot] - 1].site == site) return &records[slots[slot] - 1];
    if (used == MOST_RECORDS) cut_short();
    records[used] = (struct record){kind, site, 0, kind == COMPARISON ? INT64_MAX : 0};
    slots[slot] = ++used;
    return &records[used - 1];
}

void __sanitizer_cov_trace_pc(void) {
    record_at(BLOCK, __builtin_return_address(0))->first++;
    if (++blocks == MOST_BLOCKS) cut_short();
}

static inline uint64_t distance(int64_t a, int64_t b) {
    return a < b ? (uint64_t)b - a : (uint64_t)a - b;
}

// Only the start of a long run is looked at, which halves the cost of the rest.
#define COMPARE(name, type)                                                              \
    void __sanitizer_cov_trace_##name(type a, type b) {                                  \
        if (blocks > MOST_BLOCKS / 64) return;                                           \
        struct record *record = record_at(COMPARISON, __builtin_return_address(0));      \
        if (distance(a, b) < distance(record->first, record->second))                    \
            record->first = a, record->second = b;                                       \
    }
#define COMPARE_BYTES(bytes, type) COMPARE(cmp##bytes, type) COMPARE(const_cmp##bytes, type)

COMPARE_BYTES(1, int8_t)
COMPARE_BYTES(2, int16_t)
COMPARE_BYTES(4, int32_t)
COMPARE_BYTES(8, int64_t)

// -ftrapv has the compiler call these. They note how large the result is, and let it wrap.
#define ARITHMETIC(name, type, limit, operation)                                         \
    type name(type a, type b) {                                                          \
        type result;                                                                     \
        const uint64_t size = operation(a, b, &result) ? limit : distance(result, 0);    \
        struct record *record = record_at(PEAK, __builtin_return_address(0));            \
        if (size > (uint64_t)record->first) record->first = size < limit ? size : limit; \
        record->second = limit;                                                          \
        return result;                                                                   \
    }
#define OPERATION(name)                                                                  \
    ARITHMETIC(__##name##vsi3, int32_t, INT32_MAX, __builtin_##name##_overflow)          \
    ARITHMETIC(__##name##vdi3, int64_t, INT64_MAX, __builtin_##name##_overflow)

OPERATION(add)
OPERATION(sub)
OPERATION(mul)

void __sanitizer_cov_trace_cmpf(float a, float b) { (void)a, (void)b; }
void __sanitizer_cov_trace_cmpd(double a, double b) { (void)a, (void)b; }
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) { (void)value, (void)cases; }
