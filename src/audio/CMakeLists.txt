pkg_check_modules(OpenAL REQUIRED IMPORTED_TARGET GLOBAL openal>=1.19)
pkg_check_modules(AudioCodecs REQUIRED IMPORTED_TARGET GLOBAL
                  flac>=1.4 libmpg123>=1.26 ogg opusfile samplerate sndfile>=1.1 vorbisfile)
corsac_layer(audio USES base files desktop HEADERS audio PRIVATE PkgConfig::OpenAL PkgConfig::AudioCodecs)
