/* The fork server for native code: see exec/fork_server.rs. It runs before the program's own
 * initialization, and does nothing unless stdout is a socket.
 *
 * Solutions often define their own `read` or `wait`, so it makes system calls by number.
 * It is valid as both C and C++, so that either compiler can build it. snapshot.c precedes it. */
#include <endian.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>

#if !defined __GLIBC__ || __BYTE_ORDER != __LITTLE_ENDIAN || __SIZEOF_LONG__ != 8
#error "the server needs a 64-bit little-endian system with glibc, which passes argv to constructors"
#endif

#define SOCKET 1
#define REPLY_MAGIC 0x7477696e

/* Unlike `fork` and `malloc`, these names cannot collide with the program's. */
extern pid_t fork_process(void) __asm__("__fork");
extern void *allocate_memory(size_t) __asm__("__libc_malloc");

/* `std::locale::classic`, if the program links libstdc++. Every child would initialize it again. */
extern const void *initialize_classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

static const unsigned long child_signal = 1UL << (SIGCHLD - 1);

/* Receives one request, and installs its streams and arguments. Exits if the client is gone. */
static void receive_request(int argument_count, char **arguments) {
    union { struct cmsghdr header; char bytes[CMSG_SPACE(3 * sizeof(int))]; } ancillary;
    unsigned length, offset;
    struct iovec header = {&length, sizeof length};
    struct msghdr message = {0, 0, &header, 1, &ancillary, sizeof ancillary, 0};
    int index;
    char *text = 0;
    /* The received descriptors get the lowest free numbers. */
    for (index = 0; index < 3; index++) syscall(SYS_close, index);
    if (syscall(SYS_recvmsg, CHANNEL, &message, 0) != sizeof length || !message.msg_controllen) syscall(SYS_exit, 0);
    if (length) text = (char *)allocate_memory(length);
    for (offset = 0; offset < length;) {
        long count = syscall(SYS_read, CHANNEL, text + offset, (long)(length - offset));
        if (count <= 0) syscall(SYS_exit, 0);
        offset += count;
    }
    for (index = 1; index < argument_count; index++) {
        arguments[index] = text;
        while (*text++) {}
    }
}

/* Reports a run after which this child lives on. If the program closed the channel, it exits instead. */
static void report_run(long wait_status) {
    long reply[5] = {REPLY_MAGIC, wait_status, 0, 0, syscall(SYS_gettid)};
    if (syscall(SYS_write, CHANNEL, reply, sizeof reply) != sizeof reply) syscall(SYS_exit, wait_status >> 8);
}

static void kill_and_exit(long child) {
    syscall(SYS_kill, -child, SIGKILL);
    _exit(0);
}

/* Waits for `child`, kills the rest of its group, and stores its status and usage in `reply`. */
static void reap_child(long child, long *reply) {
    struct rusage usage;
    int status = 0;
    char unread[256];
    do {
        struct timespec interval = {0, 100000000}, no_wait = {0, 0};
        struct pollfd hang_up = {SOCKET, 0, 0};
        if (syscall(SYS_rt_sigtimedwait, &child_signal, 0L, &interval, sizeof child_signal) < 0
            && syscall(SYS_ppoll, &hang_up, 1L, &no_wait, 0L, 0L) > 0)
            kill_and_exit(child);
    } while (syscall(SYS_wait4, child, &status, WNOHANG, &usage) == 0);
    syscall(SYS_kill, -child, SIGKILL);
    /* A child that was killed before it read its request must not leave that to the next child. */
    while (WIFSIGNALED(status) && syscall(SYS_recvfrom, SOCKET, unread, sizeof unread, MSG_DONTWAIT, 0L, 0L) > 0) {}
    reply[1] = status;
    reply[2] = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    reply[3] = usage.ru_maxrss;
}

/* The C++ library and the sanitizers initialize before priority 100, and the program after it. */
__attribute__((constructor(100))) static void serve_requests(int argument_count, char **arguments) {
    long reply[5] = {REPLY_MAGIC}, child;
    int socket_type, is_restorable;
    socklen_t type_size = sizeof socket_type;
    if (syscall(SYS_getsockopt, SOCKET, SOL_SOCKET, SO_TYPE, &socket_type, &type_size) == 0) {
        if (initialize_classic_locale) initialize_classic_locale();
        syscall(SYS_rt_sigprocmask, SIG_BLOCK, &child_signal, 0L, sizeof child_signal);
        while ((child = fork_process()) != 0) {
            if (child < 0) _exit(1);
            syscall(SYS_setpgid, child, child);
            reply[4] = child;
            if (syscall(SYS_sendto, SOCKET, reply, sizeof reply, MSG_NOSIGNAL, 0L, 0L) < 0) kill_and_exit(child);
            reap_child(child, reply);
        }
        syscall(SYS_prctl, PR_SET_PDEATHSIG, (long)SIGKILL);
        syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &child_signal, 0L, sizeof child_signal);
        syscall(SYS_dup3, SOCKET, CHANNEL, O_CLOEXEC);
        is_restorable = !getenv("TWINJUDGE_FORK_EACH_RUN") && take_snapshot();
        receive_request(argument_count, arguments);
        if (!is_restorable) syscall(SYS_close, CHANNEL);
    }
    errno = 0;
}
