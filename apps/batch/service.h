#pragma once

#include "channel.h"
#include "studio.h"

namespace bindery::batch {

/// The worker's side of the channel: draws the jobs that come, several at a time on one device, until it hangs up.
/// Unfinished files lie under `drafts`. Throws if it cannot start.
void serve(const Plan& plan, Channel& channel, const std::filesystem::path& drafts);

}  // namespace bindery::batch
