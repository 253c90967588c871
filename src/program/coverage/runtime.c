/* The run-time support of a native coverage build. It discards the program's output, and writes the
 * record of observations.rs to the original stdout at exit.
 *
 * assembly.rs adds the id argument of each hook. Solutions often define their own `write` or
 * `dup`, so this makes system calls by number. Threads race on the tables, which only loses data. */
#include <fcntl.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_EDGES 65536 /* as in assembly.rs */
#define MAX_SITES 512
#define SLOT_COUNT (2 * MAX_SITES)
#define MAX_SWITCH_CASES 64
#define OTHER_PAIR_COUNT 3
#define RECORD_DESCRIPTOR_MIN 100

typedef struct { int64_t left, right; } Pair;

typedef struct {
    uint32_t id;
    uint16_t has_equal, other_count;
    uint64_t min_distance; /* 0 until the operands first differ */
    Pair equal, closest, others[OTHER_PAIR_COUNT];
} Site;

/* One object, so that a short run touches few pages. */
static struct {
    uint32_t site_count, max_edge, word_count;
    int descriptor;
    uint16_t slots[SLOT_COUNT]; /* open addressing: 1 + an index into `sites`, or 0 */
    uint32_t words[512];        /* buffered output */
    uint32_t hit_counts[MAX_EDGES];
    Site sites[MAX_SITES];
} state;

void __sanitizer_cov_trace_pc(uint32_t edge) {
    state.hit_counts[edge] += state.hit_counts[edge] != UINT32_MAX;
    if (edge > state.max_edge) state.max_edge = edge;
}

static int is_same_pair(Pair a, Pair b) { return a.left == b.left && a.right == b.right; }

static void record_comparison(int64_t left, int64_t right, uint32_t id) {
    uint32_t slot = id * 2654435761u >> 22, index;
    while (state.slots[slot] && state.sites[state.slots[slot] - 1].id != id) slot = (slot + 1) % SLOT_COUNT;
    if (!state.slots[slot]) {
        if (state.site_count >= MAX_SITES) return;
        index = __atomic_fetch_add(&state.site_count, 1, __ATOMIC_RELAXED);
        if (index >= MAX_SITES) return;
        state.sites[index].id = id;
        state.slots[slot] = index + 1;
    }
    Site *site = &state.sites[state.slots[slot] - 1];
    Pair pair = {left, right};
    uint64_t distance = left < right ? (uint64_t)right - left : (uint64_t)left - right;
    if (!distance) {
        if (!site->has_equal) site->equal = pair, site->has_equal = 1;
        return;
    }
    if (!site->min_distance || distance < site->min_distance) site->closest = pair, site->min_distance = distance;
    for (index = 0; index < OTHER_PAIR_COUNT && site->other_count < OTHER_PAIR_COUNT; index++) {
        if (index == site->other_count) site->others[index] = pair, site->other_count = index + 1;
        if (is_same_pair(site->others[index], pair)) break;
    }
}

/* The compiler does not say whether operands are signed. Bytes are taken as character codes. */
#define DEFINE_HOOKS(size, type)                                                                                    \
    void __sanitizer_cov_trace_cmp##size(uint64_t a, uint64_t b, uint32_t id) { record_comparison((type)a, (type)b, id); } \
    void __sanitizer_cov_trace_const_cmp##size(uint64_t constant, uint64_t value, uint32_t id) {                           \
        record_comparison((type)value, (type)constant, id);                                                                \
    }
DEFINE_HOOKS(1, uint8_t)
DEFINE_HOOKS(2, int16_t)
DEFINE_HOOKS(4, int32_t)
DEFINE_HOOKS(8, int64_t)

static int64_t extend_operand(uint64_t value, uint64_t bit_count) {
    return bit_count == 8 ? (uint8_t)value : bit_count == 16 ? (int16_t)value : bit_count == 32 ? (int32_t)value : (int64_t)value;
}

/* `cases` holds the number of cases, the width of `value` in bits, and then each case's value. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases, uint32_t id) {
    for (uint32_t index = 0; index < cases[0] && index < MAX_SWITCH_CASES; index++)
        record_comparison(extend_operand(value, cases[1]), extend_operand(cases[2 + index], cases[1]), id | index << 24);
}

static void flush_words(void) {
    const char *start = (const char *)state.words, *end = (const char *)(state.words + state.word_count);
    long written = 1;
    while (start < end && written > 0) start += written = syscall(SYS_write, state.descriptor, start, end - start);
    state.word_count = 0;
}

static void write_word(uint32_t word) {
    if (state.word_count == sizeof state.words / sizeof word) flush_words();
    state.words[state.word_count++] = word;
}

static void write_operand(int64_t value) {
    write_word(value), write_word(value >> 32), write_word(value >> 63), write_word(value >> 63);
}

/* Returns the number of distinct pairs that `site` holds, and writes them if `should_write`. */
static uint32_t write_pairs(const Site *site, int should_write) {
    Pair pairs[OTHER_PAIR_COUNT + 2];
    uint32_t count = 0, index;
    if (site->min_distance) pairs[count++] = site->closest;
    if (site->has_equal) pairs[count++] = site->equal;
    for (index = 0; index < site->other_count; index++)
        if (!is_same_pair(site->others[index], site->closest)) pairs[count++] = site->others[index];
    for (index = 0; should_write && index < count; index++)
        write_word(site->id), write_operand(pairs[index].left), write_operand(pairs[index].right);
    return count;
}

/* Priority 101 runs after the fork server has forked, and before the program's own constructors. */
__attribute__((constructor(101))) static void discard_stdout(void) {
    state.descriptor = syscall(SYS_fcntl, 1, F_DUPFD_CLOEXEC, RECORD_DESCRIPTOR_MIN);
    syscall(SYS_close, 1);
    syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
}

__attribute__((destructor(101))) static void write_record(void) {
    uint32_t site_count = state.site_count < MAX_SITES ? state.site_count : MAX_SITES;
    uint32_t edge_count = 0, pair_count = 0, index;
    for (index = 0; index <= state.max_edge; index++) edge_count += state.hit_counts[index] != 0;
    for (index = 0; index < site_count; index++) pair_count += write_pairs(&state.sites[index], 0);
    write_word('T' | 'J' << 8 | 'O' << 16 | 'B' << 24), write_word(edge_count), write_word(pair_count);
    for (index = 0; index <= state.max_edge; index++)
        if (state.hit_counts[index]) write_word(index), write_word(state.hit_counts[index]);
    for (index = 0; index < site_count; index++) write_pairs(&state.sites[index], 1);
    flush_words();
}

/* assembly.rs calls this in place of the exit functions that skip destructors. */
void __sanitizer_cov_trace_exit(int status) {
    write_record();
    _exit(status);
}
