#define VMA_IMPLEMENTATION
#include "gpu/vma.hpp"
