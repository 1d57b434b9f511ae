corsac_library(bullet MODULES bullet-float64>=3.24
               COMPILE src/btLinearMathAll.cpp src/btBulletCollisionAll.cpp src/btBulletDynamicsAll.cpp
               FLAGS -Isrc -ffp-contract=off DEFINE BT_USE_DOUBLE_PRECISION INCLUDE src LICENCE LICENSE.txt)

# Always pinned: the patches give it double precision, among other things. The random test runs with its assertions on.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  set(box2d_checks -UNDEBUG)
endif()
corsac_library(box2d RUN sh widen.sh COMPILE all.cpp
               FLAGS -Iinclude -Isrc -O3 -ffp-contract=off -fno-math-errno -fvisibility=hidden ${box2d_checks}
               INCLUDE include LICENCE LICENSE)
# The same source in single precision, with the results of the version that LÖVE has.
corsac_library(box2d_float RUN sh join.sh COMPILE all.cpp
               FLAGS -Iinclude -Isrc -O3 -ffp-contract=off -fno-math-errno -fvisibility=hidden INCLUDE include LICENCE LICENSE)
corsac_library(clipper MODULES polyclipping COMPILE cpp/clipper.cpp HEADERS cpp/clipper.hpp LICENCE License.txt)
