#include "base/settings.hpp"

namespace corsac {

Settings& settings() {
    static Settings instance;
    return instance;
}

}  // namespace corsac
