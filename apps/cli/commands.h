#pragma once

// Each command prints or writes its result, or throws.

#include "options.h"

namespace bindery::cli {

void run_render(const Options& options);
/// False if any model failed.
bool run_batch(const Options& options);
void run_bench(const Options& options);
void run_info(const Options& options);
void run_doctor(const Options& options);
/// `view` and `graffiti`.
void run_in_window(const Options& options);

}  // namespace bindery::cli
