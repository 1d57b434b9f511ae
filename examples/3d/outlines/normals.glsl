// The view's second canvas holds floats, so a normal goes into it as it is.
void surface(inout Surface s) { s.color2 = vec4(s.normal, 1.0); }
