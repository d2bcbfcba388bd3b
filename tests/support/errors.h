#pragma once

#include <bindery/error.h>
#include <gtest/gtest.h>

#include <string_view>

namespace bindery::test {

/// Succeeds if `action` throws an Error with this code whose message contains `text`.
template <class Action>
testing::AssertionResult fails_with(ErrorCode code, std::string_view text, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.code() == code && std::string_view(error.what()).find(text) != std::string_view::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "code " << static_cast<int>(error.code()) << ": " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace bindery::test
