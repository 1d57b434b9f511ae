corsac_layer(audio USES os base files desktop HEADERS audio
             PRIVATE corsac::openal corsac::flac corsac::mpg123 corsac::opusfile corsac::samplerate corsac::sndfile
                     corsac::openmpt corsac::vorbis corsac::ogg)
