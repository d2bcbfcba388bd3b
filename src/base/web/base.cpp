// Files and threads in a browser: JavaScript holds the files, and there is one thread.

#include "base/bytes.h"
#include "base/parallel.h"
#include "base/web/browser.h"

namespace bindery {

std::shared_ptr<std::byte> allocate_bytes(size_t size) {
    return {static_cast<std::byte*>(::operator new(size)), [](void* memory) { ::operator delete(memory); }};
}

Bytes read_bytes(const std::filesystem::path& path, const ReadOptions& /*options*/) {
    void* content = nullptr;
    size_t size = 0;
    browser::check(bindery_read_file(path.c_str(), &content, &size), ErrorCode::Io, "cannot read the file", {}, path);
    return {{static_cast<const std::byte*>(content), size}, std::shared_ptr<void>(content, std::free)};
}

void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content, Durability) {
    browser::check(bindery_write_file(path.c_str(), content.data(), content.size()), ErrorCode::Io,
                   "cannot write the file", {}, path);
}

void parallel_for(size_t count, size_t /*grain*/, const std::function<void(size_t, size_t)>& body) {
    if (count > 0) {
        body(0, count);
    }
}

}  // namespace bindery
