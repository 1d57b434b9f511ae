# corsac_embed(TARGET FUNCTION BASE FILE...)
#
# Puts the files into TARGET and defines `std::span<const corsac::EmbeddedFile> corsac::FUNCTION()`, which lists them
# by their paths relative to BASE, or by their property CORSAC_EMBED_AS. The assembler reads the bytes, which is far
# quicker than compiling them as arrays.
function(corsac_embed target function base)
  set(assembly "")
  set(symbols "")
  set(entries "")
  foreach(file ${ARGN})
    get_source_file_property(name ${file} CORSAC_EMBED_AS)
    if(NOT name)
      file(RELATIVE_PATH name ${base} ${file})
    endif()
    string(MAKE_C_IDENTIFIER "embedded_${function}_${name}" symbol)
    if(NOT WIN32)
      string(APPEND assembly ".hidden ${symbol}, ${symbol}_end\n")
    endif()
    string(APPEND assembly ".balign 8\n.globl ${symbol}, ${symbol}_end\n"
                           "${symbol}: .incbin \"${file}\"\n${symbol}_end: .byte 0\n")
    string(APPEND symbols "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "        {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${function})
  if(WIN32)
    set(section ".section .rdata,\"dr\"")
  else()
    set(section ".section .note.GNU-stack,\"\",%progbits\n.section .rodata")
  endif()
  file(CONFIGURE OUTPUT ${stem}.s CONTENT "${section}\n${assembly}" @ONLY)
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "#include \"base/embedded.hpp\"
${symbols}
namespace corsac {
std::span<const EmbeddedFile> ${function}() {
    static const EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
" @ONLY)
  set_source_files_properties(${stem}.s PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${stem}.s ${stem}.cpp)
endfunction()
