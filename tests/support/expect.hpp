#pragma once

#include <corsac/error.hpp>

#include <gtest/gtest.h>

#include <string>

// Passes if `body` throws a corsac::Error whose message holds `text`.
template <class Body>
testing::AssertionResult failsWith(const std::string& text, Body&& body) {
    try {
        body();
    } catch (const corsac::Error& error) {
        if (std::string(error.what()).find(text) != std::string::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the error was: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}
