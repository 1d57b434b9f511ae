pkg_check_modules(OpenAL REQUIRED IMPORTED_TARGET GLOBAL openal>=1.19)
pkg_check_modules(SndFile REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1)
corsac_layer(audio USES base files platform PRIVATE PkgConfig::OpenAL PkgConfig::SndFile)
