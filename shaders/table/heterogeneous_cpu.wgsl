// The heterogeneous resource table on a CPU driver.

#include "table/native_cpu.wgsl"
#include "table/storage.wgsl"
