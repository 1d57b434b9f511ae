corsac_layer(audio USES os base files desktop HEADERS audio audio_effects microphone
             PRIVATE corsac::openal corsac::flac corsac::mpg123 corsac::opusfile corsac::samplerate corsac::sndfile
                     corsac::openmpt corsac::vorbis corsac::ogg)
