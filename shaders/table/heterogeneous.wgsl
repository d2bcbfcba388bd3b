// The heterogeneous resource table on a GPU.

#include "table/native.wgsl"
#include "table/storage.wgsl"
