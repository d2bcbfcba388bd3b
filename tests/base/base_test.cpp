#include <atomic>
#include <vector>

#include "base/parallel.h"
#include "base/text.h"
#include "support/errors.h"

namespace bindery {
namespace {

TEST(Error, NamesTheFileThePlaceAndTheCause) {
    const Error error = Error(ErrorCode::Malformed, "found 7, expected at most 3", "/accessors/3").in_file("a.glb");
    EXPECT_STREQ(error.what(), "a.glb: /accessors/3: found 7, expected at most 3");
    EXPECT_EQ(error.pointer(), "/accessors/3");
}

TEST(Parallel, VisitsEveryIndexOnce) {
    std::vector<std::atomic<int>> visits(10007);
    parallel_for(visits.size(), 16, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            ++visits[i];
        }
    });
    for (const auto& count : visits) {
        ASSERT_EQ(count, 1);
    }
}

TEST(Parallel, ThrowsTheErrorOfTheLowestIndex) {
    EXPECT_TRUE(test::fails_with(ErrorCode::Malformed, "item 300", [] {
        parallel_for(1000, 1, [](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) {
                if (i >= 300) {
                    fail(ErrorCode::Malformed, "item {}", i);
                }
            }
        });
    }));
}

}  // namespace
}  // namespace bindery
