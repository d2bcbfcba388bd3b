#include "service.h"

#include <malloc.h>
#include <tbb/concurrent_queue.h>
#include <tbb/global_control.h>
#include <tbb/info.h>

#include <algorithm>
#include <mutex>
#include <thread>

namespace bindery::batch {
namespace {

/// Each model takes and frees some megabytes for each image. Handing them back to the system, as malloc would, means
/// faulting every page in again for the next model.
void keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
}

/// How many models are drawn at a time.
size_t count_lanes(const cli::Options& options, const Device& device) {
    if (options.renderer.binding != Binding::Gpu) {
        return 1;
    }
    // Each lane has render targets of its own. A CPU driver uses all cores for one picture.
    constexpr uint64_t pixels_in_all = 16 << 20;
    const uint64_t pixels = options.size ? uint64_t{options.size->width} * options.size->height : 1 << 20;
    const uint64_t most = device.adapter().is_cpu ? 2 : std::min(tbb::info::default_concurrency(), 16);
    return options.batch.jobs.value_or(std::clamp<uint64_t>(pixels_in_all / pixels, 1, most));
}

/// For the exception in flight.
Record record_of_failure(const Job& job) {
    try {
        throw;
    } catch (const Error& error) {
        const Error placed = error.file().empty() ? error.in_file(job.input) : error;
        return Record::failure(job, code_word(error.code()), placed.what());
    } catch (const std::bad_alloc&) {
        return Record::failure(job, code_word(ErrorCode::OutOfMemory), job.input + ": there is not enough memory");
    } catch (const std::filesystem::filesystem_error& error) {
        return Record::failure(job, code_word(ErrorCode::Io), job.input + ": " + error.what());
    }
}

class Service {
public:
    Service(const Plan& plan, Channel& channel)
        : plan_(plan),
          channel_(channel),
          environment_(cli::load_environment(plan.options.environment.value_or("studio"))),
          device_(Device::create(plan.options.device)),
          photographer_(device_, plan.options) {}

    void run(const std::filesystem::path& drafts) {
        std::filesystem::create_directory(drafts);
        std::vector<std::thread> lanes(std::min(count_lanes(plan_.options, device_), plan_.jobs.size()));
        for (size_t i = 0; i < lanes.size(); ++i) {
            lanes[i] = std::thread(&Service::run_lane, this, drafts / std::to_string(i));
        }
        // Helpers would only compete with the lanes for cores, until the lanes begin to run out of models.
        const int spare_cores = std::max(tbb::info::default_concurrency() - static_cast<int>(lanes.size()), 0);
        std::optional<tbb::global_control> limit;
        limit.emplace(tbb::global_control::max_allowed_parallelism, 1 + spare_cores);
        channel_.send({Message::Kind::Ready, lanes.size(), device_.adapter().is_cpu ? device_.adapter().name : ""});
        while (channel_.receive()) {
            while (const std::optional<Message> job = channel_.take()) {
                jobs_.push(job->number);
                if (job->number + 1 == plan_.jobs.size()) {
                    limit.reset();
                }
            }
        }
        for (size_t i = 0; i < lanes.size(); ++i) {
            jobs_.push(std::nullopt);
        }
        std::ranges::for_each(lanes, &std::thread::join);
    }

private:
    void run_lane(const std::filesystem::path& draft) {
        std::optional<Studio> studio;
        std::optional<size_t> job;
        for (jobs_.pop(job); job; jobs_.pop(job)) {
            Record record;
            try {
                if (!studio) {
                    studio.emplace(plan_, photographer_.sibling(), environment_);
                }
                record = studio->shoot(plan_.jobs.at(*job), draft);
            } catch (...) {
                record = record_of_failure(plan_.jobs.at(*job));
                std::error_code ignored;
                remove_all(draft, ignored);
            }
            const bool is_spent =
                record.code == code_word(ErrorCode::DeviceLost) || record.code == code_word(ErrorCode::OutOfMemory);
            const Message message{is_spent ? Message::Kind::Spent : Message::Kind::Finished, *job, record.line()};
            const std::scoped_lock lock(sending_);
            channel_.send(message);
        }
    }

    const Plan& plan_;
    Channel& channel_;
    std::mutex sending_;
    Environment environment_;
    Device device_;
    cli::Photographer photographer_;  ///< Never draws; each lane has a sibling of it.
    tbb::concurrent_bounded_queue<std::optional<size_t>> jobs_;
};

}  // namespace

void serve(const Plan& plan, Channel& channel, const std::filesystem::path& drafts) {
    keep_freed_memory();
    if (plan.options.decals) {
        DecalFile::load(*plan.options.decals, plan.options.load.asset_root);  // A fault there would fail every model.
    }
    Service(plan, channel).run(drafts);
}

}  // namespace bindery::batch
