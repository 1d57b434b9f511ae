corsac_library(bullet MODULES bullet-float64>=3.24
               COMPILE src/btLinearMathAll.cpp src/btBulletCollisionAll.cpp src/btBulletDynamicsAll.cpp
               FLAGS -Isrc -ffp-contract=off DEFINE BT_USE_DOUBLE_PRECISION INCLUDE src LICENCE LICENSE.txt)
