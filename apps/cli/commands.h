#pragma once

// Each command prints or writes its result, or throws.

#include "options.h"

namespace bindery::app {

void run_render(const Options& options);
void run_bench(const Options& options);
void run_info(const Options& options);
void run_convert(const Options& options);
void run_doctor(const Options& options);
void run_settings();
/// `view` and `graffiti`.
void run_in_window(const Options& options);

}  // namespace bindery::app
