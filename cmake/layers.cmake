# Contraction is off so that float results do not depend on whether the CPU has fused multiply-add.
# The layers also go into shared libraries, where interposition would stop functions from being inlined.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-semantic-interposition)

# seemly_layer(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...]) defines seemly::NAME.
# A layer's headers are reached through a folder that holds a link to that layer alone, so including a
# header of a layer that is not linked fails to compile.
function(seemly_layer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(header_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${header_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${header_root}/${name} SYMBOLIC)

  add_library(seemly_${name} STATIC ${ARG_SOURCES})
  add_library(seemly::${name} ALIAS seemly_${name})
  target_include_directories(seemly_${name} PUBLIC ${header_root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(seemly_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)
endfunction()

# seemly_embed(TARGET NAME FILE) builds a file into a target as seemly::embedded::NAME(), a std::string_view.
function(seemly_embed target name path)
  # Compiler caches cannot see what the assembler includes, so the file's hash goes into the source.
  file(SHA1 ${path} hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in embedded_${name}.cc @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cc)
endfunction()
