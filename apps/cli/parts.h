#pragma once

// The options that choose nodes by name.

#include "options.h"

namespace bindery::cli {

/// The nodes that any of an option's patterns match. Throws ErrorCode::NotFound for a pattern that matches none.
std::vector<NodeId> matches(const Scene& scene, const std::string& option, std::span<const std::string> patterns);

/// Hides, isolates, colours, highlights and ghosts.
void mark_parts(Scene& scene, const PartOptions& options);

}  // namespace bindery::cli
