#include "script/boundary.hpp"

#include <corsac/error.hpp>

#include <cstddef>
#include <new>

extern "C" {
#include "script/c/boundary.h"
}

namespace corsac::script {

namespace {

thread_local std::string message, hint, result;

}  // namespace

void rememberException() noexcept {
    hint.clear();
    try {
        throw;
    } catch (const Error& error) {
        message = error.message();
        hint = error.hint();
    } catch (const std::bad_alloc&) {
        message = "out of memory; load less at once, or release what is no longer used";
    } catch (const std::exception& error) {
        message = error.what();
    } catch (...) {
        message = "unknown error in the engine";
    }
}

void setResult(std::string bytes) noexcept { result = std::move(bytes); }

}  // namespace corsac::script

const char* corsac_error_message() { return corsac::script::message.c_str(); }
const char* corsac_error_hint() { return corsac::script::hint.c_str(); }
const char* corsac_result_data() { return corsac::script::result.data(); }
size_t corsac_result_size() { return corsac::script::result.size(); }
void corsac_do_nothing(double /*a*/, double /*b*/, double /*c*/, double /*d*/) {}
