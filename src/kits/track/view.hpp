#pragma once

#include "track/mesher.hpp"

namespace corsac::track {

inline constexpr int maxViewBlocks = 1024;

struct ViewState {
    ViewState(std::shared_ptr<const Layout> shown, const ViewOptions& reach)
        : layout(std::move(shown)), options(reach) {}

    std::shared_ptr<const Layout> layout;
    ViewOptions options;
    double along = 0;
    RoadMesher road;
    std::optional<double> meshedAt;
};

}  // namespace corsac::track
