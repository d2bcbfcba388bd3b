#include "gpu/allocations.h"

#include <cstdlib>
#include <new>

namespace {
thread_local uint64_t calls_of_new = 0;
}

uint64_t bindery::test::allocations() {
    return calls_of_new;
}

void* operator new(std::size_t size) {
    ++calls_of_new;
    if (void* memory = std::malloc(size > 0 ? size : 1)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
