// The neutral tone map, in the numbers of displayed colours. This text is both C++ and GLSL.

// A colour is left alone until its largest channel passes this.
const float toneKnee = 0.85F;
// The curve only nears 1. This is as near as a byte can tell, and `toneWhite` is what gives it.
const float toneTop = 0.9985F;
const float toneWhite = 1.541F;
