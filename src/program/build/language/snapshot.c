/* Lets one process execute many runs. It saves its memory and registers before the first run, and
 * restores them in place of each exit, which costs far less than a fork and its page faults.
 *
 * A seccomp filter keeps that exact: it allows only the system calls whose effects are undone here,
 * and traps every other. This file is prepended to server.c, and follows the same rules. */
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* The socket to the client, in a child. Programs do not open this many files. */
#define CHANNEL 63

/* The wait status of a run that made a system call which cannot be undone. */
#define STATUS_NEEDS_FORK (-1)

static void report_run(long wait_status);

#if defined SYS_close_range && (defined __x86_64__ || defined __aarch64__)

#ifdef __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#define GET_FIRST_ARGUMENT(context) ((context)->uc_mcontext.gregs[REG_RDI])
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#define GET_FIRST_ARGUMENT(context) ((context)->uc_mcontext.regs[0])
#endif

#define MAX_RANGE_COUNT 128
#define MAX_COPY_BYTES (4L << 20)
#define SIGNAL_STACK_BYTES (64L << 10)

/* Untouched memory is discarded after a run. The next run would fault on each page that it uses
 * again, so this much at both ends, where stacks and heaps grow, is copied instead. */
#define GAP_MARGIN_BYTES (16L << 10)

/* A sanitizer's shadow memory is far larger than this. */
#define MAX_MAPPING_BYTES (4L << 30)

extern int get_page_size(void) __asm__("__getpagesize");
extern int set_signal_action(int, const struct sigaction *, struct sigaction *) __asm__("__sigaction");

/* Memory to restore from `copy`, or to discard if that is null. */
typedef struct { char *start, *copy; long length; } Range;

/* A shared mapping, and therefore not part of what is restored. */
static struct Snapshot {
    char signal_stack[SIGNAL_STACK_BYTES], signal_frame[SIGNAL_STACK_BYTES], maps[32 << 10];
    char copies[MAX_COPY_BYTES];
    unsigned char residency[MAX_MAPPING_BYTES >> 12];
    Range ranges[MAX_RANGE_COUNT];
    long range_count, copy_bytes, program_break, is_saved;
} *snapshot;

/* Rust's runtime sets the actions of these signals in every run. */
static const int restored_signals[] = {SIGPIPE, SIGSEGV, SIGBUS};

/* Each function that prepares the snapshot returns 0 if the process cannot be restored. */
static int add_range(char *start, char *end, int is_copied) {
    Range range = {start, is_copied ? snapshot->copies + snapshot->copy_bytes : 0, end - start};
    if (start == end) return 1;
    if (is_copied) snapshot->copy_bytes += range.length;
    if (snapshot->range_count == MAX_RANGE_COUNT || snapshot->copy_bytes > MAX_COPY_BYTES) return 0;
    snapshot->ranges[snapshot->range_count++] = range;
    return 1;
}

static int add_mapping(char *start, char *end) {
    long page_bytes = get_page_size(), margin_bytes = page_bytes > GAP_MARGIN_BYTES ? page_bytes : GAP_MARGIN_BYTES;
    unsigned char *residency = snapshot->residency;
    char *copy_start = start, *gap_start = start, *page;
    if (end - start > MAX_MAPPING_BYTES || syscall(SYS_mincore, start, end - start, residency)) return 0;
    for (page = start; page <= end; page += page_bytes) {
        if (page < end && !(*residency++ & 1)) continue;
        if (page - gap_start > 4 * margin_bytes) {
            char *discard_start = gap_start + margin_bytes, *discard_end = page - margin_bytes;
            if (!add_range(copy_start, discard_start, 1) || !add_range(discard_start, discard_end, 0)) return 0;
            copy_start = discard_end;
        }
        gap_start = page + page_bytes;
    }
    return add_range(copy_start, end, 1);
}

/* Also skips the character after the number. */
static char *parse_address(const char **text) {
    unsigned long address = 0;
    for (; **text != '-' && **text != ' '; ++*text) address = 16 * address + (**text & 15) + (**text > '9' ? 9 : 0);
    ++*text;
    return (char *)address;
}

/* Adds every private writable mapping, and the space into which the stack can grow. */
static int list_ranges(void) {
    const char *text = snapshot->maps;
    long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY), length = 0, count;
    struct rlimit stack_limit;
    while ((count = syscall(SYS_read, file, text + length, sizeof snapshot->maps - 1 - length)) > 0) length += count;
    syscall(SYS_close, file);
    if (count < 0 || length == sizeof snapshot->maps - 1) return 0;
    if (syscall(SYS_prlimit64, 0, RLIMIT_STACK, 0L, &stack_limit) || stack_limit.rlim_cur > MAX_MAPPING_BYTES) return 0;
    while (*text) {
        char *start = parse_address(&text), *end = parse_address(&text);
        if (text[1] == 'w' && text[3] == 'p' && !add_mapping(start, end)) return 0;
        if (start <= (char *)&text && (char *)&text < end) {
            char *lowest = end - (stack_limit.rlim_cur & -(long)get_page_size());
            if (lowest < start && !add_range(lowest, start, 0)) return 0;
        }
        while (*text++ != '\n') {}
    }
    return 1;
}

static void save_memory(void) {
    const Range *range;
    snapshot->program_break = syscall(SYS_brk, 0L);
    for (range = snapshot->ranges; range < snapshot->ranges + snapshot->range_count; range++)
        if (range->copy) __builtin_memcpy(range->copy, range->start, range->length);
}

static void restore_process(void) {
    static const long default_action[4] = {0};
    const Range *range;
    unsigned index;
    syscall(SYS_close_range, 3, CHANNEL - 1, 0);
    syscall(SYS_close_range, CHANNEL + 1, ~0U, 0);
    for (index = 0; index < sizeof restored_signals / sizeof *restored_signals; index++)
        syscall(SYS_rt_sigaction, restored_signals[index], default_action, 0L, 8L);
    syscall(SYS_brk, snapshot->program_break);
    for (range = snapshot->ranges; range < snapshot->ranges + snapshot->range_count; range++) {
        if (range->copy) __builtin_memcpy(range->start, range->copy, range->length);
        else syscall(SYS_madvise, range->start, range->length, MADV_DONTNEED);
    }
}

/* The kernel puts all registers in the signal frame, and loads them from there on return. So the
 * first trap saves that frame, and each later one returns through the saved frame. */
static void handle_trap(int signal_number, siginfo_t *info, void *context) {
    long frame_bytes = snapshot->signal_stack + SIGNAL_STACK_BYTES - (char *)context;
    if (!snapshot->is_saved) {
        snapshot->is_saved = 1;
        save_memory();
        __builtin_memcpy(snapshot->signal_frame, context, frame_bytes);
    } else if (info->si_code > 0 && info->si_syscall == SYS_exit_group) {
        report_run((GET_FIRST_ARGUMENT((ucontext_t *)context) & 0xff) << 8);
        restore_process();
        __builtin_memcpy(context, snapshot->signal_frame, frame_bytes);
    } else {
        report_run(STATUS_NEEDS_FORK);
        syscall(SYS_exit, 0);
    }
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define IF_EQUAL(value, instruction_count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, instruction_count)
#define ALLOW(name) IF_EQUAL(SYS_##name, 1), RETURN(ALLOW)
#define ALLOW_IF(name, index, value) \
    IF_EQUAL(SYS_##name, 4), LOAD(args[index]), IF_EQUAL(value, 1), RETURN(ALLOW), LOAD(nr)

static int install_filter(void) {
    static const struct sock_filter instructions[] = {
        LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0), RETURN(TRAP), LOAD(nr),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(lseek), ALLOW(openat), ALLOW(close),
        ALLOW(dup3), ALLOW(fstat), ALLOW(newfstatat), ALLOW(statx), ALLOW(ppoll), ALLOW(brk), ALLOW(futex),
        ALLOW(getrandom), ALLOW(gettid), ALLOW(sched_getaffinity), ALLOW_IF(prlimit64, 2, 0),
        ALLOW_IF(fcntl, 1, F_DUPFD_CLOEXEC), ALLOW_IF(sigaltstack, 0, 0),
        ALLOW_IF(rt_sigaction, 0, SIGPIPE), ALLOW_IF(rt_sigaction, 0, SIGSEGV), ALLOW_IF(rt_sigaction, 0, SIGBUS),
#ifdef SYS_poll
        ALLOW(poll),
#endif
        /* The server itself needs the rest. */
        ALLOW(recvmsg), ALLOW(close_range), ALLOW_IF(madvise, 2, MADV_DONTNEED), ALLOW(rt_sigreturn), ALLOW(exit),
        RETURN(TRAP),
    };
    struct sock_fprog filter = {sizeof instructions / sizeof *instructions, (struct sock_filter *)instructions};
    return !syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L)
        && !syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
}

/* Returns 1 now and after each run, or 0 if this process can only execute one run. */
static int take_snapshot(void) {
    static struct sigaction action;
    stack_t stack = {0, 0, SIGNAL_STACK_BYTES};
    stack.ss_sp = (void *)syscall(SYS_mmap, 0L, sizeof *snapshot, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
    if (stack.ss_sp == MAP_FAILED || syscall(SYS_close_range, CHANNEL + 1, ~0U, 0)) return 0;
    snapshot = (struct Snapshot *)stack.ss_sp;
    if (!list_ranges()) return 0;
    action.sa_sigaction = handle_trap;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    if (syscall(SYS_sigaltstack, &stack, 0L) || set_signal_action(SIGSYS, &action, 0)) return 0;
    /* Large blocks then come from the program break, which is restored. */
    mallopt(M_MMAP_MAX, 0);
    if (!install_filter()) return 0;
    syscall(SYS_exit_group, 0);
    return 1;
}

#else
static int take_snapshot(void) { return 0; }
#endif
