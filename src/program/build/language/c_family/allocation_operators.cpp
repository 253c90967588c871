// The standard defines every allocation operator in terms of `operator new(size_t)` and
// `operator delete(void *)`, so a program may replace only those two. AddressSanitizer's versions
// bypass them, and would free memory from the program's own allocator. These restore the standard.
#include <new>

#define REPLACEABLE __attribute__((weak))

REPLACEABLE void *operator new[](std::size_t size) { return operator new(size); }
REPLACEABLE void operator delete[](void *pointer) noexcept { operator delete(pointer); }
REPLACEABLE void operator delete(void *pointer, std::size_t) noexcept { operator delete(pointer); }
REPLACEABLE void operator delete[](void *pointer, std::size_t) noexcept { operator delete[](pointer); }

REPLACEABLE void *operator new(std::size_t size, const std::nothrow_t &) noexcept {
    try { return operator new(size); } catch (...) { return nullptr; }
}

REPLACEABLE void *operator new[](std::size_t size, const std::nothrow_t &) noexcept {
    try { return operator new[](size); } catch (...) { return nullptr; }
}
