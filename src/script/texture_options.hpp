#pragma once

#include "script/handles.hpp"

extern "C" {
#include "script/c/assets.h"
}

namespace corsac::script {

inline TextureOptions optionsOf(const corsac_texture_options* from) {
    return {static_cast<Filter>(from->filter),
            static_cast<Wrap>(from->wrap),
            from->mipmaps,
            from->rows,
            from->emission,
            from->cutout,
            from->premultiplied};
}

}  // namespace corsac::script
