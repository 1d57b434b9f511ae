#pragma once

// Private to this layer: it includes SDL.

#include <SDL3/SDL_loadso.h>

namespace corsac::platform {

// A library that only some desktops have. It stays loaded, and with it the handlers that it is given.
class SystemLibrary {
public:
    explicit SystemLibrary(const char* name) : handle_(SDL_LoadObject(name)) {}

    // Converts to a pointer of any type, which is null if the library or the symbol is absent.
    struct Symbol {
        void* address;

        template <class Type>
        operator Type*() const {
            return reinterpret_cast<Type*>(address);
        }
    };

    Symbol find(const char* name) const {
        return {handle_ ? reinterpret_cast<void*>(SDL_LoadFunction(handle_, name)) : nullptr};
    }

private:
    SDL_SharedObject* handle_;
};

}  // namespace corsac::platform
