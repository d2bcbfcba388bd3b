#include "gpu/table/store.h"

#include "gpu/device_state.h"

namespace bindery::gpu {

void TableStore::refuse_heterogeneous() {
    fail(ErrorCode::Unsupported,
         "storage buffers and storage textures need a table that was made with `heterogeneous`, on a device with "
         "Capabilities::heterogeneous_table");
}

void TableStore::add_buffer(Slot, const BufferRange&) {
    refuse_heterogeneous();
}

void TableStore::add_storage_texture(Slot, WGPUTexture) {
    refuse_heterogeneous();
}

WGPUBindGroup GroupStore::commit() {
    settle();
    if (records_.upload(device())) {
        invalidate_group();
    }
    if (group_ == nullptr) {
        group_ = create_group();
        count(device().state().counters.table_rebuilds);
    }
    return group_;
}

}  // namespace bindery::gpu
