#pragma once

// Puts a file in the program, between NAME_begin and NAME_end. A source that uses this must say ccache:disable.
// The assembler takes ten megabytes at once; as an array in C++ they would take a minute to compile.
// clang-format off
#define BINDERY_EMBED(name, path)                                            \
    asm(".pushsection .rodata\n"                                             \
        ".balign 16\n"                                                       \
        #name "_begin: .incbin \"" path "\"\n"                               \
        #name "_end:\n"                                                      \
        ".popsection");                                                      \
    extern "C" [[gnu::visibility("hidden")]] const char name##_begin[];      \
    extern "C" [[gnu::visibility("hidden")]] const char name##_end[]
// clang-format on
