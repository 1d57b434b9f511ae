if(WIN32)
  # MinGW's C library lacks what these would call.
  set(flac_hardening WITH_FORTIFY_SOURCE WITH_STACK_PROTECTOR)
  set(opus_hardening --disable-stack-protector FLAGS -D_FORTIFY_SOURCE=0)
else()
  # It would link libatomic, which it does not call, and which not every desktop has.
  set(openal_settings SET HAVE_LIBATOMIC=OFF)
endif()

corsac_library(ogg MODULES ogg CMAKE OFF INSTALL_DOCS STATIC ogg LICENCE COPYING)
corsac_library(vorbis MODULES vorbisfile NEEDS ogg CMAKE STATIC vorbisfile vorbis LICENCE COPYING)
corsac_library(flac MODULES flac>=1.4 NEEDS ogg
               CMAKE OFF BUILD_CXXLIBS BUILD_DOCS BUILD_EXAMPLES BUILD_PROGRAMS ENABLE_MULTITHREADING INSTALL_MANPAGES
                         ${flac_hardening}
               DEFINE FLAC__NO_DLL STATIC FLAC LICENCE COPYING.Xiph)
if(CORSAC_PINNED)
  corsac_library(opus CONFIGURE --disable-doc --disable-extra-programs ${opus_hardening}
                 STATIC opus INCLUDE .prefix/include/opus LICENCE COPYING)
  get_target_property(opus_folder corsac::opus CORSAC_FOLDER)
  # libsndfile reads MP3 inside WAV only if it can write it too.
  corsac_library(lame CONFIGURE --disable-frontend --disable-gtktest --disable-analyzer-hooks SHARED LICENCE COPYING LICENSE)
endif()
corsac_library(opusfile MODULES opusfile NEEDS opus ogg COMPILE src/info.c src/internal.c src/opusfile.c src/stream.c
               FLAGS -Iinclude -I${opus_folder}/include INCLUDE include LICENCE COPYING)
corsac_library(mpg123 MODULES libmpg123>=1.26 CONFIGURE --disable-components --enable-libmpg123 SHARED LICENCE COPYING)
corsac_library(sndfile MODULES sndfile>=1.1 NEEDS flac lame mpg123 ogg opus vorbis
               CMAKE ON ENABLE_EXTERNAL_LIBS ENABLE_MPEG OFF BUILD_EXAMPLES BUILD_PROGRAMS ENABLE_CPACK INSTALL_MANPAGES
               SET CMAKE_INSTALL_RPATH=$ORIGIN FLAGS -DFLAC__NO_DLL SHARED LICENCE COPYING)
corsac_library(samplerate MODULES samplerate CMAKE OFF LIBSAMPLERATE_EXAMPLES LIBSAMPLERATE_ENABLE_SINC_BEST_CONVERTER
               STATIC samplerate LICENCE COPYING)

# It only mixes into memory, and SDL plays that, so it has no back end.
set(back_ends ALSA DSOUND JACK OSS OTHERIO PIPEWIRE PORTAUDIO PULSEAUDIO SNDIO SOLARIS WASAPI WAVE WINMM)
list(TRANSFORM back_ends PREPEND ALSOFT_BACKEND_)
corsac_library(openal MODULES openal>=1.19
               CMAKE OFF ${back_ends} ALSOFT_EAX ALSOFT_EXAMPLES ALSOFT_RTKIT ALSOFT_UPDATE_BUILD_VERSION ALSOFT_UTILS
                         ALSOFT_INSTALL_AMBDEC_PRESETS ALSOFT_INSTALL_CONFIG ALSOFT_INSTALL_HRTF_DATA
               ${openal_settings} SHARED LICENCE COPYING BSD-3Clause LICENSE-pffft fmt-11.1.1/LICENSE)

corsac_library(openmpt MODULES libopenmpt>=0.6
               CONFIGURE --disable-openmpt123 --disable-examples --disable-tests --disable-doxygen-doc --without-mpg123
                         --without-ogg --without-vorbis --without-vorbisfile --without-zlib CXX=${CMAKE_CXX_COMPILER}
                         "CXXFLAGS=-O1 -w -ffunction-sections -fdata-sections"
               STATIC openmpt LICENCE LICENSE)

# Only the decoder of video. Always pinned: Debian 12's loads Cairo and Xlib.
set(theora_files bitpack decinfo decode dequant fragment huffdec idct info internal quant state)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(APPEND theora_files x86/mmxfrag x86/mmxidct x86/mmxstate x86/sse2idct x86/x86cpu x86/x86state)
  set(theora_flags -DOC_X86_ASM -DOC_X86_64_ASM)
endif()
list(TRANSFORM theora_files REPLACE "^.+$" "lib/\\0.c")
corsac_library(theora NEEDS ogg COMPILE ${theora_files} FLAGS -Iinclude ${theora_flags}
               INCLUDE include LICENCE COPYING LICENSE)
